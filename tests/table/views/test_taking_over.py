"""A hand belongs to whoever sorted it, and each page tells the truth about who sits where."""

import re

import pytest

from accounts.models import User
from games.table.actions import away, hosting, latecomers, leaving, play
from games.table.actions.play import Move
from tests.game import DOWN, UP, WORKED_ROUND, member, words

SECRET = [3, 1, 4, 10, 5, 9, 2, 6, 8, 7]


def hand_on(page):
    return [int(card) for card in re.findall(r'aria-label="Slot \d+: card (\d+)"', page)]


def shows(page, order):
    return hand_on(page) == order or ",".join(map(str, order)) in page


def hand_over(game, colour="red"):
    game.do(hosting.hand_to_bot, "white", game.seat(colour).pk)
    game.take_over(colour, member("Eve"))


def claim(game, clock, colour="red"):
    again = User.objects.create_guest("Sam")
    clock.jump(minutes=1)
    away.mark_away()
    latecomers.claim_seat(game.code, again, game.seat(colour).pk)
    for other in [each for each in game.users if each != colour][:2]:
        game.do(latecomers.answer, other, game.seat(colour).pk, grant=True)
    game.users[colour] = again
    game._clients.clear()


@pytest.fixture
def game(new_table, clock):
    sam = User.objects.create_guest("Sam")
    return new_table(users={"white": member("Ann"), "blue": member("Bo"), "red": sam})


@pytest.fixture(params=["granted", "claimed"])
def change_hands(request, game, clock):
    return lambda: hand_over(game) if request.param == "granted" else claim(game, clock)


def test_a_locked_hand_stays_secret_and_is_still_played(game, change_hands):
    game.lock(red=SECRET)
    assert shows(game.get("red").text, SECRET)
    change_hands()
    page = game.get("red")
    assert (shows(page.text, SECRET), hand_on(page.text)) == (False, [])
    assert "They were sorted before you sat down, and stay secret." in words(page)
    game.lock(white=UP, blue=UP)
    assert (game.cards("red"), game.stage("red")) == (SECRET, "reveal")


def test_a_draft_is_neither_seen_nor_played_by_the_next_holder(game, change_hands):
    game.do(play.save_draft, "red", Move(1, SECRET), time=1)
    change_hands()
    assert (shows(game.get("red").text, SECRET), game.draft("red")) == (False, [])


def test_the_last_holder_does_not_know_the_shuffle_that_the_next_is_dealt(game, change_hands):
    before = hand_on(game.get("red").text)
    change_hands()
    assert sorted(after := hand_on(game.get("red").text)) == UP
    assert after != before
    assert hand_on(game.get("red").text) == after


def test_a_showdowns_pick_can_be_neither_seen_nor_guessed(game, change_hands):
    game.lock(**WORKED_ROUND)
    game.pick(red=7)
    change_hands()
    assert 'aria-pressed="true"' not in game.get("red").text
    guesses = [game.post("red", "lock", round=1, showdown=1, cards=card) for card in (6, 7)]
    assert [guess.status_code for guess in guesses] == [409, 409]
    assert words(guesses[0]) == words(guesses[1])


def test_a_socket_of_the_last_holder_can_no_longer_write_to_the_seat(game):
    sam, seat = game.users["red"], game.seat("red")
    hand_over(game)
    assert not play.save_draft_quickly(sam, seat.pk, Move(1, DOWN), time=1)


def test_a_bot_is_said_to_play_on_only_while_it_does(game):
    game.do(leaving.leave, "red")
    assert "Sam is out. A bot plays on." in game.page("blue")
    assert "You have left this match." in game.page("red")
    game.take_over("red", member("Eve"))
    assert "A bot plays on" not in game.page("blue")
    assert "Someone else has taken over from Sam." in game.page("blue")


def test_someone_whose_seat_was_given_away_is_not_told_that_they_left(game):
    sam = game.client("red")
    hand_over(game)
    page = words(sam.get(game.url))
    assert ("You have left" in page, "the host gave your seat to someone else" in page) == (0, 1)
