"""The televisions of one club that are on, on this process.

Each is a watcher in the room of the featured table, and hears of its tricks there. This room
chooses that table, and pushes the change to another, the list of tables and the standings.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any

from channels.db import database_sync_to_async
from django.utils import translation

from games.clubs.models import Club
from games.clubs.tv.glances import Glance
from games.clubs.tv.programme import Programme
from games.clubs.tv.tickets import Ticket
from games.table.live import broadcast
from games.table.live.messages import Fetch, News
from games.table.live.regions import OpenPage, RegionsRoom
from games.table.live.room import Room, Send
from games.table.live.subscription import Subscription


@dataclass(frozen=True)
class OnTV(News):
    """Markup for a club's television: a new stage, or only changes to its list of tables."""

    type = "tv"
    markup: str
    is_whole: bool


class Television(OpenPage):
    def __init__(self, club: Club, ticket: Ticket, send: Send) -> None:
        super().__init__()
        self.link, self.ticket, self._send = club.code, ticket, send
        self.glances: list[Glance] = []
        self._table: Room | None = None
        self._held: list[str] | None = None  # a table's news, until the page shows that table

    @property
    def version(self) -> int:
        return self._table.version if self._table and self._held is None else 0

    async def tune_in(self, code: str) -> None:
        """Before the table is read, so that nothing falls between its stage and its news."""
        if self.shown.get("on") == code:
            return
        self.tune_out()
        self._held = []
        if code:
            self._table = room = Room.enter(code)
            room.pages[self._pass_on] = self.ticket.language
            await room.until_listening()

    def tune_out(self) -> None:
        if self._table:
            self._table.leave(self._pass_on)
        self._table = None

    async def show(self, text: str) -> None:
        await self._send(text)
        while self._held:
            await self._send(self._held.pop(0))
        self._held = None

    async def _pass_on(self, text: str) -> None:
        if self._held is None:
            await self._send(text)
        else:
            self._held.append(text)


class TvRoom(RegionsRoom[Television]):
    def __init__(self, group: str, club_id: int) -> None:
        super().__init__(group)
        self._club_id = club_id
        self._programme: Programme | None = None
        self._following: dict[str, Subscription] = {}  # by the match's code
        self._stale: set[str] = set()

    def leave(self, page: Television) -> None:
        page.tune_out()
        super().leave(page)
        if not self.pages:
            self._follow(set())

    async def updates(self, pages: list[Television]) -> dict[Television, News]:
        stale, self._stale = self._stale, set()
        programme = await database_sync_to_async(self._read)(stale)
        self._follow(programme.codes if programme else set())
        # The answer to a fetch says what has become of the club, or of its link.
        found: dict[Television, News] = dict.fromkeys(pages, Fetch())
        admitted = []
        for page in pages:
            if programme and page.link == programme.club.code and page in self.pages:
                await page.tune_in(programme.on)
                admitted.append(page)
                del found[page]
            else:
                page.tune_out()
        if programme:
            found |= await database_sync_to_async(_changes)(programme, admitted)
        return found

    def _read(self, stale: set[str]) -> Programme | None:
        club = Club.objects.filter(pk=self._club_id).first()
        if club is None:
            return None
        self._programme = self._programme or Programme(club)
        self._programme.club = club
        self._programme.read(stale)
        return self._programme

    def _follow(self, codes: set[str]) -> None:
        for code in self._following.keys() - codes:
            self._following.pop(code).cancel()
        for code in codes - self._following.keys():
            self._following[code] = self._listen_to_table(code)

    def _listen_to_table(self, code: str) -> Subscription:
        furthest: list[int] = []

        async def note(push: dict[str, Any]) -> None:
            nonlocal furthest
            if push.get("type") == "turned" and push["place"] <= furthest:
                return  # a slower player
            furthest = push.get("place", furthest)
            self._stale.add(code)
            self.is_stale.set()

        return Subscription(broadcast.room(code), note)


def _changes(programme: Programme, pages: list[Television]) -> dict[Television, News]:
    @cache
    def whole(ticket: Ticket) -> str:
        return programme.render_stage(ticket) + programme.render_tables()

    found: dict[Television, News] = {}
    stage: dict[str, object] = {"on": programme.on, "wall": programme.wall}
    for page in pages:
        with translation.override(page.ticket.language):
            if page.shown != stage:
                found[page] = OnTV(whole(page.ticket), is_whole=True)
            elif page.glances != programme.glances:
                found[page] = OnTV(programme.render_changes(page.glances), is_whole=False)
        page.shown, page.glances = stage, programme.glances
    return found
