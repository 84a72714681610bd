"""Deadlines, and when the sweeper should next look at a match."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.events import ClockChanged, Events, SeatsChanged, TurnOpened
from games.models import Match, Seat
from games.records import Table

TIME_TO_REVEAL = timedelta(seconds=30)
TIME_TO_ANSWER = timedelta(minutes=3)  # an invitation to a live match
TIME_FOR_BOTS = timedelta(seconds=2)

# How long a match may lie without any person's move before it is given up.
LIVE_PATIENCE = timedelta(days=1)
PATIENCE = timedelta(days=14)


def applies(table: Table) -> bool:
    return table.match.pace > 0 and len(table.people) > 1


def open_turn(table: Table) -> Events:
    match = table.match
    allowed = timedelta(seconds=match.pace)
    if not match.is_slow:
        if any(seat.is_invited for seat in table.seats):
            allowed += TIME_TO_ANSWER
        elif match.round_number > 1 or table.latest.tricks:
            allowed += TIME_TO_REVEAL
    match.deadline = (match.paused_at or timezone.now()) + allowed if applies(table) else None
    match.save(update_fields=["deadline"])
    return [TurnOpened()]


def note_move(table: Table, seat: Seat) -> Events:
    """A person has done something, so they are here and the table is not deserted."""
    match, now = table.match, timezone.now()
    match.moved_at = now
    match.save(update_fields=["moved_at"])
    events: Events = []
    was_awaited = seat.status == Seat.Status.SEATED
    if seat.is_invited:
        seat.joined_at = now
    if not was_awaited or seat.missed or seat.is_away:
        seat.status, seat.missed, seat.seen_at = Seat.Status.SEATED, 0, now
        seat.save(update_fields=["status", "missed", "seen_at", "joined_at"])
        events.append(SeatsChanged())
    if match.is_playing and match.deadline is None and applies(table):
        events += open_turn(table)
    elif not was_awaited:
        events += allow_time_to_sort(match)
    return events


def allow_time_to_sort(match: Match) -> Events:
    """Someone who sits down just before the deadline still gets a fair go."""
    fair = (match.paused_at or timezone.now()) + timedelta(seconds=min(match.pace, 10 * 60))
    if match.deadline is None or match.deadline >= fair:
        return []
    match.deadline = fair
    match.save(update_fields=["deadline"])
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
    return LIVE_PATIENCE if is_live and (match.in_lobby or applies(table)) else PATIENCE


def next_look(table: Table, *, bots_are_due: bool) -> datetime | None:
    match = table.match
    if match.has_ended:
        return None
    if bots_are_due:
        return timezone.now() + TIME_FOR_BOTS
    return match.deadline if is_running(match) else match.moved_at + patience(table)
