"""Who is at a club now, who plays where, and who could be dealt.

The club's page and its actions both read this, so that the page offers only what will work.
"""

from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games import site_time
from games.clubs import rules
from games.clubs.models import Club, ClubMatch, Member
from games.models import Ban, Match, Seat
from games.table.actions.away import AWAY_AFTER
from games.table.records import Table, tables_of

EVENING = timedelta(hours=12)
WAIT_FOR_THE_SLOWEST = timedelta(minutes=1)  # after a match's end; then a deal leaves them out


def open_or_recent(**filters: object) -> QuerySet[ClubMatch]:
    """Matches that are running or ended tonight. Each half names the filters, to use the index."""
    lately = site_time.now() - EVENING
    tonight = Q(ended_at=None, **filters) | Q(ended_at__gt=lately, **filters)
    return ClubMatch.objects.of_evenings().filter(tonight)


def is_tonights(match: Match) -> bool:
    """False for a match over days, or one left lying: neither keeps anyone from an evening."""
    return match.in_lobby or (not match.is_slow and match.moved_at > site_time.now() - EVENING)


def is_gathering(table: Table) -> bool:
    """True for a lobby, and for a revenge that waits for people. Leaving those costs nothing."""
    waits = table.match.is_challenge and bool(table.invited or table.is_short)
    return table.match.in_lobby or waits


def has_sat_down(table: Table, user_id: int | None) -> bool:
    return any(seat.user_id == user_id and not seat.is_invited for seat in table.people)


class Attended(NamedTuple):
    """A seat whose player has its page open."""

    user: int
    match: int
    ended_at: datetime | None
    todo: str


class Evening:
    def __init__(self, club: Club) -> None:
        self.club, self._now = club, site_time.now()
        running = club.matches.of_evenings().filter(ended_at=None)
        self._dealt = dict(running.values_list("match", "is_dealt"))
        self.tables = tables_of(Match.objects.order_by("pk").in_bulk(self._dealt).values())

        lately = self._now - AWAY_AFTER
        self.members = dict(club.members.current().values_list("user", "seen_at"))
        self._on_a_page = {user for user, seen in self.members.items() if seen and seen > lately}
        former = club.members.exclude(status=Member.Status.IN).values("user")
        attended = (
            Seat.objects.filter(
                match__in=open_or_recent(club=club).values("match"),
                seen_at__gt=lately,
                status__in=Seat.HELD,
                user__is_active=True,
            )
            .exclude(user__in=former)
            .order_by("pk")
            .values_list("user", "match", "match__ended_at", "todo")
        )
        self._attended = [Attended(*row) for row in attended]

    @cached_property
    def here(self) -> list[int]:
        """Users' ids: the members in their order, then visitors who sit at one of the tables."""
        seated = [seat.user for seat in self._attended]
        present = self._on_a_page | set(seated)
        return [user for user in dict.fromkeys([*self.members, *seated]) if user in present]

    @cached_property
    def free(self) -> list[int]:
        """Those who are here and not playing. Waiting in a lobby or watching is not playing."""
        running = [table for table in self.tables if not is_gathering(table)]
        playing = {s.user_id for t in running if is_tonights(t.match) for s in t.people}
        # Any other match keeps them only while they are looking at it.
        unfinished = {table.match.pk for table in running}
        looking = {
            seat.user
            for seat in self._attended
            if seat.match in unfinished or (seat.ended_at and seat.todo)
        }
        playing |= looking - self._on_a_page
        return [user for user in self.here if user not in playing]

    @cached_property
    def is_someone_turning_over(self) -> bool:
        just_now = self._now - WAIT_FOR_THE_SLOWEST
        ends = (seat.ended_at for seat in self._attended if seat.todo)
        return any(ended_at and ended_at > just_now for ended_at in ends)

    @cached_property
    def is_a_dealt_table_playing(self) -> bool:
        return any(self._dealt.get(seat.match) for seat in self._attended)

    @property
    def tables_to_deal(self) -> int:
        """How many "Deal" would make, or 0 if it would be refused."""
        count = rules.table_count(len(self.free))
        return (
            count if count > 1 and self.has_room(count) and not self.is_someone_turning_over else 0
        )

    def has_room(self, tables: int = 1) -> bool:
        return len(self.tables) + tables <= Club.MOST_OPEN

    def table_of(self, user_id: int) -> Table | None:
        """The one table at which they sit tonight."""
        own = (table for table in self.tables if has_sat_down(table, user_id))
        return next((table for table in own if is_tonights(table.match)), None)

    def free_seats_for(self, user_id: int | None) -> list[Table]:
        """Tables that would take them: first those that anyone is at, and of these the oldest."""
        return [table for table, barred in self._free_seats if user_id not in barred]

    def is_attended(self, table: Table) -> bool:
        return any(seat.match == table.match.pk for seat in self._attended)

    @cached_property
    def _free_seats(self) -> list[tuple[Table, set[int]]]:
        tables = [
            table for table in self.tables if table.match.takes_newcomers and table.free_seats
        ]
        if not tables:
            return []
        barred = {
            table.match.pk: {seat.user_id for seat in table.seats + table.former if seat.user_id}
            for table in tables
        }
        for match, user in Ban.objects.filter(match__in=barred).values_list("match", "user"):
            barred[match].add(user)
        tables.sort(key=lambda table: not self.is_attended(table))
        return [(table, barred[table.match.pk]) for table in tables]
