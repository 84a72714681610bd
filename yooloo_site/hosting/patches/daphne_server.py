"""Daphne, with limits on what a client may send.

Daphne reads a whole request before Django sees any of it, and queues a socket's messages without
bound, so no middleware could keep memory flat.
"""

import time
from collections.abc import Callable
from typing import Any

import daphne.server
from daphne.endpoints import build_endpoint_description_strings
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.web.http import HTTPChannel

MESSAGE_BYTES = 1024  # a move takes about 350
SOCKET_BYTES = 16 * 1024  # in each window
SOCKET_WINDOW = 10  # seconds
MOST_WAITING = 64  # messages
LINGER = 5  # seconds
BACKLOG = 1024  # after a restart, every page connects at once
PING_EVERY = 120  # seconds; pages ping for themselves, so this only finds dead sockets
TOO_BIG = 1009


class BoundedChannel(HTTPChannel):  # type: ignore[misc]  # untyped base
    """An HTTP connection that refuses a large body as soon as its size is known."""

    is_refused = False
    chunked_bytes = 0

    def allHeadersReceived(self) -> None:
        self.chunked_bytes = 0
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self.is_refused:
            return
        if self.length is None:
            self.chunked_bytes += len(data)
        if self.chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse()
        else:
            super().rawDataReceived(data)

    def refuse(self) -> None:
        self.is_refused = True
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        advice = f"That request is too large. This site accepts at most {most} kB.\n"
        head = (
            "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            f"Content-Type: text/plain\r\nContent-Length: {len(advice)}\r\n\r\n"
        )
        self.transport.write((head + advice).encode())
        # Hanging up on a client that is still sending resets the connection, and the answer is
        # lost. So what follows is read and thrown away for a while.
        self.callLater(LINGER, self.transport.abortConnection)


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
            self.sendCloseFrame(TOO_BIG, b"That is too much data.")
        elif self.state == self.STATE_CONNECTING:
            self.dropConnection(abort=True)

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        if self.state != self.STATE_OPEN:
            return
        # Daphne's own limit on messages would hold for those that we send too.
        if len(payload) > MESSAGE_BYTES:
            self.sendCloseFrame(TOO_BIG, b"That message is too large.")
        elif self.application_queue.qsize() >= MOST_WAITING:
            self.sendCloseFrame(TOO_BIG, b"Those are too many messages.")
        else:
            super().onMessage(payload, is_binary)

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return  # news can be on its way while either side closes, and daphne would log a crash
        if self.transport.producerPaused:
            self.dropConnection(abort=True)  # it asks and never reads, so answers would pile up
        else:
            super().serverSend(content, binary)

    def open_window(self) -> None:
        self.window_ends, self.allowance = time.monotonic() + SOCKET_WINDOW, SOCKET_BYTES


class Server(daphne.server.Server):  # type: ignore[misc]  # untyped base
    def __init__(self, application: Any, host: str, port: int, ready: Callable[[int], None]):
        (endpoint,) = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            [f"{endpoint}:backlog={BACKLOG}"],
            ping_interval=PING_EVERY,
            websocket_max_frame_size=MESSAGE_BYTES,
            ready_callable=lambda: ready(self.listening_addresses[0][1]),
        )

    def listen_success(self, port: Any) -> None:
        # The one moment at which daphne has made its factories and accepted no client.
        super().listen_success(port)
        self.http_factory.protocol = BoundedChannel
        self.ws_factory.protocol = BoundedSocket
        self.ws_factory.setProtocolOptions(failByDrop=False)  # say why a socket is closed
