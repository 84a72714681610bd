"""What surrounds an action that concerns the whole table: the lock, and the consequences."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import OperationalError, transaction

from games.table.actions import automatic, clock, ending, gathering, requests, rounds, together
from games.table.actions.dispatch import Outcome, dispatch
from games.table.events import Events, TableEvent, any_of
from games.table.records import Table

logger = logging.getLogger(__name__)

P = ParamSpec("P")


def changes_table(
    action: Callable[Concatenate[Table, P], Events],
) -> Callable[Concatenate[str, P], Outcome]:
    """The action is called with a match's code, and runs with that table under its lock."""

    @wraps(action)
    def run(code: str, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        first = _commit(code, lambda table: action(table, *args, **kwargs))
        if not automatic.are_due(first.table):
            return first
        # Between two transactions, so that thinking holds nobody up. If the process dies here,
        # the sweeper finds the match due and takes over.
        plan = automatic.think(first.table)
        second = _commit(code, lambda table: automatic.carry_out(table, plan))
        return Outcome(second.table, first.events + second.events)

    return run


@transaction.atomic
def _commit(code: str, change: Callable[[Table], Events]) -> Outcome:
    table = Table.lock(code)
    events = change(table)
    events += gathering.move_on(table)
    events += rounds.resolve_if_complete(table, events)
    events += ending.end_if_due(table)
    events += requests.lapse_if_due(table)
    events += clock.settle(table)
    together.plan_next_turn(table, events)
    match = table.match
    match.due_at = clock.next_look(table, bots_are_due=automatic.are_due(table))
    match.version += any_of(events, TableEvent)
    match.save(update_fields=["due_at", "version"])
    return dispatch(table, events)


@contextmanager
def logging_failure(code: str) -> Iterator[None]:
    """For going through many matches: one that is broken must block no other."""
    try:
        yield
    except OperationalError:
        raise  # the database's trouble, not this match's
    except Exception:
        logger.exception("Match %s could not be changed, and is left for later", code)
