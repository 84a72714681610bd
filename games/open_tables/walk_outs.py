"""Someone who keeps walking out on strangers waits longer for their next table."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.limits import LimitReached
from accounts.models import User
from games import site_time
from games.models import Seat
from games.open_tables.models import WalkOut
from games.table.records import Table

REMEMBERED_FOR = timedelta(days=1)
WAITS = (0, 2, 10, 30, 60)  # minutes, after the first, the second and so on


def note(table: Table) -> None:
    """Leaving counts, and so does staying away until a stand-in plays. Coming back undoes that."""
    awaited = [seat for seat in table.people if seat.is_awaited]
    table.match.walk_outs.filter(user__in=[seat.user_id for seat in awaited]).delete()
    # The last one to go lets nobody down.
    if any(table.match.is_slow or not seat.is_away for seat in awaited):
        gone = [seat.user for seat in table.seats if _has_walked_out(seat)]
        rows = [WalkOut(match=table.match, user=user) for user in gone if user and user.is_active]
        WalkOut.objects.bulk_create(rows, ignore_conflicts=True)


def _has_walked_out(seat: Seat) -> bool:
    return seat.status == Seat.Status.LEFT or (seat.is_absent and bool(seat.missed))


def require_no_wait(user: User) -> None:
    now = site_time.now()
    recent = user.walk_outs.filter(at__gt=now - REMEMBERED_FOR).order_by("-at")
    times = list(recent.values_list("at", flat=True)[: len(WAITS)])
    if times and (until := times[0] + timedelta(minutes=WAITS[len(times) - 1])) > now:
        cause = _("You have walked out of several matches with strangers.")
        raise LimitReached(cause, until - now)


def forget_old() -> None:
    """Not while their match runs, or its next change would note them afresh."""
    long_ago = site_time.now() - REMEMBERED_FOR
    WalkOut.objects.filter(at__lte=long_ago, match__ended_at__isnull=False).delete()
