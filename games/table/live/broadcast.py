"""Tells open pages that something has changed. A page that misses it catches up by itself."""

import asyncio
from collections.abc import Iterator
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.models import Match, State
from games.table.events import (
    CursorMoved,
    Events,
    HandLocked,
    InboxChanged,
    LineSaid,
    MatchFinished,
    MatchGivenUp,
    PlayerGone,
    SeatsChanged,
    TableEvent,
    TurnOpened,
    any_of,
    only_moves,
)
from games.table.live.messages import Changed, Fetch, News, Ready, Said, YouTurned
from games.table.records import Table

PATIENCE = 1  # seconds; a move is never held up for longer by a channel layer that hangs

Push = tuple[str, dict[str, Any]]  # a group, and what its consumers are handed


def room(code: str) -> str:
    """Its one member on each process is a `Room`."""
    return f"room.{code}"


def inbox(user_id: int) -> str:
    """Every socket of one user."""
    return f"inbox.{user_id}"


def news(message: News, *, only_at: str = "", unless_at: str = "") -> dict[str, str]:
    return {"type": "news", "text": str(message), "only_at": only_at, "unless_at": unless_at}


def listen(table: Table, events: Events) -> None:
    if pushes := [*_about_the_table(table, events), *_about_players(table, events)]:
        _on_commit(pushes)


def _about_the_table(table: Table, events: Events) -> Iterator[Push]:
    if not any_of(events, TableEvent):
        return
    match = table.match
    if not only_moves(events):
        yield room(match.code), news(Changed(match.version))
    elif any_of(events, TurnOpened):
        number = table.rounds_resolved
        yield room(match.code), {"type": "resolved", "version": match.version, "round": number}
    else:
        yield room(match.code), news(Ready(match.version, table.done))
    told = table.seats + table.former
    if only_moves(events) and not any_of(events, TurnOpened):
        told = [event.seat for event in events if isinstance(event, InboxChanged)]
    for seat in told:
        if seat.user_id:
            yield inbox(seat.user_id), news(Fetch(), unless_at=match.code)
    # Standings show who has answered the revenge, and a TV waits at the series' latest.
    is_first_lock = match.is_challenge and any_of(events, HandLocked) and len(table.done) == 1
    if match.series_id and (is_first_lock or any_of(events, SeatsChanged, MatchGivenUp)):
        others = Match.objects.filter(series=match.series_id).exclude(state=State.CLOSED)
        latest = others.exclude(pk=match.pk).order_by("-series_number")[:1]
        for earlier in filter(None, {match.rematch_of, *latest}):
            yield room(earlier.code), news(Fetch())


def _about_players(table: Table, events: Events) -> Iterator[Push]:
    for event in events:
        match event:
            case PlayerGone(user_id):
                yield inbox(user_id), {"type": "turn_away", "code": table.match.code}
                yield inbox(user_id), news(Fetch())
            case LineSaid(code):
                yield room(code), news(Said())
            case CursorMoved(code, user_id, number, trick):
                yield room(code), {"type": "turned", "place": [number, trick]}
                if user_id:
                    yield inbox(user_id), news(YouTurned(number, trick), only_at=code)
            case MatchFinished() if not any_of(events, CursorMoved):  # so by the clock
                yield room(table.match.code), {"type": "turned", "place": [*table.furthest()]}


async def send(*pushes: Push) -> None:
    layer = get_channel_layer()
    assert layer is not None
    async with asyncio.timeout(PATIENCE):
        for group, message in pushes:
            await layer.group_send(group, message)


def fetch_after_commit(group: str) -> None:
    _on_commit([(group, news(Fetch()))])


def _on_commit(pushes: list[Push]) -> None:
    transaction.on_commit(lambda: async_to_sync(send)(*pushes), robust=True)
