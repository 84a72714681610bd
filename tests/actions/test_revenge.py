import pytest

from games.actions import leaving, lobby
from games.actions.refusals import Refused
from games.actions.revenge import take_revenge
from games.records import rounds
from tests.table import DOWN, SHIFTED, UP, Game


def revenge_of(game, colour="white"):
    return Game(game.do(take_revenge, colour).table.match.code, game.users)


@pytest.fixture
def played(clock, new_table):
    return new_table(rounds=1, pace=60).play_out()


def test_a_revenge_has_the_same_seats_colours_and_settings(new_table):
    old = new_table(bots=1, rounds=3, pace=30).play_out()
    new = revenge_of(old, "blue")
    old_seats, new_seats = (
        [(s.user, s.colour, s.level) for s in game.stored.seats] for game in (old, new)
    )
    assert (new_seats, new.match.length, new.match.pace) == (old_seats, 3, 30)
    assert new.stored.host.colour == "blue"


def test_everyone_can_make_their_first_move_in_any_order(played):
    new = revenge_of(played)
    new.lock(red=SHIFTED)
    assert "red" in [seat.colour for seat in new.stored.seats if seat.status == "seated"]
    new.lock(white=UP, blue=UP)
    assert new.stage("white") == "reveal"


def test_a_revenge_waits_until_the_player_has_seen_the_end(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("red")
    with pytest.raises(Refused, match="Finish this match first"):
        revenge_of(game)


def test_the_round_goes_ahead_without_someone_who_declines(new_table):
    new = revenge_of(new_table(people=4, rounds=1).play_out())
    new.lock(white=UP, blue=UP, red=SHIFTED)
    new.do(leaving.leave, "yellow")
    new.reveal("red")
    assert new.sight("red").totals() == [0, 0, 55]


def test_below_three_seats_it_falls_back_to_a_lobby_and_keeps_the_locked_hands(played):
    new = revenge_of(played)
    new.lock(white=DOWN, blue=UP)
    new.do(leaving.leave, "red")
    assert new.stage("white") == "lobby"
    assert "Rosa is out" in played.page("white")
    new.do(lobby.add_bot, "white", "easy")
    new.do(lobby.start, "white")
    assert (new.stage("white"), new.cards("white"), new.cards("blue")) == ("reveal", DOWN, UP)


def test_no_stand_in_plays_for_someone_who_never_accepted(played, clock):
    new = revenge_of(played)
    new.lock(white=UP, blue=UP)
    clock.run_out(new)
    assert ([seat.colour for seat in new.stored.seats], new.stage("white")) == (
        ["white", "blue"],
        "lobby",
    )


def test_someone_who_let_the_invitation_lapse_can_still_come(played, clock):
    new = revenge_of(played)
    clock.run_out(new)
    assert revenge_of(played, "red").code == new.code
    assert new.seat("red").user == played.users["red"]


def test_accepting_at_the_last_moment_leaves_time_to_sort(played, clock):
    new = revenge_of(played)
    new.lock(white=UP, blue=UP)
    clock.wait(seconds=235)
    revenge_of(played, "red")
    clock.wait(seconds=59)
    assert new.stage("red") == "sort"


def test_a_bot_takes_the_place_of_someone_who_left(new_table):
    game = new_table(rounds=1)
    game.do(leaving.leave, "red")
    game.play_round(without=["red"])
    assert revenge_of(game).seat("red").is_bot


@pytest.mark.parametrize("ending", ["the starter leaves", "nobody starts it"])
def test_a_revenge_that_never_came_about_closes_and_can_be_tried_again(played, clock, ending):
    new = revenge_of(played)
    clock.run_out(new)
    if ending == "the starter leaves":
        new.do(leaving.leave, "white")
    else:
        revenge_of(played, "red")
        clock.run_out(new)
    for colour in ("white", "red", None):
        assert "This lobby has closed." in new.page(colour)
    assert new.post("red", "reveal", round=1).status_code in (403, 409)
    assert "Final standings" in played.page(None, "tv/")
    assert revenge_of(played).stage("white") == "sort"


def test_a_page_is_whole_even_if_an_invitee_declines_while_it_is_being_read(new_table, monkeypatch):
    new = revenge_of(new_table(people=4, rounds=1).play_out())
    new.lock(white=UP, blue=UP, red=SHIFTED)
    read = rounds.read

    def decline_first(*arguments):
        monkeypatch.undo()
        new.do(leaving.leave, "yellow")
        return read(*arguments)

    monkeypatch.setattr(rounds, "read", decline_first)
    assert "Everyone is ready." in new.page("white")
