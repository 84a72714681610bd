"""The channel layer of a site that runs in several processes."""

import asyncio
import logging
from contextlib import suppress
from itertools import count
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import RedisError

from games.table.live import broadcast
from games.table.live.messages import Fetch

logger = logging.getLogger(__name__)

ECHO_EVERY = 1  # seconds
RETRY_EVERY = 2  # as often as a page without a socket asks for news


class SharedChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]  # untyped base
    """Redis's pub/sub, which unlike the core layer comes back after a restart.

    What is published meanwhile is lost without a word. So the layer sends itself numbered echoes,
    and when one goes missing it tells every page of this process to fetch.
    """

    is_connected = True
    outages = (RedisError,)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        with suppress(RedisError):  # the echoes report it, once
            await self._get_layer().group_send(group, message)

    async def group_discard(self, group: str, channel: str) -> None:
        with suppress(RedisError):  # the channel has left the group before Redis is told
            await self._get_layer().group_discard(group, channel)

    async def watch(self) -> None:
        """Runs for as long as the server does."""
        channel, expected = "", 0
        for number in count():
            try:
                channel = channel or await self.new_channel()
                await self.send(channel, {"number": number})
            except Exception:  # noqa: BLE001  # if this loop ended, sockets would stay refused
                self._report(is_connected=False)
                self._nudge_everyone()
                await asyncio.sleep(RETRY_EVERY)
                continue
            await asyncio.sleep(ECHO_EVERY)
            while not self.channels[channel].empty():
                heard = (await self.receive(channel))["number"]
                self._report(is_connected=True)
                if heard != expected:
                    self._nudge_everyone()
                expected = heard + 1

    def _report(self, *, is_connected: bool) -> None:
        if is_connected != self.is_connected:
            logger.warning("Redis is back" if is_connected else "Redis cannot be reached")
        self.is_connected = is_connected

    def _nudge_everyone(self) -> None:
        nudge = self.serialize(broadcast.news(Fetch()))
        for channel in set().union(*self.groups.values()) & self.channels.keys():
            self.channels[channel].put_nowait(nudge)
