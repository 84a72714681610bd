import pytest

from games.rules.habits import predictability
from games.rules.swaps import Swap, best_swap
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND


def test_the_best_swap_counts_the_pots_that_it_would_have_taken():
    # All three play 1 to 10, and nobody scores. Any swap that includes slot 10 makes a card
    # unique there, and so takes everything set aside.
    assert best_swap([UP] * 3, [], seat=0) == Swap((1, 10), 55)


def test_in_the_worked_round_white_could_have_had_the_last_pot():
    # Slots 9 and 10 are tied. The 10 in slot 2 wins 1 + 2, and the 2 in slot 10 wins 9 + 10: 22.
    # But the 10 in slot 6 beats red's 7 to 5 + 6, and the 6 in slot 10 still wins 9 + 10: 30.
    assert best_swap(list(WORKED_ROUND.values()), [], seat=0) == Swap((6, 10), 30)


def test_a_showdown_that_was_won_is_not_counted_as_a_gain_again():
    assert best_swap([UP] * 3, [[1, 5, 5]], seat=0) is None


def test_nothing_is_said_when_no_swap_helps():
    assert best_swap([SHIFTED, UP, UP], [], seat=0) is None


def test_a_repeater_is_wholly_predictable():
    assert predictability([[tuple(UP)] * 10]) == 1


def test_alternating_between_two_orders_shows_in_any_two_hands():
    # Of the 45 pairs of hands, 2 x 10 are alike, and the rest share no slot.
    assert predictability([[tuple(UP), tuple(DOWN)] * 5]) == pytest.approx(20 / 45)


def test_a_habit_that_lasts_one_match_shows_in_hands_in_a_row():
    assert predictability([[tuple(UP)] * 5, [tuple(DOWN)] * 5]) == 1
