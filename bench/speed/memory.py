"""The memory of one process: idle, and as matches come and go."""

from collections.abc import AsyncIterator

from bench.speed.hall import Hall
from bench.speed.report import Row, limited, mb
from bench.speed.run import Run

MOST_IDLE = 120_000_000
BATCH, BATCHES = 200, 5  # the first also fills the caches
MOST_GROWTH = 0.05


async def memory(run: Run) -> AsyncIterator[Row]:
    async with Hall.opened(run.database) as hall:
        await _play_matches(hall, 1, level="hard")  # whatever is imported late counts too
        idle = hall.site.servers[0].memory
    yield limited("Memory, idle", idle, MOST_IDLE, mb)

    batch, sizes = run.size(BATCH, short=5), []
    async with Hall.opened(run.database) as hall:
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
