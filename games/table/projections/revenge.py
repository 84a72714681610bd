"""How the revenge of a match stands, as seen from the old table."""

from dataclasses import dataclass
from datetime import datetime

from accounts.models import User
from games.models import Match, Seat, State
from games.table.projections import series
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.records import Table, tables_of


@dataclass(frozen=True)
class Offer:
    match: Match
    challenger: Player | None
    answers: list[tuple[Player, str]]  # "in", "invited", "bench" or "out"
    is_invited: bool
    is_on_its_bench: bool
    may_set_up: bool  # the viewer is its host, and its first round is not resolved


def offer(table: Table, view: PlayerView) -> Offer | None:
    match = series.open_match(table.match)
    if match is None:
        return None
    (new,) = tables_of([match])
    people = zip(view.players, table.seats, strict=True)
    seats = {player: new.seat_of(seat.user) for player, seat in people if seat.is_held}
    benched = {place.user_id for place in new.bench}
    answers = [(p, _answer(seat, p.user_id in benched)) for p, seat in seats.items()]
    accepted = [(seat.joined_at, p) for p, seat in seats.items() if seat and not seat.is_invited]
    challenger = min(accepted, key=lambda pair: pair[0])[1] if accepted else None
    own = next((answer for player, answer in answers if player.is_you), "")
    is_host = any(p.is_you and seat and seat is new.host for p, seat in seats.items())
    may_set_up = is_host and new.match.is_forming
    return Offer(new.match, challenger, answers, own == "invited", own == "bench", may_set_up)


def _answer(seat: Seat | None, is_on_the_bench: bool) -> str:
    if seat is None:
        return "bench" if is_on_the_bench else "out"
    return "invited" if seat.is_invited else "in"


def carried_to(table: Table, user: User | None, since: datetime) -> Match | None:
    """The new match to send a viewer to, if it began while their page showed these standings.

    None for a player who is only offered a revenge, so that they can stay and read.
    """
    is_new = {"match__created_at__gt": since, "match__ended_at": None}
    if user and (seat := Seat.objects.filter(user=user, came_from=table.match, **is_new).first()):
        return seat.match
    onward = series.open_match(table.match)
    if onward is None or onward.created_at <= since:
        return None
    is_watcher = table.row_of(user) is None or onward.bench.filter(user=user).exists()
    return onward if is_watcher else None


def awaits_answers(table: Table) -> bool:
    """True for a dealt revenge with open invitations, until someone has locked.

    A television stays at the last match's ceremony for that long, and shows who is in.
    """
    return table.match.state == State.CHALLENGE and bool(table.invited) and not table.done


def is_being_answered(old: Match, new: Match) -> bool:
    return new.rematch_of_id == old.pk and awaits_answers(Table.load(new.code))
