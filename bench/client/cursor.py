"""cursor.js: how far the player has got, and when the server hears of it."""

from collections.abc import Callable
from typing import cast

from bench.client.browser import Fields
from bench.client.move import Move
from bench.client.page import Page
from bench.client.reports import Report
from bench.client.screen import Place

REPORT_EVERY = 20
START: Place = 0, 0


class Cursor:
    def __init__(self, page: Page, on_answer: Callable[[], None]) -> None:
        self._page, self._on_answer = page, on_answer
        self.report = Report(page, "cursor", self._note_answer)
        self.kept = START  # until the server has it
        self.quickest = START
        self._unanswered: list[Move] = []

    def log(self, move: Move) -> None:
        """The move gets the verdict of the report that carries it."""
        self._unanswered.append(move)

    def move_to(self, place: Place, hint: str = "", *, is_urgent: bool) -> None:
        self.kept = place
        hints = cast(list[str], self.report.unsent["hints"]) if self.report.unsent else []
        fields = {"round": place[0], "up_to": place[1], "hints": [*hints, hint] if hint else hints}
        is_due = is_urgent or place > self.quickest or not self._page.line.is_open
        self.report.set(fields, 0 if is_due else REPORT_EVERY)

    def _note_answer(self, fields: Fields, is_saved: bool) -> None:
        for move in self._unanswered:
            if move.leads_to <= cast(Place, (fields["round"], fields["up_to"])):
                move.verdict = is_saved
        self._unanswered = [move for move in self._unanswered if move.verdict is None]
        if is_saved and not self.report.unsent:
            self.kept = START
        self._on_answer()
