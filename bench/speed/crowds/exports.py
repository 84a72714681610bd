"""What the export of a long history costs, and what ten at once do to the moves of others."""

import asyncio
import json
from collections.abc import AsyncIterator

from bench.client.browser import Browser
from bench.speed.careers import LENGTH, seed
from bench.speed.crowds.bystanders import Bystanders, by_status
from bench.speed.hall import Hall, side_by_side
from bench.speed.meter import Meter
from bench.speed.report import Row, ratio
from bench.speed.run import Run

MATCHES = 1000
TURNS = 2
AT_ONCE = 10
WATCHED_FOR = 20  # seconds, at most
PATH = "/history.json"


async def exports(run: Run) -> AsyncIterator[Row]:
    matches = run.size(MATCHES, short=60)
    async with side_by_side(run.releases, run.database) as halls:
        # Each export is another member's, so that no limit on one player refuses it.
        members = {hall: await _members(hall, matches) for hall in halls}
        meters = {hall: Meter(hall.site) for hall in halls}
        for hall in halls * TURNS:
            with meters[hall].counting(1):
                response = await members[hall].pop().get(PATH, timeout=300)
            exported = json.loads(response.expect(200).text)["matches"]
            if [len(match["rounds"]) for match in exported] != [LENGTH] * matches:
                raise RuntimeError(f"The export of {hall.name} is not whole.")
        name = f"CPU of an export of {matches:,} ten-round matches"
        yield ratio(name, [meter.total for meter in meters.values()], most=1 / 3)

        for hall in halls:
            bystanders, member = await Bystanders.seated(hall), members[hall].pop()
            async with bystanders.playing():
                asked = (member.get(PATH, timeout=WATCHED_FOR) for _ in range(AT_ONCE))
                statuses = [response.status for response in await asyncio.gather(*asked)]
            name = f"  {AT_ONCE} at once by one player, {hall.name}, within {WATCHED_FOR} s"
            yield Row(name, by_status(statuses))
            yield Row("    a lock beside them: median, longest", str(bystanders))
            hall.site.servers[0].kill()  # it may still be exporting, in the next one's time


async def _members(hall: Hall, matches: int) -> list[Browser]:
    return [hall.browser(each) for each in (await seed(hall, matches)).values()]
