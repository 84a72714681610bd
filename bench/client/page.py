"""A table's open page. It follows the news as room.js does, and resends as requests.js does."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

import httpx

from bench.client.browser import NO_ANSWER, Browser, Fields
from bench.client.line import POLL_EVERY, Line
from bench.client.screen import News, Screen

RESEND_AFTER = 1.5
REFUSALS = (403, 409, 422)
RELAYED = ("", "draft/", "lock/", "next/", "reveal/")


class Page:
    def __init__(self, browser: Browser, code: str, screen: Screen) -> None:
        self.browser, self.code, self.screen = browser, code, screen
        self.path = f"/m/{code}/"
        self.news = screen.news
        self.line = Line(browser, code)
        self._changed = asyncio.Event()
        self._wants_fetch = self._is_fetching = self._is_pressed = self._is_sending = False

    @classmethod
    @asynccontextmanager
    async def opened(cls, browser: Browser, code: str) -> AsyncIterator["Page"]:
        while (response := await browser.get(f"/m/{code}/")).status_code != 200:
            await asyncio.sleep(POLL_EVERY)
        page = cls(browser, code, Screen.read(response.text))
        # No TaskGroup: with hundreds of pages open, each would wrap an error in one more layer.
        scripts = [
            asyncio.create_task(page.line.listen(page._hear, page.refresh)),
            asyncio.create_task(page._fetch_when_wanted()),
        ]
        try:
            yield page
        finally:
            for script in scripts:
                script.cancel()
            for outcome in await asyncio.gather(*scripts, return_exceptions=True):
                if isinstance(outcome, Exception):
                    raise outcome

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def at_rest(self) -> None:
        await self.until(lambda: not (self._wants_fetch or self._is_fetching))

    def refresh(self) -> None:
        self._wants_fetch = True
        self._notify()

    @contextmanager
    def pressed(self) -> Iterator[None]:
        """A finger on a button, which makes the page put off its fetches."""
        self._is_pressed = True
        yield
        self._is_pressed = False
        self._notify()

    async def submit(self, action: str, fields: Fields) -> bool:
        """Send a form while it is on the screen and its fate unknown. True if it was accepted."""
        stage = self.screen.stage
        while True:
            self._is_sending = True
            response = await self.request(f"{action}/", fields)
            self._is_sending = False
            self._swap(response, stage)
            if response.status_code != NO_ANSWER and response.status_code <= 500:
                return response.status_code == 200 and "HX-Redirect" not in response.headers
            await asyncio.sleep(RESEND_AFTER)
            if self.screen.stage != stage:
                return False

    async def _fetch_when_wanted(self) -> None:
        while True:
            await self.until(lambda: self._wants_fetch and not self._is_pressed)
            self._wants_fetch, self._is_fetching = False, True
            stage = self.screen.stage
            response = await self.request("")
            self._is_fetching = False
            self._swap(response, stage)
            if response.status_code != 200:
                self.refresh()
                await asyncio.sleep(POLL_EVERY)

    async def request(self, path: str, fields: Fields | None = None) -> httpx.Response:
        """A POST if there are fields. On the socket if it will do, and else by HTTP."""
        headers = {
            "X-Stage": self.screen.stage,
            "X-Seat": self.screen.colour,
            "X-Scene": str(self.screen.news["scene"]),
        }
        if path in RELAYED and (answer := await self.line.relay(path, fields, headers)):
            return answer
        headers |= {"HX-Request": "true", "HX-Target": "table"}
        if fields is None:
            return await self.browser.get(self.path + path, headers)
        return await self.browser.post(self.path + path, fields, headers)

    def _swap(self, response: httpx.Response, asked_from: str) -> None:
        is_markup = response.text and response.headers["Content-Type"].startswith("text/html")
        if not is_markup or response.status_code not in (200, *REFUSALS):
            return
        if asked_from != self.screen.stage:
            self.refresh()  # an answer about a screen that has gone would undo the newer one
            return
        is_partial = response.headers.get("HX-Reswap") == "none"
        self.screen = (self.screen.patched if is_partial else Screen.read)(response.text)
        self._follow()

    def _hear(self, message: News) -> None:
        if message.get("nudge") or message.get("pong", 0) > self.news["version"]:
            self.refresh()
        if message.get("version", 0) > self.news["version"]:
            self.news = message
            self._follow()

    def _follow(self) -> None:
        screen = self.screen
        if screen.news["version"] >= self.news["version"]:
            self.news = screen.news
        is_locked_elsewhere = (
            screen.name in ("sort", "showdown")
            and screen.colour in self.news["done"]
            and not (screen.is_locked or self._is_sending)
        )
        if is_locked_elsewhere or self.news["scene"] != screen.news["scene"]:
            self.refresh()
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed.clear()
