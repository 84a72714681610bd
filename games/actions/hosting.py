"""What a host can do during a match, and how a latecomer gets in."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import clock, reveal, seating
from games.actions.change import changes_table
from games.actions.refusals import (
    NotAllowed,
    Refused,
    host_seat,
    require_a_round_to_sort,
    require_playing,
    seat_numbered,
)
from games.events import ClockChanged, Events, SeatsChanged
from games.models import Seat
from games.records import Table


@changes_table
def pause(table: Table, user: User) -> Events:
    host, match = host_seat(table, user), table.match
    require_playing(table)
    if not clock.applies(table):
        raise Refused(_("This match has no clock to pause."))
    events = clock.note_move(table, host)
    match.paused_at = match.paused_at or timezone.now()
    match.save(update_fields=["paused_at"])
    return [*events, ClockChanged()]


@changes_table
def resume(table: Table, user: User) -> Events:
    events, match = clock.note_move(table, host_seat(table, user)), table.match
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
    seat.status = Seat.Status.ABSENT
    seat.save(update_fields=["status"])
    return [SeatsChanged()]


@changes_table
def ask_for_seat(table: Table, user: User) -> Events:
    require_playing(table)
    row = table.row_of(user)
    if row and row.status != Seat.Status.DECLINED:
        raise NotAllowed(_("You have already had a seat in this match."))
    if any(seat.asked_by_id == user.pk for seat in table.seats):
        return []
    free = [seat for seat in table.seats if not seat.is_held and not seat.asked_by_id]
    if not free:
        raise Refused(_("No bot’s seat is free just now."))
    free[0].asked_by = user
    free[0].save(update_fields=["asked_by"])
    return [SeatsChanged()]


@changes_table
def answer(table: Table, user: User, seat_id: int, *, grant: bool) -> Events:
    host_seat(table, user)
    require_playing(table)
    seat = seat_numbered(table, seat_id)
    newcomer, seat.asked_by = seat.asked_by, None
    seat.save(update_fields=["asked_by"])
    if not (grant and newcomer) or table.seat_of(newcomer):
        return [SeatsChanged()]
    require_a_round_to_sort(table)
    return _take_over(table, seat, newcomer)


def _take_over(table: Table, seat: Seat, newcomer: User) -> Events:
    seating.forget_former_seat(table, newcomer)
    leaver, status, now = seat.user, seat.status, timezone.now()
    seat.user, seat.level, seat.status = newcomer, "", Seat.Status.SEATED
    seat.joined_at, seat.seen_at, seat.missed = now, now, 0
    seat.save(update_fields=["user", "level", "status", "joined_at", "seen_at", "missed"])
    if leaver:
        seat.hands.update(draft=None)
        table.latest.hands[seat.pk].draft = None
        # Their last place still counts.
        table.former.append(Seat.objects.create(match=table.match, user=leaver, status=status))
    return [
        SeatsChanged(),
        *reveal.move_to(table, seat, *table.furthest()),
        *clock.allow_time_to_sort(table.match),
        *clock.note_move(table, seat),
    ]
