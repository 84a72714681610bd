"""How many tables at a human pace a site holds. On PostgreSQL, which a second process needs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing

from bench.site.releases import Release
from bench.speed.hall import Hall
from bench.speed.machine import Load, scaling
from bench.speed.pace import Evening
from bench.speed.report import Row, ms, percentile, spread
from bench.speed.run import Run
from bench.speed.search import Search
from bench.speed.table import take_locks

SLOWEST = 0.25
LEAST_GAIN = 1.3
FIRST_TABLES = 40
STRETCH = 12  # seconds
STEPS_AND_STRETCHES = {1: (5, 3), 2: (3, 2)}  # by the number of processes
TIME_TO_DRAIN = 15


class Venue:
    """One release's site. It starts when it is needed, and afresh after it was closed."""

    def __init__(self, release: Release, processes: int) -> None:
        self._release, self._processes = release, processes
        self._stack = AsyncExitStack()
        self._evening: Evening | None = None

    async def with_tables(self, count: int) -> Evening:
        if self._evening is None:
            opened = Hall.opened(self._release, "postgres", self._processes)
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
        title = f"  {self.evening.hall.name}, {self.count} tables: {outcome}"
        return [
            Row(title, spread(self._ordinary + self._last)),
            Row("    ordinary locks", spread(self._ordinary)),
            Row("    a round's last lock", spread(self._last)),
            *self._load.rows("    "),
        ]


async def tables(run: Run) -> AsyncIterator[Row]:
    yield await scaling()
    searches = [Search(run.size(FIRST_TABLES, short=4), run.counts) for _ in run.releases]
    yield Row("One process", "delay: median, 99th percentile")
    async for row in _search(run, searches, processes=1):
        yield row
    run.held = run.held or searches[0].held
    yield _compared(f"Tables on one process, under {ms(SLOWEST)}", searches, LEAST_GAIN)

    searches = [Search(each.failed or each.held, run.counts) for each in searches]
    yield Row("Two processes", "delay: median, 99th percentile")
    async for row in _search(run, searches, processes=2):
        yield row
    yield _compared("Tables on two processes", searches)


async def _search(run: Run, searches: list[Search], processes: int) -> AsyncIterator[Row]:
    """The sites take turns, a stretch each, while time stands still at the other's tables."""
    most_steps, stretches = (2, 1) if run.is_short else STEPS_AND_STRETCHES[processes]
    async with AsyncExitStack() as stack:
        venues = [
            await stack.enter_async_context(aclosing(Venue(release, processes)))
            for release in run.releases
        ]
        for _step in range(len(run.counts) or most_steps):
            async with asyncio.TaskGroup() as seating:
                tries = [
                    (venue, search, seating.create_task(_prepare(venue, count)))
                    for venue, search in zip(venues, searches, strict=True)
                    if (count := search.next_count)
                ]
            steps = [(venue, search, prepared.result()) for venue, search, prepared in tries]
            for venue, _, step in steps * stretches:
                if not step.has_collapsed:
                    await step.stretch(run.size(STRETCH, short=8))
                if step.has_collapsed:  # its backlog would spoil the other's stretches
                    await venue.aclose()
            for _, search, step in steps:
                search.note(step.count, holds=step.holds)
                for row in step.rows():
                    yield row


async def _prepare(venue: Venue, count: int) -> Step:
    return Step(await venue.with_tables(count), count)


def _compared(name: str, searches: list[Search], least: float | None = None) -> Row:
    figure = " / ".join(map(str, searches))
    if len(searches) == 1:
        return Row(name, figure)
    today, first = searches
    # Unless 1.0.0 both held a step and failed one, there is no telling what it holds.
    gain = today.held / first.held if first.held and first.failed else None
    figure += ": no ratio" if gain is None else f" = {gain:.2f}×"
    if least is None:
        return Row(name, figure)
    return Row(name, figure, f"at least {least}×", gain is not None and gain >= least)
