"""Whom a table waits for, and when it is fair to stop waiting."""

from datetime import timedelta

from games import site_time
from games.models import Seat
from games.table.records.table import Table

HOSTS_OWN_PAUSE = timedelta(minutes=10)
TIME_TO_NOTICE = timedelta(days=1)  # that it is your move, where no clock runs yet


def awaited_by(table: Table, seat: Seat) -> list[Seat]:
    """Whom this player waits for. Until they have moved, that could give a showdown away."""
    if table.match.in_lobby:
        return [other for other in table.invited if other is not seat]
    if not table.has_moved(seat):
        return []
    return [other for other in table.people if other.is_awaited and not table.has_moved(other)]


def stragglers(table: Table) -> list[Seat]:
    """Those who have not answered or have gone, and without whom the others may go on."""
    return [
        seat
        for seat in (table.people if table.match.has_host else [])
        if seat.is_awaited
        and not table.has_moved(seat)
        and (seat.is_invited or (seat.is_away and not table.match.is_slow))
    ]


def has_had_their_time(table: Table, seat: Seat) -> bool:
    """Whether it is fair to stop waiting for them. If not, doing so counts as a removal."""
    match = table.match
    if seat.missed or not seat.is_away or match.is_slow:
        return bool(seat.missed)
    is_expected_live = not match.is_paused and (seat.is_ready or not match.is_played_over_days)
    return is_expected_live or site_time.now() - match.moved_at >= TIME_TO_NOTICE


def still_in_time(table: Table) -> list[int]:
    """The ids of the seats for which a stand-in would count as a removal."""
    counted = [] if table.match.for_fun else table.people
    return [seat.pk for seat in counted if not (seat.is_invited or has_had_their_time(table, seat))]


def paused_for(table: Table) -> timedelta:
    """A pause stamps everyone's `ready_at`, and so needs no column of its own."""
    if not table.match.is_paused:
        return timedelta()
    agreed = [seat.ready_at for seat in table.people if seat.ready_at]
    return site_time.now() - min(agreed, default=table.match.created_at)


def may_anyone_resume(table: Table) -> bool:
    """If only the host could, one who is behind could pause until the match lapses."""
    return table.match.is_slow or paused_for(table) > HOSTS_OWN_PAUSE
