"""How many tables at a human pace a site holds."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing

from bench.speed.hall import Hall
from bench.speed.machine import Load, scaling
from bench.speed.pace import Evening
from bench.speed.report import Row, ms, percentile, spread
from bench.speed.run import Run
from bench.speed.search import Search
from bench.speed.table import take_locks

SLOWEST = 0.25
COUNTS, LEAST = [40, 60], 60
STRETCH = 12  # seconds
STEPS_AND_STRETCHES = {1: (5, 3), 2: (3, 2)}  # by the number of processes
TIME_TO_DRAIN = 15


class Venue:
    """A site that starts when it is needed, and afresh after it was closed."""

    def __init__(self, database: str, processes: int) -> None:
        self._database, self._processes = database, processes
        self._stack = AsyncExitStack()
        self._evening: Evening | None = None

    async def with_tables(self, count: int) -> Evening:
        if self._evening is None:
            opened = Hall.opened(self._database, self._processes)
            hall = await self._stack.enter_async_context(opened)
            await hall.warm_tables(self._processes, pace=0)
            self._evening = await self._stack.enter_async_context(Evening.begun(hall))
        await self._evening.seat(count)
        return self._evening

    async def aclose(self) -> None:
        self._evening = None
        await self._stack.aclose()


class Step:
    """One number of tables on one site, watched over several stretches."""

    def __init__(self, evening: Evening, count: int) -> None:
        self.evening, self.count = evening, count
        self.has_collapsed = False
        self._load = Load(evening.hall.site)
        self._ordinary: list[float] = []
        self._last: list[float] = []
        self._refused_before = evening.refused

    @property
    def holds(self) -> bool:
        delays = self._ordinary + self._last
        is_whole = not (self.has_collapsed or self.evening.refused > self._refused_before)
        return is_whole and bool(delays) and percentile(delays, 99) < SLOWEST

    async def stretch(self, seconds: float) -> None:
        evening = self.evening
        evening.let_play(self.count)
        async with self._load.watching():
            await asyncio.sleep(seconds)
        evening.let_play(0)
        self.has_collapsed = not await evening.comes_to_rest(TIME_TO_DRAIN)
        for lock in take_locks(evening.tables):
            (self._last if lock.is_last else self._ordinary).append(lock.delay)

    def rows(self) -> list[Row]:
        outcome = "held" if self.holds else "collapsed" if self.has_collapsed else "not held"
        if refused := self.evening.refused - self._refused_before:
            outcome += f", {refused} with a refused move"
        title = f"  {self.count} tables: {outcome}"
        return [
            Row(title, spread(self._ordinary + self._last)),
            Row("    ordinary locks", spread(self._ordinary)),
            Row("    a round's last lock", spread(self._last)),
            *self._load.rows("    "),
        ]


async def tables(run: Run) -> AsyncIterator[Row]:
    steps = Search(0, run.counts or ([2, 4] if run.is_short else COUNTS))
    yield Row("One process", "delay: median, 99th percentile")
    async for row in _search(run, steps, processes=1):
        yield row
    name = f"Tables on one process, under {ms(SLOWEST)}"
    yield Row(name, str(steps), f"at least {LEAST}", steps.held >= LEAST)


async def most_tables(run: Run) -> AsyncIterator[Row]:
    yield await scaling()
    one = Search(run.size(LEAST, short=4), run.counts)
    yield Row("One process", "delay: median, 99th percentile")
    async for row in _search(run, one, processes=1):
        yield row
    yield Row(f"Tables on one process, under {ms(SLOWEST)}", str(one))

    two = Search(one.failed or one.held, run.counts)
    yield Row("Two processes, on PostgreSQL", "delay: median, 99th percentile")
    async for row in _search(run, two, processes=2):
        yield row
    yield Row("Tables on two processes", str(two))


async def _search(run: Run, search: Search, processes: int) -> AsyncIterator[Row]:
    most_steps, stretches = (2, 1) if run.is_short else STEPS_AND_STRETCHES[processes]
    database = run.database if processes == 1 else "postgres"
    async with aclosing(Venue(database, processes)) as venue:
        for _step in range(len(search.named) or most_steps):
            if not (count := search.next_count):
                return
            step = Step(await venue.with_tables(count), count)
            for _stretch in range(stretches):
                await step.stretch(run.size(STRETCH, short=8))
                if step.has_collapsed:  # its backlog would spoil the next step
                    await venue.aclose()
                    break
            search.note(count, holds=step.holds)
            for row in step.rows():
                yield row
