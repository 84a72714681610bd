"""A thousand pages load at once."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from multiprocessing import get_context

from bench.client.browser import Browser
from bench.speed.crowds.bystanders import Bystanders, by_status
from bench.speed.hall import Booking, Hall
from bench.speed.report import Row, spread
from bench.speed.run import Run

LOADS = 1000
QUICK = 2  # seconds
GIVE_UP_AFTER = 30


async def page_loads(run: Run) -> AsyncIterator[Row]:
    count, loop = run.size(LOADS, short=250), asyncio.get_running_loop()
    async with Hall.opened(run.database) as hall:
        bystanders = await Bystanders.seated(hall)
        target = hall.site.address(), (await hall.book(1, pace=0))[0]
        # In a process of its own, or opening so many connections would delay our own pages.
        with ProcessPoolExecutor(1, get_context("spawn")) as crowd:
            await loop.run_in_executor(crowd, _load, *target, 1)
            async with bystanders.playing():
                answers = await loop.run_in_executor(crowd, _load, *target, count)
    refusals = [seconds for status, seconds in answers if status == 503]
    name = f"{count:,} page loads at once"
    yield Row(name, by_status(status for status, _ in answers))
    yield Row(f"  got a 503 within {QUICK} s", str(sum(each < QUICK for each in refusals)))
    if refusals:
        yield Row("  time to a 503: median, 99th percentile", spread(refusals))
    yield Row("  a lock beside them: median, longest", str(bystanders))


def _load(address: str, booking: Booking, count: int) -> list[tuple[int, float]]:
    """Each load's status and seconds. One that is refused does not try again."""

    async def load(cookies: dict[str, str]) -> tuple[int, float]:
        started = time.monotonic()
        with closing(Browser(lambda: address, cookies)) as browser:
            response = await browser.get(f"/m/{booking.code}/", timeout=GIVE_UP_AFTER)
        return response.status, time.monotonic() - started

    async def load_all() -> list[tuple[int, float]]:
        return await asyncio.gather(*map(load, islice(cycle(booking.cookies), count)))

    return asyncio.run(load_all())
