from datetime import UTC, date, datetime, timedelta
from itertools import combinations
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bench.schedules import floor_of, meetings
from games.clubs.rules.matchdays import Rhythm, has_played
from games.clubs.rules.schedule import schedule
from games.rules.clock import share_of

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize("seed", range(20))
def test_nine_players_at_tables_of_three_meet_each_rival_once_in_four_matchdays(seed):
    met = meetings(schedule(range(9), 4, 3, Random(seed)))
    assert met == dict.fromkeys(combinations(range(9), 2), 1)


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_everyone_sits_at_one_table_of_three_to_six_as_even_as_can_be(size):
    for people in [*range(3, 42), 199, 200]:
        for day in schedule(range(people), 2, size, Random(people), steps=50):
            sizes = [len(table) for table in day]
            assert sorted(person for table in day for person in table) == list(range(people))
            assert 3 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 6)
            assert people % size or set(sizes) == {size}


@pytest.mark.parametrize(
    ("people", "size", "matchdays"), [(8, 4, 7), (12, 6, 5), (17, 5, 10), (40, 6, 6)]
)
def test_no_pair_meets_more_than_once_too_often(people, size, matchdays):
    days = schedule(range(people), matchdays, size, Random(0))
    assert max(meetings(days).values()) <= floor_of(days, people) + 1


def test_a_new_plan_seats_together_those_who_have_yet_to_meet():
    earlier = [[0, 1, 2], [3, 4, 5], [6, 7, 8, 99]]
    met = meetings(schedule(range(9), 3, 3, Random(0), earlier))
    assert not met.keys() & meetings([earlier]).keys()


def test_summer_time_moves_no_matchday():
    rhythm = Rhythm(date(2027, 3, 22), 18, 7, BERLIN)
    assert rhythm.start == datetime(2027, 3, 22, 17, tzinfo=UTC)
    assert rhythm.end == datetime(2027, 3, 29, 16, tzinfo=UTC)


@pytest.mark.parametrize("day", [date(2027, 3, 28), date(2027, 10, 31)])
def test_an_hour_that_is_skipped_or_comes_twice_still_has_one_matchday(day):
    rhythm = Rhythm(day, 2, 1, BERLIN)
    assert rhythm.after(-1).start < rhythm.start < rhythm.end
    assert rhythm.end.astimezone(BERLIN).hour == 2


@pytest.mark.parametrize(("days_late", "put_off"), [(-9, 0), (3, 0), (4, 1), (10, 1), (11, 2)])
def test_a_matchday_is_put_off_once_half_of_it_has_gone_by(days_late, put_off):
    rhythm = Rhythm(date(2027, 1, 4), 18, 7, BERLIN)
    assert rhythm.caught_up(rhythm.start + timedelta(days=days_late)) == rhythm.after(put_off)


def test_half_of_the_rounds_is_enough():
    cases = [(0, 1), (1, 1), (1, 3), (2, 3), (4, 10), (5, 10)]
    assert [has_played(*case) for case in cases] == [False, True] * 3


def test_the_rounds_share_the_time_that_is_left():
    hours = [share_of(timedelta(hours=65), n) / timedelta(hours=1) for n in (3, 1, 0)]
    assert hours == [20, 52, 65]
