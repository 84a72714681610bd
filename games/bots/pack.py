"""How hard bots at one table keep out of each other's way.

Bots that read the same history find the same best reply, and cancel each other card for card. So
only one of them hunts. They share nothing, and agree on which from public facts alone.
"""

from collections import Counter
from random import Random

from games.bots.balanced import APPEAL, Weights, balanced_order
from games.bots.table import Table
from games.rules import CARDS, Order

Pack = tuple[int, ...]  # the seats of the hard bots, lowest first

# Where levels are not shown, a hard bot makes itself known by playing its low cards in this
# sequence in the first round. That costs it little, and one shuffled hand in 120 does the same.
CALLING_CARDS = (3, 1, 5, 2, 4)
# How much more appealing a slot is for a card that the leading rival has always played there.
LEAN = 3


def opening(table: Table, rng: Random) -> Order:
    """A balanced first hand, which other hard bots can recognise if they have to."""
    order = balanced_order(rng)
    if table.levels:
        return order
    calling = iter(CALLING_CARDS)
    return tuple(next(calling) if card in CALLING_CARDS else card for card in order)


def is_alone(table: Table) -> bool:
    """Whether the levels show that no other seat is a hard bot."""
    return bool(table.levels) and pack_of(table) == (table.seat,)


def pack_of(table: Table) -> Pack:
    """This bot and the other hard bots, once a round has been played or levels are shown."""
    return tuple(seat for seat in range(table.seats) if seat == table.seat or _is_hard(seat, table))


def hunter(pack: Pack, table: Table) -> int:
    """The hard bot with the most points: a match is won by one seat, not by the pack's sum."""
    return max(pack, key=table.totals().__getitem__)


def lean(pack: Pack, table: Table) -> Weights:
    """For those who do not hunt: each card is drawn to where the leading rival likes to play it."""
    rivals = [seat for seat in range(table.seats) if seat not in pack]
    if not rivals:
        return APPEAL
    prey = max(rivals, key=table.totals().__getitem__)
    seen = Counter(at for hands in table.history for at in enumerate(hands[prey]))
    return [
        [
            weight * (1 + LEAN * seen[slot, card] / len(table.history))
            for card, weight in zip(CARDS, weights, strict=True)
        ]
        for slot, weights in enumerate(APPEAL)
    ]


def _is_hard(seat: int, table: Table) -> bool:
    if table.levels:
        return table.levels[seat] == "hard"
    return tuple(card for card in table.history[0][seat] if card in CALLING_CARDS) == CALLING_CARDS
