"""Every picture in the repository that is made by a browser. Run by bin/screenshots."""

import shutil
import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.person import DESKTOP, Person, resize
from tests.server import ROOT, Server

STATIC = ROOT / "games/static/games"
PREVIEW = """
<body style="background: #14433f; flex-direction: row; gap: 70px" class="centred">
<div class="fan" style="--card: 180px; margin-left: 80px">
  <span class="card blue cancelled">10</span>
  <span class="card red won">7</span>
  <span class="card yellow cancelled">10</span>
</div>
<h1 class="gold" style="font-size: 124px; letter-spacing: -0.03em">YooLoo</h1>
"""


def draw_icons(page):
    # Square, because phones round an icon's corners themselves.
    icon = (STATIC / "img/icon.svg").read_text().replace(' rx="13"', "")
    for size in (180, 192, 512):
        resize(page, size, size)
        page.set_content(f'<body style="margin: 0; line-height: 0">{icon}')
        page.screenshot(path=STATIC / f"img/icon-{size}.png")
    resize(page, 1200, 630)
    page.set_content(PREVIEW)
    for name in ("tokens", "base", "cards"):
        page.add_style_tag(path=STATIC / f"css/{name}.css")
    page.screenshot(path=STATIC / "img/preview.png")


def photograph_the_demo(browser, url, password):
    def shoot(person, name):
        person.page.screenshot(path=ROOT / f"docs/screenshots/{name}.jpg", quality=85)

    people = []
    for animal in ("Fox", "Owl", "Sloth", "Yak"):
        page = browser.new_page(base_url=url, reduced_motion="reduce", device_scale_factor=1.5)
        resize(page, 390, 760)
        person = Person(page).open("/accounts/login/")
        person.fill("Username", f"{animal} Demo")
        person.fill("Password", password)
        person.button("Sign in").click()
        page.get_by_role("link", name="Round 3 of 10").click()
        people.append(person)
    fox, *others = people
    others[0].confirm()
    fox.page.locator("#announcer", has_text="is ready").wait_for()
    shoot(fox, "sort")
    for person in (fox, *others[1:]):
        person.confirm()
    for trick in range(1, 8):
        fox.press("Reveal next")
        fox.sees(f"Trick {trick} of 10")
    shoot(fox, "trick")
    fox.press("Round 2")
    fox.table("Round 2 results").wait_for()
    fox.page.evaluate("document.activeElement.blur()")
    shoot(fox, "results")
    resize(fox.page, *DESKTOP)
    fox.open("/history/").page.get_by_role("link", name="Rank").first.click()
    fox.table("Final standings").wait_for()
    shoot(fox, "standings")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        draw_icons(chromium.new_page())
        server = Server(folder, DATABASE_URL="", REDIS_URL="", YOOLOO_PUBLIC_URL="").start()
        try:
            photograph_the_demo(chromium, server.url, server.run("demo").stdout.split()[-1])
        finally:
            server.stop()
