"""Daphne's HTTP connections, with limits on a request and an end to a response that broke.

Daphne reads a whole request before Django sees any of it, so no middleware could keep memory flat.
It also accepts more connections than its loop can watch on Windows.
"""

import logging
import selectors
from http import HTTPStatus

from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.web.http import HTTPChannel

from yooloo_site.hosting.logs import Seldom

logger = logging.getLogger(__name__)
logger.addFilter(Seldom(seconds=60))

# Windows has only select(). Given more than 512 sockets it raises, which would end the server.
HAS_ONLY_SELECT = issubclass(selectors.DefaultSelector, selectors.SelectSelector)
MOST_WITH_SELECT = 480  # the rest are for Redis, and for connections that pause and go on
HEADER_BYTES = 16 * 1024
LINGER = 5  # seconds


class AbortingRequest(WebRequest):  # type: ignore[misc]  # untyped base
    """A request whose connection is reset if its response breaks off, so that the client knows."""

    def abort_if_broken_off(self) -> None:
        if self._response_started and not self.finished and self.channel:
            self.channel.transport.abortConnection()

    def handle_exception(self, exception: BaseException) -> None:
        # Daphne would begin a second response. That raises, leaves the client waiting, and ends
        # the loop that logs failures and forgets closed connections.
        if not self._response_started:
            super().handle_exception(exception)


class BoundedChannel(HTTPChannel):  # type: ignore[misc]  # untyped base
    """An HTTP connection that refuses a large request as soon as its size is known."""

    is_refused = False
    header_bytes = 0
    chunked_bytes = 0

    def connectionMade(self) -> None:
        super().connectionMade()
        self.requestFactory = AbortingRequest  # here, because daphne's factory sets its own
        if HAS_ONLY_SELECT and len(self.transport.reactor.getReaders()) > MOST_WITH_SELECT:
            logger.error(
                "Connections are being turned away: this system lets a process hold %d. "
                "Linux and macOS have no such limit.",
                MOST_WITH_SELECT,
            )
            self.transport.abortConnection()

    def lineReceived(self, line: bytes) -> None:
        self.header_bytes += len(line)
        if self.header_bytes > HEADER_BYTES:
            self.refuse_headers()
        else:
            super().lineReceived(line)

    def lineLengthExceeded(self, line: bytes) -> None:
        self.refuse_headers()  # Twisted would hang up without an answer

    def allHeadersReceived(self) -> None:
        self.header_bytes = self.chunked_bytes = 0
        if (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse_body()
        else:
            super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self.is_refused:
            return
        if self.length is None:
            self.chunked_bytes += len(data)
        if self.chunked_bytes > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.refuse_body()
        else:
            super().rawDataReceived(data)

    def refuse_headers(self) -> None:
        self.refuse(
            HTTPStatus.BAD_REQUEST,
            f"That request's address and headers are above {HEADER_BYTES // 1024} kB. "
            "Check the link, or clear this site's cookies.",
        )

    def refuse_body(self) -> None:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
        advice = f"That request is too large. This site accepts at most {most} kB."
        self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, advice)

    def refuse(self, status: HTTPStatus, advice: str) -> None:
        self.is_refused = True
        self.transport.write(
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: text/plain\r\nContent-Length: {len(advice) + 1}\r\n\r\n"
            f"{advice}\n".encode()
        )
        # Hanging up on a client that is still sending resets the connection, and the answer is
        # lost. So what follows is read and thrown away for a while.
        self.setRawMode()
        self.callLater(LINGER, self.transport.abortConnection)
