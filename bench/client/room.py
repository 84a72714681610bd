"""room.js, socket.js and requests.js: the part of a page that keeps it current."""

import asyncio
import time
from abc import abstractmethod
from contextlib import suppress

from bench.client.backoff import backoff
from bench.client.browser import SOCKET_TIMEOUT, Browser, Fields
from bench.client.clock import Clock
from bench.client.line import Message
from bench.client.markup import tag
from bench.client.page import POLL_EVERY, Page
from bench.client.wire import NO_ANSWER, Response

PATIENCE_IN_LINE = 90


class Room(Page):
    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        super().__init__(browser, code, clock, tv=tv)
        self._release = ""
        self._holds: set[str] = set()  # reasons not to fetch just now
        self._checkmarks: dict[int, list[str]] = {}  # by version
        self._newest = 0
        self._furthest = self._shown = (0, 0)  # round and trick, for a watcher
        self._is_wanted = False
        self._fetch_failures = self._socket_failures = self._reconnections = 0
        self._has_worked = self._is_in_line = False
        self._calling: asyncio.Task[None] | None = None

    @property
    def is_at_rest(self) -> bool:
        return not (self._holds or self._is_in_line or self.is_lost)

    @property
    @abstractmethod
    def _is_on_the_tenth_trick(self) -> bool:
        """A fetch would cut its moment short, or bring the stack back."""

    def _on_reconnected(self) -> None:
        self._reconnections += 1

    def _start_scripts(self, markup: str) -> None:
        self._release = tag(markup, 'name="release"')["content"]
        self._connect()
        self.spawn(self._tick())

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(POLL_EVERY)
            if self.is_lost or not self.line.is_open:
                self._refresh()

    def _connect(self) -> None:
        if self._calling:
            self._calling.cancel()
        self._calling = self.spawn(self._keep_calling())

    async def _keep_calling(self) -> None:
        while True:
            self._is_in_line = self._has_worked
            patience = PATIENCE_IN_LINE if self._is_in_line else SOCKET_TIMEOUT
            gives_up_at = time.monotonic() + patience
            await self.line.call(self._on_open, self._hear, patience)
            if self._is_in_line and time.monotonic() >= gives_up_at:
                self._has_worked = False
            self._is_in_line = False
            self._socket_failures += 1
            await asyncio.sleep(backoff(self._socket_failures))

    def _on_open(self) -> None:
        self._is_in_line = False
        self._holds.discard("backoff")
        self._refresh()

    def _hear(self, message: Message) -> None:
        self._socket_failures, self._has_worked = 0, True
        if message["type"] == "ready":
            self._checkmarks[message["version"]] = message["done"]
        if message["type"] in ("ready", "changed", "pong"):
            self._newest = max(self._newest, message["version"])
            self._follow()
        elif message["type"] == "fetch":
            self._refresh()
        elif message["type"] == "turned" and not self.screen.colour:
            self._furthest = max(self._furthest, (message["round"], message["trick"]))
            self._catch_up()
        else:
            self.notify()

    def _on_screen(self, pulse: dict[str, str], markup: str, *, is_partial: bool) -> None:
        self.version, self.done = int(pulse["data-version"]), pulse["data-done"].split()
        self._shown = int(pulse["data-round"]), int(pulse["data-revealed"])
        self._follow()

    def _follow(self) -> None:
        while self.version + 1 in self._checkmarks:
            self.version += 1
            self.done = self._checkmarks[self.version]
        self._catch_up()

    def _refresh(self) -> None:
        self._is_wanted = True
        self._catch_up()

    def _catch_up(self) -> None:
        is_locked_elsewhere = self.screen.awaits_cards and self.screen.colour in self.done
        is_behind = self._newest > self.version or self._furthest > self._shown
        is_due = self._is_wanted or is_behind or is_locked_elsewhere
        if is_due and not (self._holds or self._is_on_the_tenth_trick):
            self._is_wanted, self._newest, self._furthest = False, 0, (0, 0)
            self._holds.add("fetch")
            self.spawn(self._fetch())
        self.notify()

    def _let_go(self, hold: str) -> None:
        self._holds.discard(hold)
        self._catch_up()

    async def _fetch(self) -> None:
        response = await self._request("", None)
        self.is_lost = response.status == NO_ANSWER or response.status >= 500
        if self.is_lost:
            self._fetch_failures += 1
            self._is_wanted = True
            self._holds.add("backoff")
            self.spawn(self._back_off(backoff(self._fetch_failures, response)))
        elif self._fetch_failures:
            self._fetch_failures = 0
            self._on_reconnected()
            if not (self.line.is_open or self._is_in_line):
                self._connect()
        self._let_go("fetch")

    async def _back_off(self, wait: float) -> None:
        await asyncio.sleep(wait)
        self._let_go("backoff")

    async def _post(self, action: str, fields: Fields) -> Response:
        # A move's own answer brings the table, so the push that it causes needs no fetch.
        self._holds.add(action)
        response = await self._request(action, fields)
        self._let_go(action)
        return response

    async def _wait_to_resend(self, failures: int, response: Response) -> None:
        before = self._reconnections, self.screen.stage
        with suppress(TimeoutError):
            async with asyncio.timeout(backoff(failures, response)):
                await self.until(lambda: (self._reconnections, self.screen.stage) != before)

    async def _request(self, action: str, fields: Fields | None) -> Response:
        stage = self.screen.stage
        headers = {
            "X-Release": self._release,
            "X-Seat": self.screen.colour,
            "X-Stage": stage,
            "X-Version": str(self.version),
        }
        if self._is_in_line and fields is None:
            headers["X-In-Line"] = "true"
        response = await self._htmx(action, fields, headers)
        if stage == self.screen.stage:
            self._swap(response)
        elif response.status != NO_ANSWER:
            self._is_wanted = True  # an answer about a screen that has gone would undo the newer
        return response
