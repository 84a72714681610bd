"""How long opponents wait for a checkmark, with and without bots thinking next door."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from itertools import chain, repeat

from bench.speed.hall import SEATS, Hall
from bench.speed.report import Row, percentile, ratio, spread
from bench.speed.run import Run
from bench.speed.table import Table, take_locks

TABLES = 10
ROUNDS = 9
# Seconds between two rounds against five bots: what 150 such tables bring at a human pace.
BOT_ROUND_EVERY = 0.5


async def bots(run: Run) -> AsyncIterator[Row]:
    count = run.size(TABLES, short=2)
    async with Hall.opened(run.database) as hall:
        quiet, busy = await hall.warm_tables(count), await hall.warm_tables(count)
        bookings = await hall.book(6 * count, people=1, level="hard", pace=0)
        against_bots = [await hall.seat(booking) for booking in bookings]
        # One match after another, because a hard bot thinks longer the more rounds it has seen.
        turns = chain.from_iterable(repeat(table, 10) for table in against_bots)
        alone: list[float] = []
        beside_bots: list[float] = []
        for _round in range(run.size(ROUNDS, short=2)):
            alone += await _play_round(quiet)
            async with _playing_next_door(turns):
                beside_bots += await _play_round(busy)
    yield Row("OK to the last checkmark: median, 99th percentile", spread(alone))
    yield Row(f"  while {SEATS - 1} hard bots think at other tables", spread(beside_bots))
    slowest, slowest_alone = percentile(beside_bots, 99), percentile(alone, 99)
    yield ratio("  99th percentile, with and without", slowest, slowest_alone, most=2)


async def _play_round(tables: list[Table]) -> list[float]:
    for table in tables:
        await table.play_round()
    return [lock.delay for lock in take_locks(tables)]


@asynccontextmanager
async def _playing_next_door(turns: Iterator[Table]) -> AsyncIterator[None]:
    is_over = asyncio.Event()

    async def play() -> None:
        while not is_over.is_set():
            await asyncio.gather(next(turns).play_round(), asyncio.sleep(BOT_ROUND_EVERY))

    async with asyncio.TaskGroup() as next_door:
        next_door.create_task(play())
        yield
        is_over.set()
