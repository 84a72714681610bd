"""The memory of one process: idle, and as matches come and go."""

from collections.abc import AsyncIterator

from bench.speed.hall import Hall
from bench.speed.report import Row

MOST_IDLE = 120_000_000
MATCHES = 1000
BATCH = 200  # the first also fills the caches
MOST_GROWTH = 0.05


async def memory(database: str) -> AsyncIterator[Row]:
    async with Hall.opened(database) as hall:
        (server,) = hall.site.servers
        await _play_matches(hall, 1, level="hard")  # whatever is imported late counts too
        idle = server.memory
        yield Row("Memory, idle", _mb(idle), f"at most {_mb(MOST_IDLE)}", idle <= MOST_IDLE)

        sizes = []
        for _batch in range(MATCHES // BATCH):
            await _play_matches(hall, BATCH, level="easy")
            sizes.append(server.memory)
    growth = sizes[-1] / sizes[0] - 1
    yield Row(
        f"Memory after {BATCH} matches, and after {MATCHES:,}",
        f"{_mb(sizes[0])}, {_mb(sizes[-1])}: {growth:+.1%}",
        f"flat, within {MOST_GROWTH:.0%}",
        growth <= MOST_GROWTH,
    )


async def _play_matches(hall: Hall, count: int, level: str) -> None:
    for booking in await hall.book(count, people=1, length=1, level=level):
        async with hall.visit(booking) as table:
            await table.play_round()


def _mb(size: int) -> str:
    return f"{size / 1e6:.1f} MB"
