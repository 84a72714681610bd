"""What the export of a long history costs, and what ten at once do to the moves of others."""

import asyncio
import json
from collections.abc import AsyncIterator

from bench.speed.careers import LENGTH, seed
from bench.speed.crowds.bystanders import Bystanders, by_status
from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, ms
from bench.speed.run import Run

MATCHES = 1000
TURNS = 2
AT_ONCE = 10
WATCHED_FOR = 20  # seconds, at most
PATH = "/history.json"


async def exports(run: Run) -> AsyncIterator[Row]:
    matches = run.size(MATCHES, short=60)
    async with Hall.opened(run.database) as hall:
        # Each export is another member's, so that no limit on one player refuses it.
        members = [hall.browser(each) for each in (await seed(hall, matches)).values()]
        meter = Meter(hall.site)
        for _turn in range(TURNS):
            with meter.counting(1):
                response = await members.pop().get(PATH, timeout=300)
            exported = json.loads(response.expect(200).text)["matches"]
            if [len(match["rounds"]) for match in exported] != [LENGTH] * matches:
                raise RuntimeError("The export is not whole.")
        yield Row(f"CPU of an export of {matches:,} ten-round matches", ms(meter.total))

        bystanders, member = await Bystanders.seated(hall), members.pop()
        async with bystanders.playing():
            asked = (member.get(PATH, timeout=WATCHED_FOR) for _ in range(AT_ONCE))
            statuses = [response.status for response in await asyncio.gather(*asked)]
    yield Row(f"  {AT_ONCE} at once by one player, within {WATCHED_FOR} s", by_status(statuses))
    yield Row("    a lock beside them: median, longest", str(bystanders))
