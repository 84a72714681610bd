"""draft.js and reveal.js: what a player does without waiting for the server."""

from dataclasses import replace

from bench.client.browser import Browser, Fields
from bench.client.clock import Clock
from bench.client.cursor import Cursor
from bench.client.line import Message
from bench.client.markup import tag, tags
from bench.client.move import Move, Verdict
from bench.client.reports import Report
from bench.client.room import Room
from games.rules import TRICKS


class ReportingPage(Room):
    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        super().__init__(browser, code, clock, tv=tv)
        self._draft = Report(self, "draft", self._note_draft)
        self._draft_verdict: Verdict = None
        self._cursor = Cursor(self, self._catch_up)
        self._hints: dict[int, str] = {}  # for each trick that lies ready in the page
        self._afterwards = ""  # the stage of the results, if they lie ready too
        self._is_in_the_moment = False

    @property
    def is_at_rest(self) -> bool:
        reports = self._draft, self._cursor.report
        return super().is_at_rest and not any(report.is_under_way for report in reports)

    async def draft(self, fields: Fields) -> Verdict:
        self._draft_verdict = None
        self._draft.cancel()
        self._draft.set(fields)
        await self.until(lambda: not self._draft.unsent)
        return self._draft_verdict

    async def turn_over(self, move: Move, *, all_at_once: bool) -> None:
        if move.trick not in self._hints:
            raise LookupError(f"Trick {move.trick} did not come with the page.")
        self._cursor.log(move)
        self._cursor.move_to(move.round, move.trick, "" if all_at_once else self._hints[move.trick])
        self._turn_to(move.trick)
        if all_at_once:
            self._end_the_moment()

    async def carry_on(self) -> None:
        self._end_the_moment()
        await self.at_rest()

    async def next_round(self, move: Move) -> None:
        move.trick = TRICKS
        move.verdict = await self.submit("next", {"round": move.round, "has_seen_all": 1})

    def age(self) -> None:
        """A new socket is always told that it may be watched."""
        self._cursor.forget_watchers()

    @property
    def _is_on_the_tenth_trick(self) -> bool:
        return self._is_in_the_moment or self._cursor.owes_tenth

    def _turn_to(self, trick: int) -> None:
        if self.screen.name == "reveal" and trick > self.screen.trick:
            self.screen = replace(self.screen, trick=trick)
            self._is_in_the_moment = trick == TRICKS

    def _end_the_moment(self) -> None:
        if not self._is_in_the_moment:
            return
        self._is_in_the_moment = False
        if self._afterwards:
            self.screen = replace(self.screen, stage=self._afterwards)
            self._catch_up()
        else:
            self._refresh()  # a showdown, or the end of the match

    def _on_screen(self, pulse: dict[str, str], markup: str, *, is_partial: bool) -> None:
        screen = self.screen
        if not (is_partial and screen.awaits_cards):
            self._draft.cancel()
        if not is_partial:
            self._is_in_the_moment = False
        if screen.name == "reveal":
            if not is_partial:
                self._take_stack(markup)
            self._turn_to(int(pulse["data-revealed"]))
        super()._on_screen(pulse, markup, is_partial=is_partial)

    def _take_stack(self, markup: str) -> None:
        coming = tags(markup, 'data-trick="')
        self._hints = {int(each["data-trick"]): each.get("data-hint", "") for each in coming}
        self._afterwards = tag(markup, 'data-afterwards="').get("data-afterwards", "")
        if (kept := self._cursor.kept_trick(self.screen.round)) > self.screen.trick:
            self._cursor.move_to(self.screen.round, kept, self._hints[kept])
            self._turn_to(kept)

    def _hear(self, message: Message) -> None:
        if message["type"] == "watched":
            self._cursor.note_watcher()
        elif message["type"] == "turned" and message["round"] == self.screen.round:
            self._turn_to(message["trick"])
        super()._hear(message)

    def _on_reconnected(self) -> None:
        super()._on_reconnected()
        self._draft.flush()
        self._cursor.report.flush()

    def _note_draft(self, _fields: Fields, is_saved: bool) -> None:
        self._draft_verdict = is_saved
        self.notify()
