"""Mail about a match: an invitation, and in slow play "your move" and one reminder."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox
from games.actions import clock
from games.models import Seat
from games.records import Table

REMIND_BEFORE = timedelta(hours=6)
# Someone who is at the table needs no mail, unless they wander off without moving.
HOLD_BACK = timedelta(minutes=15)


def invite(table: Table, invitee: User, host: User) -> None:
    context = {"host": host.name, "path": table.match.get_absolute_url()}
    outbox.write_play_mail(
        invitee, f"{table.match.code}:invitation", "mail/invitation.txt", context
    )


def keep_up(table: Table, moved_in_inbox: list[Seat]) -> None:
    """Make the outbox fit the table. A topic is written once, so this can run on every change."""
    if not settings.SENDS_MAIL:
        return
    match = table.match
    context = {"code": match.code, "path": match.get_absolute_url(), "pace": match.get_pace_display}
    # A live match has no mail but the invitation, which is taken back once it is answered.
    for seat in table.seats + table.former if match.is_slow else moved_in_inbox:
        if not (seat.user and seat.user.gets_play_mail) or seat.todo == Seat.Todo.ANSWER:
            continue
        wanted = {
            f"{match.code}:{match.step}:{kind}": (kind, at) for kind, at in _wanted(table, seat)
        }
        outbox.withdraw(seat.user.pk, f"{match.code}:", keep=wanted)
        for topic, (kind, due_at) in wanted.items():
            outbox.write_play_mail(seat.user, topic, f"mail/{kind}.txt", context, due_at)


def _wanted(table: Table, seat: Seat) -> list[tuple[str, datetime]]:
    match, now = table.match, timezone.now()
    if not (match.is_slow and match.deadline and seat.is_awaited and seat.todo == Seat.Todo.MOVE):
        return []
    wanted = [("your_move", now if seat.is_away else now + HOLD_BACK)]
    if clock.is_running(match):
        wanted.append(("reminder", match.deadline - REMIND_BEFORE))
    return wanted
