"""A database that release 1.1.0 wrote. Every later release must open it whole, and play on."""

from contextlib import closing

import pytest

from tests.game import UP
from tests.hosting.player import PASSWORD, Player

pytestmark = pytest.mark.servers

DATABASE = "1.1.0.sqlite3"
FINISHED, REVENGE, DAILY = (f"/m/{letter * 6}/" for letter in "FVD")
CLUB = "/clubs/CCCCCCCC/"
YAKS_SESSION = "4hpajnhwxqy4t0snxryge30dpkzd5do9"
ZOES_RECOVERY_CODE = "W7XT-D4WW-KRXV-3C97-XKTJ-FJJ3"


def test_a_club_keeps_its_link_its_guests_its_points_and_its_champion(server):
    with closing(Player(server.url)) as yak:
        yak.http.cookies.update({"sessionid": YAKS_SESSION})
        page = yak.sees(f"{CLUB}?scores=all")
        ended = yak.sees(f"{CLUB}results/?season=1")
    assert "1 Demo Fox won 1 of 1 51.0 2 Demo Zoë won 0 of 1 49.5 2 Demo Guest guest" in page
    assert "1 Demo Fox won 1 of 1 100 2 Demo Zoë won 0 of 1 25 2 Demo Guest guest" in ended
    assert "Champion of season 1 Demo Fox" in page


def test_a_finished_match_keeps_its_scores_and_its_talk(fox):
    match = fox.http.get("/history.json").json()["matches"][0]
    assert [(player["name"], player["score"]) for player in match["players"]] == [
        ("Demo Fox", 55),
        ("Demo Zoë", 0),
        ("Demo Guest", 0),
    ]
    assert "Good luck!" in fox.sees(f"{FINISHED}talk/")


def test_a_challenge_still_waits_and_can_be_answered(fox):
    assert "Demo Zoë wants revenge!" in fox.sees(FINISHED)
    fox.table = REVENGE
    fox.lock(UP)
    assert "Your cards are locked." in fox.sees()


def test_a_daily_table_goes_on_against_the_same_cards(fox):
    fox.table = DAILY
    fox.lock([1, 3, 2, 4, 7, 8, 5, 9, 10, 6], number=3)
    fox.does("reveal", round=3)
    assert "Round 3: 30 of 30 points" in fox.sees("/daily/2026-12-21/")


def test_a_recovery_code_still_lets_its_member_in(server):
    with closing(Player(server.url)) as zoe:
        zoe.post(
            "/accounts/recover/",
            code=ZOES_RECOVERY_CODE,
            new_password1=PASSWORD,
            new_password2=PASSWORD,
        )
        assert zoe.http.get("/accounts/data.json").json()["account"]["name"] == "Demo Zoë"
