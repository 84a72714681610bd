"""What happens when time runs out."""

from datetime import timedelta

from django.db.models import F, QuerySet

from games import site_time
from games.models import Invitation, Match, Seat
from games.rules.clock import Stopped
from games.table.actions import automatic, clock, ending, rounds, seating, together
from games.table.actions.change import changes_table
from games.table.events import Events, SeatsChanged
from games.table.records import Table
from games.table.venue import venues

MISSES_ALLOWED = 2
GRACE = timedelta(seconds=30)


@changes_table
def expire(table: Table) -> Events:
    match, now = table.match, site_time.now()
    if match.has_ended or automatic.are_due(table):
        return []
    if match.ends_by and now >= match.ends_by:
        return _run_out(table)
    if match.deadline and match.is_playing:
        return together.turn_if_due(table) + (_time_out(table) if now >= match.deadline else [])
    if not match.ends_by and now >= match.moved_at + clock.patience(match):
        lapsed = _let_invitations_lapse(table)
        return lapsed if table.match.has_ended else lapsed + ending.give_up(table)
    return together.turn_if_due(table) + _let_invitations_lapse(table)


@changes_table
def run_out(table: Table) -> Events:
    """End the match now, as its `ends_by` would."""
    return [] if table.match.has_ended else _run_out(table)


def _run_out(table: Table) -> Events:
    """Drafts and stand-ins play what is left, unless no person has ever sorted here."""
    waiting = [] if table.is_played_out else [s for s in table.people if not table.has_moved(s)]
    drafts = {seat: draft for seat in waiting if (draft := table.latest.draft_of(seat))}
    rounds.lay(table, drafts, by_person=True)
    played = table.rounds_up_to(table.match.round_number)
    if not any(hand.player_id for record in played for hand in record.hands.values()):
        return ending.give_up(table)
    return [SeatsChanged(), *automatic.play_out(table), *ending.finish(table)]


def give_time_back(lost: timedelta) -> None:
    """Nobody could move for this long, so it counts against no clock and no match."""
    waiting = Match.objects.filter(due_at__isnull=False)
    waiting.update(moved_at=F("moved_at") + lost)
    Seat.objects.filter(invitation__isnull=False).update(joined_at=F("joined_at") + lost)
    _running().update(deadline=F("deadline") + lost, version=F("version") + 1)
    waiting.filter(ends_by__isnull=False).update(ends_by=F("ends_by") + lost)
    venues().give_time_back(lost)


def follow_clock_back(step: timedelta) -> None:
    """The system's clock was set back. Everyone keeps the time that they had, and gains none."""
    give_time_back(-step)
    now, waiting = site_time.now(), Match.objects.filter(due_at__isnull=False)
    waiting.update(due_at=F("due_at") - step)
    Seat.objects.filter(seen_at__gt=now).update(seen_at=now)


def grant_grace() -> None:
    """Pages need a moment to reconnect, and to send again what did not get through."""
    soonest = site_time.now() + GRACE
    _running().filter(deadline__lt=soonest).update(deadline=soonest, version=F("version") + 1)


def _running() -> QuerySet[Match]:
    # `due_at` may stay: it is worked out afresh when the sweeper finds nothing due after all.
    return Match.objects.filter(due_at__isnull=False, deadline__isnull=False)


def _let_invitations_lapse(table: Table) -> Events:
    events: Events = []
    for seat in table.invited:
        if site_time.now() >= clock.invitation_ends(table.match, seat):
            events += seating.vacate(table, seat, Invitation.Answer.LAPSED)
    nobody_came = events and table.match.is_challenge and len(table.people) == 1
    return events + (ending.give_up(table) if nobody_came else [])


def _time_out(table: Table) -> Events:
    if table.is_played_out:
        return ending.finish(table)
    if _is_deserted(table):
        return clock.put(table, Stopped())
    events: Events = []
    for seat in table.people:
        if seat.is_awaited and not table.has_moved(seat):
            events += _move_for(table, seat)
    return events


def _is_deserted(table: Table) -> bool:
    record = table.latest
    awaited = [seat for seat in table.people if seat.is_awaited]
    if any(record.has_moved(seat) or record.draft_of(seat) for seat in awaited):
        return False
    would_end_the_match = table.match.round_number == table.match.length and not record.showdown
    return would_end_the_match or all(seat.missed for seat in awaited)


def _move_for(table: Table, seat: Seat) -> Events:
    record = table.latest
    if draft := record.draft_of(seat):
        events = rounds.lay(table, {seat: draft}, by_person=True)
        seat.missed, table.match.moved_at = 0, site_time.now()
        table.match.save(update_fields=["moved_at"])
    else:
        events = rounds.lay(table, {seat: automatic.decide(table, seat)}, by_person=False)
        seat.missed += not record.showdown
        # Where each round has its share of a week, rivals could otherwise finish the rest at once.
        keeps_their_time = table.match.ends_by and table.match.is_slow
        if seat.missed >= MISSES_ALLOWED and not keeps_their_time:
            seat.status = Seat.Status.ABSENT
            events.append(SeatsChanged())
    seat.save(update_fields=["missed", "status"])
    return events
