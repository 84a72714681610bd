"""The socket of a club's television."""

from contextlib import suppress

from channels.db import database_sync_to_async

from accounts import limits
from games.clubs import lookup, presence
from games.clubs.models import Club
from games.clubs.tv.room import Television, TvRoom
from games.clubs.tv.tickets import Ticket
from games.table.live.consumers import NewsConsumer
from games.table.live.messages import Pong


class TvConsumer(NewsConsumer):
    room: TvRoom | None = None

    async def connect(self) -> None:
        club = await self.look_up(self.scope["url_route"]["kwargs"]["code"])
        ticket = club and Ticket.read(club, self.query.get("ticket", ""))
        if not (club and ticket):
            await self.close()
        elif await self.admit([]):
            self.page = Television(club, ticket, self.send)
            self.room = TvRoom.of(presence.group(club.pk), club_id=club.pk)
            self.room.enter(self.page, self.page.show)

    @database_sync_to_async
    def look_up(self, code: str) -> Club | None:
        with suppress(Club.DoesNotExist, limits.LimitReached):
            return lookup.visit(code, self.user, self.address).club
        return None

    def pong(self) -> Pong:
        return Pong(self.page.version, crowd=0)

    async def release(self) -> None:
        if self.room:
            self.room.leave(self.page)
        await super().release()
