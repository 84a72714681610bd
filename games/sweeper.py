"""Moves the game along when no request does. Any number of processes may run it at once."""

import logging
from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.models import Letter, Tally, User
from games import attendance
from games.actions import expiry, presence
from games.models import Heartbeat, Match

logger = logging.getLogger(__name__)

ROLL_CALL = timedelta(seconds=5)
DOWNTIME = timedelta(seconds=15)  # a longer silence of all processes means the site was down
POSTPONE = timedelta(seconds=20)  # for a match that failed, or whose sweeper died
KEEP_LEFTOVERS = timedelta(days=30)


class Sweeper:
    def __init__(self) -> None:
        self.last_roll_call: datetime | None = None
        self.trusts_silence_from = timezone.now() + presence.AWAY_AFTER
        self.was_cut_off = True  # a process that starts may follow one that died

    def sweep(self) -> None:
        try:
            if (
                self.was_cut_off
                or not self.last_roll_call
                or timezone.now() >= self.last_roll_call + ROLL_CALL
            ):
                self._beat()
                self._roll_call()
            advance_due_matches()
        except Exception:
            self.was_cut_off = True
            raise

    def _beat(self) -> None:
        now = timezone.now()
        with transaction.atomic():
            beat, _ = Heartbeat.objects.select_for_update().get_or_create(
                pk=1, defaults={"at": now}
            )
            if now > beat.at and (self.was_cut_off or now - beat.at > DOWNTIME):
                expiry.make_up_for_downtime(since=beat.at)
                # Nobody is away for not reaching a server that was not there.
                self.trusts_silence_from = now + presence.AWAY_AFTER
            Heartbeat.objects.update(at=max(now, beat.at))
        self.was_cut_off, self.last_roll_call = False, now

    def _roll_call(self) -> None:
        presence.mark_present(attendance.take_heard())
        if timezone.now() >= self.trusts_silence_from:
            presence.mark_away()
        rooms = Match.objects.filter(code__in=list(attendance.rooms))
        attendance.versions = dict(rooms.values_list("code", "version"))


def advance_due_matches() -> None:
    due = Match.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for code, due_at in due.values_list("code", "due_at")[:200]:
        claim = Match.objects.filter(code=code, due_at=due_at)
        if claim.update(due_at=timezone.now() + POSTPONE):
            try:
                expiry.expire(code)
            except Exception:
                logger.exception("Match %s could not be advanced, and is postponed", code)


def clear_away() -> None:
    """Delete what nobody will miss."""
    now = timezone.now()
    long_ago = now - KEEP_LEFTOVERS
    Session.objects.filter(expire_date__lt=now).delete()
    Tally.objects.filter(expires_at__lt=now).delete()
    Letter.objects.filter(due_at=None, created_at__lt=long_ago).delete()
    given_up = Match.objects.filter(state__in=[Match.State.CLOSED, Match.State.ABANDONED])
    given_up.filter(ended_at__lt=long_ago).exclude(rounds__tricks__gt=0).delete()
    User.objects.filter(kind=User.Kind.GUEST, last_login__lt=long_ago, seats=None).delete()
