"""What a review costs the server."""

from collections.abc import AsyncIterator

from bench.speed.careers import seed
from bench.speed.hall import Hall
from bench.speed.meter import Meter
from bench.speed.report import Row, ms, ratio
from bench.speed.run import Run

MATCHES = 20


async def reviews(run: Run) -> AsyncIterator[Row]:
    matches = run.size(MATCHES, short=3)
    async with Hall.opened(run.database) as hall:
        own, *_ = (await seed(hall, matches)).values()
        await hall.site.manage("vary_cards")
        browser = hall.browser(own)
        (await browser.get("/history/")).expect(200)
        warm_up, *pages = (f"/m/{number:06}/review/" for number in range(matches))
        cold, history, first, again, attempt = (Meter(hall.site) for _ in range(5))

        async def visit(meter: Meter, path: str) -> None:
            with meter.counting(1):
                (await browser.get(path)).expect(200)

        await visit(cold, warm_up)
        for page in pages:
            await visit(history, "/history/")
            await visit(first, page)
            await visit(again, page)
            await visit(attempt, f"{page}5/")
        yield ratio("A first review, against History", first.total, history.total, most=10)
        yield Row("  the first in a process, which loads NumPy", ms(cold.total))
        yield Row("  the same review again", ms(again.total))
        yield Row("  a round's page, with its best order", ms(attempt.total))
