"""scenes.js, reveal.js and draft.js: what a page does without waiting for the server."""

from collections.abc import Callable
from dataclasses import replace

from bench.client.browser import Browser, Fields
from bench.client.clock import Alarm, Clock
from bench.client.cursor import START, Cursor
from bench.client.line import Message
from bench.client.markup import tag, tags
from bench.client.move import Move, Verdict
from bench.client.reports import Report
from bench.client.room import Room
from bench.client.screen import Place
from games.rules import TRICKS

MOMENT = 2.5  # for which the last trick lies there
RESULTS = 6  # for which a watcher sees them


class TablePage(Room):
    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        super().__init__(browser, code, clock, tv=tv)
        self.cursor = Cursor(self, self._note_receipt)
        self._draft = Report(self, "draft", self._note_draft)
        self._draft_verdict: Verdict = None
        # What lies inert in the page.
        self._scenes: list[dict[str, str]] = []
        self._tricks: dict[int, str] = {}  # each with its hint
        self._next_hand = ""  # its round
        self._hints_seen: set[str] = set()
        self._goal: tuple[Place, bool] = START, False  # and whether it is news to the server
        self._lingering: Alarm | None = None
        self._awaits_receipt = False

    @property
    def is_at_rest(self) -> bool:
        reports = self._draft, self.cursor.report
        return super().is_at_rest and not any(report.is_under_way for report in reports)

    async def draft(self, fields: Fields) -> Verdict:
        self._draft_verdict = None
        self._draft.cancel()
        self._draft.set(fields)
        await self.until(lambda: not self._draft.unsent)
        return self._draft_verdict

    def turn_over(self, move: Move, *, all_at_once: bool) -> None:
        """The move gets its verdict later, like the next."""
        is_showdown = TRICKS < move.trick == self.screen.trick + 1
        self.cursor.log(move)
        self._turn_to(move.trick, moment=0 if all_at_once and not is_showdown else MOMENT)

    def next_round(self, move: Move) -> None:
        self.cursor.log(move)
        self._next_round()

    def carry_on(self) -> None:
        """Go on now from a screen that is having its moment, as the page does after a while."""
        while self._lingering and (ring := self._lingering.ring):
            ring()

    @property
    def _holds_fetches(self) -> bool:
        """One would cut the moment short, or bring back a screen that the player has left."""
        return self._awaits_receipt or bool(self._lingering and self.screen.name == "reveal")

    def _take_answer(self, markup: str, pulse: dict[str, str], *, is_whole: bool) -> None:
        if is_whole or not self.screen.awaits_cards:
            self._draft.cancel()
        if is_whole:
            self._stop_lingering()
        if is_whole or 'id="round"' in markup:
            self._keep_round(markup.partition('id="round"')[2])
        if hand := tag(markup, 'id="next-hand"'):
            self._next_hand = hand["data-round"]
        if pulse:
            self._hints_seen.update(pulse["data-hints"].split())
            self._aim_at((self.screen.round, int(pulse["data-revealed"])))

    def _take_round(self, push: Message) -> bool:
        if self.screen.stage != push["follows"] + ("-locked" if self.screen.colour else ""):
            return False
        self._keep_round(push["markup"])
        return self._show_scene("reveal", self.screen.round)

    def _keep_round(self, markup: str) -> None:
        self._scenes = list(tags(markup, 'data-stage="'))
        self._tricks = {
            int(trick.partition('"')[0]): tag(trick, 'data-hint="').get("data-hint", "")
            for trick in markup.split('data-trick="')[1:]
        }

    def _show_scene(self, step: str, number: int) -> bool:
        is_player = bool(self.screen.colour)
        if is_player and step == "sort" and self._next_hand != str(number):
            return False
        for scene in self._scenes:
            is_for_us = scene["data-for"] in ("everyone", "players" if is_player else "watchers")
            if is_for_us and scene["data-stage"].startswith(f"{step}-{number}-"):
                trick = int(scene["data-revealed"])
                self.screen = replace(self.screen, stage=scene["data-stage"], trick=trick)
                return True
        return False

    def _turn_to(self, trick: int, *, is_news: bool = True, moment: float = MOMENT) -> None:
        hint = self._tricks[trick] if is_news and moment else ""
        hint = "" if hint in self._hints_seen else hint
        self._hints_seen.add(hint)
        self.screen = replace(self.screen, trick=trick)
        is_last = trick == self.screen.resolved
        if is_news:
            self.cursor.move_to(self.screen.place, hint, is_urgent=is_last)
        if is_last:
            self._awaits_receipt = bool(self.cursor.report.unsent)
            self._linger(moment, self._end_tricks)
        self._on_screen()

    def _linger(self, seconds: float, then: Callable[[], None]) -> None:
        def go_on() -> None:
            self._stop_lingering()
            then()

        if seconds:
            self._lingering = self.clock.call_later(seconds, go_on)
        else:
            then()

    def _stop_lingering(self) -> None:
        if self._lingering:
            self._lingering.cancel()
        self._lingering = None

    def _end_tricks(self) -> None:
        number = self.screen.round
        steps = ["showdown", "results", *["standings"] * self._is_in_a_crowd]
        if not any(self._show_scene(step, number) for step in steps):
            return self._refresh()
        if not self.screen.colour and self.screen.name == "results":
            self._linger(RESULTS, self._follow_goal)
        return self._on_screen()

    def _next_round(self, *, is_news: bool = True) -> None:
        number = self.screen.round + 1
        if is_news:
            self.cursor.move_to((number, 0), is_urgent=True)
            self._awaits_receipt = True
        if self._show_scene("sort", number):
            self._on_screen()
        else:
            self._refresh()

    def _aim_at(self, place: Place, *, is_news: bool = False) -> None:
        if place > self._goal[0]:
            self._goal = place, is_news

    def _follow_goal(self) -> None:
        (place, is_news), screen = self._goal, self.screen
        is_in_play = screen.name in ("sort", "showdown", "reveal", "results")
        if self._lingering or not is_in_play or place <= screen.place:
            return
        is_next_round = place == (screen.round + 1, 0)
        is_turning = screen.name == "reveal" and screen.trick < screen.resolved
        if is_turning and place <= (screen.round, screen.resolved):
            self._turn_to(place[1], is_news=is_news)
        elif is_turning and is_next_round:
            self._turn_to(screen.resolved, is_news=is_news, moment=0 if screen.colour else MOMENT)
        else:
            self._goal = START, False
            if screen.name == "results" and is_next_round:
                self._next_round(is_news=is_news)
            elif not is_news:
                self._refresh()

    def _on_screen(self) -> None:
        super()._on_screen()
        self._aim_at(self.cursor.kept, is_news=True)
        self._follow_goal()

    def _hear(self, message: Message) -> None:
        if message["type"] == "turned":
            self.cursor.quickest = message["round"], message["trick"]
        if message["type"] == ("you-turned" if self.screen.colour else "turned"):
            self._aim_at((message["round"], message["trick"]))
            self._follow_goal()
        super()._hear(message)

    def _on_reconnected(self) -> None:
        super()._on_reconnected()
        self._draft.flush()
        self.cursor.report.flush()

    def _note_receipt(self) -> None:
        self._awaits_receipt &= bool(self.cursor.report.unsent)
        self._catch_up()

    def _note_draft(self, _fields: Fields, is_saved: bool) -> None:
        self._draft_verdict = is_saved
        self.notify()
