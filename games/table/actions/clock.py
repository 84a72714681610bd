"""Sets a table's clock, and works out when the sweeper should next look. For use under its lock."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from games import site_time
from games.models import Match, Seat
from games.rules.clock import Clock, NoClock, Running, Stopped, Waiting, share_of
from games.table.events import ClockChanged, Events, TurnOpened
from games.table.records import Table, waits

TIME_TO_REVEAL = timedelta(seconds=30)
TIME_TO_REVEAL_TOGETHER = timedelta(seconds=80)  # if nobody taps at all
TIME_FOR_BOTS = timedelta(seconds=2)
TIME_TO_ANSWER_A_REQUEST = timedelta(minutes=5)  # or the pace, if that is longer
REVENGE_STAYS_LIVE = timedelta(minutes=10)  # after the match before
LONG_PAUSE = timedelta(hours=1)
# At a table that waits for strangers, from when someone sat down.
SEAT_IS_KEPT = timedelta(minutes=30)  # if they are away, and have locked nothing
THIRD_IS_AWAITED = timedelta(days=1)  # by two at a slow table

# How long a match may lie without any person's move before it is given up.
LIVE_PATIENCE = timedelta(days=1)
PATIENCE = timedelta(days=14)  # an invitation lasts as long


def put(table: Table, clock: Clock) -> Events:
    if clock == table.match.clock:
        return []
    table.match.clock = clock
    table.match.save(update_fields=Match.CLOCK_FIELDS)
    return [ClockChanged()]


def open_turn(table: Table) -> Events:
    put(table, table.match.clock.next_turn(_time_allowed(table), site_time.now()))
    return [TurnOpened()]


def allow_time_to_sort(table: Table) -> Events:
    """Someone who sits down just before the deadline still gets a fair go."""
    fair = timedelta(seconds=min(table.match.pace, 10 * 60))
    return put(table, table.match.clock.at_least(fair, site_time.now()))


def change_pace(table: Table, *, by: Seat, was_live: bool) -> Events:
    """Only from seconds to other seconds does the clock go on without asking everyone."""
    if was_live and table.match.has_a_live_pace:
        return put(table, table.match.clock.next_turn(_time_allowed(table), site_time.now()))
    _set_ready(table.people, None)
    note_ready([by])
    return put(table, Waiting() if table.match.pace else NoClock())


def pause(table: Table) -> Events:
    if not table.match.is_paused:
        note_ready(table.people)  # which also tells when the pause began
    return put(table, table.match.clock.pause(site_time.now()))


def resume(table: Table) -> Events:
    """After a long pause, those who have gone no longer expect a live clock."""
    match = table.match
    is_long = match.has_a_live_pace and waits.paused_for(table) > LONG_PAUSE
    gone = [seat for seat in table.people if seat.is_awaited and seat.is_away]
    if not (is_long and gone):
        return put(table, match.clock.resume(site_time.now()))
    note_ready(seat for seat in table.people if seat not in gone)
    return put(table, Waiting())


def settle(table: Table) -> Events:
    """Start or hold the clock, as the line-up calls for. None ever starts by surprise."""
    match, clock = table.match, table.match.clock
    if not match.is_playing:
        # A finished match keeps its deadline, or a slower player could tell it from a showdown.
        return put(table, NoClock()) if match.was_given_up else []
    if table.invited or table.is_short:
        if clock != Waiting():
            note_ready(table.present)  # they were playing, and need not be asked again
        return put(table, Waiting())
    if len(table.people) < 2 or (clock == NoClock() and not match.pace):
        return put(table, NoClock())
    if clock not in (NoClock(), Waiting()):
        return []
    # Without a host, nobody could stop waiting for someone who never agrees.
    if match.has_host and not (match.is_slow or all(seat.is_ready for seat in table.people)):
        return put(table, Waiting())
    return put(table, Running(site_time.now() + _time_allowed(table)) if match.pace else NoClock())


def note_ready(seats: Iterable[Seat]) -> None:
    """These people agree to a live clock, if it starts within the next minutes."""
    _set_ready(list(seats), site_time.now())


def _set_ready(seats: list[Seat], ready_at: datetime | None) -> None:
    for seat in seats:
        seat.ready_at = ready_at
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(ready_at=ready_at)


def note_acceptance(table: Table, seat: Seat) -> None:
    """To accept a revenge straight after the match before is to agree to its clock."""
    before = table.match.rematch_of
    if before and before.ended_at and site_time.now() - before.ended_at <= REVENGE_STAYS_LIVE:
        note_ready([seat])


def patience(match: Match) -> timedelta:
    is_live_lobby = match.in_lobby and not match.is_played_over_days
    is_live = is_live_lobby or isinstance(match.clock, Running | Stopped)
    return LIVE_PATIENCE if match.has_a_live_pace and is_live else PATIENCE


def invitation_ends(match: Match, seat: Seat) -> datetime:
    return min(seat.joined_at + PATIENCE, match.moved_at + patience(match))


def request_ends(match: Match, asked_at: datetime) -> datetime:
    return asked_at + max(TIME_TO_ANSWER_A_REQUEST, timedelta(seconds=match.pace))


def seat_kept_until(seat: Seat) -> datetime:
    return seat.joined_at + SEAT_IS_KEPT


def bot_comes_at(table: Table) -> datetime | None:
    if not (table.match.is_playing and table.is_short and len(table.people) > 1):
        return None
    return max(seat.joined_at for seat in table.people) + THIRD_IS_AWAITED


def next_look(table: Table, *, bots_are_due: bool) -> datetime | None:
    match = table.match
    if match.has_ended:
        return None
    if bots_are_due:
        return site_time.now() + TIME_FOR_BOTS
    moments = [
        match.deadline or match.ends_by or match.moved_at + patience(match),
        match.ends_by,
        match.turn_at,
        match.asked_at and request_ends(match, match.asked_at),
        *(invitation_ends(match, seat) for seat in table.invited),
    ]
    if match.waits_for_strangers:
        moments += [bot_comes_at(table), *map(seat_kept_until, table.unattended)]
    return min(filter(None, moments))


def _time_allowed(table: Table) -> timedelta:
    match = table.match
    if match.ends_by and match.is_slow:
        return share_of(match.ends_by - site_time.now(), match.length - table.rounds_resolved)
    allowed = timedelta(seconds=match.pace)
    if not match.is_slow and table.rounds_resolved:
        allowed += TIME_TO_REVEAL_TOGETHER if match.together else TIME_TO_REVEAL
    return allowed
