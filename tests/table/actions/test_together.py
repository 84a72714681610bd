import pytest

from games.models import Pace
from games.table.actions import hosting, lobby
from tests.game import SHIFTED, UP, WORKED_ROUND


@pytest.fixture
def together(new_table, clock):
    def make(pace=90, rounds=3, orders=None):
        game = new_table(start=False)
        game.post("white", "settings", rounds=rounds, pace=pace, together="on")
        game.do(lobby.start, "white")
        game.lock(**orders or {"white": UP, "blue": UP, "red": SHIFTED})
        return game

    return make


def turned(game):
    return [game.view(colour).revealed for colour in (*game.users, None)]


def test_each_at_their_own_pace_is_the_default_and_the_only_way_over_days(table, together):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    for game in (table, together(Pace.ONE_DAY)):
        game.reveal("white", up_to=1)
        assert turned(game) == [1, 0, 0, 1]


@pytest.mark.parametrize("route", ["reveal", "cursor"])
def test_anyones_tap_turns_a_trick_for_all_and_two_at_once_turn_one(together, route):
    game = together()
    for colour in ("blue", "red"):
        game.post(colour, route, round=1, up_to=1)
    assert turned(game) == [1, 1, 1, 1]
    assert "Trick 1 of 10" in game.page("white")


def test_it_goes_on_by_itself_six_seconds_after_the_last_tap(together, clock):
    game = together()
    clock.wait(seconds=5)
    game.reveal("blue", up_to=1)
    clock.wait(seconds=5)
    assert turned(game) == [1, 1, 1, 1]
    clock.wait(seconds=1)
    assert turned(game) == [2, 2, 2, 2]


@pytest.mark.parametrize("pace", [Pace.NO_CLOCK, Pace.LIVE_30])
def test_a_match_ends_without_a_single_tap(together, clock, pace):
    game = together(pace, rounds=1)
    for _trick in range(10):
        clock.wait(seconds=6)
    assert (game.match.is_finished, game.match.turn_at) == (True, None)
    assert {game.stage(colour) for colour in game.users} == {"standings"}


def test_watching_every_trick_leaves_the_whole_time_to_sort(together, clock):
    game = together(Pace.LIVE_30)
    for _trick in range(10):
        clock.wait(seconds=6)
    clock.wait(seconds=30)
    assert game.stored.round(2).tricks == 0


def test_it_stops_at_a_showdown_for_everyone(together, clock):
    game = together(orders=WORKED_ROUND)
    for _trick in range(12):
        clock.wait(seconds=6)
    assert ({game.stage(colour) for colour in game.users}, game.match.turn_at) == (
        {"showdown"},
        None,
    )


def test_nothing_turns_by_itself_during_a_pause(together, clock):
    game = together()
    game.do(hosting.pause, "white")
    clock.wait(seconds=20)
    assert turned(game) == [0, 0, 0, 0]
    game.do(hosting.resume, "white")
    clock.wait(seconds=6)
    assert turned(game) == [1, 1, 1, 1]


def test_someone_who_was_left_a_round_behind_catches_up_with_the_table(together, clock):
    game = together()
    game.move_on("white", "red")
    game.do(hosting.hand_to_bot, "white", game.seat("blue").pk)
    game.lock(white=UP, red=SHIFTED)
    game.reveal("red", up_to=4)
    game.move_on("blue")
    clock.wait(seconds=6)
    views = [game.view(colour) for colour in game.users]
    assert {(view.round_number, view.revealed) for view in views} == {(2, 5)}


def test_only_a_tap_on_the_current_trick_moves_the_table(together):
    game = together()
    game.reveal("white", up_to=2)
    for route, late in [("cursor", {"up_to": 7}), ("reveal", {}), ("next", {"has_seen_all": 1})]:
        game.post("blue", route, round=1, **late)
        assert turned(game) == [2, 2, 2, 2]


def test_taking_a_seat_back_shows_nothing_early_and_the_tricks_keep_turning(together, clock):
    game = together()
    game.do(hosting.hand_to_bot, "white", game.seat("blue").pk)
    game.reveal("white", up_to=3)
    game.post("blue", "catch-up")
    assert turned(game) == [3, 3, 3, 3]
    clock.wait(seconds=6)
    assert turned(game) == [4, 4, 4, 4]


def test_taking_a_seat_back_spoils_no_tv_where_each_turns_at_their_own_pace(table):
    table.do(hosting.hand_to_bot, "white", table.seat("blue").pk)
    table.lock(white=UP, red=SHIFTED)
    table.reveal("white", up_to=3)
    table.post("blue", "catch-up")
    assert turned(table) == [3, 3, 0, 3]


def test_someone_who_goes_during_the_last_tricks_does_not_end_the_match_for_all(together, clock):
    game = together(rounds=1)
    game.reveal("white", up_to=3)
    game.post("red", "leave")
    assert (game.match.is_finished, game.view().revealed) == (False, 3)
    game.reveal("white")
    assert (game.row("red").counted_rank, game.row("red").todo) == (1, "")
