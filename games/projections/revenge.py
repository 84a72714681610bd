"""How the revenge of a match stands, as seen from the old table."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Match
from games.projections.players import Player
from games.projections.sight import Sight
from games.records import Table, tables_of


@dataclass(frozen=True)
class Offer:
    match: Match
    challenger: Player | None
    answers: list[tuple[Player, str]]  # "in", "invited" or "out"
    is_invited: bool


def offer(table: Table, sight: Sight) -> Offer | None:
    for new in tables_of(_revenge_of(table.match)):
        people = zip(sight.players, table.seats, strict=True)
        seats = {player: new.seat_of(seat.user) for player, seat in people if seat.is_held}
        answers = [
            (player, "out" if seat is None else "invited" if seat.is_invited else "in")
            for player, seat in seats.items()
        ]
        accepted = [
            (seat.joined_at, p) for p, seat in seats.items() if seat and not seat.is_invited
        ]
        challenger = min(accepted, key=lambda pair: pair[0])[1] if accepted else None
        is_invited = (sight.you, "invited") in answers and not new.match.has_ended
        return Offer(new.match, challenger, answers, is_invited)
    return None


def latest_in_line(match: Match) -> Match:
    """The revenge of the revenge of the revenge."""
    while match.has_ended and (revenge := _revenge_of(match).first()):
        match = revenge
    return match


def _revenge_of(match: Match) -> QuerySet[Match]:
    return Match.objects.filter(rematch_of=match).exclude(state=Match.State.CLOSED)
