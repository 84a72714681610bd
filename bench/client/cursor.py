"""cursor.js: how far the player has turned the round over, and when the server hears of it."""

import time
from collections.abc import Callable
from typing import cast

from bench.client.browser import Fields
from bench.client.move import Move
from bench.client.page import Page
from bench.client.reports import Report
from games.rules import TRICKS

REPORT_EVERY = 7
WATCHED_FOR = 45


class Cursor:
    def __init__(self, page: Page, on_answer: Callable[[], None]) -> None:
        self._page, self._on_answer = page, on_answer
        self.report = Report(page, "cursor", self._note_answer)
        self._kept = (0, 0)  # round and trick, until the server has them
        self._unanswered: list[Move] = []
        # In real time, like the pings of the watcher that renew it.
        self._watched_until = 0.0

    @property
    def owes_tenth(self) -> bool:
        return bool(self.report.unsent and self.report.unsent["up_to"] == TRICKS)

    def kept_trick(self, number: int) -> int:
        return self._kept[1] if self._kept[0] == number else 0

    def log(self, move: Move) -> None:
        """The move gets the verdict of the report that carries it."""
        self._unanswered.append(move)

    def move_to(self, number: int, trick: int, hint: str) -> None:
        self._kept = number, trick
        earlier = cast(list[str], self.report.unsent["hints"]) if self.report.unsent else []
        fields = {"round": number, "up_to": trick, "hints": [*earlier, hint] if hint else earlier}
        is_watched = time.monotonic() < self._watched_until
        is_urgent = trick == TRICKS or is_watched or not self._page.line.is_open
        self.report.set(fields, 0 if is_urgent else REPORT_EVERY)

    def note_watcher(self) -> None:
        self._watched_until = time.monotonic() + WATCHED_FOR
        self.report.flush()

    def forget_watchers(self) -> None:
        self._watched_until = 0.0

    def _note_answer(self, fields: Fields, is_saved: bool) -> None:
        for move in self._unanswered:
            if move.round == fields["round"] and move.trick <= cast(int, fields["up_to"]):
                move.verdict = is_saved
        self._unanswered = [move for move in self._unanswered if move.verdict is None]
        if is_saved and not self.report.unsent:
            self._kept = 0, 0
        self._on_answer()
