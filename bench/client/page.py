"""A table's open page: loading it, htmx's requests and swaps, and the tasks of its scripts."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from itertools import count
from typing import Any, Self

from bench.client.browser import HTMX_TIMEOUT, Browser, Fields, Headers
from bench.client.clock import Clock
from bench.client.line import Line
from bench.client.markup import tag
from bench.client.move import Move, Verdict
from bench.client.screen import Screen
from bench.client.wire import NO_ANSWER, Response

POLL_EVERY = 2
SWAPPED = (200, 403, 409, 422)  # a refusal brings the table too
LEAVING = {"hx-redirect", "hx-refresh"}


class Page(ABC):
    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        self.browser, self.clock = browser, clock
        self.path = f"/m/{code}/{'tv/' if tv else ''}"
        self.line = Line(browser, f"/ws/m/{code}/{'?watch' if tv else '?play'}")
        self.screen = Screen("", "")
        self.version = 0
        self.done: list[str] = []  # the colours that have a checkmark
        self.is_lost = False
        self._url = f"http://localhost{self.path}"  # a real port would change with each restart
        self._changed = asyncio.Event()
        self._scripts: set[asyncio.Task[None]] = set()
        self._error: BaseException | None = None

    @classmethod
    @asynccontextmanager
    async def opened(
        cls, browser: Browser, code: str, clock: Clock, *, tv: bool = False
    ) -> AsyncIterator[Self]:
        page = cls(browser, code, clock, tv=tv)
        try:
            await page._load()
            yield page
        finally:
            while page._scripts:
                for script in page._scripts:
                    script.cancel()
                await asyncio.wait(page._scripts)
        if page._error:
            raise page._error

    @property
    @abstractmethod
    def is_at_rest(self) -> bool:
        """No request is under way or due."""

    @abstractmethod
    async def draft(self, fields: Fields) -> Verdict: ...

    @abstractmethod
    async def turn_over(self, move: Move, *, all_at_once: bool) -> None:
        """Gives the move its verdict, though perhaps only later."""

    @abstractmethod
    async def carry_on(self) -> None:
        """Go on from the tenth trick, as the page does by itself after a moment."""

    @abstractmethod
    async def next_round(self, move: Move) -> None: ...

    @abstractmethod
    def age(self) -> None:
        """Behave as a page that was opened long ago."""

    async def submit(self, action: str, fields: Fields) -> Verdict:
        """Send a form, and again while it is on the screen and its fate is unknown."""
        stage = self.screen.stage
        for failures in count(1):
            response = await self._post(action, fields)
            if response.status != NO_ANSWER and response.status <= 500:
                return response.status == 200 and LEAVING.isdisjoint(response.headers)
            await self._wait_to_resend(failures, response)
            if self.screen.stage != stage:
                break
        return None

    async def until(self, condition: Callable[[], object]) -> None:
        while not (self._error or condition()):
            await self._changed.wait()
        if self._error:
            raise self._error

    async def at_rest(self) -> None:
        await self.until(lambda: self.is_at_rest)

    def notify(self) -> None:
        self._changed.set()
        self._changed.clear()

    def spawn(self, script: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """No TaskGroup: with hundreds of pages open, each would wrap an error in one more layer."""
        self._scripts.add(task := asyncio.create_task(script))
        task.add_done_callback(self._note_end)
        return task

    @abstractmethod
    def _start_scripts(self, markup: str) -> None: ...

    @abstractmethod
    async def _post(self, action: str, fields: Fields) -> Response: ...

    @abstractmethod
    async def _wait_to_resend(self, failures: int, response: Response) -> None: ...

    @abstractmethod
    def _on_screen(self, pulse: dict[str, str], markup: str, *, is_partial: bool) -> None: ...

    async def _load(self) -> None:
        while (response := await self.browser.get(self.path)).status != 200:
            await asyncio.sleep(float(response.headers.get("refresh", POLL_EVERY)))
        self._show(response.text, is_partial=False)
        self._start_scripts(response.text)

    async def _htmx(self, action: str, fields: Fields | None, headers: Headers) -> Response:
        """A fetch, or a POST if there are fields."""
        headers = {
            **headers,
            "HX-Current-URL": self._url,
            "HX-Request": "true",
            "HX-Target": "table",
            "HX-Trigger": action or "table",
            "Referer": self._url,
        }
        if fields is None:
            return await self.browser.get(self.path, headers, HTMX_TIMEOUT)
        return await self.browser.post(f"{self.path}{action}/", fields, headers, HTMX_TIMEOUT)

    def _swap(self, response: Response) -> None:
        is_markup = response.headers.get("content-type", "").startswith("text/html")
        if is_markup and response.text and response.status in SWAPPED:
            self._show(response.text, is_partial=response.headers.get("hx-reswap") == "none")

    def _show(self, markup: str, *, is_partial: bool) -> None:
        pulse, trick, old = tag(markup, 'id="pulse"'), tag(markup, 'id="trick"'), self.screen
        is_kept = is_partial and "hx-swap-oob" not in trick
        self.screen = Screen(
            stage=pulse["data-stage"] if pulse or not is_partial else old.stage,
            colour=pulse.get("data-seat", old.colour),
            trick=old.trick if is_kept else int(trick.get("data-number", 0)),
        )
        self._on_screen(pulse, markup, is_partial=is_partial)

    def _note_end(self, script: asyncio.Task[None]) -> None:
        self._scripts.discard(script)
        if not script.cancelled() and script.exception():
            self._error = script.exception()
            self.notify()
