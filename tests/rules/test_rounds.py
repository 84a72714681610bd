import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import ranks, score_round, trick_winner
from tests.game import UP, WORKED_ROUND
from tests.server import ROOT

WORKED = list(WORKED_ROUND.values())
# Few different hands make ties, pots and showdowns common.
hands = st.permutations(UP) | st.sampled_from(WORKED)


@st.composite
def rounds(draw):
    orders, showdowns = draw(st.lists(hands, min_size=1, max_size=7)), []
    while score_round(orders, showdowns).needs_showdown and draw(st.booleans()):
        showdowns.append([draw(st.integers(8, 10)) for _ in orders])
    return orders, showdowns


@pytest.mark.parametrize(
    ("cards", "winner"),
    [
        ([10, 10, 3, 3, 7], 4),
        ([10, 10, 1], 2),
        ([9, 9, 9, 2], 3),
        ([8, 8, 5, 5], None),
        ([4, 9, 6], 1),
    ],
)
def test_the_highest_card_that_nobody_else_played_wins(cards, winner):
    assert trick_winner(cards) == winner


def test_the_worked_round():
    result = score_round(WORKED)
    assert result.winners == (None, 2, 1, 1, None, 2, 1, 1, None, None)
    assert (result.points, result.pot, result.needs_showdown) == ((0, 22, 14), 19, True)


def test_the_second_showdown_of_the_worked_round_takes_the_pot():
    result = score_round(WORKED, [[10, 10, 10], [10, 10, 4]])
    assert (result.points, result.pot, len(result.winners)) == ((0, 22, 33), 0, 10)


def test_after_three_showdowns_the_pot_is_lost():
    result = score_round(WORKED, [[5, 5, 5]] * 3)
    assert (result.points, result.pot, result.needs_showdown) == ((0, 22, 14), 19, False)


@given(rounds())
def test_points_and_pot_make_55(played):
    result = score_round(*played)
    assert sum(result.points) + result.pot == 55


@given(rounds(), st.data())
def test_reordering_the_seats_only_reorders_the_result(played, data):
    orders, showdowns = played
    seats = data.draw(st.permutations(range(len(orders))))
    before = score_round(orders, showdowns)
    after = score_round(
        [orders[s] for s in seats], [[picks[s] for s in seats] for picks in showdowns]
    )
    assert after.points == tuple(before.points[s] for s in seats)
    assert tuple(None if w is None else seats[w] for w in after.winners) == before.winners
    assert after.pot == before.pot


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        ([1, 1, *UP[2:]], "Card 1 is repeated, and card 2 is missing"),
        (UP[:9], "10 cards, not 9"),
        ([*UP[:9], 11], "11 is not a card"),
        (["1", *UP[1:]], "'1' is not a card"),
        ([True, *UP[1:]], "True is not a card"),
        ([1.0, *UP[1:]], "1.0 is not a card"),
    ],
)
def test_a_hand_that_is_not_the_ten_cards_is_refused_with_the_cause(hand, cause):
    with pytest.raises(ValueError, match=cause):
        score_round([UP, hand])


@pytest.mark.parametrize(
    ("showdowns", "cause"),
    [
        ([[1, 2]], "needs 3 picks, not 2"),
        ([[1, 2, 0]], "0 is not a card"),
        ([[1, 2, 3]] * 2, "over before showdown 2"),
        ([[1, 1, 1]] * 4, "over before showdown 4"),
    ],
)
def test_an_impossible_showdown_is_refused_with_the_cause(showdowns, cause):
    with pytest.raises(ValueError, match=cause):
        score_round(WORKED, showdowns)


def test_equal_totals_share_a_rank():
    assert ranks([30, 12, 30, 0]) == (1, 3, 1, 4)


def test_rules_and_bots_work_without_django():
    program = "import sys, games.rules, games.bots; print('django' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True) == "False\n"
    )
