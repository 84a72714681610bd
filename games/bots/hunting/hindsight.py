"""What a rival plays who answers known hands as well as they can be answered, pots included."""

import numpy as np

from games.bots.hunting.grids import STEPS, Floats, Ints
from games.bots.hunting.outcomes import ME, NOBODY
from games.rules import TRICKS

# A set of cards is a number with one bit a card. These are the sets of each size.
_ALL = (1 << TRICKS) - 1
_SETS = [
    np.array([cards for cards in range(_ALL + 1) if cards.bit_count() == size])
    for size in range(TRICKS + 1)
]


def likely_replies(outcomes: Ints, score_cards: Floats, greed: float) -> Floats:
    """A grid for each `outcomes[..., slot, card]`, if a point more makes an order e^greed likelier.

    This sums over all orders, by the set of cards played so far (forward-backward). A tied trick
    goes to whoever takes the next, so each sum is kept twice: for a stake lost and a stake taken.
    It overlooks only that two tied tricks in a row can turn the thorn after them into a gain.
    """
    steps = _steps(outcomes.reshape(-1, TRICKS, TRICKS), score_cards, greed)
    # The weight of all ways to start, or to finish, with a set: [reply, set, is the stake taken].
    starts, finishes = np.zeros((2, len(steps), _ALL + 1, 2))
    starts[:, 0] = 1
    finishes[:, 0, 0] = 1  # a pot that is left for the showdown counts as lost
    for slot, spent in enumerate(_SETS[1:]):
        step = steps[:, slot].reshape(len(steps), -1, 2)
        starts[:, spent] = _without_each_card(starts, spent) @ step

    grids = np.empty(steps.shape[:3])
    for slot in reversed(range(TRICKS)):
        held = _SETS[TRICKS - slot]
        step = steps[:, slot].swapaxes(-1, -2).reshape(len(steps), -1, 2)
        rest = _without_each_card(finishes, held)
        finishes[:, held] = rest @ step
        orders = step * (rest.swapaxes(-1, -2) @ starts.take(_ALL ^ held, axis=1))
        grids[:, slot] = orders.reshape(len(steps), TRICKS, -1).sum(axis=-1)
    grids /= grids.sum(axis=-1, keepdims=True)
    return grids.reshape(outcomes.shape)


def _steps(outcomes: Ints, score_cards: Floats, greed: float) -> Floats:
    """The weight of a play: `[reply, slot, card, is this stake taken, is the next one]`."""
    won, tied = outcomes == ME, outcomes == NOBODY
    reward = np.exp(greed * score_cards)[:, None]
    weights = [~won, ~won & ~tied, won * reward, (won | tied) * reward]
    return np.stack(weights, axis=-1).reshape(*outcomes.shape, 2, 2)


def _without_each_card(sums: Floats, sets: Ints) -> Floats:
    """The sums for each set less one card, with the cards side by side on the last axis.

    A card that a set lacks points to a larger set, whose sums are still 0.
    """
    return sums.take(sets[:, None] ^ (1 << STEPS), axis=1).reshape(len(sums), len(sets), -1)
