"""The server is replaced under pages that are open."""

import shutil
import sys

from playwright.sync_api import expect

from tests.browser.person import Person
from tests.game import DOWN
from tests.hosting.sites import site_in
from tests.server import ROOT


def todays_code_with_another_script(folder):
    for name in ("accounts", "games", "templates", "yooloo_site"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "manage.py", folder)
    with (folder / "games/static/games/js/page.js").open("a") as script:
        script.write("// as it was before\n")


def test_a_page_that_is_open_across_an_upgrade_reloads_once_and_keeps_its_draft(
    browser, tmp_path_factory
):
    code, site = tmp_path_factory.mktemp("code"), site_in(tmp_path_factory.mktemp("site"))
    todays_code_with_another_script(code)
    site.launch([sys.executable, code / "manage.py", "serve"]).wait_until_ready()
    context, loads = browser.new_context(base_url=site.url, locale="en-GB"), []
    try:
        me = Person(context.new_page()).open("/")
        me.press("Play against bots")
        home = Person(context.new_page()).open("/")
        me.page.bring_to_front()
        expect(me.cards).to_have_count(10)
        site.stop()
        me.sort(DOWN)  # so only the browser has it
        for person in (me, home):
            person.page.on("load", lambda page: loads.append(page))
        site.start()  # not inside the wait: it migrates, which takes long on a busy machine
        for page in (me.page, home.page):
            if page not in loads:
                page.wait_for_event("load")
        me.has_order(DOWN)
        me.confirm()
        me.press("Reveal all")
        me.press("Menu")
        me.sees("Leave the match")
        assert (loads.count(me.page), loads.count(home.page), me.errors) == (1, 1, [])
    finally:
        context.close()
        site.stop()
