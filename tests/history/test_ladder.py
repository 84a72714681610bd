"""The home page shows which levels have been beaten, and suggests the next."""

import re

import pytest

from bench.exact_reply import exact_reply
from games.table.actions import automatic, lobby
from tests.game import Game, client_of, member, text_of, words


@pytest.fixture
def ann(db):
    return member("Ann")


def match_against(user, *levels, wins=True):
    """One round, in which the player knows the bots' cards, and answers them or copies one."""
    game = Game.create(users={"white": user}, rounds=1, start=False)
    for level in levels:
        game.do(lobby.add_bot, "white", level)
    game.do(lobby.start, "white")
    table = game.stored
    hands = [automatic.decide(table, seat) for seat in table.seats if seat.is_bot]
    game.lock(white=exact_reply(hands) if wins else hands[0])
    while game.stored.round(1).result.needs_showdown:
        game.pick(white=1)
    return game


def home(user):
    page = client_of(user).get("/")
    return words(page), re.search(r'name="level"\s+value="(\w+)"\s+checked', text_of(page))[1]


def test_each_level_that_is_beaten_gets_a_mark_and_the_next_is_suggested(ann):
    match_against(ann, "easy", "easy").reveal()
    assert "Easy ✓ Normal Hard You have beaten “Easy”. Try “Normal” next." in home(ann)[0]
    match_against(ann, "normal", "normal").reveal()
    assert home(ann)[1] == "hard"
    match_against(ann, "hard", "hard").reveal()
    assert "Easy ✓ Normal ✓ Hard ✓ You have beaten the hardest bots." in home(ann)[0]


def test_a_loss_a_mixed_table_and_a_win_not_yet_seen_beat_no_level(ann):
    match_against(ann, "easy", "easy", wins=False).reveal()
    match_against(ann, "easy", "hard").reveal()
    match_against(ann, "normal", "normal")
    assert "✓" not in home(ann)[0]
