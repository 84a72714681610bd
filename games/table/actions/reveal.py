"""Moving through what is already decided: turning over tricks, and going on to the next round."""

from typing import cast

from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.models import User
from games.table.actions import cursors, seating, together, updates
from games.table.actions.change import changes_table
from games.table.actions.dispatch import dispatch
from games.table.actions.refusals import Refused, own_seat, require_reached
from games.table.events import CursorMoved, Events
from games.table.records import Table


@changes_table
def reveal(table: Table, user: User, round_number: int, up_to: int) -> Events:
    """Turn over the tricks up to this one, or all there are. With 0, only go on to that round."""
    seat = own_seat(table, user)
    events = cursors.enter_round(table, seat, round_number)
    require_reached(table, seat, round_number)
    if round_number != seat.round_number or not up_to:
        return events
    if not (tricks := table.round(round_number).tricks):
        raise Refused(_("Not everyone has locked their cards yet."))
    if table.match.turns_together:
        return events + together.turn(table, round_number, up_to)
    return events + cursors.move_to(table, seat, round_number, min(up_to, tricks))


def reveal_quickly(code: str, user: User, seat_id: int, round_number: int, up_to: int) -> bool:
    """The same in one query and without the lock, for a socket that knows its seat.

    False if it takes `reveal`: for a repeat, a refusal, a trick that turns for everyone, or one
    that can end the match.
    """
    if up_to:
        has_moved = updates.turn(user, seat_id, round_number, up_to)
    else:
        has_moved = updates.enter(user, seat_id, round_number)
    if not has_moved:
        return False
    table = cast(Table, SimpleLazyObject(lambda: Table.load(code)))  # if a listener should ask
    dispatch(table, [CursorMoved(code, user.pk, round_number, up_to)])
    return True


@changes_table
def next_round(table: Table, user: User, after: int) -> Events:
    """For a page without scripts. Any other goes on by itself, and reports that to `reveal`."""
    seat = own_seat(table, user)
    require_reached(table, seat, after)
    if after != seat.round_number:
        return []  # a second tap
    record = table.round(after)
    if not 0 < record.tricks == record.hands[seat.pk].revealed:
        raise Refused(_("Turn over all the tricks first."))
    if after == table.match.round_number:
        raise Refused(_("There is no next round to go to."))
    return cursors.enter_round(table, seat, after + 1)


@changes_table
def catch_up(table: Table, user: User) -> Events:
    """Take the seat back from the stand-in, and skip to the last round that was played."""
    seat = own_seat(table, user)
    events = [] if table.match.has_ended else seating.note_move(table, seat)
    return events + cursors.catch_up(table, seat)
