"""Daphne's WebSockets, with limits on what a client may send and leave unread.

Daphne queues a socket's messages without bound before a consumer sees any of them, and tells no
consumer that its own ping was answered.
"""

import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

MESSAGE_BYTES = 1024  # a move takes about 350
SOCKET_BYTES = 16 * 1024  # in each window
SOCKET_WINDOW = 10  # seconds
MOST_WAITING = 64  # messages
# What may wait to be sent. Twisted's own limit is 64 kB, which one pushed round can pass.
UNSENT_BYTES = 256 * 1024
TOO_BIG = 1009
# Seconds of silence before we ping a socket: longer than a page's own pings leave, and soon enough
# for the answer to come before its player counts as away.
PING_AFTER = 25
PONG_WITHIN = 20  # seconds, or the socket is closed
PAGES_PING = b'{"type": "ping"}'


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]  # untyped base
    """A socket that is closed when it says far more than a page would."""

    window_ends = 0.0
    allowance = 0

    def dataReceived(self, data: bytes) -> None:
        if not self.window_ends:
            self.open_window()
            self.allowance += len(data)  # the handshake, which has passed the limits on requests
        elif time.monotonic() > self.window_ends and self.allowance >= 0:
            self.open_window()
        self.allowance -= len(data)
        if self.allowance >= 0:
            super().dataReceived(data)
        elif self.state == self.STATE_OPEN:
            self.refuse(b"That is too much data.")
        elif self.state == self.STATE_CONNECTING:
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N803
        if self.state != self.STATE_OPEN:
            return
        # Daphne's own limit on messages would hold for those that we send too.
        if len(payload) > MESSAGE_BYTES:
            self.refuse(b"That message is too large.")
        elif self.application_queue.qsize() >= MOST_WAITING:
            self.refuse(b"Those are too many messages.")
        else:
            super().onMessage(payload, isBinary)

    def onPong(self, payload: bytes) -> None:
        # Chrome runs a background tab's timers once a minute, too seldom for the page's own ping.
        # The browser answers ours at once, which shows just as well that the page is open.
        self.onMessage(PAGES_PING, isBinary=False)

    def serverAccept(self, subprotocol: str | None = None) -> None:
        # A socket can be dropped while a busy consumer decides, and accepting would reopen it.
        if self.state == self.STATE_CONNECTING:
            self.transport.bufferSize = UNSENT_BYTES
            super().serverAccept(subprotocol)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return  # news can be on its way while either side closes, and daphne would log a crash
        if self.transport.producerPaused:
            # It asks and never reads, so answers would pile up.
            self.forget_waiting_messages()
            self.dropConnection(abort=True)
        else:
            super().serverSend(content, binary)

    def refuse(self, reason: bytes) -> None:
        self.forget_waiting_messages()
        self.sendCloseFrame(TOO_BIG, reason)

    def forget_waiting_messages(self) -> None:
        """The consumer would act on them all, long after the close, before it heard of it."""
        while not self.application_queue.empty():
            self.application_queue.get_nowait()

    def open_window(self) -> None:
        self.window_ends, self.allowance = time.monotonic() + SOCKET_WINDOW, SOCKET_BYTES
