import re

import pytest

from accounts import preferences
from tests.game import text_of
from tests.server import ROOT


def test_a_choice_counts_at_once_and_is_made_to_last_once(table):
    browser = table.client("white")
    browser.cookies.load({"scouting": "on", "new-scouting": "off"})
    response = browser.get(table.url)
    assert "scouting-off" in text_of(response)
    assert response.cookies["scouting"]["max-age"] == 400 * 24 * 60 * 60
    assert "scouting" not in browser.get(table.url).cookies
    del browser.cookies["new-scouting"]
    assert "scouting-off" in text_of(browser.get(table.url))


@pytest.mark.parametrize("junk", ["", "x" * 61, "a\nb", "é"])
def test_what_no_script_of_ours_would_note_is_not_kept(db, client, junk):
    client.cookies["new-zone"] = junk
    assert "zone" not in client.get("/rules/").cookies


def test_all_that_the_scripts_remember_is_made_to_last():
    scripts = "".join(path.read_text() for path in ROOT.glob("games/static/games/js/*.js"))
    assert set(re.findall(r'remember\("(\w+)"', scripts)) == set(preferences.NAMES)
