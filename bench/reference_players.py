"""Scripted opponents for the bots.

Each is a generator of one seat's orders for one match. The arena appends every finished round to
`history` before it asks for the next order. Those who count points do so by the usual rules, unless
they are told of `thorns`.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice, repeat
from random import Random

from bench.exact_reply import exact_reply
from games.rules import CARDS, TRICKS, Order, score_round

History = Sequence[Sequence[Order]]
Player = Callable[[int, History, Random], Iterator[Order]]


def shuffler(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """A random order."""
    while True:
        yield _shuffled(rng)


def saver(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """1 to 10, with three swaps of neighbours."""
    while True:
        order = CARDS
        for slot in rng.choices(range(TRICKS - 1), k=3):
            order = _swapped(order, slot, slot + 1)
        yield order


def repeater(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """One random order, all match."""
    yield from repeat(_shuffled(rng))


def habit(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """One random order, with two fresh swaps each round."""
    favourite = _shuffled(rng)
    while True:
        yield _swapped_anywhere(_swapped_anywhere(favourite, rng), rng)


def counter(seat: int, history: History, rng: Random, thorns: bool = False) -> Iterator[Order]:
    """The exact best reply to everyone's last round, drawn from all the equally good ones."""
    yield _shuffled(rng)
    while True:
        yield exact_reply(_rivals(seat, history[-1]), rng, thorns=thorns)


def spender(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """10 to 1, with three swaps of neighbours."""
    for order in saver(seat, history, rng):
        yield order[::-1]


def alternator(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """Two random orders in turn."""
    yield from cycle([_shuffled(rng), _shuffled(rng)])


def shifter(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """Its last order, moved along by the same one to three slots."""
    order, step = _shuffled(rng), rng.randint(1, 3)
    while True:
        yield order
        order = order[step:] + order[:step]


def copycat(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """The order that won the last round."""
    yield _shuffled(rng)
    while True:
        points = score_round(history[-1]).points
        yield history[-1][points.index(max(points))]


def switcher(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """A saver, a repeater or a habit for five rounds, and then another of them."""
    first, second = rng.sample([saver, repeater, habit], 2)
    yield from islice(first(seat, history, rng), 5)
    yield from second(seat, history, rng)


def anchor(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """8, 9 and 10 in the last three slots, always the same way, and the rest at random."""
    top = rng.sample(CARDS[7:], 3)
    while True:
        yield (*rng.sample(CARDS[:7], 7), *top)


def mirror(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """Its last order backwards, with one swap."""
    order = _shuffled(rng)
    while True:
        yield order
        order = _swapped_anywhere(order[::-1], rng)


def drifter(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """Its last order with two swaps, which pile up over the match."""
    order = _shuffled(rng)
    while True:
        yield order
        order = _swapped_anywhere(_swapped_anywhere(order, rng), rng)


def laggard(seat: int, history: History, rng: Random, thorns: bool = False) -> Iterator[Order]:
    """The exact best reply to the round before last, lowest card first among equals."""
    yield from islice(shuffler(seat, history, rng), 2)
    while True:
        yield exact_reply(_rivals(seat, history[-2]), thorns=thorns)


def sulker(seat: int, history: History, rng: Random, thorns: bool = False) -> Iterator[Order]:
    """The same order while it wins its share of the points, and a new one when it does not."""
    order = _shuffled(rng)
    while True:
        yield order
        points = score_round(history[-1], thorns=thorns).points
        if points[seat] * len(points) < sum(points):
            order = _shuffled(rng)


def halver(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """The five low cards first and the five high cards last, each half at random."""
    while True:
        yield (*rng.sample(CARDS[:5], 5), *rng.sample(CARDS[5:], 5))


def schemer(seat: int, history: History, rng: Random, thorns: bool = False) -> Iterator[Order]:
    """The exact best reply to everyone's exact best reply to the last round."""
    yield _shuffled(rng)
    while True:
        last = history[-1]
        others = (other for other in range(len(last)) if other != seat)
        replies = [exact_reply(_rivals(other, last), rng, thorns=thorns) for other in others]
        yield exact_reply(replies, rng, thorns=thorns)


# The targets are set against these.
REFERENCE: tuple[Player, ...] = (shuffler, saver, repeater, habit, counter)
# These have no target, but took part in choosing the hard bot's constants.
UNLISTED: tuple[Player, ...] = (spender, alternator, shifter, copycat, switcher, anchor, halver)
# Never tune on these: they are the evidence that the hard bot reads habits in general.
# Its catalogue does have habits for mirroring and for late replies.
HELD_OUT: tuple[Player, ...] = (mirror, drifter, laggard, sulker, schemer)
# The others shuffle, or take their order from their rivals' cards, which a double never sees.
WITH_A_HABIT = tuple(
    player
    for player in (*REFERENCE, *UNLISTED, *HELD_OUT)
    if player not in (shuffler, counter, copycat, laggard, schemer)
)


def _shuffled(rng: Random) -> Order:
    return tuple(rng.sample(CARDS, TRICKS))


def _swapped(order: Order, a: int, b: int) -> Order:
    cards = list(order)
    cards[a], cards[b] = cards[b], cards[a]
    return tuple(cards)


def _swapped_anywhere(order: Order, rng: Random) -> Order:
    return _swapped(order, *rng.sample(range(TRICKS), 2))


def _rivals(seat: int, orders: Sequence[Order]) -> list[Order]:
    return [order for other, order in enumerate(orders) if other != seat]
