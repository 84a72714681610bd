"""The server is replaced under pages that are open."""

from django.apps import apps

from tests.game import DOWN
from yooloo_site import release

FROM_AN_EARLIER_RELEASE = "document.querySelector('meta[name=release]').content = 'earlier'"


def test_a_changed_script_makes_another_release(monkeypatch, tmp_path):
    monkeypatch.setattr(apps.get_app_config("games"), "path", tmp_path)
    script, digest = tmp_path / "static/page.js", release.current.__wrapped__  # without its cache
    script.parent.mkdir()
    script.write_text("// as it was")
    before = digest()
    assert digest() == before
    script.write_text("// as it is")
    assert digest() != before


def test_a_page_that_is_open_across_an_upgrade_reloads_once_and_keeps_its_draft(
    new_table, seated, server
):
    me, loads = seated(new_table(people=1, bots=2), "white"), []
    home = me.in_a_new_tab("/")
    me.page.bring_to_front()
    server.stop()
    try:
        me.sort(DOWN)  # so only the browser has it
        for person in (me, home):
            person.page.evaluate(FROM_AN_EARLIER_RELEASE)
            person.page.on("load", lambda page: loads.append(page))
    finally:
        server.start()
    for page in (me.page, home.page):
        if page not in loads:
            page.wait_for_event("load")
    me.has_order(DOWN)
    me.confirm()
    me.press("Reveal all")
    me.press("Menu")
    me.sees("Leave the match")
    assert (loads.count(me.page), loads.count(home.page)) == (1, 1)
