"""Which tables a club's television lists, and which of them it features."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from games import site_time
from games.clubs.models import Club, ClubMatch
from games.clubs.tv.glances import Doing, Glance
from games.models import Match, Seat
from games.table.projections.revenge import awaits_answers
from games.table.records import Table

PODIUM_ON_TV = timedelta(seconds=30)
# How long a table keeps the screen after its latest trick, whatever happens at the others.
KEEPS_THE_SCREEN = {Doing.TURNING: timedelta(seconds=20), Doing.OVER: timedelta(seconds=15)}
AT_LEAST = timedelta(seconds=6)


def attended(club: Club) -> list[Match]:
    """The matches that anyone is at, oldest first. One that has ended stays for its ceremony."""
    lately = site_time.now() - PODIUM_ON_TV
    candidates = Q(club=club, ended_at=None) | Q(club=club, ended_at__gt=lately)
    is_attended = Exists(Seat.objects.filter(match=OuterRef("pk"), seen_at__isnull=False))
    tonight = ClubMatch.objects.of_evenings().filter(candidates)
    matches = Match.objects.filter(is_attended, pk__in=tonight)
    return [match for match in matches.order_by("pk") if not match.was_given_up]


def listed(tables: Sequence[Table]) -> list[Table]:
    """A ceremony stands for its revenge while that awaits answers, and ends when people move on."""
    ended = {table.match.pk for table in tables if table.match.has_ended}
    shown = [t for t in tables if not (t.match.rematch_of_id in ended and awaits_answers(t))]
    latest = {seat.user_id: table for table in shown for seat in table.people}
    return [
        table
        for table in shown
        if not table.match.has_ended or all(latest[s.user_id] is table for s in table.people)
    ]


@dataclass(frozen=True)
class Featured:
    code: str
    place: int
    since: datetime  # it came on, or its latest trick was turned

    @property
    def stamp(self) -> int:
        return round(self.since.timestamp() * 1000)


def feature(glances: Sequence[Glance], before: Featured | None, now: datetime) -> Featured | None:
    """The table to show. The screen leaves one only for another at which something happens."""
    current = next((each for each in glances if before and each.code == before.code), None)
    if before and current:
        if current.place != before.place:
            return Featured(current.code, current.place, now)
        if now - before.since < KEEPS_THE_SCREEN.get(current.doing, AT_LEAST):
            return before
    turning = [each for each in glances if each.doing == Doing.TURNING and each is not current]
    ends = {each.ended_at: each for each in glances if each.ended_at}
    chosen = next(iter(turning), None) or (ends[max(ends)] if ends else current)
    if chosen and chosen is current:
        return before
    chosen = chosen or next(iter(glances), None)
    return Featured(chosen.code, chosen.place, now) if chosen else None
