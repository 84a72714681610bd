from random import Random

import pytest

from bench import reference_players as players
from bench.review import keeper, played
from games.rules.tells import Pattern, tell_of

ORDER = (4, 9, 1, 7, 10, 2, 6, 3, 8, 5)
OTHER = (2, 5, 8, 3, 6, 9, 10, 1, 4, 7)


def tells(player, rounds, matches):
    rng = Random(f"{player.__name__} {rounds}")
    games = (played([player], rng, rounds) for _ in range(matches))
    return [tell_of([hands[0] for hands in game]) for game in games]


@pytest.mark.parametrize("rounds", [1, 3, 5, 10])
def test_a_shuffler_is_given_a_tell_in_at_most_one_match_of_fifty(rounds):
    assert sum(map(bool, tells(players.shuffler, rounds, 400))) <= 8


@pytest.mark.parametrize("rounds", [5, 10])
def test_a_card_that_never_leaves_its_slot_is_named(rounds):
    found = tells(keeper, rounds, 200)
    assert sum(t.pattern is Pattern.FIXED and len(t.places) == rounds for t in found) >= 190


def test_three_rounds_show_the_10_kept_for_last_but_no_other_single_card():
    orders = [(1, 2, 7, 4, 9, 6, 3, 8, 5, 10), (8, 6, 1, 9, 2, 3, 5, 4, 7, 10)]
    orders.append((3, 9, 5, 1, 6, 8, 7, 2, 4, 10))
    tell = tell_of(orders)
    assert (tell.pattern, tell.slot, tell.cards) == (Pattern.FIXED, 10, (10,))
    assert tell_of([order[::-1] for order in orders]) is None
    assert tell_of(orders[:2]) is None


@pytest.mark.parametrize(
    ("pattern", "following"),
    [
        (Pattern.SAME, lambda order: order),
        (Pattern.BACKWARDS, lambda order: order[::-1]),
        (Pattern.LATER, lambda order: (order[9], *order[:9])),
        (Pattern.EARLIER, lambda order: (*order[1:], order[0])),
        (Pattern.CLIMBING, lambda order: tuple(1 if n == 10 else n + 1 for n in order)),
        (Pattern.ALTERNATING, lambda order: OTHER if order == ORDER else ORDER),
    ],
)
def test_an_order_that_follows_from_an_earlier_one_is_named_by_its_rule(pattern, following):
    orders = [ORDER]
    for _ in range(4):
        orders.append(following(orders[-1]))
    tell = tell_of(orders)
    assert (tell.pattern, len(tell.places)) == (pattern, tell.out_of)


def test_high_cards_that_always_come_late_or_early_are_named():
    rng = Random(1)
    orders = [hands[0] for hands in played([players.halver], rng, 3)]
    assert tell_of(orders).pattern is Pattern.RISING
    assert tell_of([order[::-1] for order in orders]).pattern is Pattern.FALLING


@pytest.mark.parametrize(("pattern", "cards"), [(Pattern.LOW, (1, 2)), (Pattern.HIGH, (9, 10))])
def test_a_slot_that_only_ever_gets_low_or_high_cards_is_named(pattern, cards):
    rng, orders = Random(2), []
    for first in cards * 5:
        orders.append((first, *rng.sample([n for n in range(1, 11) if n != first], 9)))
    tell = tell_of(orders)
    assert (tell.pattern, tell.slot, tell.cards) == (pattern, 1, cards)
