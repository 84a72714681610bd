"""Work that every server process repeats in the background. Any number may do so at once."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import cache

from channels.db import DatabaseSyncToAsync
from django.conf import settings
from django.db import OperationalError
from django.utils.module_loading import import_string

from accounts import personal_data, site_words
from accounts.notifications import outbox
from games import site_time
from games.clubs.league import timekeeping
from games.daily import making
from games.table import sweeper
from games.table.live import presence
from yooloo_site.hosting import faults
from yooloo_site.hosting.backups import keeper
from yooloo_site.hosting.patches import channel_layers

logger = logging.getLogger(__name__)


@cache
def start() -> list[asyncio.Task[None]]:
    """Start the jobs on the running loop, once. The cache also keeps the tasks alive."""
    # Each thread keeps a connection, so jobs that never take long share one.
    quick = ThreadPoolExecutor(1, thread_name_prefix="quick")
    jobs = [
        _repeat(sweeper.Sweeper(site_time.follow_database).sweep, seconds=1),
        _repeat(presence.close_signed_out_sockets, seconds=2, thread=quick),
        _repeat(site_words.refresh, seconds=5, thread=quick),
        _repeat(keeper.Keeper().keep_backups, seconds=2, thread=quick),
        _repeat(outbox.deliver_mail, seconds=2),
        _repeat(outbox.deliver_pushes, seconds=2),
        _repeat(personal_data.finish_due_jobs, seconds=5),
        _repeat(timekeeping.advance_due_leagues, seconds=1),
        _repeat(import_string(settings.OWNERS_WATCH)().look, seconds=15, first_after=5),
        _repeat(sweeper.clean_up, seconds=60 * 60),
        # Not at once, since after a restart every open page is coming back.
        _repeat(making.make_ahead, seconds=60 * 60, first_after=20),
    ]
    if layer := channel_layers.shared():
        jobs.append(layer.watch())
    # Tasks on the server's own loop, because the in-process channel layer is not thread-safe.
    return [asyncio.create_task(job, context=Context()) for job in jobs]


async def _repeat(
    job: Callable[[], object],
    seconds: float,
    first_after: float = 0,
    thread: ThreadPoolExecutor | None = None,
) -> None:
    # As a rule on a thread of its own, so that a hanging mail server delays no deadline.
    thread = thread or ThreadPoolExecutor(1, thread_name_prefix=job.__name__)
    run = DatabaseSyncToAsync(job, thread_sensitive=False, executor=thread)
    await asyncio.sleep(first_after)
    while True:
        try:
            await run()
        except OperationalError as error:
            faults.note(error)
        except Exception:
            logger.exception("%s failed, and will be tried again", job.__name__)
        await asyncio.sleep(seconds)
