"""What open sockets cost the moves of others, and in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from websockets.asyncio.client import ClientConnection

from bench.client.line import PING_EVERY
from bench.speed.hall import SEATS, Hall
from bench.speed.meter import Meter
from bench.speed.moves import lock_everywhere
from bench.speed.report import Row, ratio

FEW, MANY = 60, 3000
BOOKED_AT_ONCE = 70  # so that nobody is marked as away before their socket opens
MOST_BYTES = 50_000


async def sockets(database: str) -> AsyncIterator[Row]:
    async with Hall.opened(database) as small, Hall.opened(database) as large:
        # No clock, which would run out while the crowd arrives.
        tables = {hall: await hall.warm_tables(FEW // SEATS, pace=0) for hall in (small, large)}
        meters = {hall: Meter(hall.site) for hall in tables}
        (server,) = large.site.servers
        before = server.memory
        async with _crowd(large, (MANY - FEW) // SEATS):
            a_socket = (server.memory - before) / (MANY - FEW)
            for _round in range(4):
                for hall in tables:
                    await lock_everywhere(tables[hall], meters[hall], Meter(hall.site))
                    for table in tables[hall]:
                        await table.finish_round()
    name = f"A lock with {MANY:,} sockets open, against {FEW}"
    yield ratio(name, meters[large].total, meters[small].total, most=1.25)
    figure, target = f"{a_socket / 1000:.1f} kB", f"at most {MOST_BYTES // 1000} kB"
    yield Row("Memory a socket", figure, target, a_socket <= MOST_BYTES)


@asynccontextmanager
async def _crowd(hall: Hall, tables: int) -> AsyncIterator[None]:
    """Seated people who only ping. Their tables have no clock, so nothing happens at them."""
    pings = []
    async with asyncio.TaskGroup() as crowd:
        for seated in range(0, tables, BOOKED_AT_ONCE):
            for booking in await hall.book(min(BOOKED_AT_ONCE, tables - seated), pace=0):
                for cookies in booking.cookies:
                    socket = await hall.browser(cookies).socket(f"/ws/m/{booking.code}/")
                    pings.append(crowd.create_task(_keep_pinging(socket)))
        yield
        for task in pings:
            task.cancel()


async def _keep_pinging(socket: ClientConnection) -> None:
    """Unlike a page it never reconnects, so that a socket which closes ends the measure."""
    async with socket:
        while True:
            await asyncio.sleep(PING_EVERY)
            await socket.send("ping")
            await socket.recv()
