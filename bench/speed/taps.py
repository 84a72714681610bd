"""From a tap to a face-up card, in Chromium on a slow network."""

import asyncio
import shutil
from collections.abc import AsyncIterator

from playwright.async_api import Browser, async_playwright

from bench.speed.hall import Hall
from bench.speed.pace import TAP_EVERY
from bench.speed.proxy import delaying
from bench.speed.report import Row, ms, percentile
from bench.speed.run import Run
from games.rules import TRICKS

ROUND_TRIP = 0.4
SLOWEST = 0.1
ROUNDS = 3
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# Timed in the page, from the finger's release to just after the frame that shows the card.
TIME_A_TAP = """number => {
  window.tapTook = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Trick ${number} was not turned over.`)), 30000);
    addEventListener("pointerup", ({ timeStamp }) => {
      const look = () => {
        const trick = document.querySelector(`#trick[data-number="${number}"]`);
        const card = trick?.querySelector(".bottom .played > .card");
        if (!card?.checkVisibility() || !/\\d/.test(card.textContent)) requestAnimationFrame(look);
        else setTimeout(() => resolve((performance.now() - timeStamp) / 1000));
      };
      requestAnimationFrame(look);
    }, { once: true, capture: true });
  });
}"""
TIME_A_REQUEST = """async () => {
  const started = performance.now();
  await fetch("/healthz", { cache: "no-store" });
  return (performance.now() - started) / 1000;
}"""


async def tap(run: Run) -> AsyncIterator[Row]:
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with Hall.opened(run.database) as hall, async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=path, args=QUIET)
        delays = []
        for _round in range(run.size(ROUNDS, short=1)):
            delays += await _tap_through_a_round(chromium, hall)
        await chromium.close()
    name = f"Tap to a face-up card, with round trips of {ms(ROUND_TRIP)}"
    yield Row(name, ms(percentile(delays, 50)))
    name, slowest = f"  the slowest of {len(delays)}", max(delays)
    yield Row(name, ms(slowest), f"under {ms(SLOWEST)}", slowest < SLOWEST)


async def _tap_through_a_round(chromium: Browser, hall: Hall) -> list[float]:
    (booking,) = await hall.book(1, people=1, pace=0)
    async with hall.visit(booking) as table:
        await table.lock_in_turn()
    async with (
        delaying(hall.site.address(), ROUND_TRIP) as address,
        await chromium.new_context(reduced_motion="reduce", locale="en-GB") as context,
    ):
        site = f"http://{address}"
        for name, value in booking.cookies[0].items():
            await context.add_cookies([{"name": name, "value": value, "url": site}])
        page = await context.new_page()
        await page.goto(f"{site}/m/{booking.code}/", wait_until="networkidle")
        if await page.evaluate(TIME_A_REQUEST) < ROUND_TRIP:
            raise RuntimeError("The network is not as slow as it should be.")
        delays = []
        for trick in range(1, TRICKS + 1):
            await asyncio.sleep(TAP_EVERY)
            await page.evaluate(TIME_A_TAP, trick)
            await page.get_by_role("button", name="Reveal next").click()
            delays.append(await page.evaluate("window.tapTook"))
        return delays
