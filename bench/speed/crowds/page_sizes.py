"""Whether a page shows a screenful, however much there is."""

import json
from collections.abc import AsyncIterator

from bench.speed.hall import Hall
from bench.speed.report import Row, kb, ratio
from bench.speed.run import Run

MATCHES, MEMBERS = 100, 200
MOST = 1.5  # against a tenth of them


async def page_sizes(run: Run) -> AsyncIterator[Row]:
    matches, members = run.size(MATCHES, short=20), run.size(MEMBERS, short=20)
    async with Hall.opened(run.database) as hall:
        small = await _sizes(hall, matches // 10, members // 10)
        large = await _sizes(hall, matches, members)
    names = f"Home with {matches} open matches", f"A club of {members}"
    for name, size, against in zip(names, large, small, strict=True):
        yield ratio(f"{name}, against a tenth", size, against, MOST, kb)


async def _sizes(hall: Hall, matches: int, members: int) -> list[int]:
    club, cookies = json.loads(await hall.site.manage("seed_regular", str(matches), str(members)))
    browser = hall.browser(cookies)
    return [len((await browser.get(path)).expect(200).text.encode()) for path in ("/", club)]
