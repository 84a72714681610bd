"""A table that plays as people do: a round in 75 seconds."""

import asyncio
from random import Random

from bench.client.player import Player
from bench.speed.table import MoveFailed, Table, made
from games.rules import TRICKS

ROUND = 75
SORTING = (15, 45)  # seconds until someone presses OK
SWAPS = 5  # the page sends a draft after each
TAP_EVERY = 1.5
TENTH_TRICK = 2.5  # how long the page shows it


class PacedTable:
    def __init__(self, table: Table, rng: Random, delays: list[float]) -> None:
        self._table, self._rng, self._delays = table, rng, delays
        self.has_failed = False
        # It joins at any point of a round, and hurries through what is overdue, so that many
        # tables make a steady load at once.
        self._began = _now() - rng.uniform(0, ROUND)

    async def play(self) -> None:
        try:
            await self._play_match()
        except MoveFailed:
            # Past its limit, a site times out. That ends a ramp, and is no error.
            self.has_failed = True

    async def _play_match(self) -> None:
        table = self._table
        while table.pages[0].screen.name != "standings":
            locks = {player: self._rng.uniform(*SORTING) for player in table.players}
            await asyncio.gather(*(self._sort(player, at) for player, at in locks.items()))
            await table.at_rest()
            await asyncio.gather(*(self._reveal(player, max(locks.values())) for player in locks))
            await table.play_showdowns()
            await asyncio.gather(*(self._go_on(player) for player in locks))
            self._began += ROUND

    async def _sort(self, player: Player, lock_at: float) -> None:
        for at in sorted(self._rng.uniform(0, lock_at) for _ in range(SWAPS)):
            if await self._wait_until(at):
                await player.draft()
        await self._wait_until(lock_at)
        self._delays.append(await self._table.timed_lock(player))

    async def _reveal(self, player: Player, since: float) -> None:
        first = since + self._rng.uniform(1, 4)
        for tap in range(TRICKS):
            await self._wait_until(first + tap * TAP_EVERY)
            await made(player.reveal_next())
        await self._wait_until(first + (TRICKS - 1) * TAP_EVERY + TENTH_TRICK)
        await player.carry_on()

    async def _go_on(self, player: Player) -> None:
        await self._wait_until(ROUND - self._rng.uniform(0, 8))
        if player.page.screen.name == "results":
            await made(player.next_round())

    async def _wait_until(self, second: float) -> bool:
        """False if that second of the round has already passed."""
        wait = self._began + second - _now()
        await asyncio.sleep(wait)
        return wait > 0


def _now() -> float:
    return asyncio.get_running_loop().time()
