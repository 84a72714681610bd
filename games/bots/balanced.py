"""Play that gives a watchful rival little to exploit.

In the equilibrium of one round, a high card is never spent on a cheap trick, and is spread so
widely over the dearer ones that no slot is a good place to wait for it. The mixes here are rough
fits to that shape.

Thorns also have an equilibrium in which all seats put the same card on each thorn, so that anyone
who differs must take it. Bots that played it would gang up on every newcomer, so theirs vary.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

from games.bots.table import DUEL_SEATS
from games.bots.thorns import thorn_slots
from games.rules import CARDS, TRICKS, Order, Ruleset

Weights = tuple[tuple[float, ...], ...]  # by slot, and then by card

# Up to this card, any trick will do. Each card above it passes over one more of the first tricks.
HIGHEST_SPARE_CARD = 6
HIGHEST_SPARE_CARD_WITH_THORNS = 7.5  # middling cards are busy, so cheap tricks need higher ones
# In a duel, no card is more than this above the number of its trick.
DUEL_REACH = 3
# A thorn gets a middling card, and the sharper it is the higher: about the 4, the 6 and the 7.
THORN_CARD, THORN_CARD_PER_POINT, THORN_SPREAD = 2.0, 0.6, 1.5

# The equilibrium of a showdown by number of seats: percentages for the 10, the 9, and so on down.
SHOWDOWN_MIXES = {
    2: (100,),
    3: (50, 25, 13, 6, 6),
    4: (49, 48, 3),
    5: (37, 33, 20, 8, 2),
    6: (33, 31, 24, 11, 1),
}


@dataclass(frozen=True, slots=True)
class Mix:
    """How willingly each card is played in each slot."""

    weights: Weights
    guarded: tuple[int, ...] = ()  # slots that must not be left with whichever card remains

    def draw(self, rng: Random) -> Order:
        """Each guarded slot draws a card. Then each card, highest first, draws a free slot."""
        card_in: dict[int, int] = {}
        held = list(CARDS)
        for slot in self.guarded:
            (card_in[slot],) = rng.choices(held, [self.weights[slot][card - 1] for card in held])
            held.remove(card_in[slot])
        for card in reversed(held):
            free = [slot for slot in range(TRICKS) if slot not in card_in]
            (slot,) = rng.choices(free, [self.weights[slot][card - 1] for slot in free])
            card_in[slot] = card
        return tuple(card_in[slot] for slot in range(TRICKS))


@cache
def balanced_mix(ruleset: Ruleset, seats: int) -> Mix:
    # Between two, to push a thorn on the rival is as good as to win a trick of that size.
    thorns = () if seats == DUEL_SEATS else thorn_slots(ruleset)
    spare = HIGHEST_SPARE_CARD_WITH_THORNS if thorns else HIGHEST_SPARE_CARD

    def appeal(slot: int, card: int) -> float:
        points = abs(ruleset.score_cards[slot])
        if seats == DUEL_SEATS:
            return float(card <= points + DUEL_REACH)
        if slot in thorns:
            return max(1 - abs(THORN_CARD + THORN_CARD_PER_POINT * points - card) / THORN_SPREAD, 0)
        return max(1 - max(card - spare, 0) / points, 0)

    weights = tuple(tuple(appeal(slot, card) for card in CARDS) for slot in range(TRICKS))
    return Mix(weights, guarded=thorns[::-1])


def balanced_pick(seats: int, rng: Random) -> int:
    """A showdown card, drawn so that no reply to it does much better than another."""
    mix = SHOWDOWN_MIXES[min(seats, max(SHOWDOWN_MIXES))]
    return rng.choices(CARDS[::-1][: len(mix)], mix)[0]
