"""Moving through what is already decided: turning over tricks, and going on to the next round."""

from typing import cast

from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Hand, Seat
from games.rules import TRICKS
from games.table.actions import cursors, seating, together
from games.table.actions.change import changes_table
from games.table.actions.cursors import move_to
from games.table.actions.dispatch import Outcome, dispatch
from games.table.actions.refusals import Refused, own_seat, require_reached
from games.table.events import CursorMoved, Events
from games.table.records import Table, read_rounds


@changes_table
def reveal(table: Table, user: User, round_number: int, up_to: int) -> Events:
    seat = own_seat(table, user)
    require_reached(table, seat, round_number)
    if round_number != seat.round_number:
        return []
    if not table.round(round_number).tricks:
        raise Refused(_("Not everyone has locked their cards yet."))
    if table.match.turns_together:
        return together.turn(table, round_number, up_to)
    return move_to(table, seat, round_number, up_to)


def reveal_quickly(code: str, user: User, seat_id: int, round_number: int, up_to: int) -> bool:
    """The same in one query and without the lock, for a socket that knows its seat.

    False if it takes `reveal`: for a repeat, a refusal, a trick that turns for everyone, or one
    that can end the match.
    """
    hand = Hand.objects.filter(
        seat__in=Seat.objects.filter(pk=seat_id).held_by(user),
        seat__round_number=round_number,
        round__number=round_number,
        round__tricks__gt=0,
        round__match__together=False,
    )
    if up_to == TRICKS:
        hand = hand.filter(round__match__length__gt=round_number)
    # Outside the subquery, so that PostgreSQL looks again after waiting for another report.
    if not Hand.objects.filter(pk__in=hand, revealed__lt=up_to).update(revealed=up_to):
        return False
    table = cast(Table, SimpleLazyObject(lambda: Table.load(code)))  # if a listener should ask
    dispatch(table, [CursorMoved(code, user.pk, round_number, up_to)])
    return True


def next_round(code: str, user: User, after: int, *, has_seen_all: bool = False) -> Outcome:
    """A page that has turned over all ten tricks may say so here, if it has not yet."""
    table = Table.load(code)
    seat = own_seat(table, user)
    require_reached(table, seat, after)
    if after != seat.round_number:
        return Outcome(table, [])  # a second tap
    read_rounds([table])  # in one go with those that the next screen adds up
    record = table.round(after)
    if table.match.turns_together:
        has_seen_all = record.turned == TRICKS
    if not (record.tricks and (has_seen_all or record.hands[seat.pk].revealed == TRICKS)):
        raise Refused(_("Turn over all ten tricks first."))
    if after == table.match.round_number:
        raise Refused(_("There is no next round to go to."))
    events = move_to(table, seat, after, TRICKS) + move_to(table, seat, after + 1, 0)
    return dispatch(table, events)


@changes_table
def catch_up(table: Table, user: User) -> Events:
    """Take the seat back from the stand-in, and skip to the last round that was played."""
    seat = own_seat(table, user)
    events = [] if table.match.has_ended else seating.note_move(table, seat)
    return events + cursors.catch_up(table, seat)
