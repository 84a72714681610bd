"""room.js, socket.js and requests.js: the part of a page that keeps it current."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace
from itertools import count
from random import random
from secrets import token_hex
from typing import Self

from bench.client.backoff import backoff
from bench.client.browser import HTMX_TIMEOUT, SOCKET_TIMEOUT, Browser, Fields
from bench.client.clock import Clock
from bench.client.line import Message
from bench.client.markup import tag
from bench.client.move import Verdict
from bench.client.page import Page
from bench.client.screen import Screen
from bench.client.wire import NO_ANSWER, Response

POLL_EVERY = 2
WAIT_FOR_PUSH = 1.5
PATIENCE_IN_LINE = 90
CROWD, TURN_IN_A_CROWD = 12, 0.04
SWAPPED = (200, 403, 409, 422)  # a refusal brings the table too
LEAVING = {"hx-redirect", "hx-refresh"}
# What no push has: a free seat, or an alert that is not hidden.
OWN_PARTS = re.compile(r'id="take-seat"|id="alerts"[^>]*>(\s*<p [^>]*hidden[^<]*</p>)*+\s*<(?!/)')


class Room(Page, ABC):
    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        super().__init__(browser, code, clock, tv=tv)
        self.version = 0
        self.done: list[str] = []  # the colours that have a checkmark
        self._release = ""
        self._holds: set[str] = set()  # reasons not to fetch just now
        self._pushes: dict[int, Message] = {}  # by version
        self._newest = self._own_lock = 0  # versions
        self._crowd = 0
        self._is_wanted = self._has_own_parts = False
        self._fetch_failures = self._socket_failures = self._reconnections = 0
        self._has_worked = self._is_in_line = False
        self._calling: asyncio.Task[None] | None = None

    @classmethod
    @asynccontextmanager
    async def opened(
        cls, browser: Browser, code: str, clock: Clock, *, tv: bool = False
    ) -> AsyncIterator[Self]:
        async with aclosing(cls(browser, code, clock, tv=tv)) as page:
            while (response := await browser.get(page.path)).status != 200:
                await asyncio.sleep(float(response.headers.get("refresh", POLL_EVERY)))
            page._release = tag(response.text, 'name="release"')["content"]
            page._show(response.text, is_whole=True)
            page._connect()
            page.spawn(page._tick())
            yield page

    @property
    def is_at_rest(self) -> bool:
        """No request is under way or due, and the push of its own lock has come."""
        is_busy = self._holds or self._is_in_line or self.is_lost
        return not is_busy and self.version >= self._own_lock

    async def at_rest(self) -> None:
        await self.until(lambda: self.is_at_rest)

    async def submit(self, action: str, fields: Fields) -> Verdict:
        """Send a form, and again while it is on the screen and its fate is unknown."""
        stage, fields = self.screen.stage, {**fields, "form_key": token_hex(40)}
        for failures in count(1):
            # A move's own answer brings the table, so the push that it causes needs no fetch.
            self._holds.add(action)
            response = await self._request(action, fields)
            self._let_go(action)
            if response.status != NO_ANSWER and response.status <= 500:
                return response.status == 200 and LEAVING.isdisjoint(response.headers)
            await self._wait_to_resend(backoff(failures, response))
            if self.screen.stage != stage:
                break
        return None

    @property
    @abstractmethod
    def _holds_fetches(self) -> bool: ...

    @abstractmethod
    def _take_round(self, push: Message) -> bool: ...

    @abstractmethod
    def _take_answer(self, markup: str, pulse: dict[str, str], *, is_whole: bool) -> None: ...

    def _on_screen(self) -> None:
        self._follow_pushes()

    def _on_reconnected(self) -> None:
        self._reconnections += 1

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
        role = "&watch=" if self.is_tv else "&play=" if self.screen.colour else ""
        while True:
            self._is_in_line = self._has_worked
            patience = PATIENCE_IN_LINE if self._is_in_line else SOCKET_TIMEOUT
            gives_up_at = time.monotonic() + patience
            path = f"/ws/m/{self.code}/?language=en{role}"
            await self.line.call(path, self._on_open, self._hear, patience)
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
        self._crowd = message.get("crowd", self._crowd)
        if message["type"] in ("ready", "round"):
            self._pushes[message["version"]] = message
        if message["type"] in ("ready", "round", "changed", "pong"):
            self._expect(message["version"])
        elif message["type"] == "fetch":
            self._refresh()
        self.notify()

    def _expect(self, version: int) -> None:
        self._newest = max(self._newest, version)
        self._follow_pushes()

    def _follow_pushes(self) -> None:
        while push := self._pushes.get(self.version + 1):
            if push["type"] == "ready":
                self.version, self.done = push["version"], push["done"]
            elif self._take_round(push):
                del self._pushes[push["version"]]  # it is large
                self.version, self.done = self.version + (not self._has_own_parts), []
                return self._on_screen()
            else:
                break
        return self._catch_up()

    def _show(self, markup: str, *, is_whole: bool) -> None:
        if pulse := tag(markup, 'id="pulse"'):
            trick = int(pulse["data-revealed"]) if is_whole else self.screen.trick
            who = pulse["data-viewer"], pulse["data-seat"]
            self.screen = Screen(pulse["data-stage"], *who, trick)
            self.version, self.done = int(pulse["data-version"]), pulse["data-done"].split()
        elif self.screen.awaits_cards and (locked := tag(markup, 'data-locked="')):
            self.screen = replace(self.screen, stage=f"{self.screen.stage}-locked")
            self._own_lock = int(locked["data-locked"])
            self.spawn(self._wait_for_push(self._own_lock))
        if 'id="alerts"' in markup:
            self._has_own_parts = bool(OWN_PARTS.search(markup))
        self._take_answer(markup, pulse, is_whole=is_whole)
        self._on_screen()

    async def _wait_for_push(self, version: int) -> None:
        await asyncio.sleep(WAIT_FOR_PUSH if self.line.is_open else 0)
        self._expect(version)

    def _refresh(self) -> None:
        self._is_wanted = True
        self._catch_up()

    def _catch_up(self) -> None:
        is_locked_elsewhere = self.screen.awaits_cards and self.screen.colour in self.done
        is_due = self._is_wanted or self._newest > self.version or is_locked_elsewhere
        if is_due and not (self._holds or self._holds_fetches):
            self._holds.add("fetch")
            self.spawn(self._fetch())
        self.notify()

    def _let_go(self, hold: str) -> None:
        self._holds.discard(hold)
        self._catch_up()

    @property
    def _is_in_a_crowd(self) -> bool:
        return self._crowd > CROWD and not (self.screen.colour or self.is_tv)

    async def _fetch(self) -> None:
        if self._is_in_a_crowd:
            await asyncio.sleep(random() * self._crowd * TURN_IN_A_CROWD)
        self._is_wanted, self._newest = False, 0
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

    async def _wait_to_resend(self, wait: float) -> None:
        before = self._reconnections, self.screen.stage
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                await self.until(lambda: (self._reconnections, self.screen.stage) != before)

    async def _request(self, action: str, fields: Fields | None) -> Response:
        """A fetch, or a POST if there are fields."""
        screen = self.screen
        url = f"http://localhost{self.path}"  # a real port would change with each restart
        headers = {
            "HX-Current-URL": url,
            "HX-Request": "true",
            "HX-Target": "table",
            "HX-Trigger": action or "table",
            "Referer": url,
            "X-Release": self._release,
            "X-Seat": screen.colour,
            "X-Stage": screen.stage,
            "X-Version": str(self.version),
            "X-Viewer": screen.viewer,
        }
        if fields is None:
            headers |= {"X-In-Line": "true"} if self._is_in_line else {}
            response = await self.browser.get(self.path, headers, HTMX_TIMEOUT)
        else:
            path = f"{self.path}{action}/"
            response = await self.browser.post(path, fields, headers, HTMX_TIMEOUT)
        is_markup = response.headers.get("content-type", "").startswith("text/html")
        if screen.stage != self.screen.stage:
            # An answer about a screen that has gone would undo the newer one.
            self._is_wanted |= response.status != NO_ANSWER
        elif is_markup and response.text and response.status in SWAPPED:
            self._show(response.text, is_whole=response.headers.get("hx-reswap") != "none")
        return response
