"""How a room on this process hears the pushes to a group."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer


class Subscription:
    """Hands each push to `note`, in order. An empty one comes first, for whatever was missed."""

    def __init__(self, group: str, note: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        layer = get_channel_layer()
        assert layer is not None
        self._layer, self._group, self._note = layer, group, note
        self._channel = asyncio.create_task(self._subscribe())
        self._listening = asyncio.create_task(self._listen())

    async def until_listening(self) -> None:
        await asyncio.shield(self._channel)

    def cancel(self) -> None:
        # Not before it has subscribed, or whoever waits for that would be cancelled too.
        self._channel.add_done_callback(lambda _subscribed: self._listening.cancel())

    async def _subscribe(self) -> str:
        channel: str = await self._layer.new_channel()
        await self._layer.group_add(self._group, channel)
        return channel

    async def _listen(self) -> None:
        try:
            channel = await self._channel
            await self._note({})
            while True:
                await self._note(await self._layer.receive(channel))
        finally:
            channel = self._channel.result()
            await self._layer.group_discard(self._group, channel)
            # A layer forgets a channel only when a wait on it is cancelled.
            with suppress(TimeoutError):
                async with asyncio.timeout(0):
                    while True:
                        await self._layer.receive(channel)
