"""How many tables at a human pace a site holds."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.pace import PacedTable
from bench.speed.report import Row, ms, percentile, spread

STEP, MOST_TABLES = 25, 400
SETTLE, WINDOW = 3, 20  # seconds
SLOWEST = 0.25
AIM = 150


@dataclass(frozen=True)
class Step:
    tables: int
    delays: list[float]
    cpu: Meter  # a second
    own_cpu: float

    @property
    def holds(self) -> bool:
        return bool(self.delays) and percentile(self.delays, 99) < SLOWEST

    def row(self) -> Row:
        cores = f"{self.cpu.servers:.2f} + {self.cpu.stores:.2f} + {self.own_cpu:.2f} cores"
        return Row(f"  {self.tables:>3} tables: {cores}", spread(self.delays))


async def tables(database: str) -> AsyncIterator[Row]:
    """On PostgreSQL, a second process then starts from what the first held."""
    yield Row("Servers + stores + clients", "median, 99th percentile")
    one = two = 0
    async for step in _ramp(database, processes=1, first=2 * STEP):
        one = step.tables if step.holds else one
        yield step.row()
    name = f"Tables on one process, under {ms(SLOWEST)}"
    yield Row(name, str(one or f"fewer than {2 * STEP}"), f"aim {AIM}", one >= AIM)
    if database == "postgres":
        first = max(one, STEP)
        async for step in _ramp(database, processes=2, first=first):
            two = step.tables if step.holds else two
            yield step.row()
        yield Row("Tables on two processes", str(two or f"fewer than {first}"))


async def _ramp(database: str, processes: int, first: int) -> AsyncIterator[Step]:
    """Seat more and more tables, until the site no longer holds them."""
    delays: list[float] = []
    playing: list[asyncio.Task[None]] = []
    async with Hall.opened(database, processes) as hall, asyncio.TaskGroup() as evening:
        for count in range(first, MOST_TABLES + 1, STEP):
            for booking in await hall.book(count - len(playing)):
                (table,) = await hall.seat([booking])
                playing.append(evening.create_task(PacedTable(table, hall.rng, delays).play()))
            await asyncio.sleep(SETTLE)
            delays.clear()
            meter, own_cpu = Meter(hall.site), time.process_time()
            with meter.counting(WINDOW):
                await asyncio.sleep(WINDOW)
            step = Step(count, [*delays], meter, (time.process_time() - own_cpu) / WINDOW)
            yield step
            if not step.holds:
                break
        for task in playing:
            task.cancel()
