"""A clock never starts by surprise."""

import pytest

from games.models import Pace
from games.rules.clock import Running, Waiting
from games.table.actions import away, hosting, lobby
from tests.game import SHIFTED, UP, member


@pytest.fixture
def played(clock, new_table):
    return new_table(rounds=2, pace=60).play_out()


@pytest.fixture
def over_days(played, clock):
    """A revenge that all three have accepted, a day after the match."""
    clock.wait(days=1)
    game = played.revenge()
    played.revenge("blue")
    played.revenge("red")
    return game


def is_live(game):
    return isinstance(game.match.clock, Running)


def test_a_revenge_that_all_accept_within_ten_minutes_is_live(played, clock):
    game = played.revenge()
    played.revenge("blue")
    clock.wait(minutes=10)
    away.mark_away()
    assert not is_live(game)
    played.revenge("red")
    assert is_live(game)


def test_a_later_answer_leaves_it_move_by_move(played, clock):
    game = played.revenge()
    played.revenge("blue")
    clock.wait(minutes=10, seconds=1)
    played.revenge("red")
    assert game.match.clock == Waiting()


def test_being_at_the_table_at_the_same_time_starts_no_clock(over_days):
    away.mark_present([seat.pk for seat in over_days.stored.seats])
    over_days.play_round()
    assert over_days.match.clock == Waiting()


def test_it_starts_when_all_have_pressed_play_live(over_days):
    over_days.play_round()
    for colour in ("white", "blue"):
        assert 'id="play-live"' in over_days.get(colour).text
        over_days.post(colour, "play-live")
    assert "Not live yet: waiting for Rosa." in over_days.page("white")
    assert not is_live(over_days)
    assert over_days.post("red", "play-live").status_code == 200
    assert is_live(over_days)
    assert "Play live" not in over_days.page("red")
    assert over_days.post("red", "play-live").status_code == 200


def test_a_press_from_yesterday_starts_nothing(over_days, clock):
    over_days.post("white", "play-live")
    clock.wait(days=1)
    for colour in ("blue", "red"):
        over_days.post(colour, "play-live")
    assert not is_live(over_days)
    assert 'id="play-live"' in over_days.get("white").text


def test_the_others_cannot_agree_for_someone_whom_they_went_on_without(over_days, clock):
    over_days.do(hosting.hand_to_bot, "white", over_days.seat("red").pk)
    for colour in ("white", "blue"):
        over_days.post(colour, "play-live")
    assert not is_live(over_days)


def test_going_on_without_someone_is_fair_only_after_a_day(over_days, clock):
    over_days.lock(white=UP, blue=SHIFTED)
    clock.wait(hours=23)
    away.mark_away()
    assert "They still have time." in over_days.get("white").text
    clock.wait(hours=1)
    assert "They still have time." not in over_days.get("white").text


def test_coming_into_a_revenge_that_someone_plays_alone_starts_no_clock(played, clock):
    game = played.revenge()
    game.lock(white=UP)
    game.do(hosting.go_on, "white")
    clock.wait(hours=5)
    played.revenge("blue")
    assert (len(game.stored.people), game.match.clock) == (2, Waiting())


def test_no_clock_starts_for_someone_who_joined_hours_ago_and_is_away(new_table, clock):
    game = new_table(start=False)
    clock.wait(hours=3)
    away.mark_away()
    away.mark_present([game.seat("blue").pk])
    game.do(lobby.start, "blue")
    assert game.match.clock == Waiting()
    for colour in ("white", "red"):
        game.post(colour, "play-live")
    assert is_live(game)


def test_a_phone_that_fell_asleep_in_the_lobby_holds_no_clock_back(new_table, clock):
    game = new_table(start=False)
    clock.wait(minutes=3)
    away.mark_away()
    game.do(lobby.start, "white")
    assert is_live(game)


@pytest.mark.parametrize("pace", [Pace.ONE_DAY, Pace.NO_CLOCK])
def test_a_host_cannot_put_seconds_on_a_match_that_had_none(new_table, clock, pace):
    game = new_table(pace=pace)
    game.post("white", "settings", rounds=10, pace=30)
    assert game.match.clock == Waiting()


@pytest.mark.parametrize(("minutes", "resumes"), [(60, True), (61, False)])
def test_after_a_long_pause_the_clock_waits_for_those_who_have_gone(clock, table, minutes, resumes):
    table.do(hosting.pause, "white")
    clock.wait(minutes=minutes)
    away.mark_away()
    away.mark_present([table.seat("blue").pk])
    table.do(hosting.resume, "blue")
    assert is_live(table) == resumes
    for colour in ("white", "red"):
        table.post(colour, "play-live")
    assert is_live(table)


def test_an_invitation_holds_the_clock_until_the_invitee_agrees_to_it(table, clock):
    table.users["yellow"] = member("Yuri")
    table.do(lobby.invite, "white", table.users["yellow"])
    table.post("yellow", "join")
    assert not is_live(table)
    table.post("yellow", "play-live")
    assert is_live(table)


def test_only_the_host_starts_the_lobby_of_a_revenge(played):
    game = played.revenge(in_lobby=True)
    assert (played.revenge("blue").code, game.match.in_lobby) == (game.code, True)
    played.revenge("white")
    assert game.match.is_playing


def test_a_lobby_whose_host_has_gone_can_be_started_by_the_next(played, clock):
    game = played.revenge(in_lobby=True)
    clock.wait(minutes=1)
    away.mark_away()
    played.revenge("blue")
    assert game.match.is_playing
