"""People who play on, one table at a time, and whose locks show what a crowd costs others."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from bench.client.wire import NO_ANSWER
from bench.speed.table import Table

TABLES = 4  # enough locks for a minute
LOCK_EVERY = 0.25
LAST_WAIT = 15  # seconds for the lock that is under way when the crowd has gone


class Bystanders:
    def __init__(self, tables: list[Table]) -> None:
        self._tables = tables
        self._is_over = False

    @asynccontextmanager
    async def playing(self) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as group:
            play = group.create_task(self._play())
            yield
            self._is_over = True
            await asyncio.wait([play], timeout=LAST_WAIT)
            play.cancel()

    async def _play(self) -> None:
        for table in self._tables:
            while not table.is_over:
                for player in table.players:
                    await asyncio.sleep(LOCK_EVERY)
                    await table.timed_lock(player)
                    if self._is_over:
                        return
                await table.at_rest()
                await table.finish_round()


def by_status(statuses: Iterable[int]) -> str:
    counts = sorted(Counter(statuses).items())
    return ", ".join(f"{n} {'unanswered' if s == NO_ANSWER else f'× {s}'}" for s, n in counts)
