"""Thirty people sign up at once, and then sign in at once on other devices."""

import asyncio
import time
from collections.abc import AsyncIterator

from bench.client.browser import Browser
from bench.speed.crowds.bystanders import Bystanders
from bench.speed.hall import Hall
from bench.speed.report import Row, limited, mb
from bench.speed.run import Run

PEOPLE = 30
FORMS = {"sign-ups": "/accounts/signup/", "sign-ins": "/accounts/login/"}
MOST_MEMORY = 250_000_000


async def sign_ups(run: Run) -> AsyncIterator[Row]:
    people = run.size(PEOPLE, short=6)
    async with Hall.opened(run.database) as hall:
        bystanders = await Bystanders.seated(hall)
        async with bystanders.playing():
            rows = [await _all_at_once(hall, people, name) for name in FORMS]
        peak = hall.site.servers[0].peak_memory
    for row in rows:
        yield row
    yield limited("  peak memory", peak, MOST_MEMORY, mb)
    yield Row("  a lock beside them: median, longest", str(bystanders))


async def _all_at_once(hall: Hall, people: int, name: str) -> Row:
    browsers = [hall.browser() for _ in range(people)]
    for browser in browsers:
        (await browser.get(FORMS[name])).expect(200)
    started = time.monotonic()
    tries = (_gets_in(browser, FORMS[name], number) for number, browser in enumerate(browsers))
    inside = sum(await asyncio.gather(*tries))
    figure = f"{inside} got in, in {time.monotonic() - started:.1f} s"
    return Row(f"{people} {name} at once", figure, "all, at the first try", inside == people)


async def _gets_in(browser: Browser, form: str, number: int) -> bool:
    account = {"username": f"newcomer-{number}", "password": f"ten cards for seat {number}"}
    response = await browser.post(form, account)
    return response.status == 302 and (await browser.get("/history/")).status == 200
