"""A room's socket: its pings, and the messages that expect an answer."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast
from websockets.exceptions import WebSocketException

from bench.client.browser import SOCKET_TIMEOUT, Browser

PING = json.dumps({"type": "ping"})
PING_EVERY = 20

Message = dict[str, Any]


class Line:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._socket: ClientConnection | None = None
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Message | None]] = {}
        self._next_ping: asyncio.TimerHandle | None = None
        self._silence: asyncio.TimerHandle | None = None

    @property
    def is_open(self) -> bool:
        return self._socket is not None

    @property
    def is_answering(self) -> bool:
        """Open, and heard from since its last ping."""
        return self.is_open and self._silence is None

    async def call(
        self,
        path: str,
        on_open: Callable[[], None],
        hear: Callable[[Message], None],
        patience: float = SOCKET_TIMEOUT,
    ) -> None:
        """Lasts as long as one socket does."""
        with suppress(OSError, WebSocketException):
            async with self._browser.socket(path, patience) as socket:
                try:
                    self._socket = socket
                    self.ping()
                    on_open()
                    async for frame in socket:
                        hear(self._receive(json.loads(frame)))
                finally:
                    self._socket = None
                    self._stop_timers()
                    self.give_up()

    def ping(self) -> None:
        if self._socket:
            self._stop_timers()
            self._send(PING)
            loop = asyncio.get_running_loop()
            self._silence = loop.call_later(SOCKET_TIMEOUT, self._socket.transport.abort)
            self._next_ping = loop.call_later(PING_EVERY, self.ping)

    async def ask(self, message: Message, within: float) -> Message | None:
        """The answer, or None if HTTP has to try."""
        if not self._socket:
            return None
        number = next(self._ids)
        self._waiting[number] = asyncio.Future()
        self._send(json.dumps(message | {"id": number}))
        try:
            async with asyncio.timeout(within):
                return await self._waiting[number]
        except TimeoutError:
            return None
        finally:
            del self._waiting[number]

    def give_up(self) -> None:
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_result(None)

    def _send(self, text: str) -> None:
        assert self._socket
        broadcast([self._socket], text)  # unlike `send` it never waits, and nor does a browser

    def _receive(self, message: Message) -> Message:
        if self._silence:
            self._silence.cancel()
            self._silence = None
        if (answer := self._waiting.get(message.get("id", 0))) and not answer.done():
            self._browser.receipts += 1
            answer.set_result(message)
        return message

    def _stop_timers(self) -> None:
        for timer in (self._silence, self._next_ping):
            if timer:
                timer.cancel()
