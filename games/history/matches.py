"""Someone's matches, newest first."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import names
from accounts.models import User
from games.models import Match, Seat
from games.projections.players import Player, players
from games.records import Table, tables_of

PAGE = 20

# A match runs, for each of its players, until that player has turned over the last card.
_OVER = Q(todo=Seat.Todo.NOTHING)
STATES = {
    "running": Q(match__state=Match.State.PLAYING) | ~_OVER,
    "finished": Q(rank__isnull=False) & _OVER,
    "abandoned": Q(match__state=Match.State.ABANDONED),
}
RESULTS = {"won": Q(rank=1) & _OVER, "lost": Q(rank__gt=1) & _OVER}


@dataclass(frozen=True)
class Filter:
    opponent: str = ""
    result: str = ""
    state: str = ""


@dataclass(frozen=True)
class Entry:
    match: Match
    state: str
    others: list[Player]
    seats: int
    rank: int | None
    score: int | None


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    older: int | None  # the value of `before` for the next page


def seats_of(user: User, chosen: Filter) -> QuerySet[Seat]:
    never_played = (Seat.Status.INVITED, Seat.Status.DECLINED, Seat.Status.BARRED)
    seats = user.seats.exclude(status__in=never_played).filter(
        ~Q(match__state__in=(Match.State.LOBBY, Match.State.CLOSED)),
        STATES.get(chosen.state, Q()),
        RESULTS.get(chosen.result, Q()),
    )
    if chosen.opponent:
        named = Q(user__username_key=names.key(chosen.opponent)) | Q(
            user__nickname__iexact=chosen.opponent
        )
        others = Seat.objects.filter(named, match=OuterRef("match")).exclude(user=user)
        seats = seats.filter(Exists(others.exclude(status__in=never_played)))
    return seats.order_by("-match_id")


def tables(user: User, chosen: Filter, before: int | None, most: int) -> list[Table]:
    """Paged by id, not by offset, so that any page costs the same however many there are."""
    seats = seats_of(user, chosen).select_related("match")
    if before:
        seats = seats.filter(match_id__lt=before)
    return tables_of(seat.match for seat in seats[:most])


def page(user: User, chosen: Filter, before: int | None = None) -> Page:
    found = tables(user, chosen, before, PAGE + 1)
    older = found[PAGE - 1].match.pk if len(found) > PAGE else None
    return Page([entry(table, user) for table in found[:PAGE]], older)


def entry(table: Table, user: User) -> Entry:
    seat, match = table.row_of(user), table.match
    assert seat
    is_finished = match.is_finished and not seat.todo
    return Entry(
        match=match,
        state="finished" if is_finished else "abandoned" if match.was_given_up else "running",
        others=[player for player in players(table, seat) if not player.is_you],
        seats=len(table.seats),
        rank=seat.rank if is_finished else None,
        score=seat.score if is_finished else None,
    )
