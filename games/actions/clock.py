"""Deadlines, and when the sweeper should next look at a match."""

from datetime import timedelta

from django.utils import timezone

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


def start(table: Table) -> None:
    match = table.match
    allowed = timedelta(seconds=match.pace)
    if not match.is_slow:
        if any(seat.is_invited for seat in table.seats):
            allowed += TIME_TO_ANSWER
        elif match.round_number > 1 or table.latest.row.tricks:
            allowed += TIME_TO_REVEAL
    match.deadline = (match.paused_at or timezone.now()) + allowed if applies(table) else None


def note_move(table: Table, seat: Seat) -> None:
    """A person has done something, so they are here and the table is not deserted."""
    match, now = table.match, timezone.now()
    match.moved_at = now
    was_awaited = seat.status == Seat.Status.SEATED
    if seat.is_invited:
        seat.joined_at = now
    if not was_awaited or seat.missed or seat.is_away:
        seat.status, seat.missed, seat.seen_at = Seat.Status.SEATED, 0, now
        seat.save(update_fields=["status", "missed", "seen_at", "joined_at"])
    if match.is_playing and match.deadline is None and applies(table):
        match.step += 1  # a new deadline is a new occasion for mail
        start(table)
    elif not was_awaited:
        allow_time_to_sort(match)


def allow_time_to_sort(match: Match) -> None:
    """Someone who sits down just before the deadline still gets a fair go."""
    if match.deadline:
        fair = timedelta(seconds=min(match.pace, 10 * 60))
        match.deadline = max(match.deadline, (match.paused_at or timezone.now()) + fair)


def is_running(match: Match) -> bool:
    return match.is_playing and match.deadline is not None and match.paused_at is None


def patience(table: Table) -> timedelta:
    match = table.match
    is_live = match.pace > 0 and not match.is_slow and match.paused_at is None
    return LIVE_PATIENCE if is_live and (match.in_lobby or applies(table)) else PATIENCE


def schedule(table: Table, *, bots_are_due: bool) -> None:
    match = table.match
    if not applies(table) or match.in_lobby:
        match.deadline = match.paused_at = None
    if match.has_ended:
        match.due_at = None
    elif bots_are_due:
        match.due_at = timezone.now() + TIME_FOR_BOTS
    elif is_running(match):
        match.due_at = match.deadline
    else:
        match.due_at = match.moved_at + patience(table)
