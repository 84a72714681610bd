"""The list's socket. A change is read once a process, and rendered once a language."""

from dataclasses import dataclass
from functools import cache

from channels.db import database_sync_to_async
from django.template.loader import render_to_string
from django.utils import translation

from games.open_tables import projections
from games.open_tables.listener import GROUP
from games.table.live.consumers import NewsConsumer
from games.table.live.messages import News, Regions
from games.table.live.regions import OpenPage, RegionsRoom
from games.table.views.starting import may_meet_strangers


@dataclass(eq=False)
class Page(OpenPage):
    language: str


def updates(pages: list[Page]) -> dict[Page, News]:
    rows = projections.rows()

    @cache
    def rendered(language: str) -> News:
        with translation.override(language):
            markup = render_to_string("open_tables/list.html#rows", {"rows": rows})
        return Regions({"rows": markup})

    outdated = [page for page in pages if page.shown.get("rows") != rows]
    for page in outdated:
        page.shown = {"rows": rows}
    return {page: rendered(page.language) for page in outdated}


class Room(RegionsRoom[Page]):
    async def updates(self, pages: list[Page]) -> dict[Page, News]:
        found: dict[Page, News] = await database_sync_to_async(updates)(pages)
        return found


class ListConsumer(NewsConsumer):
    room: Room | None = None

    async def connect(self) -> None:
        if not may_meet_strangers(self.user):
            await self.close()
        elif await self.admit([]):
            self.page, self.room = Page(self.language), Room.of(GROUP)
            self.room.enter(self.page, self.send)

    async def release(self) -> None:
        if self.room:
            self.room.leave(self.page)
        await super().release()
