"""Sockets are opened a few at a time. After a restart, every page asks for one at once."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from django.db import OperationalError

from games.table.live import presence
from yooloo_site.hosting.patches import channel_layers
from yooloo_site.hosting.workers import lanes
from yooloo_site.hosting.workers.http import Receive, Send
from yooloo_site.hosting.workers.queues import Gate, QueueFull
from yooloo_site.hosting.workers.wsgi import Message

Application = Callable[[Message, Receive, Send], Awaitable[None]]

# Waiting costs nothing, while a page that is refused comes back, and asks for news meanwhile.
# Channels has one thread for the database, and open sockets need it for their messages.
HANDSHAKES = Gate(width=2, most_waiting=2000)


async def admit(sockets: Application, scope: Message, receive: Receive, send: Send) -> None:
    """Holds a turn from the socket's request until it is accepted or refused."""
    unread = [await receive()]
    async with AsyncExitStack() as handshake:
        # All that can come before our answer is word that the client has gone.
        abandoned = asyncio.ensure_future(receive())
        presence.in_line += 1
        try:
            await handshake.enter_async_context(HANDSHAKES.turn())
            # Each opened socket fetches its table, so open them no faster than that is served.
            await lanes.MAIN.lull(lanes.GIVE_WAY)
        except QueueFull:
            await send({"type": "websocket.close"})
            return
        finally:
            presence.in_line -= 1
            is_wanted = abandoned.cancel()

        async def hear() -> Message:
            return unread.pop() if unread else await receive()

        async def answer(message: Message) -> None:
            await handshake.aclose()
            await send(message)

        outages: tuple[type[Exception], ...] = (OperationalError, *channel_layers.outages())
        try:
            if is_wanted:
                await sockets(scope, hear, answer)
        except outages:
            # The background jobs log an outage, once and not for every page.
            await send({"type": "websocket.close"})
