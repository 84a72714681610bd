"""Whether pages slow down as a player's past grows."""

import json
from collections.abc import AsyncIterator

from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, ratio
from bench.speed.run import Run

MATCHES, LENGTH = 10_000, 10
STRETCHES, VISITS = 5, 10
PAGES = {
    "History": "/history/",
    "Own profile": "/players/{own}/",
    "A rival's profile": "/players/{rival}/",
    "Home": "/",
    "A club": "/clubs/CCCCCCCC/",
}


async def seed(hall: Hall, matches: int) -> dict[str, dict[str, str]]:
    """Six members who have played so many ten-round matches together, with their cookies."""
    cookies: dict[str, dict[str, str]] = json.loads(
        await hall.site.manage("seed_career", str(matches))
    )
    await hall.site.manage("lengthen_careers", str(LENGTH))
    return cookies


class Career:
    """On a site of its own, so that a page which reads a whole table cannot hide."""

    def __init__(self, hall: Hall, cookies: dict[str, dict[str, str]]) -> None:
        own, rival, *_ = cookies
        self._browser = hall.browser(cookies[own])
        self._names = {"own": own, "rival": rival}
        self.meters = {page: Meter(hall.site) for page in PAGES}

    @classmethod
    async def seeded(cls, hall: Hall, matches: int) -> "Career":
        career = cls(hall, await seed(hall, matches))
        for page in career.meters:
            await career.visit(page)
        return career

    async def visit(self, page: str) -> None:
        (await self._browser.get(PAGES[page].format(**self._names))).expect(200)


async def careers(run: Run) -> AsyncIterator[Row]:
    matches = run.size(MATCHES, short=300)
    async with Hall.opened(run.database) as young, Hall.opened(run.database) as old:
        short, long = await Career.seeded(young, matches // 10), await Career.seeded(old, matches)
        for page in PAGES:
            for career in [short, long] * run.size(STRETCHES, short=1):
                with career.meters[page].counting(VISITS):
                    for _ in range(VISITS):
                        await career.visit(page)
            name = f"{page} with {matches:,} matches, against {matches // 10:,}"
            yield ratio(name, long.meters[page].total, short.meters[page].total, most=1.5)
