"""Getting up from the table, by choice or not."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import ending, reveal, seating
from games.actions.change import changes_table
from games.actions.refusals import (
    Refused,
    host_seat,
    own_seat,
    require_a_round_to_sort,
    require_open,
    seat_numbered,
)
from games.events import Events, PlayerGone, SeatsChanged
from games.models import Seat
from games.records import Table


@changes_table
def leave(table: Table, user: User) -> Events:
    """Leave for good, or decline an invitation."""
    seat = own_seat(table, user)
    if table.is_played_out or table.match.has_ended:
        # Nothing is left to walk out of, so the result stands.
        return reveal.skip_ahead(table, seat)
    return _get_up(table, seat, before=Seat.Status.DECLINED, during=Seat.Status.LEFT)


@changes_table
def remove(table: Table, user: User, seat_id: int) -> Events:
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
    return _get_up(table, seat, before=before, during=Seat.Status.REMOVED)


@changes_table
def end(table: Table) -> Events:
    """The site's owner ends a match."""
    if table.match.has_ended:
        return []
    table.match.ended_by_owner = True
    table.match.save(update_fields=["ended_by_owner"])
    return ending.give_up(table)


def _get_up(table: Table, seat: Seat, *, before: Seat.Status, during: Seat.Status) -> Events:
    gone: Events = [PlayerGone(seat.user_id)] if seat.user_id else []
    if table.match.in_lobby or seat.is_invited:
        return seating.vacate(table, seat, before) + gone
    seat.status, seat.seen_at = during, None
    seat.save(update_fields=["status", "seen_at"])
    return [SeatsChanged(), *gone]
