"""A database that release 1.0.0 wrote. Every later release must open it whole, and play on."""

import json
import re
from contextlib import closing

import pytest

from tests.game import DOWN, UP, WORKED_ROUND
from tests.hosting.player import Player

pytestmark = pytest.mark.servers

DATABASE = "1.0.0.sqlite3"
FINISHED, REVENGE, IN_A_SHOWDOWN, SLOW = (f"/m/{letter * 6}/" for letter in "FVRW")
COOKIES = {
    "Demo Yak": {"sessionid": "k5p7biaqdx5t88z1ddvsz9sh44v0uakq"},
    "Demo Guest": {
        "guest": "guest:d2a95e58e80be94baa13:1xgyMl:fzHWv8KokuoN_qUmwjGGkTXlfT4HPo0PsrXOi7rpVJ0"
    },
}


@pytest.mark.parametrize("name", COOKIES)
def test_a_browser_is_still_known_by_its_cookie(server, name):
    with closing(Player(server.url)) as player:
        player.http.cookies.update(COOKIES[name])
        assert player.http.get("/accounts/data.json").json()["account"]["name"] == name


def test_a_finished_match_has_a_review(fox):
    page = fox.http.get(FINISHED + "review/").text
    assert "Won by 77 points." in page
    assert "left out" not in page


def test_a_finished_match_keeps_its_cards_scores_and_ratings(fox):
    matches = json.loads(fox.http.get("/history.json").text)["matches"]
    match = next(match for match in matches if match["code"] == "FFFFFF")
    assert [(p["name"], p["score"], p["rank"]) for p in match["players"]] == [
        ("Demo Fox", 110, 1),
        ("Demo Zoë", 22, 3),
        ("Demo Yak", 33, 2),
    ]
    assert match["rounds"][0]["orders"] == list(WORKED_ROUND.values())
    assert match["rounds"][0]["showdowns"] == [[10, 10, 10], [10, 10, 4]]
    assert "Demo Fox rating +" in fox.sees(FINISHED)


def test_showdowns_that_were_seen_need_no_turning_over(fox):
    page = fox.sees(FINISHED)
    assert ("Final standings" in page, "Tap to reveal" in page) == (True, False)


def test_a_revenge_can_still_be_accepted(fox):
    assert "Demo Zoë wants revenge!" in fox.sees(FINISHED)
    fox.table = REVENGE
    fox.lock(UP)
    assert "Your cards are locked." in fox.sees()


def test_a_running_match_goes_on_from_its_showdown_to_the_end(fox):
    fox.table = IN_A_SHOWDOWN
    fox.does("reveal", round=1)
    fox.does("lock", round=1, showdown=1, cards=4)
    fox.does("reveal", round=1)
    assert "Round 19 22 14" in fox.sees()
    assert "Demo Zoë wins the match!" in fox.sees()


def test_a_slow_match_keeps_its_draft_and_goes_on_with_its_guest_and_bot(fox):
    fox.table = SLOW
    page = " ".join(fox.http.get(SLOW).text.split())
    assert f'name="cards" value="{",".join(map(str, DOWN))}"' in page
    fox.lock(DOWN, number=2)
    fox.does("reveal", round=2, up_to=1)
    assert re.search(r"Trick 1 of 10 .* Demo Guest \d+", fox.sees())
    assert "Demo Guest guest" in fox.sees(f"{SLOW}menu/")
