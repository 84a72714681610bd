"""Who is at the table. It is kept in the database, so that all processes agree."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from games import site_time
from games.models import Seat, State
from games.table.actions.change import changes_table, logging_failure
from games.table.events import Events, SeatsChanged
from games.table.records import Table

AWAY_AFTER = timedelta(seconds=48)  # two pings, and still under a minute with the sweeper's delay


def mark_present(seat_ids: Collection[int]) -> None:
    seats = Seat.objects.filter(pk__in=[*seat_ids, *_kept_meanwhile(seat_ids)])
    has_ended = Q(match__ended_at__isnull=False)
    _note_quietly(seats.filter(Q(seen_at__isnull=False) | has_ended), seen_at=site_time.now())
    held = seats.filter(status__in=Seat.HELD, invitation=None)
    _announce(held.filter(~has_ended, seen_at=None), seen_at=site_time.now())


def _kept_meanwhile(seat_ids: Collection[int]) -> list[int]:
    """Someone who plays bots still waits at their open table, since that page would call them."""
    others = Seat.objects.filter(match=OuterRef("match"), user__isnull=False, status__in=Seat.HELD)
    alone = Seat.objects.filter(~Exists(others.exclude(pk=OuterRef("pk"))), pk__in=seat_ids)
    waiting = Seat.objects.filter(
        match__is_listed=True, match__has_host=False, match__state=State.LOBBY
    )
    return list(waiting.filter(user__in=alone.values("user")).values_list("pk", flat=True))


def mark_away() -> None:
    silent = Seat.objects.filter(seen_at__lt=site_time.now() - AWAY_AFTER)
    _note_quietly(silent.filter(match__ended_at__isnull=False), seen_at=None)
    _announce(silent.filter(match__ended_at=None), seen_at=None)


@transaction.atomic
def _note_quietly(seats: QuerySet[Seat], seen_at: datetime | None) -> None:
    # This holds no match's lock, so waiting for a seat that a move is changing could deadlock.
    free = seats.select_for_update(skip_locked=True, no_key=True, of=["self"])
    Seat.objects.filter(pk__in=free.values("pk")).update(seen_at=seen_at)


def _announce(seats: QuerySet[Seat], seen_at: datetime | None) -> None:
    for code in set(seats.values_list("match__code", flat=True)):
        with logging_failure(code):
            _note(code, seats, seen_at)


@changes_table
def _note(table: Table, seats: QuerySet[Seat], seen_at: datetime | None) -> Events:
    changed = set(seats.filter(match=table.match).values_list("pk", flat=True))
    Seat.objects.filter(pk__in=changed).update(seen_at=seen_at)
    for seat in table.seats:
        if seat.pk in changed:
            seat.seen_at = seen_at
    return [SeatsChanged()] if changed else []
