"""One request, from its arrival through its lane to its answer."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from asgiref.sync import async_to_sync

from games.table.live import presence
from yooloo_site.hosting.workers import lanes, refusals, shares, wsgi
from yooloo_site.hosting.workers.queues import Lane, Priority, QueueFull
from yooloo_site.hosting.workers.wsgi import Message

Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PATIENCE = 9  # seconds for an answer, and for each further part of a download


async def serve(site: WSGIApplication, scope: Message, receive: Receive, send: Send) -> None:
    body, has_more = b"", True
    while has_more:
        if (message := await receive())["type"] != "http.request":
            return
        body, has_more = body + message.get("body", b""), message.get("more_body", False)
    environ = wsgi.environ_of(scope, body)
    if "HTTP_X_IN_LINE" in environ and presence.is_line_long():
        # Its socket will bring the news, and answering all who wait would only slow the line.
        for message in refusals.busy(environ, has_waited=False, has_begun=False):
            await send(message)
    else:
        await Exchange(site, environ, receive, send).run()


class Exchange:
    def __init__(
        self, site: WSGIApplication, environ: WSGIEnvironment, receive: Receive, send: Send
    ) -> None:
        self._site, self._environ, self._send = site, environ, send
        # All that can follow a request's body is word that its client has gone.
        self._abandoned = asyncio.ensure_future(receive())
        self._patience = asyncio.timeout(PATIENCE)
        self._unsent: list[Message] = []
        # Taken once: by the thread that begins the request, or by the refusal that rules that out.
        self._decided = threading.Lock()
        self._is_streaming = False

    async def run(self) -> None:
        try:
            async with self._patience:
                # Shielded, because a thread cannot be stopped: it keeps its turn until it is done.
                answer = await asyncio.shield(self._take_turn())
        except (QueueFull, TimeoutError) as trouble:
            if self._is_streaming:
                raise
            if not shares.SHARES.use_of(shares.visitor_of(self._environ)).is_behind:
                refusals.TALLY.count += 1
            answer = refusals.busy(
                self._environ,
                has_waited=isinstance(trouble, TimeoutError),
                has_begun=not self._decided.acquire(blocking=False),
            )
        finally:
            self._abandoned.cancel()
        for message in answer:
            await self._send(message)

    async def _take_turn(self) -> list[Message]:
        gate, priority = lanes.choose(self._environ)
        if isinstance(gate, Lane):
            return await self._run_in(gate, priority)
        async with gate.turn(priority):
            return await self._run_in(lanes.MAIN, priority)

    async def _run_in(self, lane: Lane, priority: Priority) -> list[Message]:
        if lane not in (lanes.MAIN, lanes.DAILY):
            return await lane.run(self._respond, priority)
        visitor = shares.visitor_of(self._environ)
        return await shares.SHARES.run(visitor, self._respond, lane, priority)

    def _respond(self) -> list[Message]:
        """On the lane's thread. Returns what is left to send."""
        if self._abandoned.done() or not self._decided.acquire(blocking=False):
            return []
        response = self._site(self._environ, self._start_response)
        try:
            if not getattr(response, "streaming", False):
                return [*self._unsent, wsgi.body(b"".join(response))]
            for chunk in response:
                if not async_to_sync(self._stream)(chunk):
                    return []
            return [*self._unsent, wsgi.body()]
        finally:
            if close := getattr(response, "close", None):
                close()

    def _start_response(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        if any(name == "ETag" for name, _value in headers):
            # It says the same, and would cost a first visit a kilobyte over all its small files.
            headers = [header for header in headers if header[0] != "Last-Modified"]
        self._unsent = [wsgi.head(int(status[:3]), headers)]

    async def _stream(self, chunk: bytes) -> bool:
        """Send one part of a download, and let others go first. False if nobody wants more."""
        if self._abandoned.done() or self._patience.expired():
            return False
        self._patience.reschedule(asyncio.get_running_loop().time() + PATIENCE)
        self._is_streaming = True
        for message in [*self._unsent, wsgi.body(chunk, more=True)]:
            await self._send(message)
        self._unsent = []
        await lanes.MAIN.lull(lanes.GIVE_WAY)
        return True
