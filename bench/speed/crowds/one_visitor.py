"""One visitor asks for the dearest things that the limits allow, three at a time."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

from bench.client.browser import Browser
from bench.speed.careers import seed
from bench.speed.crowds.bystanders import by_status
from bench.speed.hall import Hall
from bench.speed.report import Row, ms, percentile, ratio
from bench.speed.run import Run
from bench.speed.table import take_locks

AT_ONCE = 3
ROUNDS = 5
PAST = 20  # matches, as many as a double reads
CALENDAR = 28  # days
PAUSE = 0.1  # seconds between two locks at the other table
HAND = ",".join(map(str, range(10, 0, -1)))

Wish = Callable[[Browser], Awaitable[object]]


async def one_visitor(run: Run) -> AsyncIterator[Row]:
    rounds, days = run.size(ROUNDS, short=3), count()
    async with Hall.opened(run.database) as hall:
        _own, *rivals = await seed(hall, PAST)
        ids = [await _id_of(hall.browser(), name) for name in rivals]
        today = datetime.now(UTC).date()
        wishes: dict[str, Wish] = {
            "starts practice with five doubles": lambda b: b.post("/practise/", {"rival": ids}),
            "plays against five doubles": partial(_play, "/practise/", {"rival": ids}),
            "plays against hard bots": partial(_play, "/play/", {"level": "hard"}),
            "opens old daily tables": lambda b: b.get(
                f"/daily/{today - timedelta(days=next(days) % CALENDAR)}/"
            ),
            "opens a profile": lambda b: b.get(f"/players/{rivals[0]}/"),
        }
        for name, wish in wishes.items():
            quiet = await _last_locks(hall, rounds)  # each time, in case the machine's load drifts
            visitor = hall.browser()
            await visitor.get("/")
            await visitor.post("/play/", {})  # which makes them a guest
            visitor.statuses.clear()
            insisting = [asyncio.create_task(_insist(wish, visitor)) for _ in range(AT_ONCE)]
            busy = await _last_locks(hall, rounds)
            for task in insisting:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
            medians = percentile(busy, 50), percentile(quiet, 50)
            yield ratio(f"A last lock while someone {name}", *medians, most=2)
            yield Row("  the longest, and on a quiet site", f"{ms(max(busy))}, {ms(max(quiet))}")
            yield Row("  their answers", by_status(visitor.statuses.elements()))


async def _last_locks(hall: Hall, rounds: int) -> list[float]:
    (table,) = await hall.warm_tables(1, pace=0)
    for _round in range(rounds):
        for player in table.players:
            await asyncio.sleep(PAUSE)
            await table.timed_lock(player)
        await table.at_rest()
        await table.finish_round()
    return [lock.delay for lock in take_locks([table]) if lock.is_last]


async def _insist(wish: Wish, visitor: Browser) -> None:
    while True:
        await wish(visitor)


async def _play(path: str, fields: dict[str, object], visitor: Browser) -> None:
    """Until the match is over, or a showdown comes."""
    table = (await visitor.post(path, fields)).headers.get("location")
    for number in range(1, 11) if table else ():
        for step, move in (("lock", {"cards": HAND}), ("reveal", {}), ("next", {})):
            if (await visitor.post(f"{table}{step}/", {"round": number, **move})).status != 302:
                return


async def _id_of(browser: Browser, name: str) -> str:
    page = (await browser.get(f"/players/{name}/")).expect(200).text
    return str(re.findall(r'name="rival"\s+value="(\d+)"', page)[0])
