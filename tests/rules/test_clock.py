from datetime import UTC, datetime, timedelta

import pytest

from games.rules.clock import NoClock, Paused, Running, Stopped, Waiting

NOON, MINUTE = datetime(2026, 1, 1, 12, tzinfo=UTC), timedelta(minutes=1)


def test_a_pause_keeps_the_time_that_was_left():
    paused = Running(NOON + MINUTE).pause(NOON)
    assert paused.time_left(NOON + 60 * MINUTE) == MINUTE
    assert paused.pause(NOON + MINUTE).resume(NOON + 5 * MINUTE) == Running(NOON + 6 * MINUTE)


def test_a_clock_that_is_overdue_has_no_time_left():
    assert Running(NOON).pause(NOON + MINUTE) == Paused(timedelta())


@pytest.mark.parametrize(
    ("clock", "after"),
    [
        (Running(NOON), Running(NOON + MINUTE)),
        (Stopped(), Running(NOON + MINUTE)),
        (Paused(timedelta()), Paused(MINUTE)),
        (Waiting(), Waiting()),
        (NoClock(), NoClock()),
    ],
)
def test_a_new_turn_gives_the_full_time_and_starts_no_clock_that_waits(clock, after):
    assert clock.next_turn(MINUTE, NOON) == after


@pytest.mark.parametrize("clock", [NoClock(), Waiting(), Stopped()])
def test_only_a_clock_with_time_on_it_is_paused_resumed_or_extended(clock):
    assert {clock.pause(NOON), clock.resume(NOON), clock.at_least(MINUTE, NOON)} == {clock}


def test_time_is_topped_up_and_never_cut():
    assert Running(NOON).at_least(MINUTE, NOON) == Running(NOON + MINUTE)
    assert Paused(2 * MINUTE).at_least(MINUTE, NOON) == Paused(2 * MINUTE)
