"""Mail and pushes about a match: an invitation, "your move", a reminder, and a stand-in."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.functional import lazystr

from accounts import site_words
from accounts.models import User
from accounts.notifications import outbox
from games import site_time
from games.models import Match, Pace, Seat
from games.rules.clock import Waiting
from games.table.actions import clock
from games.table.events import (
    ClockChanged,
    Events,
    HandLocked,
    InvitationAccepted,
    Invited,
    MatchGivenUp,
    PlayerGone,
    TableEvent,
    TurnOpened,
    any_of,
)
from games.table.records import Table, tables_of

REMIND_BEFORE = timedelta(hours=6)  # a deadline
REMIND_AFTER = timedelta(days=1)  # where there is none
# Someone who is at the table needs no notice, unless they wander off without moving.
HOLD_BACK = timedelta(minutes=15)
# Nor does someone who is still at the standings, and about to answer the revenge there.
HOLD_BACK_REVENGE = timedelta(minutes=2)
URGENT = {"invitation", "company", "reminder"}  # someone is waiting, or time is running out
CAUGHT_UP = 50  # matches, at most


@dataclass(frozen=True)
class Notice:
    topic: str
    template: str
    due_at: datetime
    until: datetime | None = None


def listen(table: Table, events: Events) -> None:
    if not any_of(events, TableEvent):
        return
    match = table.match
    for event in events:
        if isinstance(event, PlayerGone):
            outbox.withdraw(event.user_id, f"{match.code}:")
        elif isinstance(event, TurnOpened):
            _tell_of_stand_ins(
                table, [each.seat for each in events if isinstance(each, HandLocked)]
            )
    if match.is_played_over_days and any_of(events, TurnOpened):
        # A topic is written once, and each turn has its own notices.
        topics = [f"{match.code}:{kind}" for kind in ("your_move", "reminder")]
        outbox.reopen(User.objects.filter(seats__match=match), topics)
    occasions = (Invited, InvitationAccepted, ClockChanged, MatchGivenUp)
    if match.is_played_over_days or match.waits_for_strangers or any_of(events, *occasions):
        for user in outbox.reachable([seat.user_id for seat in table.people if seat.user_id]):
            _keep_up(table, user)


def _tell_of_stand_ins(table: Table, locked: list[Seat]) -> None:
    """Once a match, to those who are not there to see it. Not of a showdown, which is a spoiler."""
    match = table.match
    gone = [seat for seat in locked if seat.is_held and (seat.is_away or seat.is_absent)]
    for seat in gone:
        hand = table.round(table.rounds_resolved).hands[seat.pk]
        if hand.by_stand_in and seat.user and outbox.reaches(seat.user):
            topic, path = f"stand_in:{match.code}", match.get_absolute_url()
            template, facts = "mail/stand_in.txt", {"match": match}
            outbox.notify(seat.user, topic, template, facts, path=path, is_urgent=not match.is_slow)


def catch_up(user: User) -> None:
    """For someone who may just have become reachable: tell them what is waiting."""
    waiting = user.seats.filter(todo__in=[Seat.Todo.MOVE, Seat.Todo.ANSWER])
    matches = Match.objects.filter(seats__in=waiting).order_by("-pk")[:CAUGHT_UP]
    for table in tables_of(matches) if outbox.reaches(user) else []:
        _keep_up(table, user)


def _keep_up(table: Table, user: User) -> None:
    """Make the user's outbox fit the table."""
    match, seat = table.match, table.seat_of(user)
    wanted = {f"{match.code}:{n.topic}": n for n in (_wanted(table, seat) if seat else ())}
    outbox.withdraw(user.pk, f"{match.code}:", keep=wanted)
    host = seat.invitation.by if seat and seat.invitation else None
    # Lazy, like the pace: "Guest" is a word of the reader's language.
    inviter = lazystr(host or site_words.name())
    facts = {"match": match, "host": inviter, "pace": Pace(match.pace).label}
    for topic, notice in wanted.items():
        outbox.notify(
            user,
            topic,
            f"mail/{notice.template}.txt",
            facts | {"until": notice.until},
            path=match.get_absolute_url(),
            due_at=notice.due_at,
            names=host,
            until=notice.until or match.deadline,
            is_urgent=notice.template in URGENT,
        )


def _wanted(table: Table, seat: Seat) -> Iterator[Notice]:
    match, now = table.match, site_time.now()
    if seat.todo == Seat.Todo.ANSWER:
        topic, until = f"invitation:{seat.invitation_id}", clock.invitation_ends(match, seat)
        yield Notice(topic, "invitation", now + _hold_back_invitation(match), until)
        reminder = min(now + REMIND_AFTER, until - REMIND_BEFORE)
        yield Notice(f"{topic}:reminder", "still_waiting", reminder, until)
    if match.waits_for_strangers and seat in table.unattended:
        if match.in_lobby and seat.todo == Seat.Todo.MOVE:
            yield Notice("company", "company", now, clock.seat_kept_until(seat))
        return
    if not (match.is_played_over_days and seat.is_awaited and seat.todo == Seat.Todo.MOVE):
        return
    soon = now if seat.is_away else now + HOLD_BACK
    if match.in_lobby or table.has_moved(seat):
        yield Notice("start", "start", soon)
    elif match.ends_by:  # whoever has dealt it tells of its beginning, and of its end
        if table.rounds_resolved:
            yield Notice("your_move", "your_move", soon)
    elif match.deadline or match.is_paused:
        yield Notice("your_move", "your_move", soon)
        if match.deadline:
            yield Notice("reminder", "reminder", match.deadline - REMIND_BEFORE)
    elif match.clock == Waiting():
        yield Notice("your_move", "your_move", soon)
        until = match.moved_at + clock.patience(match)
        yield Notice("reminder", "still_waiting", now + REMIND_AFTER, until)


def _hold_back_invitation(match: Match) -> timedelta:
    ended_at = match.rematch_of and match.rematch_of.ended_at
    has_just_ended = ended_at and site_time.now() - ended_at < HOLD_BACK
    return HOLD_BACK_REVENGE if has_just_ended and not match.is_slow else timedelta()
