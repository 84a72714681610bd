"""What must hold on every screen: WCAG 2.2 AA, text that can be read, and targets for a thumb."""

from itertools import chain
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TV, resize
from tests.browser.screens import club_screens, other_screens, table_screens

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
SMALL_SIDEWAYS = (568, 320)
SIZES = [SMALL_PHONE, PHONE, SMALL_SIDEWAYS, SIDEWAYS, DESKTOP, TV]
PLAYING = ("first-sort", "sort", "showdown", "reveal-won")

FAULTS = Path(__file__).with_name("layout.js").read_text().partition("\n")[2].rstrip(";\n")
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)]
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const screen = part.closest(".screen").getBoundingClientRect();
        return box.top < screen.top - 1 || box.bottom > screen.bottom + 1;
    }).map((part) => ["out of view", part.className.baseVal ?? part.className])"""
SCROLLS = """() => [...document.querySelectorAll(".screen")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map(() => ["scrolls", ""])"""


def every_screen(visitor, seats=6, **options):
    return chain(
        table_screens(visitor, seats, **options),
        other_screens(visitor, **options),
        club_screens(visitor, 30 if seats == 6 else 3, **options),
    )


def must_be_in_view(name, size):
    if name.startswith("lost-seat"):  # a watcher with two forms to choose from may have to scroll
        return None
    if size == SMALL_SIDEWAYS:
        return "#move button, #stack button" if name in PLAYING else None
    if size == SIDEWAYS and name not in (*PLAYING, "standings"):
        return None
    return "#move button, #stack button, #onward, #trick-verdict, .podium, .chart"


@pytest.mark.parametrize(("seats", "locale"), [(6, "de-DE"), (3, "en-GB")])
def test_every_screen_fits_with_six_long_names_and_with_three_seats(visitor, seats, locale):
    faults = []
    for name, person in every_screen(visitor, seats, locale=locale):
        for size in [DESKTOP, TV] if name.startswith("tv") else SIZES:
            resize(person.page, *size)
            found = person.page.evaluate(FAULTS)
            if name.startswith("tv"):
                found += person.page.evaluate(SCROLLS)
            elif selector := must_be_in_view(name, size):
                found += person.page.evaluate(OUT_OF_VIEW, selector)
            faults += [(name, size, *fault) for fault in found]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize("pixels", [24, 32])
def test_every_screen_can_be_read_on_an_upright_phone_with_a_large_default_font(visitor, pixels):
    faults = []
    for name, person in every_screen(visitor, locale="de-DE", size=(360, 640), font=pixels):
        if not name.startswith("tv"):
            assert person.page.evaluate("getComputedStyle(document.body).fontSize") == f"{pixels}px"
            faults += [(name, *fault) for fault in person.page.evaluate(FAULTS)]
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


def test_axe_finds_no_fault_on_any_screen(visitor):
    faults, axe = [], Axe()
    for name, person in every_screen(visitor):
        resize(person.page, *(TV if name.startswith("tv") else SMALL_PHONE))
        # axe cannot judge text on a gradient, so it gets each where that is brightest.
        person.page.evaluate("""() => {
            const paint = (selector, colour) => document.querySelectorAll(selector)
                .forEach((box) => box.style.background = `var(--${colour})`);
            paint("body, dialog", "night-lit");
            paint(".on-felt", "felt-lit");
        }""")
        for violation in axe.run(person.page, options=WCAG).response["violations"]:
            faults += [(name, violation["id"], node["html"][:90]) for node in violation["nodes"]]
    assert not faults, "\n".join(map(str, faults))
