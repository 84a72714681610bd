"""Moving through what is already decided: turning over tricks, and going on to the next round."""

from django.utils.translation import gettext as _

from accounts.models import User
from games import queries
from games.actions import clock
from games.actions.change import changing, locked
from games.actions.refusals import Refused, own_seat, require_reached
from games.live import broadcast
from games.models import Seat
from games.records import Table
from games.rules import TRICKS


def reveal(code: str, user: User, round_number: int, up_to: int) -> Table:
    """It takes no lock, or six people tapping at once would queue for each other's commits."""
    table = Table.load(code)
    if (round_number, up_to) != (table.match.length, TRICKS):
        _turn_over(table, user, round_number, up_to)
        return table
    # Only the very last trick concerns the others, since it can end the match.
    with changing(code) as table:
        _turn_over(table, user, round_number, up_to)
    return table


def _turn_over(table: Table, user: User, round_number: int, up_to: int) -> None:
    seat = own_seat(table, user)
    require_reached(table, seat, round_number)
    if round_number == seat.round_number:
        if not table.round(round_number).row.tricks:
            raise Refused(_("Not everyone has locked their cards yet."))
        move_to(table, seat, round_number, up_to)


def next_round(code: str, user: User, after: int) -> Table:
    with locked(code) as table:
        seat = own_seat(table, user)
        require_reached(table, seat, after)
        if after == seat.round_number:  # else a second tap
            if table.round(after).hands[seat.pk].revealed < TRICKS:
                raise Refused(_("Turn over all ten tricks first."))
            if after == table.match.round_number:
                raise Refused(_("There is no next round to go to."))
            move_to(table, seat, after + 1, 0)
    return table


def catch_up(code: str, user: User) -> Table:
    """Take the seat back from the stand-in, and skip to the last round that was played."""
    with changing(code) as table:
        seat = own_seat(table, user)
        if not table.match.has_ended:
            clock.note_move(table, seat)
        skip_ahead(table, seat)
    return table


def skip_ahead(table: Table, seat: Seat) -> None:
    if not table.match.has_begun:
        return
    latest = table.match.round_number
    played = latest if table.latest.row.tricks else latest - 1
    if played >= seat.round_number:
        move_to(table, seat, played, TRICKS)


def move_to(table: Table, seat: Seat, round_number: int, trick: int) -> None:
    hands = table.round(round_number).hands
    is_new_round = round_number != seat.round_number
    is_ahead = trick > max(other.revealed for other in hands.values())
    if is_new_round:
        seat.round_number = round_number
        seat.save(update_fields=["round_number"])
    if trick > (hand := hands[seat.pk]).revealed:
        hand.revealed = trick
        queries.store_revealed(hand)
    # Last, because outside a transaction it goes out at once.
    if is_new_round or is_ahead:
        broadcast.nudge(broadcast.watchers(table.match.code))
