"""Hindsight: the one swap that would have paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from games.rules.tricks import TRICKS, trick_winner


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
    winners = [trick_winner(cards) for cards in tricks]
    scored = _points(winners, seat)

    def gain(first: int, second: int) -> int:
        swapped = winners.copy()
        for slot, other in ((first, second), (second, first)):
            cards = (*tricks[slot][:seat], tricks[other][seat], *tricks[slot][seat + 1 :])
            swapped[slot] = trick_winner(cards)
        return _points(swapped, seat) - scored

    swaps = (Swap((a + 1, b + 1), gain(a, b)) for a, b in combinations(range(TRICKS), 2))
    best = max(swaps, key=lambda swap: swap.gain)
    return best if best.gain > 0 else None


def _points(winners: Sequence[int | None], seat: int) -> int:
    """What `play` would give the seat. Playing all 45 swaps out costs a tenth of a request."""
    points = pot = 0
    for number, winner in enumerate(winners, start=1):
        pot += number if number <= TRICKS else 0
        if winner is not None:
            points, pot = points + pot * (winner == seat), 0
    return points
