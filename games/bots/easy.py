"""Easy has a favourite order, and never looks at anyone else."""

from random import Random

from games.bots.table import Showdown, Table
from games.bots.thorns import off_the_thorns
from games.rules import CARDS, TRICKS, Order

# These never move, so that a beginner who checks last round's results is always rewarded.
FIXED_CARDS = (8, 9, 10)
# It cannot hold its 10 back for longer than this many tricks.
PATIENCE = 8


def sort(table: Table, rng: Random) -> Order:
    """Its first order of the match again, with two of the lower cards swapped."""
    if not table.history:
        # A favourite of its own keeps it from cancelling the other easy bots all match.
        order = rng.sample(CARDS[:-1], TRICKS - 1)
        order.insert(rng.randrange(PATIENCE), max(CARDS))
        return off_the_thorns(order, table.ruleset)
    order = list(table.history[0][table.seat])
    a, b = rng.sample([slot for slot, card in enumerate(order) if card not in FIXED_CARDS], 2)
    order[a], order[b] = order[b], order[a]
    return off_the_thorns(order, table.ruleset)


def pick(showdown: Showdown, rng: Random) -> int:
    """The 10, and only when that has failed, any high card."""
    return rng.choice(FIXED_CARDS) if showdown.earlier else max(CARDS)
