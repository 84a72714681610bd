"""Tables that play as people do: a round in 75 seconds."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from bench.client.player import Player
from bench.client.table_page import MOMENT
from bench.speed.hall import Hall
from bench.speed.table import MoveRefused, Table, made
from games.rules import TRICKS

ROUND = 75
SORTING = (15, 45)  # seconds until someone presses OK
SWAPS = 5  # the page sends a draft after each
TAP_EVERY = 1.5
TIME_TO_SIT_DOWN = 60


class PacedTable:
    """It plays while its clock runs, and takes up again where that was stopped."""

    def __init__(self, table: Table, rng: Random) -> None:
        self.table, self._rng = table, rng
        self.was_refused = False
        table.clock.stop()
        # It joins at any point of a round, and hurries through what is overdue, so that many
        # tables make a steady load at once.
        self._joined = table.clock.now
        self._began = self._joined - rng.uniform(0, ROUND)
        self._waiting = 0  # people whose next move is not due yet
        self._has_ended = False

    @property
    def is_idle(self) -> bool:
        pages, locks = self.table.pages, self.table.locks
        is_quiet = all(page.is_at_rest for page in pages) and all(lock.ended for lock in locks)
        return self._has_ended or (self._waiting > 0 and is_quiet)

    async def play(self) -> None:
        try:
            while not self.table.is_over:
                await self._play_round()
        except* MoveRefused:
            self.was_refused = True  # which past a site's limit is a finding, and no error
        self._has_ended = True

    async def _play_round(self) -> None:
        locks = {player: self._rng.uniform(*SORTING) for player in self.table.players}
        async with asyncio.TaskGroup() as people:
            for player, second in locks.items():
                people.create_task(self._sort(player, second))
        await self.table.at_rest()
        async with asyncio.TaskGroup() as people:
            for player in locks:
                people.create_task(self._reveal(player, max(locks.values())))
        await self.table.play_showdowns()
        async with asyncio.TaskGroup() as people:
            for player in locks:
                people.create_task(self._go_on(player))
        await self.table.at_rest()
        self._began += ROUND

    async def _sort(self, player: Player, lock_at: float) -> None:
        for second in sorted(self._rng.uniform(0, lock_at) for _ in range(SWAPS)):
            if self._began + second > self._joined:
                await self._wait_until(second)
                await made(player.draft())
        await self._wait_until(lock_at)
        await self.table.timed_lock(player)

    async def _reveal(self, player: Player, since: float) -> None:
        first = since + self._rng.uniform(1, 4)
        for tap in range(TRICKS):
            await self._wait_until(first + tap * TAP_EVERY)
            player.reveal_next()
        await self._wait_until(first + (TRICKS - 1) * TAP_EVERY + MOMENT)

    async def _go_on(self, player: Player) -> None:
        await self._wait_until(ROUND - self._rng.uniform(0, 8))
        if player.page.screen.name == "results":
            player.next_round()

    async def _wait_until(self, second: float) -> None:
        self._waiting += 1
        await self.table.clock.sleep_until(self._began + second)
        self._waiting -= 1


class Evening:
    """A hall's paced tables, of which any number can be set playing."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self._playing: dict[PacedTable, asyncio.Task[None]] = {}

    @classmethod
    @asynccontextmanager
    async def begun(cls, hall: Hall) -> AsyncIterator["Evening"]:
        evening = cls(hall)
        try:
            yield evening
        finally:
            for task in evening._playing.values():
                task.cancel()
            await asyncio.gather(*evening._playing.values(), return_exceptions=True)

    @property
    def tables(self) -> list[Table]:
        return [paced.table for paced in self._playing]

    @property
    def refused(self) -> int:
        """Tables that have stopped because a move was refused."""
        return sum(paced.was_refused for paced in self._playing)

    @property
    def _able(self) -> list[PacedTable]:
        return [paced for paced, task in self._playing.items() if not task.done()]

    async def seat(self, count: int) -> None:
        """See to it that there are so many tables, each waiting at its point of a round."""
        async for booking in self.hall.book_many(count - len(self._able)):
            paced = PacedTable(await self.hall.seat(booking), self.hall.rng)
            self._playing[paced] = asyncio.create_task(paced.play())
            if not await self.comes_to_rest(TIME_TO_SIT_DOWN, [paced]):
                raise TimeoutError("A new table did not get to its point of the round.")
            paced.table.locks.clear()

    def let_play(self, count: int) -> None:
        for table in self.tables:
            table.clock.stop()
        for paced in self._able[:count]:
            paced.table.clock.start()

    async def comes_to_rest(self, within: float, tables: list[PacedTable] | None = None) -> bool:
        deadline = time.monotonic() + within
        for task in self._playing.values():
            if task.done():
                task.result()  # an error at a table must not pass for a lighter load
        while not all(paced.is_idle for paced in tables or self._playing):
            if time.monotonic() > deadline:
                return False
            await asyncio.sleep(0.02)
        return True
