"""What watchers add to the cost of a round."""

import json
from collections.abc import AsyncIterator

from bench.speed.hall import SEATS, Hall
from bench.speed.report import Row, ms, ratio
from bench.speed.rounds import LENGTH, Cost
from bench.speed.run import Run

FEW, MANY = 10, 100
MOST = 3


async def watchers(run: Run) -> AsyncIterator[Row]:
    length = run.size(LENGTH, short=3)
    counts = run.size(FEW, short=2), run.size(MANY, short=15)
    async with Hall.opened(run.database) as hall:
        await Cost(hall).play(3, watchers=[{}])  # to load templates and caches
        alone = await Cost(hall).play(length)
        yield Row("A table's round, with no watcher", ms(alone.servers * SEATS))
        members = json.loads(await hall.site.manage("seed_members", str(max(counts))))
        for kind, cookies in {"signed out": [{}] * max(counts), "signed in": members}.items():
            for count in counts:
                cost = await Cost(hall).play(length, watchers=cookies[:count])
                name = f"  with {count} who are {kind}"
                yield ratio(name, cost.servers * SEATS, alone.servers * SEATS, MOST)
                yield Row("    a watcher's requests in the match", f"{cost.fetches / count:.1f}")
