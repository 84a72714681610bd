"""What must hold on every screen: WCAG 2.2 AA, no overflow, and targets that a thumb can hit."""

from itertools import chain

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TV, resize
from tests.browser.screens import other_screens, table_screens

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
ZOOMED = (640, 400)  # a desktop at 200%

TOO_WIDE = """() => [document.documentElement, ...document.querySelectorAll(".screen")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.className || "page")"""
# Links inside a sentence are as large as its words, which WCAG allows.
TOO_SMALL = """() => [...(document.querySelector("dialog[open]") ?? document)
    .querySelectorAll("a[href], button, select, summary, input:not([type=hidden])")]
    .filter((control) => control.checkVisibility())
    .filter((control) => !control.matches("p:not(.links) > a:not(.button)"))
    .filter((control) => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        return Math.min(width, height) < (control.closest(".strip") ? 24 : 44) - 0.5;
    }).map((control) => control.outerHTML.slice(0, 90))"""
OUT_OF_VIEW = """() => [...document.querySelectorAll("#move button, #stack button")]
    .filter((control) => {
        const box = control.getBoundingClientRect();
        const screen = control.closest(".screen").getBoundingClientRect();
        return box.top < screen.top - 1 || box.bottom > screen.bottom + 1;
    }).map((control) => control.textContent)"""
SCROLLS = """() => [...document.querySelectorAll(".screen")]
    .map((box) => box.scrollHeight - box.clientHeight).find((hidden) => hidden > 1)"""


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
def test_every_screen_fits_with_six_long_names(visitor, locale):
    faults = []
    for name, person in chain(
        table_screens(visitor, 6, locale=locale), other_screens(visitor, locale=locale)
    ):
        for size in (
            [TV] if name.startswith("tv") else [SMALL_PHONE, PHONE, SIDEWAYS, ZOOMED, DESKTOP]
        ):
            resize(person.page, *size)
            checks = {"too wide": TOO_WIDE, "too small": TOO_SMALL}
            if size in (SMALL_PHONE, PHONE, DESKTOP) or name in (
                "first-sort",
                "sort",
                "showdown",
                "reveal-won",
            ):
                checks["out of view"] = OUT_OF_VIEW
            if size == TV:
                checks["scrolls"] = SCROLLS
            faults += [
                (name, size, fault, found)
                for fault, check in checks.items()
                if (found := person.page.evaluate(check))
            ]
    assert not faults, "\n".join(map(str, faults))


def test_axe_finds_no_fault_on_any_screen(visitor):
    faults, axe = [], Axe()
    for name, person in chain(table_screens(visitor, 6), other_screens(visitor)):
        resize(person.page, *(TV if name.startswith("tv") else SMALL_PHONE))
        # axe cannot judge text on a gradient, so it gets the felt where that is brightest.
        person.page.evaluate("""document.querySelectorAll("body, dialog")
            .forEach((felt) => felt.style.background = "var(--felt-lit)")""")
        for violation in axe.run(person.page, options=WCAG).response["violations"]:
            faults += [(name, violation["id"], node["html"][:90]) for node in violation["nodes"]]
    assert not faults, "\n".join(map(str, faults))
