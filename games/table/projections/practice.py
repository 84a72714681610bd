"""Whose double a player can practise against, and where that is offered."""

from dataclasses import dataclass

from accounts.models import User
from games.models import Hand, Seat
from games.rules import USUAL
from games.table.projections.player_view import PlayerView
from games.table.records import Table

MATCHES = 20  # the latest, in which
ROUNDS = 10  # so many must be their own


@dataclass(frozen=True)
class NextRival:
    person: User
    is_real: bool  # to be challenged, after practice against their double


def allows_double(person: User, viewer: User | None) -> bool:
    return person.is_active and (person.allows_double or person == viewer)


def has_double(person: User, viewer: User | None) -> bool:
    if not allows_double(person, viewer):
        return False
    usual = Seat.objects.results_for(viewer).scored_like(USUAL)
    recent = usual.filter(user=person).order_by("-match_id")[:MATCHES]
    hands = Hand.objects.filter(seat__in=list(recent.values_list("pk", flat=True)))
    # Counted here and not in SQL, which would start from all the hands that they ever played.
    return list(hands.values_list("player", flat=True)).count(person.pk) >= ROUNDS


def next_rival(table: Table, view: PlayerView) -> NextRival | None:
    """The best person whom the viewer has lost to, or the one whose double they have played."""
    own = view.seat
    if not (own and view.has_seen_the_end):
        return None
    for seat in table.seats:
        if (person := seat.double_of) and person.is_active and person != own.user:
            return NextRival(person, is_real=True)
    ahead = [seat for seat in table.people if (seat.rank or 0) < (own.rank or 0)]
    for seat in sorted(ahead, key=lambda seat: seat.rank or 0):
        if seat.user and has_double(seat.user, own.user):
            return NextRival(seat.user, is_real=False)
    return None
