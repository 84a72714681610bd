"""What someone's past orders say about their next."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.rules.cards import CARDS, Order
from games.rules.tricks import TRICKS


def card_counts(orders: Sequence[Order]) -> list[Counter[int]]:
    """For each slot, how often each card lay there."""
    return [Counter(order[slot] for order in orders) for slot in range(TRICKS)]


def predictability(matches: Sequence[Sequence[Order]]) -> float:
    """How often a slot holds the same card in two hands: 0.1 for a shuffler, 1 for a repeater.

    Someone may keep a habit for life or only for a match, so this is the higher of the figures
    for any two hands and for two hands in a row. It needs at least two hands.
    """
    orders = [order for match in matches for order in match]
    equal = sum(n * (n - 1) for slot in card_counts(orders) for n in slot.values())
    in_general = equal / (len(orders) * (len(orders) - 1) * len(CARDS))
    kept = [
        a == b for match in matches for two in pairwise(match) for a, b in zip(*two, strict=True)
    ]
    # A handful of pairs could look like a habit by luck alone.
    in_a_row = sum(kept) / len(kept) if len(kept) >= 5 * TRICKS else 0
    return max(in_general, in_a_row)
