"""How hard bots at one table keep out of each other's way.

Bots that read the same history find the same best reply, and cancel each other card for card. So
they take turns to hunt. They share nothing, and agree on the turn from public facts alone.
"""

from random import Random

from games.bots.balanced import balanced_order
from games.bots.table import Table
from games.rules import Order

Pack = tuple[int, ...]  # the seats of the hard bots, lowest first

# Where levels are not shown, a hard bot makes itself known by playing its low cards in this
# sequence in the first round. That costs it little, and one shuffled hand in 120 does the same.
CALLING_CARDS = (3, 1, 5, 2, 4)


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
    """The seat whose turn it is to hunt."""
    return pack[len(table.history) % len(pack)]


def _is_hard(seat: int, table: Table) -> bool:
    if table.levels:
        return table.levels[seat] == "hard"
    return tuple(card for card in table.history[0][seat] if card in CALLING_CARDS) == CALLING_CARDS
