"""What happens when time runs out."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.actions import automatic, clock, ending, rounds, seating
from games.actions.change import changing
from games.models import Match, Seat
from games.records import Table

MISSES_ALLOWED = 2
GRACE = timedelta(seconds=30)


def expire(code: str) -> None:
    with changing(code) as table:
        match, now = table.match, timezone.now()
        if match.has_ended or automatic.are_due(table):
            return
        if not clock.is_running(match):
            if now >= match.moved_at + clock.patience(table):
                ending.give_up(table)
        elif match.deadline and now >= match.deadline:
            _time_out(table)


def give_time_back(lost: timedelta) -> None:
    """Nobody could move for this long, so it counts against no clock and no match."""
    waiting = Match.objects.filter(due_at__isnull=False)
    waiting.update(moved_at=F("moved_at") + lost)
    _running().update(deadline=F("deadline") + lost, version=F("version") + 1)


def grant_grace() -> None:
    """Pages need a moment to reconnect, and to send again what did not get through."""
    soonest = timezone.now() + GRACE
    _running().filter(deadline__lt=soonest).update(deadline=soonest, version=F("version") + 1)


def _running() -> QuerySet[Match]:
    # `due_at` may stay: it is worked out afresh when the sweeper finds nothing due after all.
    return Match.objects.filter(due_at__isnull=False, deadline__isnull=False, paused_at=None)


def _time_out(table: Table) -> None:
    if table.is_played_out:
        ending.finish(table)
        return
    for seat in [seat for seat in table.seats if seat.is_invited]:
        seating.vacate(table, seat, Seat.Status.DECLINED)
    if table.match.in_lobby or not clock.applies(table):
        return
    if _is_deserted(table):
        # The clock waits for the next person to move. If none does, the match is abandoned.
        table.match.deadline = None
        return
    for seat in table.people:
        if seat.is_awaited and not table.has_moved(seat):
            _move_for(table, seat)


def _is_deserted(table: Table) -> bool:
    record = table.latest
    awaited = [seat for seat in table.people if seat.is_awaited]
    if any(record.has_moved(seat) or record.draft_of(seat) for seat in awaited):
        return False
    would_end_the_match = table.match.round_number == table.match.length and not record.showdown
    return would_end_the_match or all(seat.missed for seat in awaited)


def _move_for(table: Table, seat: Seat) -> None:
    record = table.latest
    if automatic.play_draft(table, seat):
        seat.missed, table.match.moved_at = 0, timezone.now()
    else:
        rounds.lay(table, {seat: automatic.decide(table, seat)}, by_person=False)
        seat.missed += not record.showdown
        if seat.missed >= MISSES_ALLOWED:
            seat.status = Seat.Status.ABSENT
    seat.save(update_fields=["missed", "status"])
