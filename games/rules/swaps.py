"""Hindsight: the one swap that would have paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, repeat

from games.rules.ruleset import USUAL, Ruleset
from games.rules.tricks import TRICKS, trick_winner


@dataclass(frozen=True, slots=True)
class Swap:
    slots: tuple[int, int]
    gain: int


def best_swap(
    orders: Sequence[Sequence[int]],
    showdowns: Sequence[Sequence[int]],
    seat: int,
    ruleset: Ruleset = USUAL,
) -> Swap | None:
    """The swap of two cards that would have won the seat most, or None if none helps.

    Everyone else plays as they did. A showdown that was played goes as it went, if it is still
    needed; one that only the swap brings about counts as not won.
    """
    tricks = [*zip(*orders, strict=True), *map(tuple, showdowns)]
    winner_of = cache(trick_winner)

    def points(played: Sequence[tuple[int, ...]]) -> int:
        """What `play` would give the seat. Playing all 45 swaps out costs a tenth of a request."""
        taken = pot = 0
        for score_card, cards in zip(chain(ruleset.score_cards, repeat(0)), played, strict=False):
            pot += score_card
            if (winner := winner_of(cards, lowest=ruleset.lowest_takes(pot))) is not None:
                taken, pot = taken + pot * (winner == seat), 0
        return taken

    scored = points(tricks)

    def gain(first: int, second: int) -> int:
        swapped = tricks.copy()
        for slot, other in ((first, second), (second, first)):
            swapped[slot] = (*tricks[slot][:seat], tricks[other][seat], *tricks[slot][seat + 1 :])
        return points(swapped) - scored

    swaps = (Swap((a + 1, b + 1), gain(a, b)) for a, b in combinations(range(TRICKS), 2))
    best = max(swaps, key=lambda swap: swap.gain)
    return best if best.gain > 0 else None
