"""Someone's matches, newest first."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts import names
from accounts.models import User
from games.models import Match, Seat
from games.projections.players import Player, players
from games.records import Table, tables_of

PAGE = 20

RANKS = {"won": Q(rank=1), "lost": Q(rank__gt=1)}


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
    winner: Player | None  # unless the first place is shared
    lead: int  # the winner's, in points


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    older: int | None  # the value of `before` for the next page


def seats_of(user: User, chosen: Filter) -> QuerySet[Seat]:
    never_played = (Seat.Status.INVITED, Seat.Status.DECLINED, Seat.Status.BARRED)
    seats = Seat.objects.filter(user=user).exclude(status__in=never_played)
    seats = seats.exclude(match__state__in=(Match.State.LOBBY, Match.State.CLOSED))
    if chosen.result or chosen.state == "finished":
        seats = seats.results_for(user).filter(RANKS.get(chosen.result, Q()))
    if chosen.state == "abandoned":
        seats = seats.filter(match__state=Match.State.ABANDONED)
    elif chosen.state == "running":
        # A match runs, for each of its players, until that player has turned over the last card.
        unseen = Seat.objects.unseen_by(user)
        seats = seats.filter(Q(match__state=Match.State.PLAYING) | Q(pk__in=unseen))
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
    return Page(entries(found[:PAGE], user), older)


def entries(found: list[Table], user: User) -> list[Entry]:
    """Matches of the user's own, with the results that they may see."""
    own = Seat.objects.filter(user=user, match__in=[table.match.pk for table in found])
    finished = set(own.results_for(user).values_list("match", flat=True))
    return [_entry(table, user, is_finished=table.match.pk in finished) for table in found]


def _entry(table: Table, user: User, *, is_finished: bool) -> Entry:
    seat, match = table.row_of(user), table.match
    assert seat
    everyone = players(table, seat)
    scores = [each.score or 0 for each in table.seats] if is_finished else []
    best, second, *_ = [*sorted(scores, reverse=True), 0, 0]
    return Entry(
        match=match,
        state="finished" if is_finished else "abandoned" if match.was_given_up else "running",
        others=[player for player in everyone if not player.is_you],
        seats=len(table.seats),
        rank=seat.rank if is_finished else None,
        score=seat.score if is_finished else None,
        winner=everyone[scores.index(best)] if best > second else None,
        lead=best - second,
    )
