"""The list of open tables. It is the same for everyone, and gives away no table's code."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Q, QuerySet

from games.models import HouseRule, Match, Pace
from games.rules import USUAL
from games.table.projections.players import Player, players
from games.table.records import Table, tables_of

SHOWN = 8


@dataclass(frozen=True)
class Row:
    id: int
    length: int
    pace: Pace
    is_slow: bool
    for_fun: bool
    house_rules: tuple[HouseRule, ...]
    is_starting: bool
    host: Player | None
    waiting: tuple[Player, ...]
    free: int


def listed() -> QuerySet[Any]:
    is_present = Q(seats__seen_at__isnull=False)
    return Match.objects.filter(is_listed=True).annotate(
        taken=Count("seats"), present=Count("seats", filter=is_present)
    )


def rows() -> tuple[Row, ...]:
    """The site's own come first, so that no number of lobbies can push them off the list."""
    is_attended = Q(present__gt=0) | Q(pace__gte=Pace.ONE_DAY)
    joinable = listed().filter(is_attended, taken__lt=USUAL.most_seats)
    matches = joinable.order_by("has_host", "-present", "-pk")[:SHOWN]
    return tuple(map(_row, tables_of(matches)))


def _row(table: Table) -> Row:
    match, everyone = table.match, players(table, None)
    people = [player for player in everyone if player.is_held and not player.is_invited]
    return Row(
        id=match.pk,
        length=match.length,
        pace=Pace(match.pace),
        is_slow=match.is_slow,
        for_fun=match.for_fun,
        house_rules=match.named_house_rules,
        is_starting=bool(match.in_lobby and match.deadline),
        host=next((player for player in people if player.is_host), None),
        waiting=tuple(player for player in people if match.is_slow or not player.is_away),
        free=table.free_seats,
    )
