"""Whether a seat keeps its low cards off the thorns, whatever else its habit is.

No single habit knows this, since each allows for slips. A forecast that expects low cards on the
thorns too often would have the review call it bad luck when a low card takes one. Some of that
remains, since caution takes a few rounds to show.
"""

from itertools import product

import numpy as np

from games.bots.hunting.grids import STEPS, Floats, Ints, fitted, shares
from games.bots.thorns import thorn_slots
from games.rules import TRICKS, Ruleset

# The kinds of caution: so many of the lowest cards are kept off, and so many more for each point.
KEPT_OFF, PER_POINT = np.array([(0, 0), *product((2, 3), (0, 0.2, 0.35, 0.5))]).T
PRIORS = np.where(KEPT_OFF, 1, 3)  # most players are careful in some way, and so is every bot
SLIP = 0.01


def with_caution(grids: Floats, orders: Ints, ruleset: Ruleset) -> Floats:
    """One grid a seat, corrected by what `orders[round, seat, slot]` had on the thorns."""
    if not (thorns := list(thorn_slots(ruleset))):
        return grids
    costs = -np.array(ruleset.score_cards)[thorns]
    kept_off = np.floor(KEPT_OFF[:, None] + PER_POINT[:, None] * costs)[..., None]
    chances = (1 - SLIP) * (kept_off <= STEPS) / (TRICKS - kept_off) + SLIP / TRICKS
    record = np.log(chances[:, range(len(thorns)), orders[..., thorns]]).sum(axis=(1, 3))
    trust = shares(np.log(PRIORS)[:, None] + record)  # [kind, seat]
    weights = grids.copy()
    weights[:, thorns] *= np.einsum("ks,ktc->stc", trust, chances)
    return fitted(weights)
