"""How hard bots at one table keep out of each other's way.

Bots that read the same history find the same best reply, and cancel each other card for card. So
only one of them hunts. They share nothing, and agree on which from public facts alone.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from games.bots.balanced import Mix, balanced_mix
from games.bots.table import Table
from games.bots.thorns import thorn_slots
from games.rules import CARDS, TRICKS, Order

Pack = tuple[int, ...]  # the seats of the hard bots, lowest first

# Where levels are not shown, a hard bot makes itself known by playing its five lowest cards in
# this sequence in the first round. It costs little, and one shuffled hand in 120 does the same.
CALLING_CARDS = (3, 1, 5, 2, 4)
# How much more appealing a slot is for a card that the leading rival has always played there.
LEAN = 3


def opening(table: Table, rng: Random) -> Order:
    """A balanced first hand, which other hard bots can recognise if they have to."""
    order = balanced_mix(table.ruleset, table.seats).draw(rng)
    return order if table.levels else _calling(order, table)


def is_alone(table: Table) -> bool:
    """Whether the levels show that no other seat is a hard bot."""
    return bool(table.levels) and pack_of(table) == (table.seat,)


def pack_of(table: Table) -> Pack:
    """This bot and the other hard bots, once a round has been played or levels are shown."""
    return tuple(seat for seat in range(table.seats) if seat == table.seat or _is_hard(seat, table))


def hunter(pack: Pack, table: Table) -> int:
    """The hard bot with the most points: a match is won by one seat, not by the pack's sum."""
    return max(pack, key=table.totals().__getitem__)


def lean(pack: Pack, table: Table) -> Mix:
    """For those who do not hunt: each card is drawn to where the leading rival likes to play it.

    On a thorn, the same card would save the rival, so it is the next higher one.
    """
    mix = balanced_mix(table.ruleset, table.seats)
    rivals = [seat for seat in range(table.seats) if seat not in pack]
    if not rivals:
        return mix
    prey = max(rivals, key=table.totals().__getitem__)
    seen = Counter(
        (slot, card + (slot in mix.guarded))
        for hands in table.history
        for slot, card in enumerate(hands[prey])
    )
    weights = tuple(
        tuple(
            weight * (1 + LEAN * seen[slot, card] / len(table.history))
            for card, weight in zip(CARDS, weights, strict=True)
        )
        for slot, weights in enumerate(mix.weights)
    )
    return replace(mix, weights=weights)


def _is_hard(seat: int, table: Table) -> bool:
    if table.levels:
        return table.levels[seat] == "hard"
    return table.history[0][seat] == _calling(table.history[0][seat], table)


def _calling(order: Order, table: Table) -> Order:
    """The order with its lowest cards in the calling sequence. Those on thorns stay there."""
    thorns = thorn_slots(table.ruleset)
    low = sorted(order[slot] for slot in range(TRICKS) if slot not in thorns)[: len(CALLING_CARDS)]
    calling = (low[rank - 1] for rank in CALLING_CARDS)
    return tuple(next(calling) if card in low else card for card in order)
