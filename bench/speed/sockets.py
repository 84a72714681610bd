"""What open sockets cost the moves of others, and in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bench.client.line import Line
from bench.speed.hall import SEATS, Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, kb, limited, ratio
from bench.speed.run import Run

FEW, MANY = 60, 3000
ROUNDS = 4
MOST_BYTES = 50_000


async def sockets(run: Run) -> AsyncIterator[Row]:
    few, many = run.size(FEW, short=12), run.size(MANY, short=120)
    async with Hall.opened(run.database) as large, Hall.opened(run.database) as small:
        # No clock, which would run out while the crowd arrives.
        tables = {hall: await hall.warm_tables(few // SEATS, pace=0) for hall in (large, small)}
        meters = {hall: Meter(hall.site) for hall in tables}
        async with _crowd(large, many - few) as a_socket:
            for hall in [*tables] * run.size(ROUNDS, short=1):
                with meters[hall].counting(few):
                    for table in tables[hall]:
                        await table.lock_in_turn()
                for table in tables[hall]:
                    await table.finish_round()
    name = f"A lock with {many:,} sockets open, against {few}"
    yield ratio(name, meters[large].total, meters[small].total, most=1.25)
    yield limited("Memory a socket", a_socket, MOST_BYTES, kb)


@asynccontextmanager
async def _crowd(hall: Hall, people: int) -> AsyncIterator[float]:
    """Seated people who only ping. Yields the bytes that each has added to the server."""
    (server,) = hall.site.servers
    before, calls = server.memory, []
    async with asyncio.TaskGroup() as crowd:
        async for booking in hall.book_many(people // SEATS):
            for cookies in booking.cookies:
                line, path = Line(hall.browser(cookies)), f"/ws/m/{booking.code}/?language=en&play="
                calls.append(crowd.create_task(_stay_on(line, path, is_heard := asyncio.Event())))
                await is_heard.wait()
        yield (server.memory - before) / people
        for call in calls:
            call.cancel()


async def _stay_on(line: Line, path: str, is_heard: asyncio.Event) -> None:
    await line.call(path, on_open=lambda: None, hear=lambda _message: is_heard.set())
    raise ConnectionError("A socket of the crowd has closed.")
