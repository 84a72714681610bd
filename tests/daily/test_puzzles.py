"""A day's rivals, and the best that can be done against them."""

from itertools import product
from random import Random

import pytest

from bench.exact_reply import exact_reply
from games.daily.puzzles.best import best_round
from games.daily.puzzles.days import puzzle
from games.rules import CARDS, play, score_round
from tests.game import UP


def points(order, picks, rivals):
    return play(list(zip((*order, *picks), *rivals, strict=True))).points[0]


@pytest.mark.parametrize("seed", range(8))
def test_the_best_order_wins_what_an_independent_solver_finds_when_showdowns_are_lost(seed):
    rng = Random(seed)
    twin = rng.sample(CARDS, 10)  # two alike make for pots
    hands = [twin, twin if seed % 2 else rng.sample(CARDS, 10), rng.sample(CARDS, 10)]
    rivals = [[*hand, pick, pick, pick] for hand, pick in zip(hands, (10, 9, 8), strict=True)]
    most, order = best_round(rivals)
    assert most == score_round([exact_reply(hands), *hands]).points[0]
    assert most == points(order, (1, 1, 1), rivals)


@pytest.mark.parametrize(
    ("picks", "is_winnable"),
    [
        ([(9, 1, 1), (8, 1, 1), (7, 1, 1)], True),  # with the 10
        ([(10, 9, 1), (5, 8, 1), (5, 7, 1)], True),  # by cancelling the 10 first
        ([(10, 10, 9), (5, 5, 8), (5, 5, 7)], True),  # or twice
        ([(10, 10, 10), (5, 5, 5), (5, 5, 5)], False),
        ([(10, 1, 1), (9, 1, 1), (8, 1, 1)], False),
    ],
)
def test_the_best_counts_a_showdown_only_if_some_picks_win_it(picks, is_winnable):
    # The third rival's 10 cannot be beaten in the last trick, but it can be cancelled.
    rivals = [[*hand, *own] for hand, own in zip((UP[::-1], UP[::-1], UP), picks, strict=True)]
    most, order = best_round(rivals)
    assert (most == 55) == is_winnable
    assert most == max(points(order, own, rivals) for own in product(CARDS, repeat=3))


@pytest.mark.parametrize("weekday", [0, 6])
def test_a_day_has_three_different_habits_and_pays_a_reader_more_than_a_shuffler(weekday):
    day, rng = puzzle(1, weekday), Random(1)
    assert len({rival.habit for rival in day.rivals}) == 3
    assert [rival.slips for rival in day.rivals] == [weekday == 6] * 3
    assert day.share_by_reading(rng) > 0.6
    assert sum(day.share_by_luck(rng) for _ in range(50)) / 50 < 0.45
