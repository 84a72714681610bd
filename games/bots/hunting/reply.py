"""The best order, once the odds of every card in every slot are known."""

import numpy as np

from games.bots.hunting.grids import STEPS, WORTH, Floats, Ints
from games.rules import TRICKS

# A set of cards is a number with one bit a card.
_SETS = 1 << TRICKS


def _choices(size: int) -> tuple[Ints, Ints, Ints]:
    """Every set of this size, the cards in each, and the set that is left without each card."""
    held = np.array([cards for cards in range(_SETS) if cards.bit_count() == size])
    members = np.nonzero((held[:, None] >> STEPS) & 1)[1].reshape(-1, size)
    return held, members, held[:, None] ^ (1 << members)


_CHOICES = [_choices(TRICKS - slot) for slot in range(TRICKS)]


def best_order(gains: Floats, ties: Floats) -> list[int]:
    """The cards, slot by slot, that gain most.

    `gains[slot, card]` is what a card earns for each point at stake, and `ties[slot, card]` the
    chance that the stake moves on to the next slot. Working backwards, and keeping only the best
    way to finish with each set of cards, takes 5,120 steps and not ten factorial. That is exact
    without pots, and close with them: a finish is chosen before the pot that it inherits is known.
    """
    # By the set of cards still held: what they gain, and what they make of each point in the pot.
    score, pot_value = np.zeros((2, _SETS))
    next_card = np.zeros(_SETS, dtype=np.int64)
    for slot in reversed(range(TRICKS)):
        held, cards, rest = _CHOICES[slot]
        values = gains[slot][cards] + ties[slot][cards] * pot_value[rest]
        scores = WORTH[slot] * values + score[rest]
        best = np.arange(len(held)), scores.argmax(axis=1)
        score[held], pot_value[held], next_card[held] = scores[best], values[best], cards[best]

    order = []
    in_hand = _SETS - 1
    while in_hand:
        order.append(int(next_card[in_hand]))
        in_hand ^= 1 << order[-1]
    return order


def mean_gain(gains: Floats, ties: Floats) -> float:
    """What a shuffled hand gains: the same steps, with the mean of the choices for their best."""
    score, pot_value = np.zeros((2, _SETS))
    for slot in reversed(range(TRICKS)):
        held, cards, rest = _CHOICES[slot]
        pot_value[held] = (gains[slot][cards] + ties[slot][cards] * pot_value[rest]).mean(axis=1)
        score[held] = WORTH[slot] * pot_value[held] + score[rest].mean(axis=1)
    return float(score[-1])
