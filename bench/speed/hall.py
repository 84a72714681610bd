"""A site with seeded tables, and the browsers that are open on it."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass
from random import Random

from bench.client.browser import Browser
from bench.client.page import Page
from bench.client.player import Player
from bench.site.hosting import Site, hosted
from bench.speed.table import Table

SEATS = 6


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

    def browser(self, cookies: Mapping[str, str] | None = None) -> Browser:
        browser = Browser(self.site, cookies)
        self._stack.push_async_callback(browser.aclose)
        return browser

    async def book(
        self,
        tables: int,
        *,
        people: int = SEATS,
        length: int = 10,
        level: str = "normal",
        pace: int = 90,
    ) -> list[Booking]:
        arguments = map(str, (tables, people, length, pace, level))
        seeded = await self.site.manage("seed_tables", *arguments)
        return [Booking(*each) for each in json.loads(seeded).items()]

    @asynccontextmanager
    async def visit(self, booking: Booking) -> AsyncIterator[Table]:
        async with AsyncExitStack() as stack:
            players = []
            for cookies in booking.cookies:
                browser = await stack.enter_async_context(aclosing(Browser(self.site, cookies)))
                page = await stack.enter_async_context(Page.opened(browser, booking.code))
                await page.line.is_open.wait()
                players.append(Player(page, self.rng))
            table = Table(players)
            await table.at_rest()
            yield table

    async def seat(self, bookings: list[Booking]) -> list[Table]:
        """Tables that stay until the hall closes."""
        return [await self._stack.enter_async_context(self.visit(each)) for each in bookings]

    async def warm_tables(self, count: int, *, pace: int = 90) -> list[Table]:
        """Tables of six people, in a process whose templates and caches are loaded."""
        tables = await self.seat(await self.book(count, pace=pace))
        for table in tables:
            await table.play_round()
        return tables
