"""Two hundred people join a club within a minute, and stay on its page."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from multiprocessing import get_context

from websockets.exceptions import WebSocketException

from bench.client.browser import HTMX_TIMEOUT, Browser
from bench.speed.crowds.bystanders import TABLES, Bystanders, by_status
from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, kb, limited, ms, percentile, ratio
from bench.speed.run import Run

PEOPLE = 200  # as many as a club holds, with its organiser
GAP = 0.3  # seconds between two arrivals
LINGER = 5  # seconds, for the last pushes
PING_EVERY = 20


@dataclass
class Visit:
    statuses: list[int] = field(default_factory=list)
    is_in: bool = False
    told_to_fetch: int = 0
    pushes: list[int] = field(default_factory=list)  # their sizes
    count: int = 0  # the most that it was told are here
    page_size: int = 0


async def club_arrivals(run: Run) -> AsyncIterator[Row]:
    count, loop = run.size(PEOPLE, short=15), asyncio.get_running_loop()
    async with Hall.opened(run.database) as hall:
        quiet = await _last_locks(hall, lambda: asyncio.sleep(count * GAP / 4 + LINGER))
        visits: list[Visit] = []
        meter = Meter(hall.site)
        # In a process of its own, or reading so many sockets would delay the tables' pages.
        with ProcessPoolExecutor(1, get_context("spawn")) as crowd:
            await loop.run_in_executor(crowd, _arrive, hall.site.address(), 1)

            async def arrive() -> None:
                with meter.counting(count):
                    visits.extend(
                        await loop.run_in_executor(crowd, _arrive, hall.site.address(), count)
                    )

            busy = await _last_locks(hall, arrive)

    got_in = sum(visit.is_in for visit in visits)
    up_to_date = sum(visit.count == count for visit in visits)
    sizes = [size for visit in visits for size in visit.pushes] or [0]
    yield Row(
        f"{count} join a club in {count * GAP:.0f} s",
        by_status(s for v in visits for s in v.statuses),
    )
    yield Row("  got in", str(got_in), "all", got_in == count)
    yield Row("  pages that were told of everyone", str(up_to_date), "all", up_to_date == count)
    yield limited("  fetches that others' arrivals caused", sum(v.told_to_fetch for v in visits), 0)
    yield Row(
        "  a push: median, largest", f"{percentile(sizes, 50)} B, {kb(max(sizes))} (n={len(sizes)})"
    )
    yield Row(
        "  the page, for the first and the last",
        f"{kb(visits[0].page_size)}, {kb(visits[-1].page_size)}",
    )
    yield Row("  server CPU an arrival, with the tables' play", ms(meter.servers))
    beside, alone = percentile(busy, 50), percentile(quiet, 50)
    yield ratio("  a round's last lock beside them / alone: median", beside, alone, 2)
    yield Row("    longest", f"{ms(max(busy))} (n={len(busy)}) / {ms(max(quiet))} (n={len(quiet)})")


async def _last_locks(hall: Hall, meanwhile: Callable[[], Awaitable[None]]) -> list[float]:
    tables = await hall.warm_tables(TABLES, pace=0)
    for table in tables:
        table.locks.clear()
    async with Bystanders(tables).playing():
        await meanwhile()
        return [lock.delay for table in tables for lock in table.locks if lock.is_last]


def _arrive(address: str, count: int) -> list[Visit]:
    """The first makes the club. Nobody who is refused tries again."""
    visits = [Visit() for _ in range(count)]

    async def come(number: int, club: str, browser: Browser, ends: float) -> None:
        visit = visits[number]
        await asyncio.sleep(number * GAP)
        with closing(browser), suppress(OSError, WebSocketException):
            async with asyncio.timeout(ends - time.monotonic()):
                if number:
                    await browser.get(club)
                    await browser.post(club, {"name": f"Guest {number}"})
                await _stay(browser, club, visit)
        visit.statuses = list(browser.statuses.elements())

    async def evening() -> None:
        browsers = [Browser(lambda: address) for _ in visits]
        await browsers[0].get("/clubs/new/")
        made = await browsers[0].post("/clubs/new/", {"club": "Bench", "name": "Organiser"})
        club, ends = made.expect(302).headers["location"], time.monotonic() + count * GAP + LINGER
        await asyncio.gather(*(come(n, club, each, ends) for n, each in enumerate(browsers)))

    asyncio.run(evening())
    return visits


async def _stay(browser: Browser, club: str, visit: Visit) -> None:
    """As room.js does: it pings, and fetches whenever it is told to."""

    page = await browser.get(club)
    visit.page_size = len(page.text.encode())
    if "Here now" not in page.text:
        return
    async with browser.socket(f"/ws{club}") as socket:
        visit.is_in = True
        while True:
            await socket.send('{"type": "ping"}')
            with suppress(TimeoutError):
                async with asyncio.timeout(PING_EVERY):
                    async for text in socket:
                        news = json.loads(text)
                        if news["type"] == "fetch":
                            visit.told_to_fetch += 1
                            await browser.get(club, {"HX-Request": "true"}, HTMX_TIMEOUT)
                        elif news["type"] == "regions":
                            visit.pushes.append(len(text))
                            visit.count = max(visit.count, int(news["regions"].get("count", 0)))
