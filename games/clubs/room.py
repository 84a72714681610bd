"""The pages of one club that are open on this process."""

import asyncio

from channels.db import database_sync_to_async

from games.clubs import presence, pushes
from games.clubs.pushes import Page
from games.table.live.messages import News
from games.table.live.regions import RegionsRoom


class Room(RegionsRoom[Page]):
    def __init__(self, group: str, club_id: int) -> None:
        super().__init__(group)
        self._club_id = club_id
        self.heard: set[int] = set()  # members whose page has pinged since the last push

    def leave(self, page: Page) -> None:
        super().leave(page)
        if self.pages:
            gone_in = presence.BETWEEN_PAGES.total_seconds() + 1
            asyncio.get_running_loop().call_later(gone_in, self.is_stale.set)

    def has_a_page_of(self, user_id: int) -> bool:
        return any(page.viewer.user_id == user_id for page in self.pages)

    async def updates(self, pages: list[Page]) -> dict[Page, News]:
        heard, self.heard = self.heard, set()
        if heard:
            await database_sync_to_async(presence.renew)(heard)
        found: dict[Page, News] = await database_sync_to_async(pushes.updates)(self._club_id, pages)
        return found
