"""Getting up from the table, by choice or not."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Invitation, Seat
from games.table.actions import cursors, ending, seating
from games.table.actions.change import changes_table
from games.table.actions.refusals import (
    NotAllowed,
    Refused,
    host_seat,
    own_seat,
    require_a_round_to_sort,
    require_open,
    seat_numbered,
)
from games.table.actions.transfer import Reason, transfer_seat
from games.table.events import Events, SeatsChanged
from games.table.records import Table

MOST_REFUSED = 500


@changes_table
def leave(table: Table, user: User) -> Events:
    if table.bench_place_of(user):
        seating.leave_bench(table, user)
        return [SeatsChanged()]
    seat = own_seat(table, user)
    if table.is_played_out or table.match.has_ended:
        # Nothing is left to walk out of, so the result stands.
        return cursors.skip_to_the_end(table, seat)
    if _can_be_vacated(table, seat):
        return seating.vacate(table, seat, Invitation.Answer.DECLINED)
    return transfer_seat(table, seat, to=None, reason=Reason.LEFT)


@changes_table
def step_aside(table: Table, user: User) -> Events:
    """Let a stand-in play, so that nobody waits. They can take the seat back."""
    seat = table.seat_of(user)
    if not (seat and seat.is_awaited and table.match.is_playing):
        return []
    seat.status = Seat.Status.ABSENT
    seat.save(update_fields=["status"])
    return [SeatsChanged()]


@changes_table
def decline(table: Table, user: User, *, for_good: bool = False) -> Events:
    """With `for_good`, whoever sent the invitation can send them no other."""
    seat = table.seat_of(user)
    if seat is None and table.match.invitations.filter(to=user).exists():
        return []  # a second tap is no error
    seat = own_seat(table, user)
    if seat.invitation is None:
        raise Refused(_("You have already accepted. To get out, leave the match in its menu."))
    if for_good and seat.invitation.by:
        _refuse(user, seat.invitation.by.pk)
    return seating.vacate(table, seat, Invitation.Answer.DECLINED)


@changes_table
def refuse(table: Table, user: User, other_id: int) -> Events:
    """Never meet this player at an open table again. A match that has begun is played on."""
    others = {seat.user_id for seat in table.seats + table.former} - {user.pk}
    if table.row_of(user) is None:
        raise NotAllowed(_("You have no seat at this table."))
    if other_id not in others:
        raise Refused(_("That person is not at this table."))
    _refuse(user, other_id)
    return []


def _refuse(user: User, other_id: int) -> None:
    if user.refuses.exclude(pk=other_id).count() >= MOST_REFUSED:
        raise Refused(_("You cannot refuse more than %(most)d people.") % {"most": MOST_REFUSED})
    user.refuses.add(other_id)


@changes_table
def remove(table: Table, user: User, seat_id: int) -> Events:
    host = host_seat(table, user)
    require_open(table)
    seat = seat_numbered(table, seat_id)
    if seat is host:
        raise Refused(_("You cannot remove yourself. Leave the table instead."))
    if seat is table.opener:
        raise NotAllowed(_("You only stand in as host, and cannot remove who opened the table."))
    if _can_be_vacated(table, seat):
        # An invitation that is taken back is no ban.
        if seat.user and not seat.is_invited:
            table.match.bans.get_or_create(user=seat.user)
        return seating.vacate(table, seat, Invitation.Answer.WITHDRAWN)
    if not seat.is_held:
        raise Refused(_("A bot stays until the match is over."))
    require_a_round_to_sort(table)
    return transfer_seat(table, seat, to=None, reason=Reason.REMOVED, by=host)


@changes_table
def end(table: Table) -> Events:
    """The site's owner ends a match."""
    if table.match.has_ended:
        return []
    table.match.ended_by_owner = True
    table.match.save(update_fields=["ended_by_owner"])
    return ending.give_up(table)


def _can_be_vacated(table: Table, seat: Seat) -> bool:
    """In a match that was started from a lobby, a bot plays on instead, so that nobody waits."""
    match = table.match
    return match.is_free_to_leave or (match.is_forming and (seat.is_invited or seat.is_bot))
