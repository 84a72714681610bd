"""Watchers who have given their name, and who may be next for a seat."""

from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from games import site_time
from games.table.actions import seating
from games.table.actions.change import changes_table
from games.table.actions.refusals import NotAllowed, Refused, host_seat
from games.table.events import Events, PlayerGone, SeatsChanged
from games.table.records import Table

MOST = 50


@changes_table
def sit_down(table: Table, user: User, *, is_next: bool) -> Events:
    """Or, for someone on the bench, change whether they want a seat."""
    if table.row_of(user) or table.has_removed(user) or table.match.is_solo:
        raise NotAllowed(_("The bench is for watchers who have had no seat in this match."))
    if not table.match.has_a_bench:
        raise Refused(_("This match is over."))
    next_since = site_time.now() if is_next else None
    place = table.bench_place_of(user)
    if place is None:
        if len(table.bench) >= MOST:
            raise Refused(_("The bench is full: it has %(most)d places.") % {"most": MOST})
        add(table, user, next_since)
    elif is_next != bool(place.next_since):
        place.next_since = next_since
        place.save(update_fields=["next_since"])
    del table.bench  # to be read again, in its new order
    return [SeatsChanged()]


@changes_table
def send_away(table: Table, user: User, watcher_id: int) -> Events:
    host_seat(table, user)
    place = next((place for place in table.bench if place.user_id == watcher_id), None)
    if place is None:
        return []  # a second tap is no error
    seating.leave_bench(table, place.user)
    table.match.bans.get_or_create(user=place.user)
    return [SeatsChanged(), PlayerGone(watcher_id)]


@changes_table
def get_up(table: Table, user: User) -> Events:
    seating.leave_bench(table, user)
    return [SeatsChanged()]


def add(
    table: Table, user: User, next_since: datetime | None, joined_at: datetime | None = None
) -> None:
    since = {"next_since": next_since, "joined_at": joined_at or site_time.now()}
    table.bench.append(table.match.bench.create(user=user, **since))
    table.match.bench_size = len(table.bench)
    table.match.save(update_fields=["bench_size"])
