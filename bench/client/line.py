"""A room's socket, kept open as room.js keeps it, and carrying requests as relay.js does."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from urllib.parse import urlencode

import httpx
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from bench.client.browser import SOCKET_TIMEOUT, Browser, Fields, Headers
from bench.client.screen import News

PING_EVERY = 20
POLL_EVERY = 2
RELAY_TIMEOUT = 2.5


class Line:
    def __init__(self, browser: Browser, code: str) -> None:
        self._browser = browser
        self._path = f"/ws/m/{code}/"
        self.is_open = asyncio.Event()
        self.relays = True  # False leaves it only the news, to measure moves by HTTP
        self._trusted: ClientConnection | None = None
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[httpx.Response | None]] = {}

    async def relay(
        self, path: str, fields: Fields | None, headers: Headers
    ) -> httpx.Response | None:
        """The answer to a request, or None if HTTP has to do it."""
        if not (self.relays and self._trusted):
            return None
        number, form = next(self._ids), urlencode(self._browser.form(fields) if fields else {})
        errand = {"id": number, "path": path, "form": form}
        self._waiting[number] = asyncio.Future()
        try:
            async with asyncio.timeout(RELAY_TIMEOUT):
                told = {**headers, "Accept-Language": "en"}
                await self._trusted.send(json.dumps(errand | {"headers": told}))
                return await self._waiting[number]
        except (TimeoutError, WebSocketException):
            self._distrust()
            return None
        finally:
            del self._waiting[number]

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
                self._trusted = socket
                refresh()
                await self._converse(socket, hear)
        self._distrust()
        was_open = self.is_open.is_set()
        self.is_open.clear()
        return was_open

    async def _converse(self, socket: ClientConnection, hear: Callable[[News], None]) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(PING_EVERY):
                    async for frame in socket:
                        self._receive(socket, json.loads(frame), hear)
            await socket.send("ping")
            async with asyncio.timeout(SOCKET_TIMEOUT):
                self._receive(socket, json.loads(await socket.recv()), hear)

    def _receive(
        self, socket: ClientConnection, message: News, hear: Callable[[News], None]
    ) -> None:
        self._trusted = socket
        if "id" not in message:
            hear(message)
        elif (answer := self._waiting.get(message["id"])) and not answer.done():
            status = message["status"]
            self._browser.statuses[status] += 1
            answer.set_result(
                httpx.Response(status, headers=message["headers"], text=message["text"])
            )

    def _distrust(self) -> None:
        self._trusted = None
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_result(None)
