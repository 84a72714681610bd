"""The socket of a club's page. It says only that something has changed."""

from collections import Counter
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import OperationalError

from accounts import limits
from games.clubs import lookup, presence
from games.clubs.models import Club, Member
from games.live import broadcast
from games.live.consumers import NewsConsumer
from games.live.messages import Fetch
from games.live.presence import leave

pages: Counter[int] = Counter()  # that are open on this process, by member


class ClubConsumer(NewsConsumer):
    member: Member | None = None
    here: set[int] | None = None

    async def connect(self) -> None:
        found = await self.look_up(self.scope["url_route"]["kwargs"]["code"])
        if not (found and (found.member or (found.has_the_link and not found.is_removed))):
            await self.close()
            return
        self.club = found.club
        inbox = [broadcast.inbox(self.user.pk)] if self.user else []
        is_admitted = await self.admit([presence.group(found.club.pk), *inbox])
        if is_admitted and found.member and self.scope["query_string"] != b"watch":
            self.member = found.member
            pages[found.member.pk] += 1

    @database_sync_to_async
    def look_up(self, code: str) -> lookup.Visit | None:
        with suppress(Club.DoesNotExist, limits.LimitReached):
            return lookup.visit(code, self.user, self.address)
        return None

    async def note_ping(self) -> None:
        """A phone that falls asleep says no goodbye, so each page looks who is still there."""
        with suppress(OperationalError):
            before, self.here = self.here, await self.call_the_roll()
            if before not in (None, self.here):
                await self.send(str(Fetch()))

    @database_sync_to_async
    def call_the_roll(self) -> set[int]:
        if self.member:
            presence.arrive(self.member)
        return presence.present(self.club).everyone

    async def release(self) -> None:
        await super().release()
        if self.member:
            leave(pages, self.member.pk)
            if self.member.pk not in pages:
                with suppress(OperationalError):
                    await database_sync_to_async(presence.depart)(self.member)
