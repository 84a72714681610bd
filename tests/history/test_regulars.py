"""What someone who comes back finds: their series, their rivals and their results."""

import re

import pytest

from accounts.models import User
from games.models import Seat
from tests.game import SHIFTED, UP, client_of, member, words


@pytest.fixture
def series(new_table):
    """Rosa wins two, and Wanda the one between."""
    first = new_table(rounds=1).play_out("red")
    second = first.revenge().play_out("white")
    return first, second, second.revenge().play_out("red")


def read(game, colour, path):
    return words(game.client(colour).get(path))


def test_a_series_keeps_score_at_the_table_and_in_history(series):
    first, second, third = series
    assert "Level at 1 to 1: You, Rosa" in second.page("white")
    assert "Level at 1 to 1: Wanda, Rosa · you have 0" in second.page("blue")
    assert "You lead 2 to 1 ( Wanda)" in third.page("red")
    assert "Rosa leads 2 to 1 ( Wanda) · you have 0" in third.page("blue")
    assert "Rosa leads 2 to 1" in read(first, "white", "/history/")
    assert "Rosa leads 2 to 1" in first.revenge().page("white")


def test_a_series_links_along_its_chain(series):
    first, second, third = series
    markup = " ".join(second.get("white").text.split())
    assert f'href="{first.url}" rel="prev"' in markup
    assert f'href="{third.url}" rel="next"' in markup


def test_revenge_is_on_the_standings_the_newest_history_row_and_at_home(series):
    for path in ("/", "/history/", series[2].url):
        assert f"{series[2].url}revenge/" in series[2].client("blue").get(path).text


def test_home_shows_a_regular_their_latest_results(series):
    page = read(series[0], "white", "/")
    assert re.search("Lately Rosa won by 55 .* You won by 55 ", page)
    assert "Lately" not in read(series[0], None, "/")


def test_the_players_page_has_those_whom_you_play_most(series):
    assert "You play most with" not in read(series[0], None, "/players/")
    page = read(series[0], "white", "/players/")
    assert re.search("You play most with .* Rosa You trail 1 to 2 Challenge", page)


def test_a_history_row_tells_who_won_the_rank_and_the_rating_change(new_table):
    game = new_table(rounds=3).play_out("red")
    page = read(game, "red", "/history/")
    assert "You won by 165 Rank 1 of 3" in page
    assert f"Rating +{game.seat('red').rating_change}" in page
    assert "<polyline" in game.client("red").get("/history/").text


def test_your_own_results_are_those_of_all_that_you_may_see(series):
    game = series[2].revenge()
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("red")
    for colour, seen in (("red", 4), ("white", 3)):
        user = game.users[colour]
        own = set(Seat.objects.results_for(user).filter(user=user))
        assert len(own) == seen
        assert set(Seat.objects.own_results(user)) == own
        assert {seat for seat in user.seats.all() if seat.result_is_seen} == own


def test_a_profile_has_the_record_against_the_viewer_and_its_matches(series):
    response = series[0].client("white").get("/players/Rosa/")
    assert "You trail 1 to 2" in words(response)
    assert [game.url in response.text for game in series] == [True] * 3


def test_a_guest_sees_their_own_figures(new_table):
    users = {"white": member("Wanda"), "blue": member("Boris")}
    game = new_table(users=users | {"red": User.objects.create_guest("Sam")}, rounds=1).play_out()
    assert "Sam" in words(response := game.client("red").get("/profile/", follow=True))
    assert response.status_code == 200


def test_the_preview_of_a_shared_result_says_who_won(series):
    preview = series[1].get(None).text.split('property="og:title"')[1].split(">")[0]
    assert "Wanda" in preview


def test_a_rival_can_be_studied_before_the_first_move(series):
    page = series[0].revenge().page("white", "seats/red/")
    assert ("You trail 1 to 2" in page, "How they opened their last matches" in page) == (True,) * 2


def test_the_opponent_filter_finds_every_name_that_the_list_shows(new_table):
    wanda = member("Wanda")
    game = new_table(users={"white": wanda, "blue": User.objects.create_guest("Özge")}, bots=1)
    other = new_table(users={"white": wanda, "blue": member("Boris"), "red": member("Rosa")})
    bot, client = game.view("white").players[2].name, client_of(wanda)
    searches = {"özge": game, "Özge (2)": game, "ZG": game, bot: game, "ori": other}
    for typed, found in searches.items():
        markup = client.get("/history/", {"opponent": typed}).text
        assert [each for each in (game, other) if f'href="{each.url}"' in markup] == [found], typed
    markup = client.get("/history/", {"rival": other.users["red"].pk}).text
    assert (f'href="{game.url}"' in markup, f'href="{other.url}"' in markup) == (False, True)
