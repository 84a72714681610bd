"""What this process knows of its own visitors. The sweeper squares it with the database."""

from collections import Counter

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from accounts import sessions

LONG_LINE = 10  # sockets

# Seats whose page has given a sign of life since the last sweep.
heard: set[int] = set()
# Open sockets, by caller.
callers: Counter[str] = Counter()
# How many sockets wait to be opened.
in_line = 0
# Whom each open socket acts for, by its channel.
sign_ins: dict[str, sessions.SignIn] = {}


def is_line_long() -> bool:
    return in_line >= LONG_LINE


def take_heard() -> list[int]:
    return [heard.pop() for _ in range(len(heard))]


def hang_up(caller: str, channel: str) -> None:
    sign_ins.pop(channel, None)
    callers[caller] -= 1
    if callers[caller] <= 0:
        del callers[caller]


def close_signed_out_sockets() -> None:
    """Each process asks the database, so it does not matter where or how a session ended."""
    layer, open_now = get_channel_layer(), sign_ins.copy()
    assert layer is not None
    ended = sessions.ended(open_now.values())
    for channel in [channel for channel, sign_in in open_now.items() if sign_in in ended]:
        async_to_sync(layer.send)(channel, {"type": "sign_out"})
