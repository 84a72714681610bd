"""A person's moves: the order of a hand, a showdown's pick, and drafts of either."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat
from games.rules import TRICKS, as_card, as_order
from games.table.actions import cursors, rounds, seating, updates
from games.table.actions.change import changes_table
from games.table.actions.refusals import (
    NotAllowed,
    Refused,
    own_seat,
    require_playing,
    require_reached,
)
from games.table.events import Events
from games.table.records import Table


@dataclass(frozen=True)
class Move:
    """It says what it is for, so that it can be sent twice and can never land in a later round."""

    round: int
    cards: Sequence[int]
    showdown: int = 0
    seat_id: int | None = None

    def __post_init__(self) -> None:
        if self.showdown:
            (pick,) = self.cards
            as_card(pick)
        else:
            as_order(self.cards)

    @property
    def after(self) -> int:
        """How many of the round's tricks come before it."""
        return TRICKS + self.showdown - 1 if self.showdown else 0

    @property
    def span(self) -> slice:
        """Where its cards lie among all that a seat plays in a round."""
        return slice(self.after, self.after + len(self.cards))


@changes_table
def lock(table: Table, user: User, move: Move) -> Events:
    seat = _mover(table, user, move)
    events = _arrive(table, seat, move)
    _require_arrived(table, seat, move)
    if table.round(move.round).is_sealed(seat):  # whatever the cards, or guesses would tell them
        raise Refused(_("Your cards are already locked."))
    if stored := table.round(move.round).cards_of(seat)[move.span]:
        # A double tap, or a retry after a lost reply, is not an error.
        if stored != list(move.cards):
            raise Refused(_too_late(table, seat, move))
        return events
    _require_open(table, move)
    events += seating.note_move(table, seat)
    return events + rounds.lay(table, {seat: move.cards}, by_person=True)


def _arrive(table: Table, seat: Seat, move: Move) -> Events:
    """A lock can overtake the page's report of the tricks before it, and so stands for that too."""
    events = cursors.enter_round(table, seat, move.round)
    is_its_showdown = move.showdown and move.round == seat.round_number and _is_open(table, move)
    if is_its_showdown and not table.match.turns_together:
        events += cursors.finish_round(table, seat, move.round)
    return events


def save_draft(code: str, user: User, move: Move, time: int) -> None:
    """Keep the newest draft, from whichever device. A late one is dropped in silence.

    It concerns nobody else, so it takes no lock and causes no event, unless it is an invitee's.
    """
    table = Table.load(code)
    seat = _mover(table, user, move)
    # A draft of the open move counts wherever the cursor is, since it can overtake that report.
    if not _is_open(table, move):
        _require_arrived(table, seat, move)
    elif not table.has_moved(seat):
        hand = table.latest.hands[seat.pk]
        if seat.is_invited:
            _accept(code, user)
        updates.draft(user, seat.pk, move.round, move.after, [*hand.cards, *move.cards], time)


@changes_table
def _accept(table: Table, user: User) -> Events:
    return seating.note_move(table, own_seat(table, user))


def save_draft_quickly(user: User, seat_id: int, move: Move, time: int) -> bool:
    """The same in one query, for a socket that knows its seat. False if it takes `save_draft`."""
    if move.showdown or move.seat_id not in (None, seat_id):
        return False
    return updates.draft(user, seat_id, move.round, 0, move.cards, time)


def _mover(table: Table, user: User, move: Move) -> Seat:
    seat = own_seat(table, user)
    if move.seat_id not in (None, seat.pk):
        raise NotAllowed(_("Those cards belong to someone else’s seat."))
    return seat


def _require_arrived(table: Table, seat: Seat, move: Move) -> None:
    require_reached(table, seat, move.round)
    is_current = move.round == seat.round_number
    if is_current and table.round(move.round).hands[seat.pk].revealed < move.after:
        raise Refused(_("Turn over all the tricks first."))


def _is_open(table: Table, move: Move) -> bool:
    return (
        table.match.is_playing
        and (move.round, move.showdown) == (table.match.round_number, table.latest.showdown)
        and not table.latest.is_over
    )


def _require_open(table: Table, move: Move) -> None:
    require_playing(table)
    if not _is_open(table, move):
        raise Refused(_("That showdown is not being played."))


def _too_late(table: Table, seat: Seat, move: Move) -> str:
    if move.span.stop in table.round(move.round).hands[seat.pk].stand_in_tricks:
        return _("Too late: a stand-in has already played for you.")
    if move.round < seat.round_number:
        return _("That move was for round %(round)d, which is over.") % {"round": move.round}
    return _("Your cards are already locked.")
