"""A real Chromium against a real server, which shares the test's database."""

import os
import shutil

import pytest
from django.db import connections
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.person import PATIENCE, PHONE, Person
from tests.game import Game, client_of
from tests.shared_server import SharedServer

# The shell comes first: with no window of its own, it opens a page in a third of the time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
UNWANTED = [
    # A whole Chromium would render these for each visitor.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # This list replaces Playwright's own, so it repeats what bears on pages and on the network.
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PaintHolding", "PreconnectToSearch", "DestroyProfileOnBrowserClose"),
]
QUIET = ["--disable-gpu", f"--disable-features={','.join(UNWANTED)}"]
# A new button ignores taps for half a second, which is over at once unless a test is about that.
SKIP_THE_GUARD = """{
    const skip = () => document.readyState === "complete" && document.getAnimations()
        .forEach((each) => each.animationName === "deaf" && each.finish());
    for (const type of ["animationstart", "load"]) addEventListener(type, skip);
}"""

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    # Playwright keeps an event loop on this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # The server has its own channel layer: what a test does directly is pushed to nobody.
        patch.setattr("games.table.live.broadcast._on_commit", lambda messages: None)
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No Chromium could be started, so the browser tests were skipped.")
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture(scope="package")
def running_server(django_db_setup, browser, tmp_path_factory):
    with SharedServer(tmp_path_factory.mktemp("site")).for_many_tests() as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    with running_server.for_one_test():
        yield running_server


@pytest.fixture
def new_table(server):
    return Game.create


@pytest.fixture
def visitor(browser, server):
    """Opens a browser of someone's own. No script error or policy violation may occur in it."""
    people = []

    def visit(user=None, size=PHONE, in_a_hurry=True, **options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", **options}
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = browser.new_context(base_url=server.url, viewport=viewport, **options)
        if in_a_hurry:
            context.add_init_script(SKIP_THE_GUARD)
        if user:
            session = client_of(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        people.append(Person(context.new_page()))
        return people[-1]

    yield visit
    for person in people:
        person.page.context.close()
    assert [error for person in people for error in person.errors] == []


@pytest.fixture
def seated(visitor):
    def sit(game, colour, sockets=True, **options):
        person = visitor(game.users[colour], **options)
        if sockets:
            return person.open(game.url).is_connected()
        return person.block_sockets().open(game.url)

    return sit
