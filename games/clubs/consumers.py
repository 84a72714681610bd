"""The socket of a club's page or television."""

from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import OperationalError

from accounts import limits
from games.clubs import lookup, presence
from games.clubs.forms import ViewForm
from games.clubs.models import Club, Member
from games.clubs.projections.board import Viewer
from games.clubs.pushes import Page
from games.clubs.room import Room
from games.table.live import broadcast
from games.table.live.consumers import NewsConsumer


class ClubConsumer(NewsConsumer):
    member: Member | None = None  # None for a television, even one that is signed in
    room: Room | None = None

    async def connect(self) -> None:
        code, query = self.scope["url_route"]["kwargs"]["code"], self.query
        found = await self.look_up(code)
        if not (found and (found.member or (found.has_the_link and not found.is_removed))):
            await self.close()
            return
        if not await self.admit([broadcast.inbox(self.user.pk)] if self.user else []):
            return
        if found.member and "watch" not in query:
            self.member = found.member
            await database_sync_to_async(presence.arrive)(found.member)
        self.page = Page(
            code,
            Viewer(self.member.user if self.member else None, *ViewForm(query).chosen()),
            self.language,
        )
        self.room = Room.of(presence.group(found.club.pk), club_id=found.club.pk)
        self.room.enter(self.page, self.send)

    @database_sync_to_async
    def look_up(self, code: str) -> lookup.Visit | None:
        with suppress(Club.DoesNotExist, limits.LimitReached):
            return lookup.visit(code, self.user, self.address)
        return None

    async def note_ping(self) -> None:
        if self.room and self.member:
            self.room.heard.add(self.member.pk)

    async def release(self) -> None:
        if self.room:
            self.room.leave(self.page)
        await super().release()
        if self.room and self.member and not self.room.has_a_page_of(self.member.user_id):
            self.room.heard.discard(self.member.pk)
            with suppress(OperationalError):
                await database_sync_to_async(presence.depart)(self.member)
