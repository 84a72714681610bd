"""A database that release 1.2.0 wrote. Every later release must open it whole, and play on."""

import re
from contextlib import closing

import pytest

from tests.game import SHIFTED
from tests.hosting.player import Player

pytestmark = pytest.mark.servers

DATABASE = "1.2.0.sqlite3"
THORNS, DUEL, CLUB = "/m/TTTTTT/", "/m/DDDDDD/", "/clubs/CCCCCCCC/"
YAKS_COOKIES = {
    "sessionid": "tev1t5a306605xh07gl0cyiksdec9vos",
    "guest": "guest:abb8306f6d622dd3bd95:1xjFP3:qL6I4ElRzzjQCCWuIEkSV7abA1uHZZBa-3XVzfw0V5s",
}


@pytest.mark.parametrize("cookie", YAKS_COOKIES)
def test_a_guest_is_still_known_by_either_cookie(server, cookie):
    with closing(Player(server.url)) as yak:
        yak.http.cookies.set(cookie, YAKS_COOKIES[cookie])
        assert yak.http.get("/accounts/data.json").json()["account"]["name"] == "Demo Yak"


def test_a_match_with_thorns_keeps_its_points_below_zero_and_its_review(fox):
    matches = fox.http.get("/history.json").json()["matches"]
    match = next(match for match in matches if match["code"] == "TTTTTT")
    assert match["house_rules"] == ["thorns"]
    assert [player["score"] for player in match["players"]] == [7, 17, -5]
    assert match["rounds"][0]["points"] == [7, 17, -5]
    assert "How the others played" in fox.sees(f"{THORNS}review/")


def test_a_duel_goes_on_against_the_hand_that_was_locked(fox):
    fox.table = DUEL
    fox.lock(SHIFTED, number=2)
    fox.does("reveal", round=2)
    matches = fox.http.get("/history.json").json()["matches"]
    match = next(match for match in matches if match["code"] == "DDDDDD")
    assert [each["points"] for each in match["rounds"]] == [[10, 45], [45, 10]]


def test_a_league_keeps_its_table(fox):
    assert re.search(r"\b1 Demo Zoë .{0,40}\b100 2 ", fox.sees(f"{CLUB}league/"))


def test_a_suspension_holds_with_its_reason(server):
    with closing(Player(server.url)) as elk:
        elk.sign_in("Demo Elk", "correct horse")
        assert "Too rude" in elk.http.get("/history/").text


def test_the_site_keeps_its_own_words_and_its_owner(fox):
    assert "Run by Demo Fox" in fox.sees("/imprint/")
    assert "Demo Cards" in fox.sees("/")
    assert 'href="/desk/"' in fox.http.get("/accounts/").text
