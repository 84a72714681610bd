"""What happens when time runs out."""

from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Greatest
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


def make_up_for_downtime(since: datetime) -> None:
    """Give every running clock back the time in which nobody could move, and a little more."""
    now = timezone.now()
    lost = now - since
    running = Match.objects.filter(due_at__isnull=False, paused_at=None)
    # The sweeper works `due_at` out afresh when it finds that nothing is due after all.
    running.filter(deadline__isnull=False).update(
        deadline=Greatest(F("deadline") + lost, Value(now)) + GRACE, version=F("version") + 1
    )
    Match.objects.filter(due_at__isnull=False).update(moved_at=F("moved_at") + lost)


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
    if any(record.has_moved(seat) or record.hands[seat.pk].draft for seat in awaited):
        return False
    would_end_the_match = table.match.round_number == table.match.length and not record.showdown
    return would_end_the_match or all(seat.missed for seat in awaited)


def _move_for(table: Table, seat: Seat) -> None:
    record = table.latest
    if draft := record.hands[seat.pk].draft:
        rounds.lay(table, {seat: draft}, by_person=True)
        seat.missed, table.match.moved_at = 0, timezone.now()
    else:
        rounds.lay(table, {seat: automatic.decide(table, seat)}, by_person=False)
        seat.missed += not record.showdown
        if seat.missed >= MISSES_ALLOWED:
            seat.status = Seat.Status.ABSENT
    seat.save(update_fields=["missed", "status"])
