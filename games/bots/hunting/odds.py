"""What an order could expect before its round was played. The review asks this."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from games.bots.hunting.caution import with_caution
from games.bots.hunting.forecast import Weighing, weighed
from games.bots.hunting.grids import certain, dealt
from games.bots.hunting.habits import Habit, habits
from games.bots.hunting.reply import gain, mean_gain
from games.bots.hunting.stakes import stakes_of
from games.bots.table import points_of
from games.rules import TRICKS, USUAL, Order, Ruleset

# A bot doubts its evidence on purpose, since its rivals answer back. The same doubt in a review
# would call it luck when a plain habit holds once more.
AT_FACE_VALUE = Weighing(evidence=1.6, own_evidence=0.3, memory=0.9, slips=(0.001, 0.25, 0.4))
DEALS = 768


class Expected(NamedTuple):
    """Points in ten tricks."""

    shuffled: float
    chosen: float


def expectations(
    rounds: Sequence[Sequence[Order]],
    rivals: Sequence[int],
    orders: Mapping[int, Order],
    ruleset: Ruleset = USUAL,
) -> dict[int, Expected]:
    """For each order, by the index of its round, against a forecast from the rounds before it.

    The first round has none before it, and so is not in the answer.
    """
    played = np.array(rounds) - 1
    points = np.array([points_of(hands, ruleset) for hands in rounds])
    known = [*habits(played, points, ruleset), *_nearly_in_order()]

    def expected(index: int, order: Order) -> Expected:
        grids = weighed([habit.after(index) for habit in known], played[:index], AT_FACE_VALUE)
        grids = with_caution(grids, played[:index], ruleset)
        # The same cards always get the same figures. But one seed for all matches would give each
        # the same sampling error, which no number of matches averages out.
        dice = np.random.default_rng(played[:index].ravel())
        deals = dealt(grids[list(rivals)], DEALS, dice)
        odds = stakes_of(ruleset).odds(deals, threats=np.zeros(len(rivals)))
        return Expected(mean_gain(odds), gain(odds, [card - 1 for card in order]))

    return {index: expected(index, order) for index, order in orders.items() if index}


def _nearly_in_order() -> Iterator[Habit]:
    """1 to 10, with a few neighbours swapped.

    The rising styles are close enough for choosing a reply. But they let a card stray too far,
    and among savers that misjudges by points a round how often everything cancels.
    """
    swapped = [np.r_[:slot, slot + 1, slot, slot + 2 : TRICKS] for slot in range(TRICKS - 1)]
    one_swap = certain(np.array(swapped)).mean(axis=0)
    for swaps, prior in ((1, 2), (3, 6), (6, 2)):
        yield Habit(np.linalg.matrix_power(one_swap, swaps), prior)
