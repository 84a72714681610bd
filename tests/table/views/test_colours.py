"""Choosing a colour: before the lobby, in it, and in a match whose first round is open."""

import pytest

from games.models import Seat
from games.table.actions import challenges, hosting, lobby, play
from games.table.actions.play import Move
from games.table.actions.refusals import Refused
from tests.controls import controls
from tests.game import DOWN, SHIFTED, UP, Game, client_of, everything_stored, member, words


@pytest.fixture(params=["revenge", "challenge"])
def game(request, new_table):
    """White has begun it, and blue and red are invited."""
    played = new_table(rounds=1).play_out()
    if request.param == "revenge":
        return played.revenge()
    host, *rivals = played.users.values()
    game = Game(challenges.challenge(host, rivals).code, {})
    game.users = {seat.colour: seat.user for seat in game.stored.seats}
    assert list(game.users) == ["white", "blue", "red"]
    return game


def test_the_host_of_a_new_match_picks_a_colour_and_is_offered_it_next_time(db):
    browser = client_of(member("Ann"))
    browser.post("/new/", {"rounds": 3, "pace": 60, "colour": "red"})
    assert Seat.objects.get().colour == "red"
    assert 'aria-label="Red" checked' in " ".join(browser.get("/new/").text.split())


def test_the_starter_and_each_invitee_are_offered_the_colours(game):
    for colour, place in (("white", "setup/"), ("blue", ""), ("red", "menu/")):
        assert "Colour and face" in controls(game.get(colour, place))
        assert "Green" in controls(game.get(colour, "look/"))


def test_a_new_colour_keeps_a_locked_hand_a_draft_and_an_open_invitation(game):
    game.lock(white=SHIFTED)
    game.post("blue", "draft", round=1, cards=",".join(map(str, DOWN)), time=1)
    dealt = game.stored.dealt(game.seat("red"), 1)
    for old, new in (("white", "green"), ("blue", "white"), ("red", "purple")):
        game.post(old, "colour", colour=new)
    assert (game.cards("green"), game.draft("white")) == (SHIFTED, DOWN)
    assert game.stored.dealt(game.seat("purple"), 1) == dealt
    assert game.seat("purple").is_invited


def test_of_two_who_want_a_colour_the_first_gets_it_and_the_second_keeps_their_own(game):
    game.post("red", "colour", colour="green")
    assert "Green was just taken." in words(game.post("white", "colour", colour="green"))
    assert (game.row("red").colour, game.row("white").colour) == ("green", "white")


def test_nobody_takes_the_colour_of_someone_who_has_yet_to_answer(game):
    with pytest.raises(Refused, match="Blue was just taken"):
        game.do(lobby.choose_colour, "white", "blue")


def test_colours_are_fixed_once_the_first_round_is_resolved(game):
    game.lock(white=UP, blue=UP, red=SHIFTED)
    before = everything_stored()
    with pytest.raises(Refused, match="already started"):
        game.do(lobby.choose_colour, "white", "green")
    assert everything_stored() == before
    assert "Green" not in controls(game.get("white", "look/"))


def test_a_host_who_cuts_someone_short_answers_for_it_in_their_new_colour(table):
    table.do(hosting.hand_to_bot, "white", table.seat("red").pk)
    table.do(lobby.choose_colour, "white", "green")
    table.do(lobby.choose_colour, "blue", "white")
    for player in ("white", "blue"):
        table.do(play.lock, player, Move(1, UP))
    removals = [len(table.row(each).participations.get().when_removing) for each in table.users]
    assert removals == [1, 0, 0]
