"""No way of coming, going or hosting pays better than playing on."""

import pytest

from accounts.models import User
from games.history import profiles
from games.models import Pace, Rating
from games.table.actions import accounts, automatic, away, hosting, latecomers, leaving, lobby
from games.table.records import waits
from tests.game import UP, WORKED_ROUND, client_of, member, words


def record(user):
    profile = profiles.profile(user, None)
    return profile.matches, profile.wins


def goes_away(game, clock, colour, **how_long):
    clock.jump(**how_long or {"seconds": 50})
    away.mark_away()
    away.mark_present([game.seat(other).pk for other in game.users if other != colour])


def beat_the_bot(game):
    """Red plays what the bot at blue will, so that white takes every trick."""
    table = game.stored
    bots = list(automatic.decide(table, table.seats[1]))
    return {"white": [*bots[1:], bots[0]], "red": bots}


def test_a_host_who_removes_the_leader_gains_nothing(new_table):
    game = new_table()
    game.play_round("white")
    game.play_rounds(2, leader="blue")
    game.remove("blue")
    while game.match.is_playing:
        game.lock(**beat_the_bot(game))
        game.move_on("white", "red")
    white, blue = game.row("white"), game.row("blue")
    assert (white.rank, white.counted_rank, blue.counted_rank) == (1, 2, 1)
    assert (white.rating_change, blue.rating_change) == (0, 57)
    assert (record(white.user), record(blue.user)) == ((1, 0), (1, 1))
    page = game.page("red")
    assert "Wanda took someone out of play. It counts as rank 2, and brings no rating." in page
    assert "Boris was taken out of play. It counts as rank 1, and costs no rating." in page


def test_a_latecomer_who_leaves_drags_no_seat_to_last_place(new_table):
    game = new_table(rounds=5)
    rosa = game.users["red"]
    game.play_rounds(4, leader="red")
    game.remove("red")
    game.take_over("red", User.objects.create_guest("Twin"))
    game.do(leaving.leave, "red")
    game.play_out("white")
    assert (game.row(rosa).counted_rank, game.seat("red").rank) == (1, 1)
    assert game.row("white").counted_rank > 1


@pytest.mark.parametrize("leaves", [True, False], ids=["by leaving", "by waiting"])
def test_a_host_cannot_remove_the_others_and_then_void_the_match(new_table, clock, leaves):
    game = new_table(rounds=5)
    game.play_rounds(3, leader="red")
    game.remove("red")
    game.remove("blue")
    game.do(leaving.leave, "white") if leaves else clock.wait(days=14)
    assert (game.row("red").counted_rank, game.row("red").rating_change > 0) == (1, True)
    assert game.row("white").rating_change < 0


def test_a_removed_seat_is_ranked_by_its_points(new_table):
    game = new_table(rounds=3)
    game.play_rounds(2, leader="blue")
    game.remove("blue")
    game.play_out()
    assert game.row("blue").rank == 1


def test_whoever_is_removed_while_last_loses_no_rating(new_table):
    game = new_table(rounds=3)
    game.play_round("red")
    game.play_round("white")
    game.remove("blue")
    game.lock(**beat_the_bot(game))
    game.move_on("white", "red")
    assert (game.row("blue").counted_rank, game.row("blue").rating_change) == (3, 0)


def test_giving_an_absent_players_seat_away_is_a_removal(new_table, clock):
    game = new_table(rounds=3, pace=Pace.NO_CLOCK)
    boris = game.users["blue"]
    game.play_round("blue")
    goes_away(game, clock, "blue")
    game.do(hosting.hand_to_bot, "white", game.seat("blue").pk)
    game.take_over("blue", member("Accomplice"))
    game.play_out("white")
    assert (game.row("white").rank, game.row("white").counted_rank) == (1, 2)
    assert game.row("white").rating_change <= 0 < game.row(boris).rating_change
    assert record(boris) == (1, 1)


@pytest.mark.parametrize("pace", [Pace.NO_CLOCK, Pace.ONE_DAY])
def test_handing_a_seat_to_a_bot_before_its_time_is_up_brings_no_rating(new_table, clock, pace):
    game = new_table(rounds=3, pace=pace)
    game.play_round("blue")
    assert "They still have time." in game.get("white", "menu/").text
    game.do(hosting.hand_to_bot, "white", game.seat("blue").pk)
    for _ in range(2):
        game.lock(**beat_the_bot(game))
        game.move_on("white", "red")
    assert (game.row("white").rank, game.row("white").counted_rank) == (1, 2)
    assert game.row("white").rating_change <= 0 < game.row("blue").rating_change


