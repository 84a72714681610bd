"""How many tables at a human pace a site holds."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.pace import PacedTable
from bench.speed.report import Row, ms, percentile, spread

FIRST_TABLES, MOST_TABLES, SMALLEST_STEP = 20, 500, 5
# Seconds. New tables first hurry to their place in the round, which is no load that people make.
SETTLE, WINDOW = 15, 60
SLOWEST = 0.25
AIM = 150


@dataclass(frozen=True)
class Step:
    tables: int
    failed_tables: int
    delays: list[float]
    # Cores kept busy
    servers: float
    stores: float
    clients: float

    @property
    def holds(self) -> bool:
        if self.failed_tables or not self.delays:
            return False
        return percentile(self.delays, 99) < SLOWEST

    def next_size(self, processes: int) -> int:
        """A fifth of the way to where the CPU would run out, so that a ramp takes few steps."""
        machine = (self.servers + self.stores + self.clients) / len(os.sched_getaffinity(0))
        room = self.tables / max(self.servers / processes, machine) - self.tables
        return self.tables + max(SMALLEST_STEP, 5 * round(room / 5 / 5))

    def row(self) -> Row:
        cores = f"{self.servers:.2f} + {self.stores:.2f} + {self.clients:.2f}"
        failures = f", {self.failed_tables} with a failed move" if self.failed_tables else ""
        return Row(f"  {self.tables:>3} tables: {cores}", spread(self.delays) + failures)


async def tables(_database: str) -> AsyncIterator[Row]:
    """Always on PostgreSQL and Redis, without which there can be no second process."""
    yield Row("Cores busy: servers + stores + clients", "delay: median, 99th percentile")
    held = 0
    for processes in (1, 2):
        first, held = max(held, FIRST_TABLES), 0
        async for step in _ramp(processes, first):
            held = step.tables if step.holds else held
            yield step.row()
        figure = str(held or f"fewer than {first}")
        if processes == 1:
            yield Row(
                f"Tables on one process, under {ms(SLOWEST)}", figure, f"aim {AIM}", held >= AIM
            )
        else:
            yield Row("Tables on two processes", figure)


async def _ramp(processes: int, count: int) -> AsyncIterator[Step]:
    """Seat more and more tables, until the site no longer holds them."""
    delays: list[float] = []
    playing: dict[PacedTable, asyncio.Task[None]] = {}
    async with Hall.opened("postgres", processes) as hall, asyncio.TaskGroup() as evening:
        while count <= MOST_TABLES:
            # No clock, which would run out for the last tables while the first are seated.
            for booking in await hall.book(count - len(playing), pace=0):
                (table,) = await hall.seat([booking])
                paced = PacedTable(table, hall.rng, delays)
                playing[paced] = evening.create_task(paced.play())
            yield (step := await _watch(hall, [*playing], delays))
            if not step.holds:
                break
            count = step.next_size(processes)
        for task in playing.values():
            task.cancel()


async def _watch(hall: Hall, playing: list[PacedTable], delays: list[float]) -> Step:
    await asyncio.sleep(SETTLE)
    delays.clear()
    a_second, started = Meter(hall.site), time.process_time()
    with a_second.counting(WINDOW):
        await asyncio.sleep(WINDOW)
    clients = (time.process_time() - started) / WINDOW
    failed = sum(table.has_failed for table in playing)
    return Step(len(playing), failed, [*delays], a_second.servers, a_second.stores, clients)
