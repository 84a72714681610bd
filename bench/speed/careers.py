"""Whether pages slow down as a player's past grows."""

import asyncio
import json
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

from bench.site.releases import TODAY
from bench.speed.hall import Hall, side_by_side
from bench.speed.meter import Meter
from bench.speed.report import NO_WORSE, Row, ratio
from bench.speed.run import Run

MATCHES, LENGTH = 10_000, 10
LENGTHEN = Path("bench/speed/management/commands/lengthen_careers.py")
STRETCHES, VISITS = 5, 10
PAGES = {
    "History": "/history/",
    "Own profile": "/players/{own}/",
    "A rival's profile": "/players/{rival}/",
    "Home": "/",
    "A club": "/clubs/CCCCCCCC/",
}
NEW_PAGES = {"A club"}  # which 1.0.0 lacks


async def seed(hall: Hall, matches: int) -> dict[str, dict[str, str]]:
    """Six members who have played so many ten-round matches together, with their cookies."""
    if hall.site.release is not TODAY:  # its own commands seed only one-round matches
        shutil.copy(TODAY.root / LENGTHEN, hall.site.release.root / LENGTHEN)
    cookies: dict[str, dict[str, str]] = json.loads(
        await hall.site.manage("seed_career", str(matches))
    )
    await hall.site.manage("lengthen_careers", str(LENGTH))
    return cookies


class Career:
    """On a site of its own, so that a page which reads a whole table cannot hide."""

    def __init__(self, hall: Hall, cookies: dict[str, dict[str, str]]) -> None:
        own, rival, *_ = cookies
        pages = PAGES.keys() - (set() if hall.site.release is TODAY else NEW_PAGES)
        self._browser = hall.browser(cookies[own])
        self._names = {"own": own, "rival": rival}
        self.meters = {page: Meter(hall.site) for page in pages}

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
    async with side_by_side([TODAY, *run.releases], run.database) as (young, *old):
        short = await Career.seeded(young, matches // 10)
        seeded = await asyncio.gather(*(Career.seeded(hall, matches) for hall in old))
        for page in PAGES:
            long = [career for career in seeded if page in career.meters]
            for career in [short, *long] * run.size(STRETCHES, short=1):
                with career.meters[page].counting(VISITS):
                    for _ in range(VISITS):
                        await career.visit(page)
            costs = [career.meters[page].total for career in long]
            yield ratio(f"{page} with {matches:,} matches", costs, NO_WORSE)
            name = f"  today's, against {matches // 10:,} matches"
            yield ratio(name, [costs[0], short.meters[page].total], most=1.5)
