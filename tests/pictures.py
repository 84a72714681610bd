"""Every picture in the repository that is made by a browser. Run by bin/screenshots."""

import re
import shutil
import tempfile
from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.person import DESKTOP, Person, resize
from tests.server import ROOT, Server

STATIC = ROOT / "games/static/games"
PICTURES = ROOT / "docs/screenshots"
# The home page's fan of cards, with the name beside it.
PREVIEW = """() => {
    const felt = document.querySelector(".welcome");
    document.body.replaceChildren(felt);
    document.body.className = "";
    felt.style.cssText = `--rim: 14px; display: flex; align-items: center; justify-content: center;
        gap: 60px; position: fixed; inset: 50px; margin: 0; border-radius: 270px`;
    felt.querySelector(".fan").style.setProperty("--card", "150px");
    Object.assign(felt.querySelector("h1"), {
        textContent: "YooLoo",
        style: "margin: 0; font-size: 116px; letter-spacing: -0.03em; color: var(--gold)",
    });
}"""
FRAME = 50  # milliseconds
FREEZE = """(selector) => {
    document.querySelector(selector).click();
    window.frozen = document.getAnimations();
    frozen.forEach((animation) => animation.pause());
}"""


def draw_icons(page):
    # Square, because phones round an icon's corners themselves.
    icon = (STATIC / "img/icon.svg").read_text().replace(' rx="13"', "")
    for size in (180, 192, 512):
        resize(page, size, size)
        page.set_content(f'<body style="margin: 0; line-height: 0">{icon}')
        page.screenshot(path=STATIC / f"img/icon-{size}.png")


def draw_preview(page):
    resize(page, 1200, 630)
    page.goto("/")
    page.evaluate(PREVIEW)
    page.screenshot(path=STATIC / "img/preview.png")


def film_the_next_trick(page):
    """Frame by frame, so that the film is smooth however slow the machine is."""

    def frame():
        return Image.open(BytesIO(page.screenshot(scale="css")))

    frames = [frame()]
    page.emulate_media(reduced_motion="no-preference")
    page.evaluate(FREEZE, "#stack button")
    for moment in range(FRAME, 1300, FRAME):
        page.evaluate("(now) => frozen.forEach((each) => each.currentTime = now)", moment)
        frames.append(frame())
    page.emulate_media(reduced_motion="reduce")
    first, *others = frames
    durations = [1200, *[FRAME] * (len(frames) - 2), 2500]
    first.save(PICTURES / "trick.webp", append_images=others, duration=durations, quality=80)


def photograph_the_demo(browser, url, said):
    """`said` is what the demo has printed."""

    def shoot(person, name):
        person.page.screenshot(path=PICTURES / f"{name}.jpg", quality=85)

    people, password = [], said.split()[-1]
    review, league = re.findall(r"/\S+", said)
    for animal in ("Fox", "Owl", "Koala", "Frog"):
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
    fox.tap(6)
    film_the_next_trick(fox.page)
    owl = others[0]
    shoot(owl.open(review), "review")
    shoot(owl.open(league), "league")
    resize(owl.page, *DESKTOP)
    owl.open(review.removesuffix("review/")).table("Final standings").wait_for()
    shoot(owl, "standings")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        draw_icons(chromium.new_page())
        unset = dict.fromkeys(["DATABASE_URL", "REDIS_URL", "YOOLOO_PUBLIC_URL"], "")
        server = Server(folder, from_scratch=True, **unset).start()
        try:
            draw_preview(chromium.new_page(base_url=server.url))
            photograph_the_demo(chromium, server.url, server.run("demo").stdout)
        finally:
            server.stop()
