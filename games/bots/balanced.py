"""Play that gives a watchful rival little to exploit.

In the equilibrium of one round, a high card is never spent on a cheap trick, and is spread so
widely over the dearer ones that no slot is a good place to wait for it. `appeal` is a rough fit
to that shape.
"""

from random import Random

from games.rules import CARDS, TRICKS, Order

Weights = list[list[float]]  # by slot, and then by card

# Up to this card, any trick will do. Each card above it passes over one more of the first tricks.
HIGHEST_SPARE_CARD = 6

# The equilibrium of a showdown by number of seats: percentages for the 10, the 9, and so on down.
SHOWDOWN_MIXES = {
    2: (100,),
    3: (50, 25, 13, 6, 6),
    4: (49, 48, 3),
    5: (37, 33, 20, 8, 2),
    6: (33, 31, 24, 11, 1),
}


def appeal(trick: int, card: int) -> float:
    """How willingly this card is played in this trick, from 0 to 1."""
    too_cheap = max(card - HIGHEST_SPARE_CARD, 0)
    return max(1 - too_cheap / trick, 0)


APPEAL = [[appeal(slot + 1, card) for card in CARDS] for slot in range(TRICKS)]


def balanced_order(rng: Random, weights: Weights = APPEAL) -> Order:
    """Each card, from the highest down, draws one of the tricks still free."""
    free = list(range(1, TRICKS + 1))
    card_in: dict[int, int] = {}
    for card in reversed(CARDS):
        (trick,) = rng.choices(free, [weights[trick - 1][card - 1] for trick in free])
        free.remove(trick)
        card_in[trick] = card
    return tuple(card_in[trick] for trick in sorted(card_in))


def balanced_pick(seats: int, rng: Random) -> int:
    """A showdown card, drawn so that no reply to it does much better than another."""
    mix = SHOWDOWN_MIXES[min(seats, max(SHOWDOWN_MIXES))]
    return rng.choices(CARDS[::-1][: len(mix)], mix)[0]
