"""A table's open page: what it shows, and the tasks of its scripts."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from bench.client.browser import Browser
from bench.client.clock import Clock
from bench.client.line import Line
from bench.client.screen import Screen


class Page:
    def __init__(self, browser: Browser, code: str, clock: Clock, *, tv: bool) -> None:
        self.browser, self.code, self.clock, self.is_tv = browser, code, clock, tv
        self.path = f"/m/{code}/{'tv/' if tv else ''}"
        self.line = Line(browser)
        self.screen = Screen()
        self.is_lost = False
        self._changed = asyncio.Event()
        self._scripts: set[asyncio.Task[None]] = set()
        self._error: BaseException | None = None

    async def until(self, condition: Callable[[], object]) -> None:
        while not (self._error or condition()):
            await self._changed.wait()
        if self._error:
            raise self._error

    def notify(self) -> None:
        self._changed.set()
        self._changed.clear()

    def spawn(self, script: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """No TaskGroup: with hundreds of pages open, each would wrap an error in one more layer."""
        self._scripts.add(task := asyncio.create_task(script))
        task.add_done_callback(self._note_end)
        return task

    async def aclose(self) -> None:
        while self._scripts:
            for script in self._scripts:
                script.cancel()
            await asyncio.wait(self._scripts)
        if self._error:
            raise self._error

    def _note_end(self, script: asyncio.Task[None]) -> None:
        self._scripts.discard(script)
        if not script.cancelled() and script.exception():
            self._error = script.exception()
            self.notify()
