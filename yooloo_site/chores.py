"""Work that every server process repeats in the background. Any number may do so at once."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context
from functools import cache

from channels.db import DatabaseSyncToAsync
from django.db import OperationalError

from accounts import outbox
from games import sweeper
from yooloo_site import layers

logger = logging.getLogger(__name__)


@cache
def start() -> list[asyncio.Task[None]]:
    """Start the chores on the running loop, once. The cache also keeps the tasks alive."""
    chores = [
        _repeat(sweeper.Sweeper().sweep, seconds=1),
        _repeat(outbox.deliver, seconds=2),
        _repeat(sweeper.clear_away, seconds=60 * 60),
    ]
    if layer := layers.shared():
        chores.append(layer.watch())
    # Tasks on the server's own loop, because the in-process channel layer is not thread-safe.
    return [asyncio.create_task(chore, context=Context()) for chore in chores]


async def _repeat(chore: Callable[[], object], seconds: float) -> None:
    # Each on a thread of its own, so that a hanging mail server delays no deadline.
    run = DatabaseSyncToAsync(chore, thread_sensitive=False)
    while True:
        try:
            await run()
        except OperationalError as error:
            logger.error("%s must wait for the database: %s", chore.__name__, error)
        except Exception:
            logger.exception("%s failed, and will be tried again", chore.__name__)
        await asyncio.sleep(seconds)
