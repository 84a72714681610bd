"""Keeping a running match going: its clock, its talk, and those whom it waits for."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import clock, seating
from games.actions.change import changes_table
from games.actions.refusals import (
    Refused,
    host_seat,
    own_seat,
    require_playing,
    seat_numbered,
)
from games.events import ClockChanged, Events, SeatsChanged, SettingsChanged
from games.models import Seat
from games.records import Table


@changes_table
def pause(table: Table, user: User) -> Events:
    host, match = host_seat(table, user), table.match
    require_playing(table)
    if not clock.applies(table):
        raise Refused(_("This match has no clock to pause."))
    events = seating.note_move(table, host)
    match.paused_at = match.paused_at or timezone.now()
    match.save(update_fields=["paused_at"])
    return [*events, ClockChanged()]


@changes_table
def resume(table: Table, user: User) -> Events:
    events, match = seating.note_move(table, host_seat(table, user)), table.match
    if match.paused_at and match.deadline:
        match.deadline += timezone.now() - match.paused_at
    match.paused_at = None
    match.save(update_fields=["deadline", "paused_at"])
    return [*events, ClockChanged()]


@changes_table
def hand_to_bot(table: Table, user: User, seat_id: int) -> Events:
    """Stop waiting for someone. They can take the seat back."""
    host = host_seat(table, user)
    require_playing(table)
    seat = seat_numbered(table, seat_id)
    if seat is host or not seat.is_held or seat.is_invited:
        raise Refused(_("A bot can only stand in for another player who has sat down."))
    return _stop_waiting(seat)


@changes_table
def go_on(table: Table, user: User) -> Events:
    """Someone who has locked stops waiting for those who have not answered, or have gone."""
    seat = own_seat(table, user)
    require_playing(table)
    if not table.has_moved(seat):
        raise Refused(_("Lock your own cards first."))
    if not (table.stragglers or table.is_short):
        raise Refused(_("Everyone whom the table waits for is here."))
    events = seating.note_move(table, seat) + seating.fill_with_bots(table)
    for other in table.stragglers:
        events += seating.give_to_bot(table, other) if other.is_invited else _stop_waiting(other)
    return events


@changes_table
def switch_talk(table: Table, user: User, *, on: bool) -> Events:
    host_seat(table, user)
    table.match.talk = on
    table.match.save(update_fields=["talk"])
    return [SettingsChanged()]


def _stop_waiting(seat: Seat) -> Events:
    seat.status = Seat.Status.ABSENT
    seat.save(update_fields=["status"])
    return [SeatsChanged()]