def test_a_seat_that_is_taken_back_before_the_bot_has_played_leaves_no_mark(new_table):
    game = new_table(rounds=3)
    game.play_round("blue")
    game.do(hosting.hand_to_bot, "white", game.seat("blue").pk)
    game.play_out("white")
    assert (game.row("white").counted_rank, game.row("white").rating_change) == (1, 17)


def test_walking_away_when_behind_saves_no_rating(new_table, clock):
    game = new_table(rounds=3, pace=Pace.NO_CLOCK)
    game.play_round("red")
    goes_away(game, clock, "blue")
    for _ in range(2):
        game.lock(**beat_the_bot(game))
        if waits.stragglers(game.stored):
            game.do(hosting.go_on, "white")
        game.move_on("white", "red")
    assert game.row("blue").rating_change < 0 < game.row("white").rating_change
    assert "Boris had a stand-in for 2 rounds." in game.page("white")


def test_a_host_who_is_behind_cannot_pause_a_slow_match_until_it_lapses(new_table):
    game = new_table(pace=Pace.ONE_DAY)
    game.do(hosting.pause, "white")
    assert "Resume" in game.page("blue")
    game.post("blue", "resume")
    assert game.match.deadline


def test_after_ten_minutes_anyone_can_end_the_pause_of_a_live_match(table, clock):
    table.do(hosting.pause, "white")
    clock.jump(minutes=10)
    table.do(hosting.pause, "white")
    assert table.post("blue", "resume").status_code == 403
    clock.jump(seconds=1)
    assert (table.post("blue", "resume").status_code, bool(table.match.deadline)) == (200, True)


def test_to_be_away_during_a_pause_is_not_to_have_had_ones_time(new_table, clock):
    game = new_table()
    game.do(hosting.pause, "white")
    goes_away(game, clock, "blue")
    assert game.seat("blue").pk in waits.still_in_time(game.stored)


def test_taking_over_the_leading_bot_of_a_revenge_counts_for_nothing(new_table):
    old = new_table(rounds=3).play_out()
    rosa, rating = old.users["red"], Rating.objects.get(user=old.users["red"]).mu
    game = old.revenge()
    old.revenge("blue")
    game.lock(white=UP, blue=UP)
    game.do(hosting.go_on, "white")
    game.move_on("white", "blue")
    game.play_round(without=["red"])
    assert old.revenge("red").code == game.code
    game.play_out("red")
    assert (game.row(rosa).rank, game.row(rosa).rating_change) == (1, None)
    assert (record(rosa), Rating.objects.get(user=rosa).mu) == ((1, 1), rating)
    assert "Rosa came in round 3, so the match does not count." in game.page("white")
    assert "You came in round 3" in words(game.client("red").get("/history/"))


def test_a_seat_that_changes_hands_is_recorded_with_its_rounds(new_table):
    game = new_table(rounds=5)
    game.play_rounds(2)
    game.do(leaving.leave, "red")
    game.play_round(without=["red"])
    game.take_over("red", User.objects.create_guest("Lea"))
    held = game.seat("red").participations.order_by("pk")
    assert [(p.user.name, p.as_member, p.first_round, p.last_round, p.ending) for p in held] == [
        ("Rosa", True, 1, 2, "left"),
        ("Lea", False, 4, None, ""),
    ]


def test_a_guest_who_signs_in_when_ahead_has_the_win_but_no_rating(new_table):
    sam, account = User.objects.create_guest("Sam"), member("Samuel")
    game = new_table(rounds=3, users={"white": member("Ann"), "blue": member("Bo"), "red": sam})
    game.play_round("red")
    accounts.adopt(sam, account)
    game.users["red"] = account
    game.play_out("red")
    assert (record(account), game.row("red").rating_change) == ((1, 1), None)
    assert "Samuel began as a guest, and is not rated." in game.page("white")


def test_a_guest_who_signs_in_before_the_first_trick_is_rated(new_table):
    sam, account = User.objects.create_guest("Sam"), member("Samuel")
    game = new_table(rounds=1, users={"white": member("Ann"), "blue": member("Bo"), "red": sam})
    accounts.adopt(sam, account)
    game.users["red"] = account
    assert game.play_out("red").row("red").rating_change == 6


