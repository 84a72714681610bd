"""The habits of the daily table's rivals. None depends on what the player does."""

from collections.abc import Callable, Iterator
from itertools import cycle, repeat
from random import Random

from games.rules import CARDS, TRICKS, Order

Habit = Callable[[Random], Iterator[Order]]


def favourite(rng: Random) -> Iterator[Order]:
    return repeat(_shuffled(rng))


def alternating(rng: Random) -> Iterator[Order]:
    return cycle([_shuffled(rng), _shuffled(rng)])


def mirror(rng: Random) -> Iterator[Order]:
    order = _shuffled(rng)
    return cycle([order, order[::-1]])


def later(rng: Random) -> Iterator[Order]:
    return _again_and_again(_shuffled(rng), lambda order: order[-1:] + order[:-1])


def earlier(rng: Random) -> Iterator[Order]:
    return _again_and_again(_shuffled(rng), lambda order: order[1:] + order[:1])


def climbing(rng: Random) -> Iterator[Order]:
    return _again_and_again(_shuffled(rng), lambda order: tuple(c % TRICKS + 1 for c in order))


def saving(rng: Random) -> Iterator[Order]:
    while True:
        slot = rng.randrange(TRICKS - 1)
        yield swapped(CARDS, slot, slot + 1)


def spending(rng: Random) -> Iterator[Order]:
    return (order[::-1] for order in saving(rng))


def anchored(rng: Random) -> Iterator[Order]:
    order = _shuffled(rng)
    while True:
        low = iter(rng.sample(CARDS[:6], 6))
        yield tuple(card if card > 6 else next(low) for card in order)


HABITS: dict[str, Habit] = {
    habit.__name__: habit
    for habit in (
        favourite,
        alternating,
        mirror,
        later,
        earlier,
        climbing,
        saving,
        spending,
        anchored,
    )
}


def swapped(order: Order, a: int, b: int) -> Order:
    cards = list(order)
    cards[a], cards[b] = cards[b], cards[a]
    return tuple(cards)


def _shuffled(rng: Random) -> Order:
    return tuple(rng.sample(CARDS, TRICKS))


def _again_and_again(order: Order, change: Callable[[Order], Order]) -> Iterator[Order]:
    while True:
        yield order
        order = change(order)
