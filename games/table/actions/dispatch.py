"""Hands events to the listeners."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from games.table.events import Events
from games.table.records import Table

Listener = Callable[[Table, Events], Events | None]


@dataclass(frozen=True)
class Outcome:
    """What an action caused, and the table as it was stored afterwards."""

    table: Table
    events: Events


def dispatch(table: Table, events: Events) -> Outcome:
    """Each listener hears all events at once, and may add some for those after it."""
    for listener in _listeners() if events else ():
        events = events + (listener(table, events) or [])
    return Outcome(table, events)


@cache
def _listeners() -> list[Listener]:
    # Named in the settings, so that the table need not import what is built on it.
    return [import_string(path) for path in settings.TABLE_LISTENERS]
