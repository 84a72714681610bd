"""The server restarts under a thousand open pages."""

import asyncio
import time
from collections.abc import AsyncIterator
from math import ceil

from bench.site.hosting import Server
from bench.speed.hall import SEATS, Hall
from bench.speed.machine import Load
from bench.speed.report import Row, limited, mb
from bench.speed.run import Run
from bench.speed.table import Table, made

PAGES = 1000
WITHIN, GIVE_UP_AFTER = 60, 120  # seconds from the kill
MOST_THREADS, MOST_MEMORY = 40, 250_000_000


async def restart(run: Run) -> AsyncIterator[Row]:
    async with Hall.opened(run.database) as hall, asyncio.TaskGroup() as group:
        (server,) = hall.site.servers
        count = ceil(run.size(PAGES, short=60) / SEATS)
        tables = [await hall.seat(booking) async for booking in hall.book_many(count)]
        pages = [page for table in tables for page in table.pages]

        server.kill()
        killed, threads = time.monotonic(), [0]
        while any(page.line.is_open for page in pages):
            await asyncio.sleep(0.01)
        # So that every page has something to catch up on.
        tasks = [group.create_task(made(table.players[0].lock())) for table in tables]
        await server.start()
        ready = time.monotonic() - killed
        tasks.append(group.create_task(_count_threads(server, threads)))
        async with (load := Load(hall.site)).watching():
            while True:
                await asyncio.sleep(0.25)
                sockets = sum(page.line.is_answering for page in pages)
                current = sum(map(_current_pages, tables))
                took = time.monotonic() - killed
                if (is_over := sockets == current == len(pages)) or took > GIVE_UP_AFTER:
                    break
        memory = server.peak_memory
        for task in tasks:
            task.cancel()

    figure = f"{sockets} sockets, {current} pages current, {took:.1f} s"
    name = f"A restart under {len(pages):,} pages"
    yield Row(name, figure, f"all within {WITHIN} s", is_over and took <= WITHIN)
    yield Row("  of which the server took to start", f"{ready:.1f} s")
    yield limited("  peak threads", max(threads), MOST_THREADS)
    yield limited("  peak memory", memory, MOST_MEMORY, mb)
    for row in load.rows("  "):
        yield row


def _current_pages(table: Table) -> int:
    locked = table.pages[0].screen.colour
    return sum(page.is_at_rest and locked in page.done for page in table.pages)


async def _count_threads(server: Server, counts: list[int]) -> None:
    while True:
        counts.append(server.threads)
        await asyncio.sleep(0.05)
