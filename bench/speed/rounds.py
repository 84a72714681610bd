"""What one player's whole round costs, with the waiting taken out of it."""

from collections.abc import AsyncIterator
from functools import partial

from bench.client.line import PING_EVERY
from bench.client.table_page import TablePage
from bench.speed.hall import SEATS, Hall
from bench.speed.meter import Meter
from bench.speed.pace import ROUND, SWAPS, TAP_EVERY
from bench.speed.report import Row, ms
from bench.speed.run import Run
from bench.speed.table import Table, made
from games.rules import TRICKS

LENGTH = 10
MATCHES, WATCHED_MATCHES = 3, 1
DATABASES = {"sqlite": "SQLite", "postgres": "PostgreSQL"}


class MeteredMatch:
    def __init__(self, table: Table, tv: TablePage | None, meters: dict[str, Meter]) -> None:
        self._table, self._tv, self._meters = table, tv, meters
        self._pages = [*table.pages, *([tv] if tv else [])]
        self._unpinged = 0  # seconds of play
        table.clock.stop()

    async def play_round(self) -> None:
        for name, part in PARTS.items():
            with self._meters[name].counting(SEATS):
                await part(self)
                await self._at_rest()

    async def draft(self) -> None:
        for player in self._table.players * SWAPS:
            await made(player.draft())

    async def lock(self) -> None:
        for player in self._table.players:
            await made(player.lock())
            await self._table.at_rest()
            await self._at_rest()

    async def tap(self) -> None:
        number = self._table.pages[0].screen.round
        for trick in range(1, TRICKS + 1):
            self._table.clock.skip(TAP_EVERY)
            await self._at_rest()
            for player in self._table.players:
                player.reveal_next()
                await player.page.at_rest()
            if self._tv:
                await self._tv.until(partial(_has_seen, self._tv, number, trick))

    async def go_on(self) -> None:
        for page in self._table.pages:
            await page.carry_on()
        await self._table.play_showdowns()
        await self._table.go_on()

    async def ping(self) -> None:
        pings, self._unpinged = divmod(self._unpinged + ROUND, PING_EVERY)
        for page in self._pages * pings:
            page.line.ping()
            await page.until(partial(_has_pong, page))

    async def _at_rest(self) -> None:
        for page in self._pages:
            await page.at_rest()


PARTS = {
    "five drafts": MeteredMatch.draft,
    "a lock, and the fetches that follow": MeteredMatch.lock,
    "ten taps": MeteredMatch.tap,
    "results, any showdown, and “Next round”": MeteredMatch.go_on,
    "pings": MeteredMatch.ping,
}


async def rounds(run: Run) -> AsyncIterator[Row]:
    length = run.size(LENGTH, short=3)
    for database, title in DATABASES.items():
        async with Hall.opened(database) as hall:
            await _play(hall, matches=1, length=3)  # to load templates and caches
            alone = await _play(hall, run.size(MATCHES, short=1), length)
            watched = await _play(hall, WATCHED_MATCHES, length, has_tv=True)
        yield Row(f"A player's round on {title}", _in_servers(alone))
        for part, meter in alone.items():
            yield Row(f"  {part}", ms(meter.servers))
        if hall.site.stores:
            stores = sum(meter.stores for meter in alone.values())
            yield Row("  besides, in PostgreSQL and Redis", ms(stores))
        yield Row("  the whole round, at a table that a TV watches", _in_servers(watched))


async def _play(hall: Hall, matches: int, length: int, *, has_tv: bool = False) -> dict[str, Meter]:
    meters = {part: Meter(hall.site) for part in PARTS}
    for _match in range(matches):
        (booking,) = await hall.book(1, length=length)
        table = await hall.seat(booking)
        match = MeteredMatch(table, await hall.switch_on_tv(table) if has_tv else None, meters)
        for _round in range(length):
            await match.play_round()
    return meters


def _in_servers(meters: dict[str, Meter]) -> str:
    return ms(sum(meter.servers for meter in meters.values()))


def _has_seen(tv: TablePage, number: int, trick: int) -> bool:
    screen = tv.screen
    return screen.name != "watch" or (screen.round, screen.open_trick) > (number, trick)


def _has_pong(page: TablePage) -> bool:
    return page.line.is_answering
