import pytest

from accounts.models import User
from games.models import Pace, Rating
from games.table.actions import hosting, latecomers, leaving, play
from games.table.actions.play import Move
from games.table.actions.refusals import NotAllowed, Refused
from games.table.live import presence
from games.table.sweeper import Sweeper
from tests.game import DOWN, SHIFTED, UP, member


def stay(game, clock, *colours, seconds):
    """These players' pages keep giving signs of life."""
    sweeper = Sweeper()
    for _ in range(seconds // 5 + 1):
        presence.heard.update(game.seat(colour).pk for colour in colours)
        sweeper.sweep()
        clock.jump(seconds=5)


def test_a_silent_player_shows_as_away_within_a_minute_and_can_return(clock, new_table):
    game = new_table(pace=Pace.NO_CLOCK)
    stay(game, clock, "white", "red", seconds=50)
    assert [player.is_away for player in game.view("red").players] == [False, True, False]
    stay(game, clock, "blue", seconds=0)
    assert not game.seat("blue").is_away


def test_nobody_is_away_while_a_crowd_waits_for_its_sockets(clock, new_table, monkeypatch):
    game = new_table(pace=Pace.NO_CLOCK)
    with monkeypatch.context() as crowded:
        crowded.setattr(presence, "in_line", 500)
        stay(game, clock, "white", seconds=80)
    assert not game.seat("blue").is_away
    stay(game, clock, "white", seconds=50)
    assert game.seat("blue").is_away


def test_hosting_passes_on_when_the_host_closes_the_tab_and_back_when_they_return(clock, new_table):
    game = new_table(start=False)
    stay(game, clock, "blue", "red", seconds=50)
    assert game.stored.host.colour == "blue"
    stay(game, clock, "white", seconds=0)
    assert game.stored.host.colour == "white"


def test_in_a_slow_match_the_host_stays_host_while_away(clock, new_table):
    game = new_table(pace=Pace.ONE_DAY)
    stay(game, clock, "blue", seconds=50)
    assert game.stored.host.colour == "white"


def test_hosting_passes_on_when_the_host_leaves_and_a_bot_plays_on(table):
    table.lock(blue=UP, red=UP)
    table.do(leaving.leave, "white")
    assert (table.stored.host.colour, table.stage("blue"), table.stage("white")) == (
        "blue",
        "reveal",
        "reveal",
    )
    assert table.view("white").seat is None


def test_when_everyone_has_left_the_match_is_abandoned(table):
    for colour in table.users:
        table.do(leaving.leave, colour)
    assert table.match.state == "abandoned"


def test_the_clock_goes_when_only_one_person_is_left(table):
    table.do(leaving.leave, "blue")
    table.do(leaving.leave, "red")
    assert table.match.deadline is None


def test_a_removed_player_can_move_no_more(table):
    table.do(leaving.remove, "white", table.seat("blue").pk)
    with pytest.raises(NotAllowed):
        table.lock(blue=UP)
    assert "The host has removed you" in table.page("blue")


def test_the_host_can_hand_a_seat_to_a_bot_and_any_move_takes_it_back(table):
    table.do(hosting.hand_to_bot, "white", table.seat("blue").pk)
    table.play_round(without=["blue"])
    assert table.match.round_number == 2
    table.move_on("blue")
    table.lock(blue=DOWN)
    assert (table.seat("blue").status, table.cards("blue", 2)) == ("seated", DOWN)


def test_a_latecomer_asks_for_a_bots_seat_and_plays_the_open_round(new_table):
    game, late = new_table(people=2, bots=1), User.objects.create_guest("Lea")
    game.play_round()
    game.lock(white=UP)
    latecomers.ask_for_seat(game.code, late)
    assert "Lea guest asks for a bot’s seat." in game.page("white")
    assert "asks for" not in game.page("blue")
    game.do(latecomers.answer, "white", game.seat("green").pk, grant=True)
    game.lock(blue=UP)
    play.lock(game.code, late, Move(2, DOWN))
    assert game.cards("green", 2) == DOWN


def test_a_request_can_be_turned_down(new_table):
    game = new_table(people=2, bots=1)
    latecomers.ask_for_seat(game.code, member("Lea"))
    game.do(latecomers.answer, "white", game.seat("green").pk, grant=False)
    assert (game.seat("green").is_bot, game.stored.requests) == (True, [])


def test_without_a_bot_there_is_no_seat_to_ask_for(table):
    with pytest.raises(Refused, match="No bot’s seat"):
        latecomers.ask_for_seat(table.code, member("Lea"))


def test_leaving_is_last_place_whatever_the_seat_goes_on_to_score(new_table):
    game = new_table(rounds=3)
    game.play_round("red")
    game.play_round("red")
    game.do(leaving.leave, "red")
    game.play_round(without=["red"])
    assert game.seat("red").score >= 110
    assert (game.seat("red").rank, game.seat("red").rating_change < 0) == (3, True)


def test_a_leavers_last_place_stands_when_someone_takes_the_seat_over(new_table):
    game, lea = new_table(rounds=5), member("Lea")
    rosa = game.users["red"]
    game.play_round("red")
    game.do(leaving.leave, "red")
    latecomers.ask_for_seat(game.code, lea)
    game.do(latecomers.answer, "white", game.seat("red").pk, grant=True)
    game.users["red"] = lea
    game.play_out(winner="red")
    assert (lea.seats.get().rank, rosa.seats.get().rank) == (1, 3)
    assert Rating.objects.get(user=rosa).points < 1000


def test_leaving_after_the_last_card_is_played_keeps_the_result(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.do(leaving.leave, "red")
    assert game.seat("red").rank == 1


def test_a_bot_that_takes_over_plays_the_players_draft(table):
    table.do(play.save_draft, "blue", Move(1, DOWN), time=1)
    table.do(hosting.hand_to_bot, "white", table.seat("blue").pk)
    table.lock(white=UP, red=UP)
    assert table.cards("blue") == DOWN


@pytest.mark.parametrize("order", [UP, SHIFTED], ids=["showdown", "no showdown"])
def test_once_the_last_round_is_sorted_nobody_is_removed(new_table, order):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=order)
    with pytest.raises(Refused, match="seats stay as they are"):
        game.do(leaving.remove, "white", game.seat("red").pk)
