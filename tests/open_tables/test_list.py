"""The list of open tables, and who may see it."""

import pytest

from accounts.models import User
from games.models import Match, Pace
from games.open_tables import actions, live, projections
from games.table.actions import leaving, lobby
from tests.controls import CALM, controls, main_buttons
from tests.game import Game, client_of, member, queries, words
from tests.open_tables.strangers import find, wander_off

pytestmark = pytest.mark.django_db


def listed():
    return [[player.name for player in row.waiting] for row in projections.rows()]


def opened(name, **options):
    game = Game.create(users={"white": member(name)}, start=False, **options)
    game.post("white", "list", on=1)
    return game


def test_a_lobby_is_listed_only_while_its_host_says_so(new_table):
    game = new_table(people=2, start=False)
    assert game.post("blue", "list", on=1).status_code == 403
    assert (listed(), "Anyone can find" in game.page("white")) == ([], True)
    game.post("white", "list", on=1)
    assert listed() == [["Wanda", "Boris"]]
    assert "Open table" in game.page("blue")
    game.post("white", "list")
    assert listed() == []


@pytest.mark.parametrize("action", [lobby.start, leaving.leave])
def test_it_goes_off_the_list_when_its_host_starts_or_leaves(new_table, action):
    game = new_table(start=False)
    game.post("white", "list", on=1)
    game.do(action, "white")
    assert not game.match.is_listed


def test_a_stranger_joins_from_the_list_without_learning_a_code_before(client):
    game = opened("Wanda")
    assert game.code not in client.get("/tables/").text
    answer = client.post("/tables/find/", {"table": game.match.pk, "name": "Sam"})
    assert (answer.url, listed()) == (game.url, [["Wanda", "Sam"]])
    assert game.stored.host.colour == "white"


def test_a_lobby_that_is_not_listed_cannot_be_joined_by_its_number(client, new_table):
    game = new_table(start=False)
    page = client.post("/tables/find/", {"table": game.match.pk}, follow=True)
    assert "has just started, filled up or closed" in words(page)
    assert User.objects.count() == 3


def test_someone_whom_the_host_has_removed_does_not_get_back_in_by_the_list():
    game, sam = opened("Wanda"), member("Sam")
    actions.join(sam, game.match)
    game.remove("blue")
    page = client_of(sam).post("/tables/find/", {"table": game.match.pk}, follow=True)
    assert "cannot join it again" in words(page)


def test_joining_a_lobby_gives_up_the_wait_at_another_table():
    waiting, game = find("Ann"), opened("Wanda")
    actions.join(waiting.users["white"], game.match)
    assert listed() == [["Wanda", "Ann"]]


def test_a_host_has_one_lobby_on_the_list():
    first = opened("Wanda")
    second = Game.create(users=first.users, start=False)
    second.post("white", "list", on=1)
    assert list(Match.objects.filter(is_listed=True)) == [second.match]


def test_a_live_table_shows_only_those_who_are_there_and_a_slow_one_all(clock):
    for game in (opened("Wanda"), opened("Sam", pace=Pace.ONE_DAY), find("Ann", "Ben")):
        wander_off(clock, game, "white")
    assert listed() == [["Ben"], ["Sam"]]


def test_it_shows_a_calm_screenful_with_the_sites_own_table_first(client):
    find("Ann")
    asked = queries(lambda: client.get("/tables/"))
    for number in range(12):
        opened(f"Spam{number}")
    page = client.get("/tables/")
    assert (len(listed()), listed()[0]) == (8, ["Ann"])
    assert (len(controls(page)) <= CALM, main_buttons(page)) == (True, ["Find a table"])
    assert queries(lambda: client.get("/tables/")) == asked


def test_a_change_is_read_once_and_rendered_once_a_language(django_assert_num_queries):
    find("Ann")
    pages = [live.Page(language) for language in ["en", "de"] * 50]
    with django_assert_num_queries(2):
        news = live.updates(pages)
    assert (len(news), len({id(each) for each in news.values()})) == (100, 2)
    assert live.updates(pages) == {}


def test_the_owner_can_switch_open_tables_off(client, settings):
    game = opened("Wanda")
    settings.OPEN_TABLES = False
    answers = [client.get("/tables/"), client.post("/tables/find/"), game.post("white", "list")]
    assert [answer.status_code for answer in answers] == [404] * 3
    assert "Find a table" not in controls(client.get("/"))
    assert "Anyone can find" not in game.page("white")


@pytest.mark.parametrize("switch", ["OPEN_SIGN_UP", "GUEST_HOSTING"])
def test_a_private_site_shows_them_to_members_only(settings, switch):
    game = opened("Wanda")
    find("Ann")
    setattr(settings, switch, False)
    for outsider in (client_of(None), client_of(User.objects.create_guest("Eve"))):
        assert "waiting" not in words(outsider.get("/"))
        sent = [outsider.post("/tables/find/", data) for data in ({}, {"table": game.match.pk})]
        for answer in (outsider.get("/tables/"), *sent):
            assert answer.url.startswith("/accounts/login/")
    assert "Wanda" in words(client_of(member("Sam")).get("/tables/"))
