"""What a host can do during a match, and how a latecomer gets in."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import clock, reveal, seating
from games.actions.change import changing
from games.actions.refusals import (
    NotAllowed,
    Refused,
    host_seat,
    require_a_round_to_sort,
    require_playing,
    seat_numbered,
)
from games.models import Seat
from games.records import Table


def pause(code: str, user: User) -> Table:
    with changing(code) as table:
        clock.note_move(table, host_seat(table, user))
        require_playing(table)
        if not clock.applies(table):
            raise Refused(_("This match has no clock to pause."))
        table.match.paused_at = table.match.paused_at or timezone.now()
    return table


def resume(code: str, user: User) -> Table:
    with changing(code) as table:
        clock.note_move(table, host_seat(table, user))
        match = table.match
        if match.paused_at and match.deadline:
            match.deadline += timezone.now() - match.paused_at
        match.paused_at = None
    return table


def hand_to_bot(code: str, user: User, seat_id: int) -> Table:
    """Stop waiting for someone. They can take the seat back."""
    with changing(code) as table:
        host = host_seat(table, user)
        require_playing(table)
        seat = seat_numbered(table, seat_id)
        if seat is host or not seat.is_held or seat.is_invited:
            raise Refused(_("A bot can only stand in for another player who has sat down."))
        seat.status = Seat.Status.ABSENT
        seat.save(update_fields=["status"])
    return table


def ask_for_seat(code: str, user: User) -> Table:
    with changing(code) as table:
        require_playing(table)
        row = table.row_of(user)
        if row and row.status != Seat.Status.DECLINED:
            raise NotAllowed(_("You have already had a seat in this match."))
        if not any(seat.asked_by_id == user.pk for seat in table.seats):
            free = [seat for seat in table.seats if not seat.is_held and not seat.asked_by_id]
            if not free:
                raise Refused(_("No bot’s seat is free just now."))
            free[0].asked_by = user
            free[0].save(update_fields=["asked_by"])
    return table


def answer(code: str, user: User, seat_id: int, *, grant: bool) -> Table:
    with changing(code) as table:
        host_seat(table, user)
        require_playing(table)
        seat = seat_numbered(table, seat_id)
        newcomer, seat.asked_by = seat.asked_by, None
        if grant and newcomer and not table.seat_of(newcomer):
            require_a_round_to_sort(table)
            _take_over(table, seat, newcomer)
        seat.save()
    return table


def _take_over(table: Table, seat: Seat, newcomer: User) -> None:
    seating.forget_former_seat(table, newcomer)
    leaver, status, now = seat.user, seat.status, timezone.now()
    seat.user, seat.level, seat.status = newcomer, "", Seat.Status.SEATED
    seat.joined_at, seat.seen_at, seat.missed = now, now, 0
    seat.save()
    if leaver:
        seat.hands.update(draft=None)
        table.latest.hands[seat.pk].draft = None
        # Their last place still counts.
        table.former.append(Seat.objects.create(match=table.match, user=leaver, status=status))
    reveal.move_to(table, seat, *table.furthest())
    clock.allow_time_to_sort(table.match)
    clock.note_move(table, seat)
