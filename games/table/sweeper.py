"""Moves the game along when no request does. Any number of processes may run it at once."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import OperationalError, transaction

from accounts import cleanup
from accounts.models import User
from games import site_time
from games.models import Ban, Heartbeat, Invitation, Match, SeatRequest, Series
from games.models.state import GIVEN_UP
from games.table.actions import away, expiry
from games.table.actions.change import logging_failure
from games.table.live import presence, room

ROLL_CALL = timedelta(seconds=5)
DOWNTIME = timedelta(seconds=15)  # a longer silence of all processes means the site was down
POSTPONE = timedelta(seconds=20)  # for a match that failed, or whose sweeper died
KEEP_UNUSED = timedelta(days=30)


class Sweeper:
    def __init__(self, set_clock: Callable[[], None] = lambda: None) -> None:
        self.set_clock = set_clock
        self.next_roll_call = self.trusts_silence_from = site_time.now()
        self.was_cut_off = True  # a process that starts may follow one that died

    def sweep(self) -> None:
        try:
            until_roll_call = self.next_roll_call - site_time.now()
            # Further off than it can be, if the system's clock has been set back.
            if self.was_cut_off or not timedelta() < until_roll_call <= ROLL_CALL:
                self._beat()
                self._roll_call()
            advance_due_matches()
        except OperationalError:
            self.was_cut_off = True
            raise

    def _beat(self) -> None:
        self.set_clock()  # first, or this machine's own error would be taken for downtime
        now = site_time.now()
        with transaction.atomic():
            beat, _ = Heartbeat.objects.select_for_update().get_or_create(
                pk=1, defaults={"at": now}
            )
            was_down = now - beat.at > DOWNTIME
            if was_down:
                expiry.give_time_back(now - beat.at)
            elif beat.at - now > DOWNTIME:
                expiry.follow_clock_back(beat.at - now)
                beat.at = now
            if was_down or self.was_cut_off:
                expiry.grant_grace()
                # Nobody is away for not reaching a server that was not there.
                self.trusts_silence_from = now + away.AWAY_AFTER
            Heartbeat.objects.update(at=max(now, beat.at))
        self.trusts_silence_from = min(self.trusts_silence_from, now + away.AWAY_AFTER)
        self.was_cut_off, self.next_roll_call = False, now + ROLL_CALL

    def _roll_call(self) -> None:
        away.mark_present(presence.take_heard())
        # Those in line are not away, and to say so would make all at their tables fetch twice.
        if site_time.now() >= self.trusts_silence_from and not presence.is_line_long():
            away.mark_away()
        open_now = room.rooms.copy()
        for code, version in Match.objects.filter(code__in=open_now).values_list("code", "version"):
            open_now[code].version = version


def owes_time() -> bool:
    """True after an outage, until a sweeper has moved the deadlines."""
    return Heartbeat.objects.filter(at__lt=site_time.now() - DOWNTIME).exists()


def advance_due_matches() -> None:
    due = Match.objects.filter(due_at__lte=site_time.now()).order_by("due_at", "pk")
    for code, due_at in due.values_list("code", "due_at")[:200]:
        claim = Match.objects.filter(code=code, due_at=due_at)
        if claim.update(due_at=site_time.now() + POSTPONE):
            with logging_failure(code):
                expiry.expire(code)


def clean_up() -> None:
    """Delete what nobody will miss. Matches go first, since their seats keep guests."""
    long_ago = site_time.now() - KEEP_UNUSED
    given_up = Match.objects.filter(state__in=GIVEN_UP)
    given_up.filter(ended_at__lt=long_ago).exclude(rounds__tricks__gt=0).delete()
    Series.objects.filter(matches=None).delete()
    for model in (Ban, Invitation, SeatRequest):
        model.objects.filter(match__ended_at__lt=long_ago).delete()
    unused = User.objects.filter(kind=User.Kind.GUEST, last_login__lt=long_ago)
    for relation in settings.KEEPS_A_GUEST:
        unused = unused.filter(**{relation: None})
    unused.delete()
    cleanup.clean_up(long_ago)
