"""The rule for winning a trick, applied to thousands of tricks at once."""

import numpy as np

from games.bots.hunting.grids import STEPS, Ints
from games.rules import TRICKS

# Winners are rivals' indexes or one of these, which index the end of an array.
ME = -2
NOBODY = -1

# A set of cards is a number with one bit a card. This maps each set to its highest card alone.
_HIGHEST = np.array([(1 << cards.bit_length()) >> 1 for cards in range(1 << TRICKS)])
_EACH_CARD = 1 << STEPS


def winners(rivals: Ints) -> Ints:
    """Who wins each slot, for each card that I could play there.

    `rivals[rival, ..., slot]` is a card, and the answer is indexed `[..., slot, my card]`.
    """
    played = 1 << rivals
    seen = np.zeros_like(played[0])
    repeated = np.zeros_like(seen)
    for card in played:
        repeated |= seen & card
        seen |= card
    unique = seen ^ repeated
    best = _HIGHEST[unique]
    runner_up = _HIGHEST[unique ^ best]

    outcome = np.repeat(_holder(best, played)[..., None], TRICKS, axis=-1)
    np.copyto(outcome, _holder(runner_up, played)[..., None], where=best[..., None] == _EACH_CARD)
    np.copyto(outcome, ME, where=(_EACH_CARD & ~seen[..., None]) > best[..., None])
    return outcome


def _holder(card: Ints, played: Ints) -> Ints:
    holder = np.full_like(card, NOBODY)
    for rival, theirs in enumerate(played):
        np.copyto(holder, rival, where=theirs == card)
    return holder
