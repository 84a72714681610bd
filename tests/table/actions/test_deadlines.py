from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Pace
from games.table import sweeper
from games.table.actions import automatic, expiry, hosting, play, reveal
from games.table.actions import clock as game_clock
from games.table.actions.play import Move
from games.table.actions.refusals import Refused
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND

pytestmark = pytest.mark.usefixtures("clock")


def seconds_left(game):
    return (game.match.deadline - timezone.now()).total_seconds()


def miss_a_round(game, clock):
    """Blue does nothing, and the others play on."""
    game.lock(white=UP, red=SHIFTED)
    number = game.seat("white").round_number
    while not game.stored.round(number).is_over:
        if game.stored.round(number).showdown:
            game.pick(white=1, red=2)
        if not game.stored.round(number).is_over and game.seat("blue").is_awaited:
            clock.run_out(game)
    game.move_on("white", "red")


@pytest.mark.parametrize("pace", [30, 60, 90, Pace.ONE_DAY, Pace.THREE_DAYS])
def test_the_first_deadline_is_the_pace(new_table, pace):
    assert seconds_left(new_table(pace=pace)) == pace


def test_later_deadlines_include_time_for_the_reveal(table):
    table.play_round()
    assert seconds_left(table) == 120


@pytest.mark.parametrize("seating", [{"pace": Pace.NO_CLOCK}, {"people": 1, "bots": 2, "pace": 30}])
def test_there_is_no_clock_if_none_was_chosen_or_alone_with_bots(new_table, seating):
    assert new_table(**seating).match.deadline is None


def test_when_time_runs_out_a_draft_is_played_or_else_a_stand_in_plays(table, clock):
    table.lock(white=UP)
    table.do(play.save_draft, "red", Move(1, DOWN), time=1)
    clock.wait(seconds=89)
    assert table.stage("white") == "sort"
    clock.wait(seconds=1)
    assert (table.stage("white"), table.cards("red")) == ("reveal", DOWN)
    table.reveal("white")
    assert "Played by a stand-in: Boris" in table.page("white")
    assert "Rosa" not in table.page("white").partition("Played by a stand-in")[2][:20]
    with pytest.raises(Refused, match="a stand-in has already played"):
        table.lock(blue=UP)


def test_a_draft_that_overtakes_the_report_of_the_tricks_before_it_is_played(table, clock):
    """A phone that was offline sends both at once."""
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.do(play.save_draft, "red", Move(2, DOWN), time=1)
    clock.wait(seconds=120)
    assert table.cards("red", 2) == DOWN


def test_so_is_a_pick_that_overtakes_it(table, clock):
    table.lock(**WORKED_ROUND)
    table.do(play.save_draft, "red", Move(1, [3], showdown=1), time=1)
    clock.wait(seconds=120)
    assert table.cards("red")[10] == 3


def test_a_showdown_has_a_deadline_too(table, clock):
    table.lock(**WORKED_ROUND)
    table.pick(white=10)
    table.reveal("red")
    table.do(play.save_draft, "red", Move(1, [3], showdown=1), time=1)
    clock.wait(seconds=120)
    assert (table.cards("red")[10], len(table.cards("blue"))) == (3, 11)
    stored = table.stored
    hands = [stored.round(1).hands[seat.pk] for seat in stored.seats]
    assert [hand.stand_in_tricks for hand in hands] == [set(), {11}, set()]


def test_after_two_missed_rounds_the_table_stops_waiting_and_one_tap_takes_the_seat_back(
    table, clock
):
    miss_a_round(table, clock)
    assert table.seat("blue").is_awaited
    miss_a_round(table, clock)
    before = timezone.now()
    miss_a_round(table, clock)
    assert (table.match.round_number, timezone.now()) == (4, before)
    assert "A stand-in is playing for you." in table.page("blue")

    table.post("blue", "catch-up")
    assert "Round 3 results" in table.page("blue")
    for number in (1, 2, 3):
        assert "Played by a stand-in: Boris" in table.page("blue", f"rounds/{number}/")
    table.lock(white=UP, red=UP)
    table.do(reveal.next_round, "blue", after=3)
    table.lock(blue=DOWN)
    assert table.cards("blue", 4) == DOWN


def test_missed_rounds_count_only_in_a_row(table, clock):
    miss_a_round(table, clock)
    table.move_on("blue")
    table.play_round()
    miss_a_round(table, clock)
    assert table.seat("blue").is_awaited


def test_a_deserted_match_is_abandoned_and_not_played_out(table, clock):
    table.play_round()
    while table.match.due_at:
        clock.run_out(table)
    assert table.match.state == "abandoned"
    # Stand-ins played the second round, with or without a showdown, and no more.
    assert table.match.rounds.filter(tricks__gt=0).count() == 2
    assert "Round 1 results" in table.page("white", "rounds/1/")
    assert table.seat("red").rank is None


