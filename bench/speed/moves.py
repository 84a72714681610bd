"""What one move costs, against a view that does nothing."""

from collections.abc import AsyncIterator
from contextlib import ExitStack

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


async def lock(database: str) -> AsyncIterator[Row]:
    async with Hall.opened(database) as hall:
        tables = await hall.warm_tables(TABLES)
        baseline, locks, fetches = Baseline(hall), Meter(hall.site), Meter(hall.site)
        for _round in range(6):
            await baseline.sample()
            await lock_everywhere(tables, locks, fetches)
            await baseline.sample()
            for table in tables:
                await table.finish_round()
    empty = baseline.meter.servers
    yield ratio("Locking a hand, with the push to six sockets", locks.servers, empty, most=3)
    yield ratio("  with the fetches that follow", locks.servers + fetches.servers, empty)
    if hall.site.stores:
        yield Row("  in PostgreSQL and Redis, without the fetches", ms(locks.stores))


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
        tables = await hall.warm_tables(TABLES)
        players = [player for table in tables for player in table.players]
        baseline, turns, visits = Baseline(hall), Meter(hall.site), Meter(hall.site)
        for _round in range(2):
            for table in tables:
                await table.lock_in_turn()
            for _trick in range(TRICKS):
                await baseline.sample()
                with turns.counting(MOVES):
                    for player in players:
                        await made(player.reveal_next())
            with visits.counting(3 * MOVES):
                for player in 3 * players:
                    (await player.page.browser.post("/signed-in/", {})).raise_for_status()
            for table in tables:
                await table.finish_round()
    empty = baseline.meter.servers
    yield ratio("Turning over one trick", turns.servers, empty, most=2)
    yield ratio("  an empty POST that only looks up its user", visits.servers, empty)
    if hall.site.stores:
        yield Row("  a trick in PostgreSQL and Redis", ms(turns.stores))
