"""Whether pages slow down as a player's past grows."""

import json
from collections.abc import AsyncIterator

from bench.site.releases import TODAY
from bench.speed.hall import Hall, side_by_side
from bench.speed.meter import Meter
from bench.speed.report import NO_WORSE, Row, ratio
from bench.speed.run import Run

MATCHES = 10_000
STRETCHES, VISITS = 10, 10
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
        (await self._browser.get(PAGES[page].format(**self._names))).expect(200)


async def careers(run: Run) -> AsyncIterator[Row]:
    matches = run.size(MATCHES, short=300)
    async with side_by_side([TODAY, *run.releases], run.database) as (young, *old):
        short = await Career.seeded(young, matches // 10)
        long = [await Career.seeded(hall, matches) for hall in old]
        for page in PAGES:
            for career in [short, *long] * run.size(STRETCHES, short=1):
                with career.meters[page].counting(VISITS):
                    for _ in range(VISITS):
                        await career.visit(page)
            costs = [career.meters[page].total for career in long]
            yield ratio(f"{page} with {matches:,} matches", costs, NO_WORSE)
            name = f"  today's, against {matches // 10:,} matches"
            yield ratio(name, [costs[0], short.meters[page].total], most=1.5)
