"""Hard hunts: it reads every rival and plays the best reply. Between hunts it plays balanced."""

from random import Random

from games.bots.balanced import balanced_order, balanced_pick
from games.bots.pack import hunter, is_alone, opening, pack_of
from games.bots.table import Showdown, Table
from games.rules import Order


def sort(table: Table, rng: Random) -> Order:
    """A best reply when it is this bot's turn, which it always is for the only hard bot."""
    # `hunting` is imported late: the idle server has a memory budget, and NumPy is large.
    if not table.history:
        if not is_alone(table):
            return opening(table, rng)
        from games.bots.hunting import ambush

        return ambush(table, rng)

    pack = pack_of(table)
    if hunter(pack, table) != table.seat:
        return balanced_order(rng)
    from games.bots.hunting import hunt

    return hunt(table, pack, rng)


def pick(showdown: Showdown, rng: Random) -> int:
    """The balanced pick: the history has no showdowns, so there is no habit to read."""
    return balanced_pick(showdown.seats, rng)
