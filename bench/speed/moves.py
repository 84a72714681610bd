"""What one move costs, against a view that does nothing."""

from collections.abc import AsyncIterator
from contextlib import ExitStack
from dataclasses import dataclass

from bench.speed.hall import SEATS, Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, ms, ratio
from bench.speed.table import Table, made
from games.rules import TRICKS

TABLES = 5
MOVES = TABLES * SEATS  # in one stretch, between two stretches of the baseline


class Baseline:
    def __init__(self, hall: Hall) -> None:
        self.meter = Meter(hall.site)
        # Without cookies and by GET: the cheapest request that there is.
        self._stranger = hall.browser()

    async def sample(self) -> None:
        with self.meter.counting(MOVES):
            for _ in range(MOVES):
                (await self._stranger.get("/empty/")).raise_for_status()


@dataclass(eq=False)
class Way:
    """Tables whose moves go over the socket, as they do if it is open, or else by HTTP."""

    tables: list[Table]
    meter: Meter

    @classmethod
    async def opened(cls, hall: Hall, *, relays: bool) -> "Way":
        tables = await hall.warm_tables(TABLES)
        for table in tables:
            for page in table.pages:
                page.line.relays = relays
        return cls(tables, Meter(hall.site))


async def lock(database: str) -> AsyncIterator[Row]:
    async with Hall.opened(database) as hall:
        baseline = Baseline(hall)
        ways = [await Way.opened(hall, relays=relays) for relays in (True, False)]
        fetches = {way: Meter(hall.site) for way in ways}
        for way in ways * 6:
            await baseline.sample()
            await lock_everywhere(way.tables, way.meter, fetches[way])
            for table in way.tables:
                await table.finish_round()
    (socket, http), empty = ways, baseline.meter.servers
    yield ratio("Locking a hand, with the push to six sockets", socket.meter.servers, empty, most=3)
    yield ratio(
        "  with the fetches that follow", socket.meter.servers + fetches[socket].servers, empty
    )
    yield ratio("  by HTTP, without the fetches", http.meter.servers, empty, most=3)
    if hall.site.stores:
        yield Row("  in PostgreSQL and Redis", ms(socket.meter.stores))


async def lock_everywhere(tables: list[Table], locks: Meter, fetches: Meter) -> None:
    """The pages put off their fetches until all have locked, so that each is metered alone."""
    pages = [page for table in tables for page in table.pages]
    with ExitStack() as fingers, locks.counting(len(pages)):
        for page in pages:
            fingers.enter_context(page.pressed())
        for table in tables:
            for player in table.players:
                await made(player.lock())
            await table.has_heard()
    with fetches.counting(len(pages)):
        for table in tables:
            await table.at_rest()


async def reveal(database: str) -> AsyncIterator[Row]:
    async with Hall.opened(database) as hall:
        baseline = Baseline(hall)
        ways = [await Way.opened(hall, relays=relays) for relays in (True, False)]
        for way in ways * 2:
            for table in way.tables:
                await table.lock_in_turn()
            for _trick in range(TRICKS):
                await baseline.sample()
                with way.meter.counting(MOVES):
                    for table in way.tables:
                        for player in table.players:
                            await made(player.reveal_next())
            for table in way.tables:
                await table.finish_round()
    (socket, http), empty = ways, baseline.meter.servers
    yield ratio("Turning over one trick", socket.meter.servers, empty, most=2)
    yield ratio("  by HTTP", http.meter.servers, empty, most=2)
    if hall.site.stores:
        yield Row("  in PostgreSQL and Redis", ms(socket.meter.stores))
