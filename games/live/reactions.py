"""Reactions go from screen to screen. They touch no database, so they can delay no move."""

from contextlib import suppress

from django.core.cache import cache

from accounts.models import User
from games.live import broadcast
from games.live.messages import React, Reacted

MOST, WINDOW = 8, 10  # a person, in so many seconds, on each process


async def pass_on(code: str, user: User, message: React) -> bool:
    """False if they have sent too many."""
    key = f"reactions:{user.pk}"
    cache.add(key, 0, WINDOW)
    with suppress(ValueError):  # the window has ended just now
        if cache.incr(key) > MOST:
            return False
    reacted = Reacted(message.reaction, message.at, user.pk, user.name)
    with suppress(TimeoutError):
        await broadcast.send((broadcast.room(code), broadcast.news(reacted)))
    return True
