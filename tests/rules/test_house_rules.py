from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import USUAL, points_spread, ruleset_of, score_round
from games.rules.spread import best_order
from games.rules.swaps import best_swap
from games.rules.tricks import taking_cards
from tests.game import DOWN, THORNY_ROUND, UP

THORNY = list(THORNY_ROUND.values())
THORNS = ruleset_of("thorns")
tables = st.lists(st.permutations(UP) | st.sampled_from(THORNY), min_size=2, max_size=6)


def test_the_duel_has_two_seats_and_changes_nothing_else():
    duel = ruleset_of("duel")
    assert (duel.fewest_seats, duel.most_seats, duel.scores_like(USUAL)) == (2, 2, True)
    assert score_round([UP, DOWN]).points == (6 + 7 + 8 + 9 + 10, 1 + 2 + 3 + 4 + 5)


def test_house_rules_combine_in_any_order():
    both = ruleset_of("thorns", "duel")
    assert both == ruleset_of("duel", "thorns")
    assert (both.most_seats, both.scores_like(THORNS), both.scores_like(USUAL)) == (2, True, False)
    assert score_round([UP, DOWN], thorns=True).points == (-3 + 7 + 8 + 10, 1 + 2 + 4 + 5 - 6 - 9)


def test_only_the_usual_game_is_rated():
    assert [each.is_rated for each in (ruleset_of(), ruleset_of("duel"), THORNS)] == [1, 0, 0]


def test_a_house_rule_that_does_not_exist_is_refused():
    with pytest.raises(ValueError, match="'roses' is no house rule"):
        ruleset_of("roses")


def test_the_worked_round_with_thorns():
    result = score_round(THORNY, thorns=True)
    assert [trick.worth for trick in result.tricks] == [1, 3, -3, 4, 5, -6, 1, 8, -9, 10]
    assert result.winners == (None, 1, 0, 1, 1, None, 1, 0, 0, 0)
    assert (result.points, result.pot) == ((6, 13, 0), 0)


def test_the_highest_card_takes_a_thorn_that_the_pot_makes_up_for():
    third = score_round([UP, [1, 2, *DOWN[:8]]], thorns=True).tricks[2]
    assert (third.cards, third.worth, third.winner) == ((3, 10), 0, 1)


def test_the_cards_that_take_a_thorn_are_the_low_ones():
    third = score_round(THORNY, thorns=True).tricks[2]  # 1, 2 and 10
    assert taking_cards(third, seat=0) == [1]


def test_a_showdown_with_thorns_goes_to_the_highest_card():
    assert score_round([UP, UP], [[1, 2]], thorns=True).points == (0, 19)


@given(tables)
def test_points_and_pot_make_19_and_no_round_ends_on_a_loss(orders):
    result = score_round(orders, thorns=True)
    assert sum(result.points) + result.pot == 19
    assert result.tricks[-1].worth > 0


def test_a_spread_with_thorns_reaches_below_zero():
    # Against two who cancel each other, any card but theirs takes the trick. So the points follow
    # from which slots match theirs, and the other cards are deranged.
    deranged, expected = [1, 0], {}
    for n in range(2, 11):
        deranged.append((n - 1) * (deranged[-1] + deranged[-2]))
    for ties in product((False, True), repeat=10):
        last_taken = max((slot + 1 for slot in range(10) if not ties[slot]), default=0)
        points = sum(THORNS.score_cards[:last_taken])
        expected[points] = expected.get(points, 0) + deranged[ties.count(False)]
    assert points_spread([UP] * 3, 0, thorns=True) == {n: c for n, c in expected.items() if c}
    spread = points_spread([UP, [5, 6, 10, 4, 3, 9, 2, 1, 8, 7]], 0, thorns=True)
    assert min(spread) < 0
    assert sum(spread.values()) == 3_628_800


@settings(max_examples=10)
@given(tables)
def test_hindsight_with_thorns_agrees_with_playing_it_out(orders):
    def points(order):
        return score_round([order, *orders[1:]], thorns=True).points[0]

    def swapped(a, b):
        return [{a: b, b: a}.get(card, card) for card in orders[0]]

    spread, swap = points_spread(orders, 0, thorns=True), best_swap(orders, [], 0, THORNS)
    reached = {points(swapped(a, b)) for a, b in combinations(UP, 2)}
    assert reached <= set(spread)
    assert points(best_order(orders, 0, THORNS)) == max(spread)
    assert (swap.gain if swap else 0) == max(max(reached) - points(orders[0]), 0)
