"""Whether pages slow down as a player's past grows."""

import json
from collections.abc import AsyncIterator

from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, ratio

SHORT, LONG = 1000, 10_000
STRETCHES, VISITS = 5, 10
PAGES = {
    "History": "/history/",
    "Own profile": "/players/{own}/",
    "A rival's profile": "/players/{rival}/",
    "Home": "/",
}


class Career:
    """On a site of its own, so that a page which reads a whole table cannot hide."""

    def __init__(self, hall: Hall, cookies: dict[str, dict[str, str]]) -> None:
        own, rival, *_ = cookies
        self._browser = hall.browser(cookies[own])
        self._names = {"own": own, "rival": rival}
        self.meters = {page: Meter(hall.site) for page in PAGES}

    @classmethod
    async def seeded(cls, hall: Hall, matches: int) -> "Career":
        career = cls(hall, json.loads(await hall.site.manage("seed_career", str(matches))))
        for page in PAGES:
            await career.visit(page)
        return career

    async def visit(self, page: str) -> None:
        (await self._browser.get(PAGES[page].format(**self._names))).raise_for_status()


async def careers(database: str) -> AsyncIterator[Row]:
    async with Hall.opened(database) as young, Hall.opened(database) as old:
        short, long = await Career.seeded(young, SHORT), await Career.seeded(old, LONG)
        for page in PAGES:
            for career in (short, long) * STRETCHES:
                with career.meters[page].counting(VISITS):
                    for _ in range(VISITS):
                        await career.visit(page)
            name = f"{page} with {LONG:,} matches, against {SHORT:,}"
            yield ratio(name, long.meters[page].total, short.meters[page].total, most=1.5)
