"""What must hold on every screen: WCAG 2.2 AA, text that can be read, and targets for a thumb.

Each screen is built once and looked at in its hardest views, and axe judges those on which a round
is played. `--every-size` adds the other views, axe on every screen, and a second language.
"""

from datetime import timedelta
from functools import cache

import pytest
from django.utils import timezone

from games.models import Match, Pace, Seat
from tests.browser.conftest import SKIP_THE_GUARD
from tests.browser.inspector import USUAL_FONT, Inspector, View
from tests.browser.person import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE, TV
from tests.browser.screens import walks
from tests.game import SHIFTED, UP, member

SMALL_SIDEWAYS, UPRIGHT, SMALL_TV = (568, 320), (360, 640), (1280, 720)
NARROW, LOW, LARGE_PRINT = View(SMALL_PHONE), View(SMALL_SIDEWAYS), View(UPRIGHT, font=32)
WINDOWS = [NARROW, LOW, *map(View, (PHONE, SIDEWAYS, DESKTOP, TV))]
# Seats and a language. The harder comes first.
COMPANIES = [(6, "de-DE"), (3, "en-GB")]
PLAYING = ("first-sort", "sort", "showdown", "reveal-won")


def pytest_generate_tests(metafunc):
    if "seats" in metafunc.fixturenames:
        every_size = metafunc.config.option.every_size
        metafunc.parametrize(("seats", "locale"), COMPANIES if every_size else COMPANIES[:1])


@pytest.fixture
def locale():
    return "de-DE"


@pytest.fixture(scope="module")
def inspector_for(browser, running_server):
    """The tests share their browsers, since a new one must fetch and compile every file again."""
    contexts = []

    @cache
    def inspector(role, locale):
        context = browser.new_context(
            base_url=running_server.url, locale=locale, reduced_motion="reduce"
        )
        context.add_init_script(SKIP_THE_GUARD)
        contexts.append(context)
        return Inspector(context.new_page())

    yield inspector
    for context in contexts:
        context.close()


def for_one_test(inspector):
    """No script error or policy violation may occur in it."""
    inspector.errors.clear()
    yield inspector.take(NARROW)
    inspector.forget_everything()
    assert inspector.errors == []


@pytest.fixture
def person(inspector_for, server, locale):
    yield from for_one_test(inspector_for("person", locale))


@pytest.fixture
def stranger(inspector_for, server, locale):
    yield from for_one_test(inspector_for("stranger", locale))


def hardest_views(name, viewer):
    """A page scrolls, so a large font is its trial. A table must fit the window."""
    if name.startswith("tv"):
        return [View(SMALL_TV)]
    if name in PLAYING:
        return [NARROW, LOW, LARGE_PRINT]
    if viewer.has(".at-felt"):
        return [NARROW, LOW]
    return [NARROW] if viewer.has(".at-table") else [LARGE_PRINT]


def all_views(name, viewer, seats):
    """The smaller company is the easier, except that a table is laid out by its seats."""
    if name.startswith("tv"):
        return [View(SMALL_TV), View(TV)]
    if seats == 3:
        return WINDOWS if viewer.has(".at-table") else [NARROW]
    return [*WINDOWS, View(UPRIGHT, font=24), LARGE_PRINT]


def must_be_in_view(name, size):
    if name.startswith("lost-seat"):  # a watcher with two forms to choose from may have to scroll
        return None
    if size == SMALL_SIDEWAYS:
        return "#move button, #stack button" if name in PLAYING else None
    if size == SIDEWAYS and name not in (*PLAYING, "standings"):
        return None
    return "#move button, #stack button, #onward, #trick-verdict, .podium, .chart"


def faults_in(view, name, viewer, with_axe):
    found = viewer.take(view).layout_faults()
    if name.startswith("tv"):
        found += viewer.scrolling()
    elif view.font == USUAL_FONT and (selector := must_be_in_view(name, view.size)):
        found += viewer.out_of_view(selector)
    if with_axe and view in (NARROW, View(SMALL_TV)):
        found += viewer.axe_faults()
    return [(name, *view, *fault) for fault in found]


