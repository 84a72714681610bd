"""The memory of one process: idle, and as matches come and go."""

from collections.abc import AsyncIterator

from bench.site.releases import TODAY
from bench.speed.hall import Hall, side_by_side
from bench.speed.report import NO_WORSE, Row, limited, mb, ratio
from bench.speed.run import Run

MOST_IDLE = 120_000_000
BATCH, BATCHES = 200, 5  # the first also fills the caches
MOST_GROWTH = 0.05


async def memory(run: Run) -> AsyncIterator[Row]:
    async with side_by_side(run.releases, run.database) as halls:
        for hall in halls:
            await _play_matches(hall, 1, level="hard")  # whatever is imported late counts too
        idle = [hall.site.servers[0].memory for hall in halls]
    yield ratio("Memory, idle", idle, NO_WORSE, mb)
    yield limited("  today's", idle[0], MOST_IDLE, mb)

    batch, sizes = run.size(BATCH, short=5), []
    async with Hall.opened(TODAY, run.database) as hall:
        for _batch in range(BATCHES):
            await _play_matches(hall, batch, level="easy")
            sizes.append(hall.site.servers[0].memory)
    growth = sizes[-1] / sizes[0] - 1
    yield Row(
        f"Memory after {batch} matches, and after {batch * BATCHES:,}",
        f"{mb(sizes[0])}, {mb(sizes[-1])}: {growth:+.1%}",
        f"flat, within {MOST_GROWTH:.0%}",
        growth <= MOST_GROWTH,
    )


async def _play_matches(hall: Hall, count: int, level: str) -> None:
    for booking in await hall.book(count, people=1, length=1, level=level):
        async with hall.visit(booking) as table:
            await table.play_round()
