"""What one player's whole round costs, with the waiting taken out of it."""

import time
from collections.abc import AsyncIterator, Mapping, Sequence
from functools import partial
from typing import Self

from bench.client.line import PING_EVERY
from bench.client.table_page import TablePage
from bench.speed.hall import SEATS, Hall
from bench.speed.meter import Meter
from bench.speed.pace import ROUND, SWAPS, TAP_EVERY
from bench.speed.report import Row, ms, spread
from bench.speed.run import Run
from bench.speed.table import Table, made
from games.rules import TRICKS

LENGTH = 10
MATCHES = 2


class MeteredMatch:
    def __init__(self, table: Table, meters: dict[str, Meter]) -> None:
        self._table, self._meters = table, meters
        self._unpinged = 0  # seconds of play
        self.to_the_stack: list[float] = []  # seconds from each round's last lock, to six pages
        table.clock.stop()

    async def play_round(self) -> None:
        for name, part in PARTS.items():
            with self._meters[name].counting(SEATS):
                await part(self)

    async def draft(self) -> None:
        for player in self._table.players * SWAPS:
            await made(player.draft())

    async def lock(self) -> None:
        *others, last = self._table.players
        for player in others:
            await made(player.lock())
            await self._table.at_rest()
        started = time.monotonic()
        await made(last.lock())
        for page in self._table.pages:
            await page.until(partial(_shows_the_stack, page))
        self.to_the_stack.append(time.monotonic() - started)
        await self._table.at_rest()

    async def tap(self) -> None:
        for _trick in range(TRICKS):
            self._table.clock.skip(TAP_EVERY)
            for player in self._table.players:
                player.reveal_next()
                await self._table.hears_of(player)

    async def go_on(self) -> None:
        await self._table.play_showdowns()
        await self._table.go_on()

    async def ping(self) -> None:
        pings, self._unpinged = divmod(self._unpinged + ROUND, PING_EVERY)
        for page in self._table.room * pings:
            page.line.ping()
            await page.until(partial(_has_pong, page))


PARTS = {
    "five drafts": MeteredMatch.draft,
    "a lock, and the pushes that follow": MeteredMatch.lock,
    "ten taps": MeteredMatch.tap,
    "results, any showdown, and “Next round”": MeteredMatch.go_on,
    "pings": MeteredMatch.ping,
}


class Cost:
    """Of a player's round, over whole matches."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self.meters = {part: Meter(hall.site) for part in PARTS}
        self.to_the_stack: list[float] = []
        self.fetches = 0  # by watchers, once their pages were open

    @property
    def servers(self) -> float:
        return sum(meter.servers for meter in self.meters.values())

    async def play(
        self, length: int, *, watchers: Sequence[Mapping[str, str]] = (), tv: bool = False
    ) -> Self:
        """One more match. Each watcher is given by their cookies."""
        (booking,) = await self._hall.book(1, length=length)
        async with self._hall.visit(booking, watchers, tv=tv) as table:
            for page in table.watchers:
                page.browser.statuses.clear()
            match = MeteredMatch(table, self.meters)
            for _round in range(length):
                await match.play_round()
        self.to_the_stack += match.to_the_stack
        self.fetches += sum(page.browser.statuses.total() for page in table.watchers)
        return self


async def rounds(run: Run) -> AsyncIterator[Row]:
    length = run.size(LENGTH, short=3)
    async with Hall.opened(run.database) as hall:
        await Cost(hall).play(3, tv=True)  # to load templates and caches
        alone = Cost(hall)
        for _match in range(run.size(MATCHES, short=1)):
            await alone.play(length)
        watched = await Cost(hall).play(length, tv=True)
    yield Row("Last lock to six stacks: median, 99th percentile", spread(alone.to_the_stack))
    yield Row("Server CPU for a player's round", ms(alone.servers))
    for part, meter in alone.meters.items():
        yield Row(f"  {part}", ms(meter.servers))
    if hall.site.stores:
        stores = sum(meter.stores for meter in alone.meters.values())
        yield Row("  besides, in PostgreSQL and Redis", ms(stores))
    yield Row("  the whole round, at a table that a TV watches", ms(watched.servers))


def _shows_the_stack(page: TablePage) -> bool:
    return page.screen.name == "reveal"


def _has_pong(page: TablePage) -> bool:
    return page.line.is_answering
