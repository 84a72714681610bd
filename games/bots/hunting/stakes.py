"""What is at stake in each trick, and what a card can expect of it.

A pot is named by `since`: the slot in which its stake began to grow. With no pot, that is the
trick's own slot. The pot matters for more than its size, since it can turn a thorn into a gain.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.hunting.grids import Floats, Ints
from games.bots.hunting.outcomes import NOBODY, losers, winners
from games.rules import TRICKS, Ruleset


class Odds(NamedTuple):
    points: Floats  # [slot, card, since]: what the card gains in that trick
    ties: Floats  # [slot, card]: the chance that the stake moves on to the next slot


class Stakes(NamedTuple):
    points: Floats  # [slot, since]
    to_lowest: NDArray[np.bool_]  # [slot, since]

    @property
    def score_cards(self) -> Floats:
        return self.points.diagonal()

    def takers(self, rivals: Ints) -> Ints:
        """Like `winners`, with each trick going the way that it would with no pot."""
        takers, thorns = winners(rivals), self.to_lowest.diagonal()
        if thorns.any():
            takers[..., thorns, :] = losers(rivals[..., thorns])
        return takers

    def odds(self, deals: Ints, threats: Floats, noise: Floats | float = 0.0) -> Odds:
        """Against `deals[rival, deal, slot]`, if a point of each rival's costs me its threat.

        `noise[slot, card]` is added to what a card gains for each point at stake.
        """
        point_values = np.append(-threats, [1, 0])  # by taker: each rival, ME and NOBODY
        outcomes = winners(deals)
        high = point_values[outcomes].mean(axis=0)
        low = np.zeros_like(high)
        if (thorns := self.to_lowest.any(axis=1)).any():
            low[thorns] = point_values[losers(deals[..., thorns])].mean(axis=0)
        gains = np.where(
            self.to_lowest[:, None], (low + noise)[..., None], (high + noise)[..., None]
        )
        return Odds(gains * self.points[:, None], ties=(outcomes == NOBODY).mean(axis=0))


@cache
def stakes_of(ruleset: Ruleset) -> Stakes:
    cards = ruleset.score_cards
    points = [[sum(cards[since : slot + 1]) for since in range(TRICKS)] for slot in range(TRICKS)]
    to_lowest = [[ruleset.lowest_takes(stake) for stake in stakes] for stakes in points]
    return Stakes(np.array(points, dtype=np.float64), np.array(to_lowest))
