"""A watcher asks for a bot's seat, or says that a guest's is theirs, and gets an answer."""

import pytest

from accounts.models import User
from games.table.actions import away, hosting, leaving
from tests.game import DOWN, UP, member, words


@pytest.fixture
def game(clock, new_table):
    """Sam is a guest, who has locked round 2 and then lost their browser."""
    users = {"white": member("Wanda"), "blue": User.objects.create_guest("Sam")}
    game = new_table(users=users | {"red": member("Rosa")}, pace=0)
    game.play_round()
    game.lock(blue=DOWN)
    clock.wait(minutes=1)
    away.mark_away()
    away.mark_present([game.seat("white").pk])
    return game


def test_a_seat_that_was_handed_to_a_bot_can_be_asked_for(game):
    game.do(hosting.hand_to_bot, "white", game.seat("red").pk)
    game.post(None, "ask", name="Lea")
    assert "asks for the seat of Rosa, who would be out." in game.page("white")
    game.post("white", "answer", seat=game.seat("red").pk, grant=1)
    assert (game.seat("red").user.name, game.stage("red")) == ("Lea", "watch")


@pytest.mark.parametrize("fate", ["refused", "ignored", "taken back"])
def test_every_request_gets_an_answer(game, clock, fate):
    game.do(hosting.hand_to_bot, "white", game.seat("red").pk)
    game.post(None, "ask", name="Lea")
    assert "You have asked the host" in game.page(None)
    if fate == "refused":
        game.post("white", "answer", seat=game.seat("red").pk)
    elif fate == "ignored":
        clock.wait(minutes=5)
    else:
        game.lock(red=UP)
    assert ("The host said no." if fate == "refused" else "has lapsed") in game.page(None)
    assert "asks for" not in game.page("white")


def test_a_full_lobby_offers_the_bench(new_table):
    page = new_table(people=6, start=False).page(None)
    assert ("The table is full." in page, "Sit on the bench" in page) == (True, True)


def test_a_guest_gets_their_seat_back_as_they_left_it_but_not_their_account(game, new_table):
    lost, seat = game.users["blue"], game.seat("blue").pk
    earlier = new_table(users={"blue": lost}, bots=2)
    game.post(None, "claim", seat=seat)
    assert game.post("red", "answer", seat=seat, grant=1).status_code == 403
    game.lock(white=UP)
    for colour in ("white", "red"):
        game.post(colour, "answer", seat=seat, grant=1)
    assert "Your cards are locked." in game.page(None)
    assert (game.seat("blue").user.name, game.cards("blue", 2)) == ("Sam", DOWN)
    assert earlier.url not in game.client(None).get("/history/").text
    assert game.post("blue", "leave").status_code == 403


def test_nobody_can_claim_the_seat_of_a_member_or_of_a_guest_who_is_here(game):
    away.mark_present([game.seat("blue").pk])
    users = User.objects.count()
    assert "That’s me" not in game.page(None)
    for colour in ("blue", "red"):
        assert game.post(None, "claim", seat=game.seat(colour).pk).status_code == 409
    assert User.objects.count() == users


def test_a_claim_lapses_when_the_guest_comes_back(game):
    lost, seat = game.users["blue"], game.seat("blue").pk
    game.post(None, "claim", seat=seat)
    away.mark_present([seat])
    game.post("white", "answer", seat=seat, grant=1)
    assert (game.seat("blue").user, "has lapsed" in game.page(None)) == (lost, True)


def test_a_host_cannot_vouch_for_a_claim_to_their_own_seat(game):
    game.do(leaving.leave, "white")
    seat = game.seat("blue").pk
    game.post(None, "claim", seat=seat)
    assert game.post("blue", "answer", seat=seat, grant=1).status_code == 403
    assert "Someone says they are Sam" in words(game.get("red"))


def test_a_host_cannot_give_a_guests_seat_to_their_own_second_browser(game):
    sam, seat = game.users["blue"], game.seat("blue").pk
    game.post(None, "claim", seat=seat)
    assert "A second player must agree too." in game.page("white")
    for _tap in range(2):
        game.post("white", "answer", seat=seat, grant=1)
    assert "Someone says" not in game.page("white")
    assert "The host agrees. Do you?" in game.page("red")
    game.post("red", "answer", seat=seat)
    assert (game.seat("blue").user, game.stored.requests) == (sam, [])


def test_a_host_who_is_the_only_one_to_vouch_gains_nothing_by_it(game):
    game.do(leaving.leave, "red")
    seat = game.seat("blue").pk
    game.post(None, "claim", seat=seat)
    assert "no better for you than it stands" in game.page("white")
    game.post("white", "answer", seat=seat, grant=1)
    assert game.seat("blue").user != game.users["blue"]
    assert game.row("white").participations.get().when_removing == [[0, 0, None]]
