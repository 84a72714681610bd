"""The pages of one club that are open on this process.

The room hears of a change once, reads the club once, and pushes each page what it lacks.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import OperationalError

from games.clubs import presence, pushes
from games.clubs.pushes import Page

logger = logging.getLogger(__name__)

ROLL_CALL = 10  # seconds; a phone that falls asleep says no goodbye
# After each push, in seconds. What happens meanwhile goes out together, so a crowd costs no more.
PAUSE, PAUSE_A_PAGE = 0.1, 0.01

rooms: dict[int, "Room"] = {}  # by club


class Room:
    def __init__(self, club_id: int) -> None:
        self._club_id = club_id
        self._pages: dict[Page, Callable[[str], Awaitable[None]]] = {}
        self._is_stale = asyncio.Event()
        self._tasks = [
            asyncio.create_task(self._listen()),
            asyncio.create_task(self._keep_current()),
        ]
        self.heard: set[int] = set()  # members whose page has pinged since the last push

    @classmethod
    def of(cls, club_id: int) -> "Room":
        if club_id not in rooms:
            rooms[club_id] = cls(club_id)
        return rooms[club_id]

    def enter(self, page: Page, send: Callable[[str], Awaitable[None]]) -> None:
        self._pages[page] = send
        self._is_stale.set()

    def leave(self, page: Page) -> None:
        del self._pages[page]
        if self._pages:
            gone_in = presence.BETWEEN_PAGES.total_seconds() + 1
            asyncio.get_running_loop().call_later(gone_in, self._is_stale.set)
            return
        del rooms[self._club_id]
        for task in self._tasks:
            task.cancel()

    def has_a_page_of(self, user_id: int) -> bool:
        return any(page.viewer.user_id == user_id for page in self._pages)

    async def _listen(self) -> None:
        layer, group = get_channel_layer(), presence.group(self._club_id)
        assert layer is not None
        channel = await layer.new_channel()
        await layer.group_add(group, channel)
        try:
            while True:
                self._is_stale.set()
                await layer.receive(channel)
        finally:
            await layer.group_discard(group, channel)

    async def _keep_current(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROLL_CALL):
                    await self._is_stale.wait()
            self._is_stale.clear()
            try:
                await self._push()
            except Exception as error:
                if not isinstance(error, OperationalError):  # the background jobs log an outage
                    logger.exception("The pages of club %d could not be updated", self._club_id)
                for page in self._pages:
                    page.shown = {}  # so that the next push is whole
            await asyncio.sleep(PAUSE + PAUSE_A_PAGE * len(self._pages))

    async def _push(self) -> None:
        heard, self.heard = self.heard, set()
        if heard:
            await database_sync_to_async(presence.renew)(heard)
        updates = await database_sync_to_async(pushes.updates)(self._club_id, list(self._pages))
        for page, news in updates.items():
            if send := self._pages.get(page):
                await send(str(news))
                await asyncio.sleep(0)  # moves at other tables go first
