"""A six-seat table whose people move on command."""

import asyncio
import time
from collections.abc import Awaitable
from functools import partial

from bench.client.page import Page
from bench.client.player import Move, Player
from bench.client.screen import Screen


class MoveFailed(Exception):
    """A refusal is cheaper than a move, so it must never be measured as one."""


async def made(attempt: Awaitable[Move]) -> None:
    if not (move := await attempt).is_acknowledged:
        raise MoveFailed(move)


class Table:
    def __init__(self, players: list[Player]) -> None:
        self.players = players
        self.pages = [player.page for player in players]

    async def has_heard(self) -> None:
        """Wait until the latest news has reached every page."""
        version = max(page.news["version"] for page in self.pages)
        for page in self.pages:
            await page.until(partial(_knows, page, version))

    async def at_rest(self) -> None:
        await self.has_heard()
        for page in self.pages:
            await page.at_rest()

    async def timed_lock(self, player: Player) -> float:
        """Seconds from OK until the last opponent's page shows it."""
        screen, started = player.page.screen, time.perf_counter()

        async def seen_by_all() -> float:
            for page in self.pages:
                if page is not player.page:
                    await page.until(partial(_shows_lock, page, screen))
            return time.perf_counter() - started

        delay, _ = await asyncio.gather(seen_by_all(), made(player.lock()))
        return delay

    async def lock_in_turn(self) -> list[float]:
        delays = []
        for player in self.players:
            delays.append(await self.timed_lock(player))
            await self.at_rest()
        return delays

    async def finish_round(self) -> None:
        """From any point after the locks, to the next round's hand or the final standings."""
        for player in self.players:
            if player.page.screen.name == "reveal":
                await made(player.reveal_all())
        await self.play_showdowns()
        for player in self.players:
            if player.page.screen.name == "results":
                await made(player.next_round())
        await self.at_rest()

    async def play_showdowns(self) -> None:
        await self.at_rest()
        while self.pages[0].screen.name == "showdown":
            for player in self.players:
                await made(player.lock())
            await self.at_rest()

    async def play_round(self) -> list[float]:
        delays = await self.lock_in_turn()
        await self.finish_round()
        return delays


def _knows(page: Page, version: int) -> bool:
    return bool(page.news["version"] >= version)


def _shows_lock(page: Page, locked_on: Screen) -> bool:
    """A checkmark. The last hand gets none: the page fetches the first trick instead."""
    screen = page.screen
    has_moved_on = (screen.round, screen.name != "sort") > (locked_on.round, False)
    return has_moved_on or locked_on.colour in page.news["done"]
