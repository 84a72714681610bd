"""Home, History and the account show a screenful with one main button, and the rest on request."""

import re

import pytest

from accounts.models import User
from games.models import Match, Pace, Seat
from games.table.actions import challenges
from tests.controls import CALM, controls, main_buttons
from tests.game import UP, Game, client_of, member, queries, words

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def listed(response):
    return re.findall(r'id="match-(\w+)"', response.text)


def open_lobbies(user, numbers):
    """In bulk, since they only have to be listed."""
    matches = Match.objects.bulk_create(Match(code=f"{number:06}") for number in numbers)
    Seat.objects.bulk_create(Seat(match=m, user=user, colour="red", todo="move") for m in matches)


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_regular_sees_about_twenty_controls_and_one_main_button(new_table, is_guest):
    wanda = User.objects.create_guest("Wanda") if is_guest else member("Wanda")
    users = {"white": wanda, "blue": member("Boris"), "red": member("Rosa")}
    for _ in range(11):
        new_table(users=users, rounds=1).play_out()
    for _ in range(3):
        new_table(users=users, pace=Pace.ONE_DAY)
        client = client_of(wanda)  # each is one more device
    new_table(users=users, pace=Pace.ONE_DAY).lock(white=UP)
    challenges.challenge(users["red"], [wanda])
    mains = {"/": "Play", "/matches/": "Play", "/history/": "Revenge", "/accounts/": "Save"}
    for path, main in mains.items():
        page = client.get(path)
        assert len(controls(page)) <= CALM, controls(page)
        assert main_buttons(page) == [main]
    assert {"New match", "Play against bots", "Code"} <= set(controls(client.get("/")))
    assert "Add a device" in controls(client.get("/accounts/"))


def test_a_first_visit_says_what_the_game_is_and_how_to_begin(client):
    page = client.get("/")
    assert "the highest card that nobody else played" in words(page)
    assert main_buttons(page) == ["Play against bots"]
    assert {"New match", "code", "Rules", "Sign up", "Deutsch"} <= set(controls(page))


def test_the_main_button_follows_the_news(table):
    def main():
        return main_buttons(table.client("white").get("/?regular", headers=HTMX))

    assert main() == ["Play"]
    table.lock(white=UP)
    assert main() == ["New match"]


def test_a_wrong_code_keeps_a_regulars_field_open(table):
    assert "code" not in controls(table.client("white").get("/"))
    assert "code" in controls(table.client("white").get("/", {"code": "nope"}))


def test_a_filter_in_use_stays_in_view(table):
    assert "Won" not in controls(table.client("white").get("/history/"))
    assert "Export as CSV" in controls(table.client("white").get("/history/?state=running"))


def test_a_hundred_open_matches_cost_the_home_page_no_more_than_four():
    client = client_of(wanda := member("Wanda"))
    open_lobbies(wanda, range(4))
    size, asked = len(client.get("/").content), queries(lambda: client.get("/"))
    open_lobbies(wanda, range(4, 100))
    page = client.get("/")
    assert len(page.content) - size < 20  # the counts have more digits
    assert queries(lambda: client.get("/")) == asked
    assert (len(listed(page)), "All 100 open matches" in controls(page)) == (3, True)


def test_the_pages_of_open_matches_list_each_once():
    client = client_of(wanda := member("Wanda"))
    open_lobbies(wanda, range(25))
    pages = [client.get("/matches/", {"page": number}) for number in (1, 2, 3)]
    assert sorted(code for page in pages for code in listed(page)) == [f"{n:06}" for n in range(25)]
    assert ["Less urgent" in controls(page) for page in pages] == [True, True, False]
    for typed, shown in (("99", pages[2]), ("x", pages[0])):
        assert listed(client.get("/matches/", {"page": typed}, headers=HTMX)) == listed(shown)


def test_a_challenge_shows_however_many_moves_are_more_urgent(new_table):
    users = new_table(pace=Pace.ONE_DAY).users
    for _ in range(3):
        Game.create(users=users, pace=Pace.ONE_DAY)
    challenges.challenge(users["red"], [users["white"]])
    assert "Rosa challenges you" in words(client_of(users["white"]).get("/"))
