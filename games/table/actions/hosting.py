"""Keeping a running match going: its clock, its talk, and those whom it waits for."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat
from games.rules.clock import NoClock, Waiting
from games.table.actions import clock, seating
from games.table.actions.change import changes_table
from games.table.actions.refusals import (
    Refused,
    host_seat,
    own_seat,
    require_a_host,
    require_playing,
    seat_numbered,
)
from games.table.actions.transfer import Reason, transfer_seat
from games.table.events import Events, SeatsChanged, SettingsChanged
from games.table.records import Table, waits


@changes_table
def pause(table: Table, user: User) -> Events:
    host = host_seat(table, user)
    require_playing(table)
    if table.match.clock in (NoClock(), Waiting()):
        raise Refused(_("This match has no clock to pause."))
    events = seating.note_move(table, host)
    return events + clock.pause(table)


@changes_table
def resume(table: Table, user: User) -> Events:
    seat = (own_seat if waits.may_anyone_resume(table) else host_seat)(table, user)
    return seating.note_move(table, seat) + clock.resume(table)


@changes_table
def play_live(table: Table, user: User) -> Events:
    """Agree to the clock. It starts once all have."""
    seat = own_seat(table, user)
    require_playing(table)
    if table.match.is_slow:
        raise Refused(_("This match is played over days."))
    if table.match.clock != Waiting():
        return []  # a second tap is no error
    clock.note_ready([seat])
    return [SeatsChanged(), *seating.note_move(table, seat)]


@changes_table
def hand_to_bot(table: Table, user: User, seat_id: int) -> Events:
    """Stop waiting for someone. They can take the seat back."""
    host = host_seat(table, user)
    require_playing(table)
    seat = seat_numbered(table, seat_id)
    if seat is host or not seat.is_held or seat.is_invited:
        raise Refused(_("A bot can only stand in for another player who has sat down."))
    return _stop_waiting(table, seat, by=host)


@changes_table
def go_on(table: Table, user: User) -> Events:
    """Someone who has locked stops waiting for those who have not answered, or have gone."""
    seat = own_seat(table, user)
    require_playing(table)
    require_a_host(table)
    if not table.has_moved(seat):
        raise Refused(_("Lock your own cards first."))
    if not (waits.stragglers(table) or table.is_short):
        raise Refused(_("Everyone whom the table waits for is here."))
    events: Events = []
    for other in waits.stragglers(table):
        if other.is_invited:
            events += transfer_seat(table, other, to=None, reason=Reason.UNANSWERED)
        else:
            events += _stop_waiting(table, other, by=seat)
    return events + seating.note_move(table, seat) + seating.fill_with_bots(table)


@changes_table
def switch_talk(table: Table, user: User, *, on: bool) -> Events:
    host_seat(table, user)
    table.match.talk = on
    table.match.save(update_fields=["talk"])
    return [SettingsChanged()]


def _stop_waiting(table: Table, seat: Seat, by: Seat) -> Events:
    if seat.is_absent:
        return []
    seat.cut_short_by = "" if waits.has_had_their_time(table, seat) else by.colour
    seat.status = Seat.Status.ABSENT
    seat.save(update_fields=["status", "cut_short_by"])
    return [SeatsChanged()]
