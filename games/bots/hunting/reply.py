"""The best order, once the odds of every card in every slot are known."""

from collections.abc import Sequence

import numpy as np

from games.bots.hunting.grids import STEPS, Floats, Ints
from games.bots.hunting.stakes import Odds
from games.rules import TRICKS

# A set of cards is a number with one bit a card.
_SETS = 1 << TRICKS


def _choices(size: int) -> tuple[Ints, Ints, Ints]:
    """Every set of this size, the cards in each, and the set that is left without each card."""
    held = np.array([cards for cards in range(_SETS) if cards.bit_count() == size])
    members = np.nonzero((held[:, None] >> STEPS) & 1)[1].reshape(-1, size)
    return held, members, held[:, None] ^ (1 << members)


_CHOICES = [_choices(TRICKS - slot) for slot in range(TRICKS)]


def best_order(odds: Odds) -> list[int]:
    """The cards, slot by slot, that gain most.

    Working backwards, and keeping only the best way to finish with each set of cards, takes 5,120
    steps and not ten factorial. That is exact without pots, and close with them: a finish is
    chosen before the pot that it inherits is known.
    """
    finishes = np.zeros((TRICKS + 1, _SETS))  # what the cards still held gain: [since, set]
    next_card = np.zeros(_SETS, dtype=np.int64)
    for slot in reversed(range(TRICKS)):
        held, cards, rest = _CHOICES[slot]
        gains = _playing(odds, slot, cards, finishes[: slot + 2].take(rest, axis=1))
        sets, best = np.arange(len(held)), gains[slot].argmax(axis=1)
        finishes[: slot + 1, held], next_card[held] = gains[:, sets, best], cards[sets, best]

    order = []
    in_hand = _SETS - 1
    while in_hand:
        order.append(int(next_card[in_hand]))
        in_hand ^= 1 << order[-1]
    return order


def mean_gain(odds: Odds) -> float:
    """What a shuffled hand gains: the same steps, with the mean of the choices for their best."""
    finishes = np.zeros((TRICKS + 1, _SETS))
    for slot in reversed(range(TRICKS)):
        held, cards, rest = _CHOICES[slot]
        gains = _playing(odds, slot, cards, finishes[: slot + 2].take(rest, axis=1))
        finishes[: slot + 1, held] = gains.mean(axis=-1)
    return float(finishes[0, -1])


def gain(odds: Odds, order: Sequence[int]) -> float:
    """What this one order gains."""
    finish = np.zeros(TRICKS + 1)
    for slot in reversed(range(TRICKS)):
        finish = _playing(odds, slot, order[slot], finish)
    return float(finish[0])


def _playing(odds: Odds, slot: int, cards: Ints | int, later: Floats) -> Floats:
    """What the cards gain from this slot on, given what the rest gain: both `[since, ...]`."""
    now = odds.points[slot].T[: slot + 1].take(cards, axis=1)
    afresh = later[slot + 1]
    gains: Floats = now + afresh + odds.ties[slot].take(cards) * (later[: slot + 1] - afresh)
    return gains
