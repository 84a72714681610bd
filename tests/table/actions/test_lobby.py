import pytest

from games import codes
from games.models import Pace
from games.table.actions import leaving, lobby
from games.table.actions.refusals import NotAllowed, Refused
from games.table.projections.screens.lobby import companions
from tests.game import member


def test_a_match_needs_three_seats_and_takes_six(new_table):
    game = new_table(people=2, start=False)
    with pytest.raises(Refused, match="needs three seats"):
        game.do(lobby.start, "white")
    for _ in range(4):
        game.do(lobby.add_bot, "white", "easy")
    with pytest.raises(Refused, match="table is full"):
        game.do(lobby.add_bot, "white", "easy")
    game.do(lobby.start, "white")
    assert game.stage("blue") == "sort"


def test_only_the_host_runs_the_lobby(new_table):
    game = new_table(bots=1, start=False)
    bot = game.seat("green").pk
    for action, *arguments in (
        [lobby.start],
        [lobby.add_bot, "easy"],
        [lobby.set_level, bot, "hard"],
        [leaving.remove, bot],
    ):
        with pytest.raises(NotAllowed, match="Only the host"):
            game.do(action, "blue", *arguments)
    game.do(lobby.set_level, "white", bot, "hard")
    assert game.seat("green").level == "hard"
    game.do(leaving.remove, "white", bot)
    assert len(game.stored.seats) == 3


def test_a_player_can_change_to_a_free_colour_only(new_table):
    game = new_table(start=False)
    with pytest.raises(Refused, match="Red was just taken"):
        game.do(lobby.choose_colour, "blue", "red")
    game.do(lobby.choose_colour, "blue", "green")
    assert game.seat("green").user == game.users["blue"]


def test_joining_twice_makes_one_seat(new_table):
    game = new_table(start=False)
    game.do(lobby.join, "blue", "green")
    assert [seat.colour for seat in game.stored.seats] == ["white", "blue", "red"]


def test_whoever_leaves_may_return_but_whoever_is_removed_may_not(new_table):
    game = new_table(start=False)
    game.do(leaving.leave, "blue")
    game.do(leaving.remove, "white", game.seat("red").pk)
    game.do(lobby.join, "blue")
    with pytest.raises(NotAllowed, match="cannot join it again"):
        game.do(lobby.join, "red")
    assert [seat.user for seat in game.stored.seats] == [game.users["white"], game.users["blue"]]


def test_the_last_person_to_leave_closes_the_lobby(new_table):
    game = new_table(people=1, bots=2, start=False)
    game.do(leaving.leave, "white")
    assert game.match.state == "closed"


@pytest.mark.parametrize(("pace", "days"), [(Pace.LIVE_90, 1), (Pace.ONE_DAY, 14)])
def test_a_stale_lobby_closes(new_table, clock, pace, days):
    game = new_table(pace=pace, start=False)
    clock.wait(days=days, seconds=-1)
    assert game.match.state == "lobby"
    clock.wait(seconds=1)
    assert "This lobby has closed." in game.page("white")


def test_an_invitation_holds_a_seat_until_it_is_answered(new_table):
    game, dana = new_table(people=2, start=False), member("Dana")
    game.do(lobby.invite, "white", dana)
    assert (game.seat("yellow").user, game.seat("yellow").todo) == (dana, "answer")
    lobby.join(game.code, dana)
    assert (game.seat("yellow").status, game.seat("yellow").todo) == ("seated", "wait")


def test_the_people_last_played_with_are_offered_for_inviting(table, new_table):
    wanda = table.users["white"]
    game = new_table(users={"white": wanda, "red": table.users["red"]}, start=False)
    assert companions(game.stored, wanda) == [table.users["blue"]]


def test_a_code_that_is_taken_is_drawn_again(table, new_table, monkeypatch):
    drawn = iter([table.code, "KM47TX"])
    monkeypatch.setattr(codes, "new", lambda: next(drawn))
    assert new_table().code == "KM47TX"
