"""Hard hunts: it reads every rival and plays the best reply. Between hunts it plays balanced."""

from random import Random

from games.bots.balanced import balanced_order, balanced_pick
from games.bots.pack import hunter, opening, pack_of
from games.bots.table import Showdown, Table
from games.rules import Order


def sort(table: Table, rng: Random) -> Order:
    """A best reply when there is something to read and it is this bot's turn."""
    if not table.history:
        return opening(table, rng)
    pack = pack_of(table)
    if hunter(pack, table) != table.seat:
        return balanced_order(rng)

    # Imported late: the idle server has a memory budget, and NumPy would be a large part of it.
    from games.bots.hunting import hunt

    return hunt(table, pack, rng)


def pick(showdown: Showdown, rng: Random) -> int:
    """The balanced pick: the history has no showdowns, so there is no habit to read."""
    return balanced_pick(showdown.seats, rng)
