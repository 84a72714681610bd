"""The matches that are not over for someone yet."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F, QuerySet

from accounts.models import User
from games.models import Match, Round, Seat
from games.projections.players import Player, players
from games.records import tables_of

NEEDS_YOU = (Seat.Todo.MOVE, Seat.Todo.ANSWER)
MOST = 100


@dataclass(frozen=True)
class Entry:
    match: Match
    seat: Seat
    others: list[Player]
    deadline: datetime | None


def matches_needing(user: User) -> list[int]:
    """The ids of the matches that wait for this user. Every screen counts them."""
    return list(Seat.objects.filter(user=user, todo__in=NEEDS_YOU).values_list("match", flat=True))


def most_urgent(match_ids: list[int]) -> Match | None:
    by_urgency = (F("deadline").asc(nulls_last=True), "-moved_at")
    return (
        Match.objects.filter(pk__in=match_ids).order_by(*by_urgency).first() if match_ids else None
    )


def inbox(user: User) -> dict[str, list[Entry]]:
    seats = _by_urgency(user.pk, (*NEEDS_YOU, Seat.Todo.WAIT)).select_related("match")[:MOST]
    entries: dict[str, list[Entry]] = {}
    tables = tables_of(seat.match for seat in seats)
    # Their clocks are for a showdown that may not come, and saying which would spoil it.
    last_rounds = Round.objects.filter(number=F("match__length"), tricks__gt=0)
    played = last_rounds.filter(match__in=[table.match.pk for table in tables])
    played_out = set(played.values_list("match", flat=True))
    for table in tables:
        if seat := table.seat_of(user):
            others = [player for player in players(table, seat) if not player.is_you]
            has_clock = not table.match.paused_at and table.match.pk not in played_out
            deadline = table.match.deadline if has_clock else None
            entries.setdefault(str(seat.todo), []).append(
                Entry(table.match, seat, others, deadline)
            )
    return entries


def _by_urgency(user_id: int, todos: tuple[str, ...]) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user__pk=user_id, todo__in=todos)
    return seats.order_by(F("match__deadline").asc(nulls_last=True), "-match__moved_at")
