from itertools import combinations
from random import Random

import pytest

from bench.exact_reply import exact_reply
from bench.reference_players import saver, shuffler
from bench.review import by_trying_every_order, played
from games.rules import points_spread, score_round
from games.rules.spread import best_order, orders_beaten
from games.rules.turning_point import turning_point
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND

WORKED = list(WORKED_ROUND.values())


@pytest.mark.parametrize(
    ("seat", "points", "fewer", "same", "mean"),
    [(0, 0, 0, 16, 33.944), (1, 22, 22_592, 1_316, 42.906), (2, 14, 5_532, 6_732, 38.522)],
)
def test_the_worked_round_has_the_spreads_of_the_rule_book(seat, points, fewer, same, mean):
    spread = points_spread(WORKED, seat)
    assert (orders_beaten(spread, points), spread[points], max(spread)) == (fewer, same, 55)
    assert sum(spread.values()) == 3_628_800
    assert round(sum(taken * count for taken, count in spread.items()) / 3_628_800, 3) == mean


@pytest.mark.parametrize("seats", [2, 6])
def test_the_spread_is_what_trying_every_order_gives(seats):
    (hands,) = played([saver] * seats, Random(seats), rounds=1)
    assert points_spread(hands, 0) == by_trying_every_order(hands[1:])


@pytest.mark.parametrize("seat", [-1, 3, True, "0", 1.0, None])
def test_a_spread_needs_a_seat_that_is_there(seat):
    with pytest.raises(ValueError, match="There is no seat"):
        points_spread(WORKED, seat)


def test_a_spread_needs_real_hands():
    with pytest.raises(ValueError, match="Card 1 is repeated"):
        points_spread([UP, [1, *UP[:-1]]], 0)


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_best_order_takes_the_most_that_any_can(seats):
    for own, *rivals in played([shuffler, *[saver] * (seats - 1)], Random(seats), rounds=3):
        best, reply = best_order([own, *rivals], 0), exact_reply(rivals)
        taken = [score_round([order, *rivals]).points[0] for order in (best, reply)]
        assert taken == [max(points_spread([own, *rivals], 0))] * 2


def test_of_several_best_orders_the_one_shown_is_closest_to_the_one_played():
    assert best_order([SHIFTED, UP, UP], 0) == tuple(SHIFTED)
    # Any order without the 10 last takes all 55, so one swap is enough.
    best = best_order([UP] * 3, 0)
    swaps = [(a, b) for a, b in combinations(UP, 2) if (best[a - 1], best[b - 1]) == (b, a)]
    assert len(swaps) == 1
    assert sum(card == slot for slot, card in enumerate(best, start=1)) == 8


def test_the_turning_point_is_where_the_one_ahead_gained_most_and_their_biggest_trick():
    rounds = {1: score_round(WORKED), 2: score_round([UP, UP, DOWN]), 3: score_round([UP] * 3)}
    number, trick = turning_point(rounds, seat=1, rival=0)
    assert (number, trick.number) == (1, 8)
    number, trick = turning_point(rounds, seat=1, rival=2)
    assert (number, trick.number) == (2, 10)


def test_a_showdown_can_be_the_turning_point():
    _number, trick = turning_point({1: score_round(WORKED, [(10, 10, 4)])}, seat=1, rival=2)
    assert (trick.showdown, trick.worth) == (1, 19)
