"""Hard hunts: it reads every rival and plays the best reply. Only the leading one does."""

from random import Random

from games.bots.balanced import balanced_mix, balanced_pick
from games.bots.pack import hunter, is_alone, lean, opening, pack_of
from games.bots.table import DUEL_SEATS, Showdown, Table
from games.rules import Order

# In a duel, to lose this many points after the opening is to have been seen through.
OUTGUESSED = 30


def sort(table: Table, rng: Random) -> Order:
    """A best reply if no hard bot is ahead of this one, as is always so for the only one."""
    # `hunting` is imported late: the idle server has a memory budget, and NumPy is large.
    if table.seats == DUEL_SEATS:
        return _duel(table, rng)
    if not table.history:
        if not is_alone(table):
            return opening(table, rng)
        from games.bots.hunting import ambush

        return ambush(table, rng)

    pack = pack_of(table)
    if hunter(pack, table) != table.seat:
        return lean(pack, table).draw(rng)
    from games.bots.hunting import hunt

    return hunt(table, pack, rng)


def pick(showdown: Showdown, rng: Random) -> int:
    """The balanced pick: the history has no showdowns, so there is no habit to read."""
    return balanced_pick(showdown.seats, rng)


def _duel(table: Table, rng: Random) -> Order:
    """A rival who sees a reply coming takes nearly all, so it hunts only while that pays."""
    lost = sum(points[1 - table.seat] - points[table.seat] for points in table.points[1:])
    if not table.history or lost >= OUTGUESSED:
        return balanced_mix(table.ruleset, table.seats).draw(rng)
    from games.bots.hunting import hunt

    return hunt(table, (table.seat,), rng)
