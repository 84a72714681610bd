"""The one door for writes: lock the match, change it, draw the consequences, tell the room."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, transaction

from games.actions import automatic, clock, ending, letters, rounds
from games.live import broadcast
from games.models import Match, Seat
from games.records import Table

logger = logging.getLogger(__name__)


@contextmanager
def locked(code: str) -> Iterator[Table]:
    """For a change that concerns one player alone, such as going on to the next round."""
    with transaction.atomic():
        yield Table.load(code, lock=True)


@contextmanager
def changing(code: str) -> Iterator[Table]:
    """For a change that concerns the table. Afterwards, the table is as it is stored."""
    with locked(code) as table, _settling(table):
        yield table
    if automatic.are_due(table):
        # Outside the lock, so that thinking holds nobody up. If the process dies here, the
        # sweeper finds the match due and takes over.
        plan = automatic.think(table)
        with locked(code) as later, _settling(later):
            automatic.carry_out(later, plan)
        table.become(later)


@contextmanager
def logging_failure(code: str) -> Iterator[None]:
    """For going through many matches: one that is broken must block no other."""
    try:
        yield
    except OperationalError:
        raise  # the database's trouble, not this match's
    except Exception:
        logger.exception("Match %s could not be changed, and is left for later", code)


@contextmanager
def _settling(table: Table) -> Iterator[None]:
    """Draws the consequences of what is done to a locked table, the same for every action."""
    stored = _values(table.match)
    scene = table.scene
    yield
    rounds.resolve_if_complete(table)
    ending.end_if_due(table)
    clock.schedule(table, bots_are_due=automatic.are_due(table))
    moved_in_inbox = _update_inboxes(table)
    letters.keep_up(table, moved_in_inbox)
    table.match.version += 1
    changed = {name: new for name, new in _values(table.match).items() if new != stored[name]}
    Match.objects.filter(pk=table.match.pk).update(**changed)
    told = table.seats + table.former if table.scene != scene else moved_in_inbox
    broadcast.publish(
        table.match.code, table.news(), inboxes=[s.user_id for s in told if s.user_id]
    )


def _values(match: Match) -> dict[str, object]:
    return {field.attname: getattr(match, field.attname) for field in Match._meta.fields}


def _update_inboxes(table: Table) -> list[Seat]:
    moved = [seat for seat in table.seats + table.former if seat.todo != _todo(table, seat)]
    for seat in moved:
        seat.todo = _todo(table, seat)
    for todo in {seat.todo for seat in moved}:
        Seat.objects.filter(pk__in=[seat.pk for seat in moved if seat.todo == todo]).update(
            todo=todo
        )
    return moved


def _todo(table: Table, seat: Seat) -> str:
    if not seat.is_held or table.match.was_given_up or table.has_seen_the_end(seat):
        return Seat.Todo.NOTHING
    if seat.is_invited:
        return Seat.Todo.ANSWER
    # Cards to turn over count as a move, so the inbox does not tell whether a showdown follows.
    return Seat.Todo.WAIT if table.match.in_lobby or table.has_moved(seat) else Seat.Todo.MOVE
