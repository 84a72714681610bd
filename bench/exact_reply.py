"""The exact best reply to known hands. It shares no code with the bots that it tests."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.rules import CARDS, TRICKS, Order, trick_winner
from games.rules.house_rules import scoring

# A set of spent cards is a number with one bit a card. These are the sets before each slot.
_SPENT = [
    np.array([spent for spent in range(1 << TRICKS) if spent.bit_count() == slot])
    for slot in range(TRICKS)
]
_BITS = 1 << np.arange(TRICKS)
_ILLEGAL = -1000


def exact_reply(
    rivals: Sequence[Sequence[int]], rng: Random | None = None, *, thorns: bool = False
) -> Order:
    """An order that wins the most points in ten tricks against these, pots included.

    Among equally good cards it draws one, or without `rng` always plays the lowest.
    """
    ruleset, tricks = scoring(thorns=thorns), list(zip(*rivals, strict=True))
    winners = [[trick_winner((card, *theirs)) for card in CARDS] for theirs in tricks]
    # best[spent, since] is the most still to be won, if the stake has grown since that slot.
    best = np.zeros((1 << TRICKS, TRICKS + 1), dtype=np.int64)
    options = {}
    for slot in reversed(range(TRICKS)):
        stakes = np.array([sum(ruleset.score_cards[since : slot + 1]) for since in range(slot + 1)])
        mine = np.array([[winner == 0] for winner in winners[slot]])
        if any(to_lowest := [ruleset.lowest_takes(stake) for stake in stakes]):
            lowest = [[trick_winner((card, *tricks[slot]), lowest=True) == 0] for card in CARDS]
            mine = np.where(to_lowest, lowest, mine)
        tied = np.array([[winner is None] for winner in winners[slot]])
        spent = _SPENT[slot][:, None]
        later = best[spent | _BITS]
        totals = np.where(tied, later[..., : slot + 1], later[..., slot + 1, None] + mine * stakes)
        totals[spent & _BITS > 0] = _ILLEGAL
        best[_SPENT[slot], : slot + 1] = totals.max(axis=1)
        options[slot] = totals

    order: list[int] = []
    since = 0
    for slot in range(TRICKS):
        row = _SPENT[slot].searchsorted(sum(1 << card - 1 for card in order))
        totals = options[slot][row, :, since]
        equals = np.flatnonzero(totals == totals.max()).tolist()
        choice = rng.choice(equals) if rng else equals[0]
        order.append(CARDS[choice])
        if winners[slot][choice] is not None:
            since = slot + 1
    return tuple(order)
