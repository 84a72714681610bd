"""Tells open pages that something has changed. A page that misses it catches up by itself."""

import asyncio
import json
from collections.abc import Iterable, Mapping

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

NUDGE: dict[str, object] = {"nudge": True}  # "fetch what you may see": for anything personal
PATIENCE = 1  # seconds; a move is never held up for longer by a channel layer that hangs


def room(code: str) -> str:
    return f"room.{code}"


def watchers(code: str) -> str:
    return f"watchers.{code}"


def inbox(user_id: int) -> str:
    return f"inbox.{user_id}"


def publish(code: str, news: Mapping[str, object], inboxes: Iterable[int]) -> None:
    """Tell the room, and nudge these users wherever else they are."""
    nudges = {inbox(user_id): _message(NUDGE) | {"unless_at": code} for user_id in inboxes}
    _on_commit({room(code): _message(news), **nudges})


def nudge(group: str) -> None:
    _on_commit({group: _message(NUDGE)})


def turn_away(code: str, user_id: int) -> None:
    """Close this user's sockets to the room."""
    _on_commit({inbox(user_id): {"type": "turn_away", "code": code}})


def _message(content: Mapping[str, object]) -> dict[str, str]:
    return {"type": "news", "text": json.dumps(content)}


def _on_commit(messages: dict[str, dict[str, str]]) -> None:
    async def send() -> None:
        layer = get_channel_layer()
        assert layer is not None
        async with asyncio.timeout(PATIENCE):
            for group, message in messages.items():
                await layer.group_send(group, message)

    transaction.on_commit(lambda: async_to_sync(send)(), robust=True)
