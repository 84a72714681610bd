"""A six-seat table whose people move on command."""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import dataclass, field
from functools import partial

from bench.client.clock import Clock
from bench.client.move import Move, Verdict
from bench.client.player import Player
from bench.client.screen import Screen
from bench.client.table_page import TablePage


class MoveRefused(Exception):
    """A refusal is cheaper than a move, so it must never be measured as one."""


async def made(attempt: Awaitable[Verdict]) -> None:
    if await attempt is False:
        raise MoveRefused


@dataclass(eq=False)
class TimedLock:
    """From OK until the last opponent's page shows it."""

    started: float = field(default_factory=time.monotonic)
    ended: float | None = None
    is_last: bool = False  # of its round, which is then rendered and pushed

    @property
    def delay(self) -> float:
        """One that is still under way counts with what it has taken so far."""
        return (self.ended or time.monotonic()) - self.started


class Table:
    def __init__(self, code: str, players: list[Player], clock: Clock) -> None:
        self.code, self.players, self.clock = code, players, clock
        self.pages = [player.page for player in players]
        self.watchers: list[TablePage] = []
        self.locks: list[TimedLock] = []

    @property
    def room(self) -> list[TablePage]:
        return self.pages + self.watchers

    @property
    def is_over(self) -> bool:
        return self.pages[0].screen.name == "standings"

    async def at_rest(self) -> None:
        """Wait until the latest news has reached every page, and each has dealt with it."""
        for page in self.pages:
            await page.at_rest()
        version = max(page.version for page in self.pages)
        for page in self.room:
            await page.until(partial(_rests_at, page, version))

    async def hears_of(self, player: Player) -> None:
        """Wait until the room knows that someone has got as far as this player."""
        await player.page.at_rest()
        for page in self.room:
            await page.until(partial(_has_heard_of, page, player.moves[-1]))
        for page in self.watchers:
            await page.at_rest()

    async def timed_lock(self, player: Player) -> None:
        screen = player.page.screen
        others = [page for page in self.pages if page is not player.page]

        async def seen_by_all() -> None:
            for page in others:
                await page.until(partial(_shows_lock, page, screen))
            lock.ended = time.monotonic()
            lock.is_last = any(_has_moved_on(page, screen) for page in others)

        self.locks.append(lock := TimedLock())
        watching = asyncio.create_task(seen_by_all())
        try:
            await made(player.lock())
            await watching
        except MoveRefused:
            self.locks = [each for each in self.locks if each is not lock]
            raise
        finally:
            watching.cancel()

    async def lock_in_turn(self) -> None:
        for player in self.players:
            await self.timed_lock(player)
            await self.at_rest()

    async def play_showdowns(self) -> None:
        """From the end of the tenth trick, to the results or the final standings."""
        while True:
            for page in self.room:
                page.carry_on()
            await self.at_rest()
            if any(move.verdict is False for player in self.players for move in player.moves):
                raise MoveRefused  # a tap, whose verdict came after it
            if self.pages[0].screen.name != "showdown":
                return
            for player in self.players:
                await made(player.lock())
                await self.at_rest()
            for player in self.players:
                player.reveal_next()
                await self.hears_of(player)

    async def go_on(self) -> None:
        for player in self.players:
            if player.page.screen.name == "results":
                player.next_round()
                await self.hears_of(player)
        await self.at_rest()

    async def finish_round(self) -> None:
        """From after the locks, to the next round's hand or the final standings."""
        for player in self.players:
            player.reveal_all()
            await self.hears_of(player)
        await self.play_showdowns()
        await self.go_on()

    async def play_round(self) -> None:
        await self.lock_in_turn()
        await self.finish_round()


def take_locks(tables: list[Table]) -> list[TimedLock]:
    """Those since the last call."""
    locks = [lock for table in tables for lock in table.locks]
    for table in tables:
        table.locks = []
    return locks


def _rests_at(page: TablePage, version: int) -> bool:
    return page.version >= version and page.is_at_rest


def _has_heard_of(page: TablePage, move: Move) -> bool:
    if move.verdict is False:
        raise MoveRefused
    return page.cursor.quickest >= move.leads_to


def _has_moved_on(page: TablePage, locked_on: Screen) -> bool:
    return (page.screen.round, page.screen.name != "sort") > (locked_on.round, False)


def _shows_lock(page: TablePage, locked_on: Screen) -> bool:
    """A checkmark. The last hand gets none: the page shows the stack instead."""
    return locked_on.colour in page.done or _has_moved_on(page, locked_on)
