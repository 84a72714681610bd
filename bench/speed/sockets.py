"""What an open socket costs in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bench.client.line import Line
from bench.speed.hall import SEATS, Hall
from bench.speed.report import Row, kb, limited
from bench.speed.run import Run

SOCKETS = 1002
MOST_BYTES = 50_000


async def sockets(run: Run) -> AsyncIterator[Row]:
    async with Hall.opened(run.database) as hall:
        await hall.warm_tables(2, pace=0)
        async with _crowd(hall, run.size(SOCKETS, short=120)) as a_socket:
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
