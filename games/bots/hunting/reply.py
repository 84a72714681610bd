"""The best order, once the odds of every card in every slot are known."""

import numpy as np

from games.bots.hunting.grids import STEPS, WORTH, Floats, Ints
from games.rules import TRICKS

# What a point in the pot is taken to be worth, when comparing two ways to open a hand.
POT_HOPE = 0.15

# A set of cards is a number with one bit a card.
_SETS = 1 << TRICKS


def _ways_to_spend(size: int) -> tuple[Ints, Ints, Ints]:
    """Every set of this size, the cards in each, and the set that is left without each card."""
    spent = np.array([cards for cards in range(_SETS) if cards.bit_count() == size])
    members = np.nonzero((spent[:, None] >> STEPS) & 1)[1].reshape(-1, size)
    return spent, members, spent[:, None] ^ (1 << members)


_WAYS = [_ways_to_spend(slot + 1) for slot in range(TRICKS)]


def best_order(gains: Floats, ties: Floats) -> list[int]:
    """The cards, slot by slot, that gain most.

    `gains[slot, card]` is what a card earns for each point at stake, and `ties[slot, card]` the
    chance that the stake moves on to the next slot. Keeping only the best way to spend each set of
    cards takes 5,120 steps, not ten factorial. That is exact without pots, and close with them.
    """
    score, pot = np.zeros((2, _SETS))
    last_card = np.zeros(_SETS, dtype=np.int64)
    for slot, (spent, cards, before) in enumerate(_WAYS):
        stakes = pot[before] + WORTH[slot]
        scores = score[before] + stakes * gains[slot][cards]
        pots = stakes * ties[slot][cards]
        best = np.arange(len(spent)), (scores + POT_HOPE * pots).argmax(axis=1)
        score[spent], pot[spent], last_card[spent] = scores[best], pots[best], cards[best]

    backwards = []
    left = _SETS - 1
    while left:
        backwards.append(int(last_card[left]))
        left ^= 1 << backwards[-1]
    return backwards[::-1]
