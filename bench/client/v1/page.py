"""room.js, relay.js and requests.js as they were: a request for every tap, on the socket."""

import asyncio
import json

from bench.client.browser import Browser, Fields, Headers
from bench.client.clock import Clock
from bench.client.line import Message
from bench.client.move import Move, Verdict
from bench.client.page import POLL_EVERY, Page
from bench.client.wire import NO_ANSWER, Response

RELAYED = ("", "draft", "lock", "next", "reveal")
RELAY_TIMEOUT = 2.5
RESEND_AFTER = 1.5
REDRAFT_AFTER = 3


class RelayingPage(Page):
    ping = "ping"
    seated = ""

    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        super().__init__(browser, code, clock, tv=tv)
        self._shown: Message = {}  # the news that came with the screen
        self._news: Message = {"version": -1}
        self._is_wanted = self._is_fetching = self._is_sending = False
        self._is_trusted = self._owes_ping = False

    @property
    def is_at_rest(self) -> bool:
        return not (self._is_wanted or self._is_fetching or self.is_lost)

    async def draft(self, fields: Fields) -> Verdict:
        stage = self.screen.stage
        while self.screen.stage == stage:
            response = await self._relay("draft", fields, {}) or await self.browser.post(
                f"{self.path}draft/", fields, {"HX-Request": "true"}
            )
            if NO_ANSWER < response.status < 500:
                return response.status == 204
            await asyncio.sleep(REDRAFT_AFTER)
        return None

    async def turn_over(self, move: Move, *, all_at_once: bool) -> None:
        up_to = {} if all_at_once else {"up_to": move.trick}
        move.verdict = await self.submit("reveal", {"round": move.round, **up_to})

    async def carry_on(self) -> None:
        if self.screen.name == "reveal":
            self._refresh()
        await self.at_rest()

    async def next_round(self, move: Move) -> None:
        move.verdict = await self.submit("next", {"round": move.round})

    def age(self) -> None:
        """It sends the same at any age."""

    def _start_scripts(self, markup: str) -> None:
        self.spawn(self._tick())
        self.spawn(self._fetch_when_wanted())

    async def _tick(self) -> None:
        calling, failures = self.spawn(self.line.call(self._on_open, self._hear)), 0
        while True:
            await asyncio.sleep(POLL_EVERY)
            if self.is_lost or not self.line.is_open:
                self._refresh()
            if self.line.is_open:
                if self._owes_ping:
                    self.line.ping()
                failures, self._owes_ping = 0, False
            elif calling.done() and ((failures := failures + 1) < 5 or failures % 5 == 0):
                calling = self.spawn(self.line.call(self._on_open, self._hear))

    def _refresh(self) -> None:
        self._is_wanted = True
        self.notify()

    async def _fetch_when_wanted(self) -> None:
        while True:
            await self.until(lambda: self._is_wanted)
            self._is_wanted, self._is_fetching = False, True
            response = await self._request("", None)
            self._is_fetching = False
            self.is_lost = response.status == NO_ANSWER or response.status >= 500
            self.notify()

    async def _post(self, action: str, fields: Fields) -> Response:
        self._is_sending = True
        response = await self._request(action, fields)
        self._is_sending = False
        return response

    async def _wait_to_resend(self, failures: int, response: Response) -> None:
        await asyncio.sleep(RESEND_AFTER)

    async def _request(self, action: str, fields: Fields | None) -> Response:
        stage, scene = self.screen.stage, str(self._shown["scene"])
        told = {"X-Stage": stage, "X-Seat": self.screen.colour, "X-Scene": scene}
        response = await self._relay(action, fields, told) or await self._htmx(action, fields, told)
        if stage == self.screen.stage:
            self._swap(response)
        elif response.status != NO_ANSWER:
            self._refresh()  # an answer about a screen that has gone would undo the newer one
        return response

    async def _relay(self, action: str, fields: Fields | None, told: Headers) -> Response | None:
        """None if HTTP has to do it."""
        if not (action in RELAYED and self.screen.colour and self._is_trusted):
            return None
        request = {
            "path": action and f"{action}/",
            "form": self.browser.form(fields) if fields else "",
            "headers": {**told, "Accept-Language": "en"},
        }
        if answer := await self.line.ask(request, RELAY_TIMEOUT):
            headers = {name.lower(): value for name, value in dict(answer["headers"]).items()}
            return Response(answer["status"], headers, answer["text"])
        self._is_trusted, self._owes_ping = False, True
        self.line.give_up()
        return None

    def _on_open(self) -> None:
        self._is_trusted = True
        self._refresh()

    def _hear(self, message: Message) -> None:
        self._is_trusted = True
        if message.get("nudge") or message.get("pong", 0) > self.version:
            self._refresh()
        if message.get("version", 0) > self.version:
            self._news = message
            self._follow()
        self.notify()

    def _on_screen(self, pulse: dict[str, str], markup: str, *, is_partial: bool) -> None:
        if pulse:
            self._shown = json.loads(pulse["data-news"])
        self._follow()

    def _follow(self) -> None:
        if self._shown["version"] >= self._news["version"]:
            self._news = self._shown
        self.version = self._news["version"]
        if self._news["scene"] != self._shown["scene"]:
            self._refresh()
            return
        self.done = self._news["done"]
        if self.screen.awaits_cards and self.screen.colour in self.done and not self._is_sending:
            self._refresh()
        self.notify()
