"""What this process knows of its own visitors. The sweeper squares it with the database."""

from collections import Counter
from contextlib import suppress
from typing import TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.core.cache import cache

from accounts import sessions
from games.table.live import broadcast
from games.table.live.messages import Watched

Key = TypeVar("Key")

ANNOUNCE_WATCHERS_EVERY = 10  # seconds, at most
LONG_LINE = 10  # sockets

# Seats whose page has given a sign of life since the last sweep.
heard: set[int] = set()
# Open sockets, by match code and by caller.
rooms: Counter[str] = Counter()
callers: Counter[str] = Counter()
# How many sockets wait to be opened.
in_line = 0
# Whom each open socket acts for, by its channel.
sign_ins: dict[str, sessions.SignIn] = {}
# Each open room's version at the last sweep.
versions: dict[str, int] = {}


def is_line_long() -> bool:
    return in_line >= LONG_LINE


def take_heard() -> list[int]:
    return [heard.pop() for _ in range(len(heard))]


def leave(counter: Counter[Key], key: Key) -> None:
    counter[key] -= 1
    if counter[key] <= 0:
        del counter[key]


async def note_watcher(code: str) -> None:
    """Players report their taps only now and then, unless they hear that someone is watching."""
    if cache.add(f"watched:{code}", True, ANNOUNCE_WATCHERS_EVERY):
        with suppress(TimeoutError):
            await broadcast.send((broadcast.room(code), broadcast.news(Watched())))


def close_signed_out_sockets() -> None:
    """Each process asks the database, so it does not matter where or how a session ended."""
    layer, open_now = get_channel_layer(), sign_ins.copy()
    assert layer is not None
    ended = sessions.ended(open_now.values())
    for channel in [channel for channel, sign_in in open_now.items() if sign_in in ended]:
        async_to_sync(layer.send)(channel, {"type": "sign_out"})
