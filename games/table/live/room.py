"""The pages of one match that are open on this process.

The room hears each push once and hands it to all of them. It renders a resolved round once for
each language among them, so a hundred watchers cost little more than none.
"""

import logging
from collections.abc import Awaitable, Callable, Collection
from typing import Any

from channels.db import database_sync_to_async
from django.db import OperationalError
from django.utils import translation

from games.table.live import broadcast
from games.table.live.messages import Changed, Round, Turned
from games.table.live.subscription import Subscription
from games.table.projections.round_partial import RoundPartial, before_last_move
from games.table.projections.stages import choosing_key
from games.table.records import Table, read_rounds

logger = logging.getLogger(__name__)

Send = Callable[[str], Awaitable[None]]

rooms: dict[str, "Room"] = {}  # by the match's code


class Room:
    def __init__(self, code: str) -> None:
        self.code = code
        self.pages: dict[Send, str] = {}  # each with its language
        self.version = 0  # at the last sweep
        self._visitors = 0  # the pages, and those whose socket is still opening
        self._furthest = [0, 0]
        self._subscription = Subscription(broadcast.room(code), self._pass_on)

    @classmethod
    def enter(cls, code: str) -> "Room":
        if code not in rooms:
            rooms[code] = cls(code)
        rooms[code]._visitors += 1
        return rooms[code]

    async def until_listening(self) -> None:
        await self._subscription.until_listening()

    def leave(self, send: Send) -> None:
        self.pages.pop(send, None)
        self._visitors -= 1
        if not self._visitors:
            del rooms[self.code]
            self._subscription.cancel()

    async def _pass_on(self, push: dict[str, Any]) -> None:
        match push:
            case {"type": "news", "text": text}:
                await self._tell(text)
            case {"type": "turned", "place": place} if place > self._furthest:
                self._furthest = place
                await self._tell(str(Turned(*place)))
            case {"type": "resolved", "version": version, "round": number}:
                await self._tell(str(Changed(version)), await self._rendered(version, number))

    async def _tell(self, text: str, by_language: dict[str, str] | None = None) -> None:
        for send, language in list(self.pages.items()):
            await send(by_language.get(language, text) if by_language else text)

    async def _rendered(self, version: int, number: int) -> dict[str, str]:
        """Empty if that fails. The pages are then told to fetch."""
        try:
            languages = set(self.pages.values())
            return await database_sync_to_async(round_news)(self.code, version, number, languages)
        except Exception as error:
            if not isinstance(error, OperationalError):  # the background jobs log an outage
                logger.exception("A round of match %s could not be pushed", self.code)
            return {}


def round_news(code: str, version: int, number: int, languages: Collection[str]) -> dict[str, str]:
    """The push of a round that has just been resolved, by language."""
    table = Table.load(code)
    read_rounds([table])
    follows, found = choosing_key(number, before_last_move(table, number)), {}
    for language in languages:
        with translation.override(language):
            partial = RoundPartial.just_resolved(table, number)
            found[language] = str(Round(version, follows, partial.time_left, partial.render()))
    return found
