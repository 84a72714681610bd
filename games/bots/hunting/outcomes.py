"""The rule for winning a trick, applied to thousands of tricks at once."""

import numpy as np

from games.bots.hunting.grids import STEPS, Ints
from games.rules import TRICKS

# Winners are rivals' indexes or one of these, which index the end of an array.
ME = -2
NOBODY = -1

# A set of cards is a number with one bit a card. This maps each set to its highest card alone.
_HIGHEST = np.array([(1 << cards.bit_length()) >> 1 for cards in range(1 << TRICKS)], np.int16)
_EACH_CARD = (1 << STEPS).astype(np.int16)


def winners(rivals: Ints) -> Ints:
    """Who wins each slot, for each card that I could play there.

    `rivals[rival, ..., slot]` is a card, and the answer is indexed `[..., slot, my card]`.
    """
    played = _EACH_CARD.take(rivals)
    seen = np.zeros_like(played[0])
    repeated = np.zeros_like(seen)
    for card in played:
        repeated |= seen & card
        seen |= card
    unique = seen ^ repeated
    best = _HIGHEST.take(unique)
    runner_up = _HIGHEST.take(unique ^ best)

    # Sums of small integers, with my card on the first axis: several times faster than masks.
    mine = _EACH_CARD.reshape(TRICKS, *[1] * best.ndim)
    leader, heir = _holder(best, played), _holder(runner_up, played)
    outcome: Ints = leader + (mine == best) * (heir - leader)
    outcome += ((mine & ~seen) > best) * (ME - leader)
    return np.moveaxis(outcome, 0, -1)


def losers(rivals: Ints) -> Ints:
    """The same, for tricks that the lowest card must take."""
    return winners(TRICKS - 1 - rivals)[..., ::-1]


def _holder(card: Ints, played: Ints) -> Ints:
    """The rival who played this card, which at most one did."""
    holder = np.full_like(card, NOBODY)
    for rival, theirs in enumerate(played):
        holder += (theirs == card) * np.int16(rival - NOBODY)
    return holder