def test_stand_ins_never_play_the_last_round_among_themselves(new_table, clock):
    game = new_table(rounds=1)
    clock.wait(seconds=90)
    assert (game.cards("white"), game.match.deadline) == ([], None)
    clock.wait(hours=3)
    game.lock(white=UP)
    assert seconds_left(game) == 90


def test_a_match_whose_last_cards_nobody_turns_over_still_finishes(new_table, clock):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    clock.run_out(game)
    assert (game.seat("red").rank, game.stage("red")) == (1, "reveal")


def test_a_pause_stops_the_clock_and_loses_no_time(table, clock):
    clock.wait(seconds=20)
    table.do(hosting.pause, "white")
    table.lock(blue=UP)
    clock.wait(hours=5)
    table.do(hosting.resume, "white")
    assert (seconds_left(table), table.cards("red")) == (70, [])
    clock.wait(seconds=70)
    assert table.stage("red") == "reveal"


@pytest.mark.parametrize("downtime", [8, 3600])
def test_nobody_is_timed_out_for_the_downtime(table, clock, downtime):
    table.lock(white=UP)
    clock.jump(seconds=85)
    sweeper.Sweeper().sweep()
    clock.jump(seconds=downtime)
    sweeper.Sweeper().sweep()
    assert (seconds_left(table), table.cards("red")) == (30, [])
    assert not table.seat("red").is_away
    clock.wait(seconds=30)
    assert table.stage("red") == "reveal"


def test_a_clock_that_jumps_ahead_and_back_neither_takes_time_nor_adds_any(table, clock):
    running = sweeper.Sweeper()
    running.sweep()
    clock.jump(hours=1)
    running.sweep()
    future = round(timezone.now().timestamp() * 1000)
    table.do(play.save_draft, "white", Move(1, UP), time=future)
    assert seconds_left(table) == 90
    clock.jump(hours=-1)
    running.sweep()
    assert seconds_left(table) == 90
    table.do(play.save_draft, "white", Move(1, DOWN), time=future - 3_599_000)
    for _ in range(18):
        clock.jump(seconds=5)
        running.sweep()
    assert (table.stage("white"), table.cards("white")) == ("reveal", DOWN)


def test_a_server_that_starts_with_its_clock_set_back_shortens_the_deadlines_too(table, clock):
    sweeper.Sweeper().sweep()
    clock.jump(hours=-1)
    sweeper.Sweeper().sweep()
    assert (seconds_left(table), table.match.due_at) == (90, table.match.deadline)


def test_a_laptop_that_slept_counts_as_downtime_too(table, clock):
    table.lock(white=UP)
    running = sweeper.Sweeper()
    running.sweep()
    clock.jump(days=2)
    running.sweep()
    assert (table.match.is_playing, seconds_left(table)) == (True, 90)


def test_a_match_that_fails_to_advance_is_postponed_and_blocks_no_other(
    new_table, clock, monkeypatch, caplog
):
    broken, sound = new_table(), new_table()
    expire = expiry.expire
    monkeypatch.setattr(
        expiry, "expire", lambda code: 1 / 0 if code == broken.code else expire(code)
    )
    clock.wait(seconds=90)
    assert (sound.stage("white"), broken.stage("white")) == ("reveal", "sort")
    assert broken.match.due_at == timezone.now() + timedelta(seconds=20)
    assert broken.code in caplog.text


def test_the_sweeper_moves_the_bots_if_the_process_died_while_they_thought(
    new_table, clock, monkeypatch
):
    game = new_table(people=1, bots=2)
    with monkeypatch.context() as patch:
        patch.setattr(automatic, "think", lambda table: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            game.lock(white=UP)
    clock.wait(seconds=2)
    assert (game.stage("white"), game.cards("white")) == ("reveal", UP)


def test_looking_at_an_overdue_match_changes_nothing(table, clock):
    clock.jump(hours=1)
    assert table.get("white").status_code == 200
    assert table.cards("white") == []


def test_a_second_process_that_starts_leaves_the_clocks_alone(table, clock):
    sweeper.Sweeper().sweep()
    clock.jump(seconds=3)
    sweeper.Sweeper().sweep()
    assert seconds_left(table) == 87


def test_a_broken_match_does_not_stop_the_roll_call_or_stretch_other_clocks(
    new_table, clock, monkeypatch
):
    broken, sound = new_table(), new_table()
    schedule, running = game_clock.next_look, sweeper.Sweeper()
    monkeypatch.setattr(
        game_clock,
        "next_look",
        lambda table, **due: 1 / 0 if table.match.code == broken.code else schedule(table, **due),
    )
    for _ in range(12):
        running.sweep()
        clock.jump(seconds=5)
    assert (seconds_left(sound), sound.seat("red").is_away) == (30, True)
