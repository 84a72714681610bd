"""How the revenge of a match stands, as seen from the old table."""

from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from games.models import Match, Seat
from games.projections import series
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
    for new in tables_of(filter(None, [series.open_match(table.match)])):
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
        return Offer(new.match, challenger, answers, (sight.you, "invited") in answers)
    return None


def carried_to(table: Table, user: User | None, since: datetime) -> Match | None:
    """Where the table has gone while this viewer's page was showing its standings.

    A player who is merely offered a revenge stays, and looks at the podium as long as they like.
    """
    is_new = {"match__created_at__gt": since, "match__ended_at": None}
    if user and (seat := Seat.objects.filter(user=user, came_from=table.match, **is_new).first()):
        return seat.match
    onward = series.open_match(table.match)
    if onward is None or onward.created_at <= since:
        return None
    is_watcher = table.row_of(user) is None or onward.bench.filter(user=user).exists()
    return onward if is_watcher else None
