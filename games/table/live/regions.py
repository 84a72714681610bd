"""A room for pages that show what is not one table, such as a club.

On each process it hears of a change once, reads once, and pushes each page what it lacks.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar, cast

from django.db import OperationalError

from games.table.live.messages import News
from games.table.live.subscription import Subscription

logger = logging.getLogger(__name__)

ROLL_CALL = 10  # seconds; a phone that falls asleep says no goodbye
# After each push, in seconds. What happens meanwhile goes out together, so a crowd costs no more.
PAUSE, PAUSE_A_PAGE = 0.1, 0.01

rooms: dict[tuple[type, str], "RegionsRoom[Any]"] = {}  # by kind and group


@dataclass(eq=False, kw_only=True)
class OpenPage:
    shown: dict[str, object] = field(default_factory=dict)  # by region


P = TypeVar("P", bound=OpenPage)


class RegionsRoom(ABC, Generic[P]):
    def __init__(self, group: str) -> None:
        self.group = group
        self.pages: dict[P, Callable[[str], Awaitable[None]]] = {}
        self.is_stale = asyncio.Event()
        self._subscription = Subscription(group, self._note_change)
        self._pushing = asyncio.create_task(self._keep_current())

    @classmethod
    def of(cls, group: str, **details: Any) -> Self:
        if (cls, group) not in rooms:
            rooms[cls, group] = cls(group, **details)
        return cast(Self, rooms[cls, group])

    @abstractmethod
    async def updates(self, pages: list[P]) -> dict[P, News]:
        """What to tell those that are out of date."""

    def enter(self, page: P, send: Callable[[str], Awaitable[None]]) -> None:
        self.pages[page] = send
        self.is_stale.set()

    def leave(self, page: P) -> None:
        del self.pages[page]
        if not self.pages:
            del rooms[type(self), self.group]
            self._subscription.cancel()
            self._pushing.cancel()

    async def _note_change(self, _push: dict[str, Any]) -> None:
        self.is_stale.set()

    async def _keep_current(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROLL_CALL):
                    await self.is_stale.wait()
            self.is_stale.clear()
            try:
                await self._push()
            except Exception as error:
                if not isinstance(error, OperationalError):  # the background jobs log an outage
                    logger.exception("The pages of %s could not be updated", self.group)
                for page in self.pages:
                    page.shown = {}  # so that the next push is whole
            await asyncio.sleep(PAUSE + PAUSE_A_PAGE * len(self.pages))

    async def _push(self) -> None:
        for page, news in (await self.updates(list(self.pages))).items():
            if send := self.pages.get(page):
                await send(str(news))
                await asyncio.sleep(0)  # moves at other tables go first
