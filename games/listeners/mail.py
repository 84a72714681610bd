"""Mail about a match: an invitation, and in slow play "your move" and one reminder."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.functional import lazystr

from accounts.models import Letter, User
from accounts.notifications import outbox
from games.actions import clock
from games.events import Events, InboxChanged, Invited, TableEvent, TurnOpened, any_of
from games.models import Pace, Seat
from games.records import Table

REMIND_BEFORE = timedelta(hours=6)
# Someone who is at the table needs no mail, unless they wander off without moving.
HOLD_BACK = timedelta(minutes=15)


def listen(table: Table, events: Events) -> None:
    if not (settings.SENDS_MAIL and any_of(events, TableEvent)):
        return
    match = table.match
    for event in events:
        if isinstance(event, Invited):
            # Lazy, like the pace: "Guest" is a word of the reader's language.
            context = {"host": lazystr(event.by), "path": match.get_absolute_url()}
            topic = f"{match.code}:invitation"
            outbox.write_play_mail(event.invitee, topic, "mail/invitation.txt", context)
    if match.is_slow and any_of(events, TurnOpened):
        # A topic is written once, and each turn has its own mail.
        topics = [f"{match.code}:{kind}" for kind in ("your_move", "reminder")]
        Letter.objects.filter(user__seats__match=match, topic__in=topics).delete()
    # A live match has no mail but the invitation, which is taken back once it is answered.
    moved = [event.seat for event in events if isinstance(event, InboxChanged)]
    seats = {
        seat.user_id: seat for seat in (table.seats + table.former if match.is_slow else moved)
    }
    for user in User.objects.filter(pk__in=[pk for pk in seats if pk]):
        if user.gets_play_mail and seats[user.pk].todo != Seat.Todo.ANSWER:
            _keep_up(table, seats[user.pk], user)


def _keep_up(table: Table, seat: Seat, user: User) -> None:
    """Make the user's outbox fit the table."""
    match = table.match
    context = {"code": match.code, "path": match.get_absolute_url(), "pace": Pace(match.pace).label}
    wanted = {f"{match.code}:{kind}": (kind, at) for kind, at in _wanted(table, seat)}
    outbox.withdraw(user.pk, f"{match.code}:", keep=wanted)
    for topic, (kind, due_at) in wanted.items():
        outbox.write_play_mail(user, topic, f"mail/{kind}.txt", context, due_at)


def _wanted(table: Table, seat: Seat) -> list[tuple[str, datetime]]:
    match, now = table.match, timezone.now()
    if not (match.is_slow and match.deadline and seat.is_awaited and seat.todo == Seat.Todo.MOVE):
        return []
    wanted = [("your_move", now if seat.is_away else now + HOLD_BACK)]
    if clock.is_running(match):
        wanted.append(("reminder", match.deadline - REMIND_BEFORE))
    return wanted
