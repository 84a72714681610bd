"""What must hold on every screen: WCAG 2.2 AA, text that can be read, and targets for a thumb.

Each screen is built once and then looked at in each way: at its hardest sizes, and with
`--every-size` at all of them and in a second language.
"""

from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone

from games.models import Match, Pace, Seat
from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TV, resize
from tests.browser.screens import walks
from tests.game import SHIFTED, UP, member

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
SMALL_SIDEWAYS, UPRIGHT, SMALL_TV = (568, 320), (360, 640), (1280, 720)
USUAL_FONT = 16
# Seats and a language, and a window with the browser's default font. The hardest come first.
COMPANIES = [(6, "de-DE"), (3, "en-GB")]
HARDEST = [(SMALL_SIDEWAYS, USUAL_FONT), (UPRIGHT, 32), (SMALL_PHONE, USUAL_FONT)]
EASIER = [(UPRIGHT, 24), *((size, USUAL_FONT) for size in (TV, DESKTOP, SIDEWAYS, PHONE))]
PLAYING = ("first-sort", "sort", "showdown", "reveal-won")

FAULTS = Path(__file__).with_name("layout.js").read_text().partition("\n")[2].rstrip(";\n")
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)]
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const screen = (part.closest(".screen") ?? document.body).getBoundingClientRect();
        return box.top < screen.top - 1 || box.bottom > screen.bottom + 1;
    }).map((part) => ["out of sight", part.className.baseVal ?? part.className])"""
SCROLLS = """() => [...document.querySelectorAll("html, .screen")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map(() => ["scrolls", ""])"""
# axe cannot judge text on a gradient, so it gets each where that is brightest.
AXE = """async (options) => {
    const plain = new CSSStyleSheet();
    plain.replaceSync(`body, dialog { background: var(--night-lit) !important }
        .on-felt { background: var(--felt-lit) !important }`);
    document.adoptedStyleSheets = [plain];
    const { violations } = await axe.run(options);
    document.adoptedStyleSheets = [];
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 90)]));
}"""


def pytest_generate_tests(metafunc):
    if "seats" in metafunc.fixturenames:
        every_size = metafunc.config.option.every_size
        metafunc.parametrize(("seats", "locale"), COMPANIES if every_size else COMPANIES[:1])


def must_be_in_view(name, size):
    if name.startswith("lost-seat"):  # a watcher with two forms to choose from may have to scroll
        return None
    if size == SMALL_SIDEWAYS:
        return "#move button, #stack button" if name in PLAYING else None
    if size == SIDEWAYS and name not in (*PLAYING, "standings"):
        return None
    return "#move button, #stack button, #onward, #trick-verdict, .podium, .chart"


def views(name, seats, every_size):
    """axe judges the last of them."""
    if name.startswith("tv"):
        return [(SMALL_TV, USUAL_FONT), (TV, USUAL_FONT)]
    wanted = [*EASIER, *HARDEST] if every_size else HARDEST
    return [(size, font) for size, font in wanted if seats == 6 or font == USUAL_FONT]


def layout_faults(person, name, size, font):
    resize(person.page, *size)
    person.set_default_font(font)
    found = person.page.evaluate(FAULTS)
    if name.startswith("tv"):
        found += person.page.evaluate(SCROLLS)
    elif font == USUAL_FONT and (selector := must_be_in_view(name, size)):
        found += person.page.evaluate(OUT_OF_VIEW, selector)
    return found


def axe_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(AXE, WCAG)


def hold_time():
    """However long a screen is looked at, no clock runs out and nobody comes to seem away."""
    live = Match.objects.filter(deadline__isnull=False, pace=Pace.LIVE_90)
    live.update(deadline=timezone.now() + timedelta(seconds=90))
    Seat.objects.exclude(seen_at=None).update(seen_at=timezone.now() + timedelta(hours=1))


@pytest.mark.parametrize("walk", walks())
def test_every_screen_fits_can_be_read_in_a_large_font_and_passes_axe(
    visitor, pytestconfig, walk, seats, locale
):
    faults = []
    for name, person in walk(partial(visitor, locale=locale), seats):
        hold_time()
        for view in views(name, seats, pytestconfig.option.every_size):
            faults += [(name, *view, *fault) for fault in layout_faults(person, name, *view)]
        faults += [(name, *fault) for fault in axe_faults(person.page)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("fontSize = '11px'", "under 12px"),
        ("marginBottom = '-40px'", "collides"),
        ("cssText = 'width: 30px; overflow: hidden; white-space: nowrap'", "cut"),
        ("width = '2000px'", "too wide"),
    ],
)
def test_the_layout_check_notices_each_kind_of_fault(visitor, damage, fault):
    page = visitor().open("/rules/").page
    page.evaluate(f"document.querySelector('h1').style.{damage}")
    assert fault in dict(page.evaluate(FAULTS))


def test_the_layout_check_notices_what_misleads_at_a_table_or_is_too_small_for_a_tv(
    new_table, seated, visitor
):
    def faults(page, selector, style):
        page.locator(selector).first.evaluate("(it, style) => it.style.cssText = style", style)
        return dict(page.evaluate(FAULTS))

    game = new_table(pace=0)
    game.play_round()
    page = seated(game, "white").page
    assert "hidden total" in faults(page, ".rival[data-colour=red] b", "display: none")
    game.lock(white=SHIFTED, blue=UP, red=UP)
    game.reveal(up_to=1)
    page = visitor(size=TV).open(game.url + "tv/").page
    assert page.evaluate(FAULTS) == []
    assert "under 27px" in faults(page, "h1", "font-size: 26px")
    assert "misleads" in faults(page, ".loot", "position: fixed; left: 0; top: 50vh")
    assert "overlaps" in faults(page, ".place.left", "grid-area: 3 / 2")


def test_german_tabs_fit_in_a_large_font_and_the_check_notices_if_not(visitor):
    person = visitor(member("Ann"), locale="de-DE").open("/clubs/")
    for size in ((800, 600), SMALL_PHONE):
        assert layout_faults(person, "tabs", size, 32) == []
    person.page.evaluate("document.querySelector('.tabs').style.fontSize = '1rem'")
    assert "cut" in dict(person.page.evaluate(FAULTS))


def test_the_layout_check_notices_a_field_that_would_zoom_an_iphone(visitor):
    page = visitor().open("/accounts/login/").page
    page.evaluate("document.querySelector('[type=password]').style.fontSize = '15.9px'")
    assert "field under 16px" in dict(page.evaluate(FAULTS))


def test_the_layout_check_lets_a_name_be_cut_but_not_down_to_nothing(visitor):
    page = visitor(member("Maximiliane von Hohenzollern")).open("/rules/").page
    assert page.evaluate(FAULTS) == []
    page.evaluate("document.querySelector('.me .name').style.maxWidth = '2em'")
    assert "squeezed" in dict(page.evaluate(FAULTS))


def test_axe_notices_text_that_is_too_faint_for_its_gradient(visitor):
    page = visitor().open("/rules/").page
    page.evaluate("document.querySelector('h1').style.color = 'var(--night)'")
    assert "color-contrast" in dict(axe_faults(page))
