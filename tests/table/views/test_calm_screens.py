"""The lobby, the menu and the end of a match: one main button, and about twenty controls."""

import pytest
from django.http import HttpResponse

from games.table.actions import bench, lobby
from tests.controls import CALM, controls, main_buttons
from tests.game import client_of, member

SIZES = pytest.mark.parametrize(("people", "bots"), [(2, 1), (3, 1), (4, 2), (6, 0)])


def is_calm(page, main):
    assert len(controls(page)) <= CALM, controls(page)
    return main_buttons(page) == [main]


def next_steps(page):
    """The buttons below the standings, which end the page."""
    return controls(HttpResponse(page.text[page.text.index('<div id="revenge"') :]))


@SIZES
def test_a_hosts_lobby_is_calm(new_table, people, bots):
    assert is_calm(new_table(people=people, bots=bots, start=False).get("white"), "Start")


@SIZES
def test_the_lobby_of_a_revenge_is_calm(new_table, people, bots):
    played = new_table(people=people, bots=bots, rounds=1).play_out()
    game = played.revenge(in_lobby=True)
    assert is_calm(game.get("white"), "Start")
    assert is_calm(game.get("blue"), "Join")


@SIZES
def test_the_setup_and_the_menu_of_a_revenge_are_calm(new_table, people, bots):
    game = new_table(people=people, bots=bots, rounds=1).play_out().revenge()
    for name in ("Kim", "Lea", "Max"):
        bench.sit_down(game.code, member(name), is_next=False)
    assert is_calm(game.get("white", "setup/"), "Done")
    assert is_calm(game.get("white", "menu/"), "Done")


def test_the_menu_stays_calm_however_many_rounds_are_played(new_table):
    game = new_table(people=6)
    game.play_round()
    early = controls(game.get("white", "menu/"))
    game.play_round()
    menu = game.get("white", "menu/")
    assert is_calm(menu, "Done")
    assert controls(menu) == early


def test_the_lobby_does_not_ask_again_what_the_new_match_asked(db):
    browser = client_of(member("Ann"))
    form = browser.get("/new/")
    assert is_calm(form, "Create match")
    page = browser.post("/new/", {"rounds": 3, "pace": 60}, follow=True)
    names = [{*controls(each)} for each in (form, page)]
    assert "Red" in names[0] - names[1]
    assert "for_fun" in names[1] - names[0]
    assert [any(name.startswith("1 3 5 10") for name in each) for each in names] == [True, False]


def test_only_someone_who_can_change_the_setup_of_a_revenge_is_offered_that(new_table):
    game = new_table(rounds=1).play_out()
    assert next_steps(game.get("blue")) == ["Review", "Revenge"]
    assert "Change setup" in controls(game.get("blue"))
    revenge = game.revenge("white")
    assert next_steps(game.get("blue")) == ["Decline", "Revenge"]
    revenge.do(lobby.join, "blue")
    assert "Change setup" not in controls(game.get("blue"))
    assert "Change setup" in controls(game.get("white"))


def test_with_someone_waiting_on_the_bench_the_setup_makes_way_but_stays_on_the_page(new_table):
    game = new_table(rounds=1)
    bench.sit_down(game.code, member("Kim"), is_next=True)
    page = game.play_out().get("white")
    assert "Change setup" in controls(page)
    assert next_steps(page) == ["Let the bench in", "Revenge"]