def hold_time():
    """However long a screen is looked at, no clock runs out and nobody comes to seem away."""
    live = Match.objects.filter(deadline__isnull=False, pace=Pace.LIVE_90)
    live.update(deadline=timezone.now() + timedelta(seconds=90))
    Seat.objects.exclude(seen_at=None).update(seen_at=timezone.now() + timedelta(hours=1))


@pytest.mark.parametrize("walk", walks())
def test_every_screen_fits_can_be_read_in_a_large_font_and_passes_axe(
    person, stranger, pytestconfig, walk, seats
):
    faults, every_size = [], pytestconfig.option.every_size
    for name, viewer in walk(person, stranger, seats):
        hold_time()
        wanted = all_views(name, viewer, seats) if every_size else hardest_views(name, viewer)
        with_axe = name in PLAYING or (every_size and seats == 6)
        # The view that is open comes first, which saves a change of window.
        for view in sorted(wanted, key=lambda view: view != viewer.view):
            faults += faults_in(view, name, viewer, with_axe)
    assert not faults, "\n".join(map(str, faults))


def restyle(viewer, selector, style):
    viewer.page.locator(selector).first.evaluate("(it, style) => it.style.cssText = style", style)
    return viewer


def faults_with(viewer, selector, style):
    return dict(restyle(viewer, selector, style).layout_faults())


def test_the_layout_check_notices_each_kind_of_fault(stranger):
    assert stranger.open("/rules/").layout_faults() == []
    for style, fault in {
        "font-size: 11px": "under 12px",
        "margin-bottom: -40px": "collides",
        "width: 30px; overflow: hidden; white-space: nowrap": "cut",
        "width: 2000px": "too wide",
    }.items():
        assert fault in faults_with(stranger, "h1", style)


def test_the_layout_check_notices_what_misleads_at_a_table_or_is_too_small_for_a_tv(
    new_table, person, stranger
):
    game = new_table(pace=0)
    game.play_round()
    person.sign_in(game.users["white"]).take(View(PHONE)).open(game.url).is_connected()
    assert "hidden total" in faults_with(person, ".rival[data-colour=red] b", "display: none")
    game.lock(white=SHIFTED, blue=UP, red=UP)
    game.reveal(up_to=1)
    tv = stranger.take(View(TV)).open(game.url + "tv/").is_connected()
    assert tv.layout_faults() == []
    assert "under 27px" in faults_with(tv, "h1", "font-size: 26px")
    assert "misleads" in faults_with(tv, ".loot", "position: fixed; left: 0; top: 50vh")
    assert "overlaps" in faults_with(tv, ".place.left", "grid-area: 3 / 2")


def test_german_tabs_fit_in_a_large_font_and_the_check_notices_if_not(person):
    person.sign_in(member("Ann")).open("/clubs/")
    for size in ((800, 600), SMALL_PHONE):
        assert person.take(View(size, font=32)).layout_faults() == []
    assert "cut" in faults_with(person, ".tabs", "font-size: 1rem")


def test_the_layout_check_notices_a_field_that_would_zoom_an_iphone(stranger):
    stranger.open("/accounts/login/")
    assert "field under 16px" in faults_with(stranger, "[type=password]", "font-size: 15.9px")


def test_the_layout_check_lets_a_name_be_cut_but_not_down_to_nothing(person):
    person.sign_in(member("Maximiliane von Hohenzollern")).take(View(PHONE)).open("/rules/")
    assert person.layout_faults() == []
    assert "squeezed" in faults_with(person, ".me .name", "max-width: 2em")


def test_axe_notices_text_that_is_too_faint_for_its_gradient(stranger):
    restyle(stranger.open("/rules/"), "h1", "color: var(--night)")
    assert "color-contrast" in dict(stranger.axe_faults())
