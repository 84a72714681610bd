"""A room's socket, kept open as room.js keeps it."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from bench.client.browser import SOCKET_TIMEOUT, Browser
from bench.client.screen import News

PING_EVERY = 20
POLL_EVERY = 2


class Line:
    def __init__(self, browser: Browser, code: str) -> None:
        self._browser = browser
        self._path = f"/ws/m/{code}/"
        self.is_open = asyncio.Event()

    async def listen(self, hear: Callable[[News], None], refresh: Callable[[], None]) -> None:
        """Runs until cancelled. Calls `refresh` whenever news may have been missed."""
        while True:
            for failures in count():
                if (failures < 5 or failures % 5 == 0) and await self._call(hear, refresh):
                    break
                await asyncio.sleep(POLL_EVERY)
                refresh()
            await asyncio.sleep(POLL_EVERY)
            refresh()

    async def _call(self, hear: Callable[[News], None], refresh: Callable[[], None]) -> bool:
        """Lasts as long as one socket does, and says whether it ever opened."""
        with suppress(OSError, WebSocketException):
            async with self._browser.socket(self._path) as socket:
                self.is_open.set()
                refresh()
                await _converse(socket, hear)
        was_open = self.is_open.is_set()
        self.is_open.clear()
        return was_open


async def _converse(socket: ClientConnection, hear: Callable[[News], None]) -> None:
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(PING_EVERY):
                async for frame in socket:
                    hear(json.loads(frame))
        await socket.send("ping")
        async with asyncio.timeout(SOCKET_TIMEOUT):
            hear(json.loads(await socket.recv()))
