"""Keeps the list of open tables current, and notes who walks out."""

from games.open_tables import walk_outs
from games.table.events import (
    Events,
    LineUpSettled,
    ListingChanged,
    MatchGivenUp,
    SeatsChanged,
    SettingsChanged,
    TableEvent,
    any_of,
)
from games.table.live import broadcast
from games.table.records import Table

GROUP = "open_tables"


def listen(table: Table, events: Events) -> None:
    if not any_of(events, TableEvent):
        return
    match = table.match
    shows = any_of(events, SeatsChanged, SettingsChanged, LineUpSettled, MatchGivenUp)
    if any_of(events, ListingChanged) or (match.is_listed and shows):
        broadcast.fetch_after_commit(GROUP)
    if match.is_listed and not (match.in_lobby or match.waits_for_strangers):
        match.is_listed = False
        match.save(update_fields=["is_listed"])
    is_under_way = match.is_playing and not match.is_free_to_leave
    if match.among_strangers and is_under_way and any_of(events, SeatsChanged):
        walk_outs.note(table)
