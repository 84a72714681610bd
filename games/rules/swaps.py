"""Hindsight: the one swap that would have paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.rules.rounds import play
from games.rules.tricks import TRICKS


@dataclass(frozen=True, slots=True)
class Swap:
    slots: tuple[int, int]
    gain: int


def best_swap(
    orders: Sequence[Sequence[int]], showdowns: Sequence[Sequence[int]], seat: int
) -> Swap | None:
    """The swap of two cards that would have won the seat most, or None if none helps.

    Everyone else plays as they did. A showdown that was played goes as it went, if it is still
    needed; one that only the swap brings about counts as not won.
    """
    tricks = [*zip(*orders, strict=True), *map(tuple, showdowns)]
    scored = play(tricks).points[seat]

    def gain(first: int, second: int) -> int:
        swapped = tricks.copy()
        for slot, other in ((first, second), (second, first)):
            swapped[slot] = (*tricks[slot][:seat], tricks[other][seat], *tricks[slot][seat + 1 :])
        return play(swapped).points[seat] - scored

    swaps = (Swap((a + 1, b + 1), gain(a, b)) for a, b in combinations(range(TRICKS), 2))
    best = max(swaps, key=lambda swap: swap.gain)
    return best if best.gain > 0 else None
