"""Normal saves its high cards for the late tricks, and glances at the last round."""

from random import Random

from games.bots.table import DUEL_SEATS, Showdown, Table
from games.bots.thorns import off_the_thorns
from games.rules import CARDS, TRICKS, Order, trick_winner

# How many slots a card strays from its own. Any tidier, and normal bots cancel each other.
SPREAD = 3.0
# How many of the 45 possible swaps it thinks about. More would make it a predictable counter.
SECOND_THOUGHTS = 5
# It puts at least a 5, a 6 and a 7 on the three thorns.
CAUTION = 0.4


def sort(table: Table, rng: Random) -> Order:
    """A loosely rising order, with a few swaps that would have paid in the last round."""
    order = sorted(CARDS, key=lambda card: rng.gauss(card, SPREAD))
    if table.history:
        for _ in range(SECOND_THOUGHTS):
            a, b = rng.sample(range(TRICKS), 2)
            kept = _would_win(table, a, order[a]) + _would_win(table, b, order[b])
            swapped = _would_win(table, a, order[b]) + _would_win(table, b, order[a])
            if swapped > kept:
                order[a], order[b] = order[b], order[a]
    return off_the_thorns(order, table.ruleset, CAUTION)


def pick(showdown: Showdown, rng: Random) -> int:
    """Any of the highest cards: the fuller the table, the lower it is willing to go."""
    if showdown.seats == DUEL_SEATS:
        return max(CARDS)  # with no third card to be left over, a lower one can only lose
    return rng.choice(CARDS[-(showdown.seats // 2 + 1) :])


def _would_win(table: Table, slot: int, card: int) -> int:
    """What this card would have won in this slot of the last round, pot aside."""
    cards = [order[slot] for order in table.history[-1]]
    cards[table.seat] = card
    worth = table.ruleset.score_cards[slot]
    taker = trick_winner(cards, lowest=table.ruleset.lowest_takes(worth))
    return worth if taker == table.seat else 0
