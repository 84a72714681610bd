"""A site with seeded tables, and the browsers that are open on it."""

import json
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from random import Random

from bench.client.browser import Browser
from bench.client.clock import Clock
from bench.client.player import Player
from bench.client.table_page import TablePage
from bench.site.hosting import Site, hosted
from bench.speed.table import Table

SEATS = 6
BOOKED_AT_ONCE = 50  # so that nobody is marked as away before their socket opens


@dataclass(frozen=True)
class Booking:
    """A match that has started, and that nobody has opened yet."""

    code: str
    cookies: list[dict[str, str]]


class Hall:
    def __init__(self, site: Site, stack: AsyncExitStack) -> None:
        self.site = site
        self.rng = Random(0)
        self._stack = stack

    @classmethod
    @asynccontextmanager
    async def opened(cls, database: str, processes: int = 1) -> AsyncIterator["Hall"]:
        async with (
            hosted(database, processes, settings="bench.speed.settings") as site,
            AsyncExitStack() as stack,
        ):
            yield cls(site, stack)
            # First, or each of a thousand sockets would wait its turn to say goodbye.
            for server in site.servers:
                server.kill()

    def browser(self, cookies: Mapping[str, str] | None = None) -> Browser:
        return self._stack.enter_context(closing(Browser(self.site.address, cookies)))

    async def book(self, tables: int, *, length: int = 10, pace: int = 90) -> list[Booking]:
        arguments = map(str, (tables, length, pace))
        seeded = await self.site.manage("seed_tables", *arguments)
        return [Booking(*each) for each in json.loads(seeded).items()]

    async def book_many(self, tables: int) -> AsyncIterator[Booking]:
        """With no clock, which would run out for the first while the last are seated."""
        for booked in range(0, tables, BOOKED_AT_ONCE):
            for booking in await self.book(min(BOOKED_AT_ONCE, tables - booked), pace=0):
                yield booking

    @asynccontextmanager
    async def visit(
        self, booking: Booking, watchers: Sequence[Mapping[str, str]] = (), *, tv: bool = False
    ) -> AsyncIterator[Table]:
        async with AsyncExitStack() as stack:
            clock = Clock()

            async def open_page(cookies: Mapping[str, str], *, tv: bool = False) -> TablePage:
                browser = stack.enter_context(closing(Browser(self.site.address, cookies)))
                opened = TablePage.opened(browser, booking.code, clock, tv=tv)
                page = await stack.enter_async_context(opened)
                await page.until(lambda: page.line.is_answering and page.is_at_rest)
                return page

            players = [Player(await open_page(cookies), self.rng) for cookies in booking.cookies]
            table = Table(booking.code, players, clock)
            table.watchers = [await open_page(cookies) for cookies in watchers]
            table.watchers += [await open_page({}, tv=True)] if tv else []
            await table.at_rest()
            yield table

    async def seat(self, booking: Booking) -> Table:
        """A table that stays until the hall closes."""
        return await self._stack.enter_async_context(self.visit(booking))

    async def warm_tables(self, count: int, *, pace: int = 90) -> list[Table]:
        """Tables of six people, in a process whose templates and caches are loaded."""
        tables = [await self.seat(booking) for booking in await self.book(count, pace=pace)]
        for table in tables:
            await table.play_round()
            table.locks.clear()
        return tables
