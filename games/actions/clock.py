"""Deadlines, and when the sweeper should next look at a match."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.events import ClockChanged, Events, TurnOpened
from games.models import Match, Seat
from games.records import Table

TIME_TO_REVEAL = timedelta(seconds=30)
TIME_TO_REVEAL_TOGETHER = timedelta(seconds=80)  # if nobody taps at all
TIME_FOR_BOTS = timedelta(seconds=2)
TIME_TO_ANSWER_A_REQUEST = timedelta(minutes=5)  # or the pace, if that is longer

# How long a match may lie without any person's move before it is given up.
LIVE_PATIENCE = timedelta(days=1)
PATIENCE = timedelta(days=14)  # an invitation lasts as long


def applies(table: Table) -> bool:
    return table.match.pace > 0 and len(table.people) > 1 and not table.match.clock_waits


def open_turn(table: Table) -> Events:
    set_deadline(table)
    return [TurnOpened()]


def set_deadline(table: Table) -> None:
    match = table.match
    allowed = timedelta(seconds=match.pace)
    if not match.is_slow and (match.round_number > 1 or table.latest.tricks):
        allowed += TIME_TO_REVEAL_TOGETHER if match.together else TIME_TO_REVEAL
    match.deadline = (match.paused_at or timezone.now()) + allowed if applies(table) else None
    match.save(update_fields=["deadline"])


def allow_time_to_sort(match: Match) -> Events:
    """Someone who sits down just before the deadline still gets a fair go."""
    fair = (match.paused_at or timezone.now()) + timedelta(seconds=min(match.pace, 10 * 60))
    if match.deadline is None or match.deadline >= fair:
        return []
    match.deadline = fair
    match.save(update_fields=["deadline"])
    return [ClockChanged()]


def wait_or_start(table: Table) -> Events:
    """No clock runs against someone who has not accepted, or starts against someone who is away."""
    match = table.match
    if not match.is_playing:
        return []
    is_anyone_away = any(seat.is_away for seat in table.people if seat.is_awaited)
    waits = bool(table.invited or table.is_short) or (
        match.clock_waits and is_anyone_away and not match.is_slow
    )
    if waits == match.clock_waits:
        return []
    match.clock_waits = waits
    match.save(update_fields=["clock_waits"])
    set_deadline(table)
    return [ClockChanged()]


def stop_if_needless(table: Table) -> Events:
    match = table.match
    is_needed = applies(table) and not match.in_lobby and not match.was_given_up
    if is_needed or not (match.deadline or match.paused_at):
        return []
    match.deadline = match.paused_at = None
    match.save(update_fields=["deadline", "paused_at"])
    return [ClockChanged()]


def is_running(match: Match) -> bool:
    return match.is_playing and match.deadline is not None and match.paused_at is None


def patience(table: Table) -> timedelta:
    match = table.match
    is_live = match.pace > 0 and not match.is_slow and match.paused_at is None
    is_live_lobby = match.in_lobby and not match.is_challenge
    return LIVE_PATIENCE if is_live and (is_live_lobby or applies(table)) else PATIENCE


def invitation_ends(table: Table, seat: Seat) -> datetime:
    return min(seat.joined_at + PATIENCE, table.match.moved_at + patience(table))


def request_ends(match: Match, asked_at: datetime) -> datetime:
    return asked_at + max(TIME_TO_ANSWER_A_REQUEST, timedelta(seconds=match.pace))


def next_look(table: Table, *, bots_are_due: bool) -> datetime | None:
    match = table.match
    if match.has_ended:
        return None
    if bots_are_due:
        return timezone.now() + TIME_FOR_BOTS
    moments = [
        match.deadline if is_running(match) else match.moved_at + patience(table),
        match.turn_at,
        match.asked_at and request_ends(match, match.asked_at),
        *(invitation_ends(table, seat) for seat in table.invited),
    ]
    return min(filter(None, moments))