def test_a_guest_who_gets_their_own_seat_back_is_the_same_person(new_table, clock):
    sam, again = User.objects.create_guest("Sam"), User.objects.create_guest("Sam")
    game = new_table(rounds=3, users={"white": member("Ann"), "blue": member("Bo"), "red": sam})
    game.play_round("red")
    goes_away(game, clock, "red")
    latecomers.claim_seat(game.code, again, game.seat("red").pk)
    for colour in ("white", "blue"):
        game.do(latecomers.answer, colour, game.seat("red").pk, grant=True)
    game.users["red"] = again
    game.play_out("red")
    assert (record(again), game.row("white").remark) == ((1, 1), "")


def test_the_table_that_gives_a_seat_back_knows_who_sorted_its_hands(new_table, clock):
    sam, again = User.objects.create_guest("Sam"), User.objects.create_guest("Sam")
    game = new_table(rounds=1, users={"white": member("Ann"), "blue": member("Bo"), "red": sam})
    game.lock(**WORKED_ROUND)
    goes_away(game, clock, "red")
    table = latecomers.hand_back(game.code, sam, again).table
    assert table.round(1).hands[game.seat("red").pk].player_id == again.pk


def test_whoever_leaves_before_the_first_trick_is_last_and_it_does_not_count(new_table):
    game = new_table(rounds=1)
    game.do(leaving.leave, "red")
    game.play_out()
    assert (game.row("red").rank, record(game.users["red"])) == (3, (0, 0))
    assert "Rosa was gone before the first trick" in game.page("white")


@pytest.mark.parametrize("start", [False, True], ids=["in the lobby", "in the match"])
def test_a_host_who_only_stands_in_cannot_remove_who_opened_the_table(new_table, clock, start):
    game = new_table(pace=Pace.NO_CLOCK, start=start)
    goes_away(game, clock, "white")
    menu = game.get("blue", "menu/" if start else "").text
    assert ("Remove Rosa" in menu, "Remove Wanda" in menu) == (True, False)
    assert game.post("blue", "remove", seat=game.seat("white").pk).status_code == 403
    assert game.post("blue", "remove", seat=game.seat("red").pk).status_code == 200


def test_nor_can_they_give_the_openers_seat_away(new_table, clock):
    game = new_table(pace=Pace.NO_CLOCK)
    goes_away(game, clock, "white")
    game.do(hosting.hand_to_bot, "blue", game.seat("white").pk)
    assert game.post(None, "ask", name="Eve").status_code == 409


@pytest.fixture
def for_fun(new_table):
    game = new_table(start=False)
    game.post("white", "settings", rounds=1, pace=90, for_fun="on")
    return game


def test_everyone_sees_before_they_sort_that_a_match_is_just_for_fun(for_fun):
    said = "Just for fun: this match counts for nobody."
    assert [said in for_fun.page(colour) for colour in ("blue", None)] == [True, True]
    for_fun.do(lobby.start, "white")
    assert said in for_fun.page("blue")


def test_a_match_for_fun_is_in_the_history_and_counts_for_nobody(for_fun):
    for_fun.do(lobby.start, "white")
    for_fun.play_out("red")
    rosa = for_fun.users["red"]
    assert (record(rosa), Rating.objects.count()) == ((0, 0), 0)
    assert "You won by 55" in (history := words(client_of(rosa).get("/history/")))
    assert "Just for fun" in history
    assert "counts for nobody" in for_fun.page("white")
    assert profiles.profile(rosa, for_fun.users["white"]).rivalry.matches == 0
    assert for_fun.revenge().match.for_fun


def test_just_for_fun_is_switched_neither_way_once_someone_else_has_locked(for_fun, table):
    for_fun.do(lobby.start, "white")
    for game, wanted in ((for_fun, False), (table, True)):
        game.lock(blue=UP)
        response = game.post("white", "settings", rounds=1, pace=90, for_fun=wanted)
        assert (response.status_code, game.match.for_fun) == (409, not wanted)


def test_a_match_cannot_be_made_one_for_fun_after_its_first_round(table):
    table.play_round()
    response = table.post("white", "settings", rounds=10, pace=90, for_fun="on")
    assert (response.status_code, table.match.for_fun) == (409, False)
