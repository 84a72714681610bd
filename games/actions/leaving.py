"""Getting up from the table, by choice or not."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import ending, reveal, seating
from games.actions.change import changing
from games.actions.refusals import (
    Refused,
    host_seat,
    own_seat,
    require_a_round_to_sort,
    require_open,
    seat_numbered,
)
from games.live import broadcast
from games.models import Seat
from games.records import Table


def leave(code: str, user: User) -> Table:
    """Leave for good, or decline an invitation."""
    with changing(code) as table:
        seat = own_seat(table, user)
        if table.is_played_out or table.match.has_ended:
            # Nothing is left to walk out of, so the result stands.
            reveal.skip_ahead(table, seat)
        else:
            _get_up(table, seat, before=Seat.Status.DECLINED, during=Seat.Status.LEFT)
    return table


def remove(code: str, user: User, seat_id: int) -> Table:
    with changing(code) as table:
        host = host_seat(table, user)
        require_open(table)
        seat = seat_numbered(table, seat_id)
        if seat is host:
            raise Refused(_("You cannot remove yourself. Leave the table instead."))
        if table.match.is_playing and not seat.is_held:
            raise Refused(_("A bot stays until the match is over."))
        require_a_round_to_sort(table)
        # An invitation that is taken back is no ban.
        before = Seat.Status.DECLINED if seat.is_invited else Seat.Status.BARRED
        _get_up(table, seat, before=before, during=Seat.Status.REMOVED)
        if seat.user_id and seat.was_removed:
            broadcast.turn_away(code, seat.user_id)
    return table


def end(code: str) -> None:
    """The site's owner ends a match."""
    with changing(code) as table:
        if not table.match.has_ended:
            ending.give_up(table)


def _get_up(table: Table, seat: Seat, *, before: Seat.Status, during: Seat.Status) -> None:
    if table.match.in_lobby or seat.is_invited:
        seating.vacate(table, seat, before)
    else:
        seat.status, seat.seen_at = during, None
        seat.save(update_fields=["status", "seen_at"])
