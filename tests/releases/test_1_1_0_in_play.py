"""Matches that release 1.1.0 left in each of its unnamed states. All are Fox's."""

from contextlib import ExitStack, closing

import pytest

from tests.game import DOWN, SHIFTED, UP
from tests.hosting.player import Player

pytestmark = pytest.mark.servers

DATABASE = "1.1.0-in-play.sqlite3"
TAKEN_OVER, PAUSED, NEW, STOPPED, FINISHED, SENT_BACK = (f"/m/{c * 6}/" for c in "TPNSFR")
# Owl's talk at the paused table, where all are sorting round 2. That release counted 10 a round.
ADDED = """
    INSERT INTO games_line (text, place, created_at, author_id, match_id) VALUES
        ('After round one', 10, datetime(), 2, 2), ('A trick later', 11, datetime(), 2, 2);
    UPDATE games_match SET lines_said = 2 WHERE id = 2;
"""


@pytest.fixture
def at(server):
    def sit(table, name):
        player = players.enter_context(closing(Player(server.url)))
        assert player.sign_in(f"Demo {name}", "correct horse").status_code == 302
        player.table = table
        return player

    with ExitStack() as players:
        yield sit


def test_a_running_match_counts_by_who_sorted_what(at):
    """Owl won round 1 and was removed, and Elk left. After round 2, Emu took Elk's seat."""
    fox, ram, emu = players = [at(TAKEN_OVER, name) for name in ("Fox", "Ram", "Emu")]
    for player, order in zip(players, (UP, SHIFTED, DOWN), strict=True):
        player.tries("reveal", round=2)
        player.tries("next", round=2)
        player.lock(order, number=3)
    fox.does("reveal", round=3)
    page = fox.sees()
    assert "Demo Emu came in round 3, so the match does not count." in page
    assert "Demo Elk left, which counts as last place." in page
    assert "Demo Owl was taken out of play. It counts as rank 1, and costs no rating." in page
    ram.does("reveal", round=3)
    emu.does("reveal", round=3)
    results = {
        name: [(result["rank"], result["points"]) for result in club["results"]]
        for name in ("Owl", "Elk", "Emu")
        for club in at(TAKEN_OVER, name).http.get("/accounts/data.json").json()["clubs"]
    }
    assert results == {"Owl": [(1, 100)], "Elk": [(4, 0)], "Emu": []}


def test_a_paused_clock_keeps_its_time(at):
    fox = at(PAUSED, "Fox")
    assert 'data-left="86399' in fox.http.get(PAUSED).text
    assert "The clock is paused." in fox.sees()
    fox.does("resume")
    assert "Paused" not in fox.sees()


def test_talk_still_shows_only_to_those_who_have_got_as_far(at):
    talk = at(PAUSED, "Fox").sees(f"{PAUSED}talk/")
    assert ("After round one" in talk, "A trick later" in talk) == (True, False)


def test_a_first_round_can_still_be_set_up_and_keeps_its_locked_hand(at):
    at(NEW, "Fox").does("add-bot")
    assert "Your cards are locked." in at(NEW, "Elk").sees()


def test_a_deserted_table_still_waits_for_someone_to_move(at):
    fox = at(STOPPED, "Fox")
    assert "the clock waits until someone does" in fox.sees()
    fox.lock(UP)
    assert "data-countdown" in fox.http.get(STOPPED).text


def test_stored_results_stay_as_they_are_even_where_a_removal_paid(at):
    owl = at(FINISHED, "Owl")
    assert "Demo Fox rating +53" in owl.sees()
    (match,) = [m for m in owl.http.get("/history.json").json()["matches"] if m["code"] == "F" * 6]
    assert [(p["rank"], p["counted_rank"]) for p in match["players"]] == [(1, 1), (3, 3), (2, 2)]


def test_a_revenge_that_was_sent_back_to_the_lobby_keeps_its_locked_hand_and_plays_on(at):
    assert "Your cards are locked." in at(SENT_BACK, "Fox").sees()
    ram = at(SENT_BACK, "Ram")
    ram.lock(DOWN)
    assert "Tap to reveal" in ram.sees()
