"""A family of tactics that need no thought about the rivals, for the arena to search."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, pairwise, product, repeat
from random import Random

from bench.reference_players import History, Player
from games.rules import CARDS, TRICKS, Order

Sort = Callable[[Random], Order]

THORN_SLOTS = (2, 5, 8)


def blocks(cuts: tuple[int, ...], rng: Random) -> Order:
    """1 to 10, cut after these cards, and shuffled between the cuts."""
    parts = (CARDS[start:end] for start, end in pairwise((0, *cuts, TRICKS)))
    return tuple(card for part in parts for card in rng.sample(part, len(part)))


def rising(spread: float, rng: Random) -> Order:
    """1 to 10, with each card straying by about this many slots."""
    return tuple(sorted(CARDS, key=lambda card: rng.gauss(card, spread)))


def dodging(given_up: int, sort: Sort, rng: Random) -> Order:
    """The lowest cards go to the last tricks, where the others fight, and the rest move up."""
    order = sort(rng)
    return (*(card for card in order if card > given_up), *rng.sample(CARDS[:given_up], given_up))


def anchored(kept: int, sort: Sort, rng: Random) -> Iterator[Order]:
    """The highest cards stay where they were in the first round, and the rest are shuffled."""
    first, low = sort(rng), CARDS[:-kept]
    while True:
        shuffled = iter(rng.sample(low, len(low)))
        yield tuple(next(shuffled) if card in low else card for card in first)


def guarding(cards: tuple[int, ...], stray: float, sort: Sort, rng: Random) -> Order:
    """These cards, give or take about `stray`, go on the thorns, and the rest keep their order."""
    order, guards = list(sort(rng)), []
    for card in cards:
        wish = rng.gauss(card, stray)
        guards.append(min((abs(held - wish), held) for held in order)[1])
        order.remove(guards[-1])
    for slot, guard in zip(THORN_SLOTS, guards, strict=True):
        order.insert(slot, guard)
    return tuple(order)


def _afresh(sort: Sort, rng: Random) -> Iterator[Order]:
    return map(sort, repeat(rng))


def _player(orders: Callable[[Random], Iterator[Order]]) -> Player:
    def play(seat: int, history: History, rng: Random) -> Iterator[Order]:
        return orders(rng)

    return play


def _family() -> Iterator[tuple[str, Callable[[Random], Iterator[Order]]]]:
    cuts = [each for count in (1, 2) for each in combinations(CARDS[:-1], count)]
    sorts: dict[str, Sort] = {
        f"blocks cut after {', '.join(map(str, each))}": partial(blocks, each)
        for each in (*cuts, (2, 4, 6), (3, 5, 7), (2, 4, 6, 8))
    }
    sorts |= {f"rising, spread {spread}": partial(rising, spread) for spread in (1, 1.5, 2, 3, 4)}
    for name, sort in sorts.items():
        yield name, partial(_afresh, sort)
    for name in ("blocks cut after 5", "blocks cut after 7", "rising, spread 2"):
        for count in (1, 2, 3):
            yield (
                f"{name}, {count} given up",
                partial(_afresh, partial(dodging, count, sorts[name])),
            )
        for count in (1, 2, 3, 4):
            yield f"{name}, {count} anchored", partial(anchored, count, sorts[name])


def _thorn_family() -> Iterator[tuple[str, Sort]]:
    guards = (*product((4, 5), (6,), (7, 8)), (3, 5, 7), (4, 5, 6), (4, 7, 9), (8, 9, 10))
    sorts: dict[str, Sort] = {
        "blocks cut after 2": partial(blocks, (2,)),
        "blocks cut after 5": partial(blocks, (5,)),
        "rising, spread 3": partial(rising, 3),
        "rising, spread 3, 1 given up": partial(dodging, 1, partial(rising, 3)),
        "rising, spread 3, 2 given up": partial(dodging, 2, partial(rising, 3)),
    }
    for cards, stray, name in product(guards, (0, 1), sorts):
        on_thorns = f"{'about ' * stray}{', '.join(map(str, cards))} on thorns"
        yield f"{name}, {on_thorns}", partial(guarding, cards, stray, sorts[name])


TACTICS: dict[str, Player] = {name: _player(orders) for name, orders in _family()}
THORN_TACTICS = {name: _player(partial(_afresh, sort)) for name, sort in _thorn_family()}
