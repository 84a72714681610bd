"""A pattern in someone's orders that is too strong to be an accident of shuffling."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import chain, product
from math import comb

from games.rules.cards import CARDS, Order
from games.rules.tricks import TRICKS

FEWEST_ROUNDS = 3
# How often a shuffler may show any one family of patterns. It is so low that even a table of six
# shufflers is left without a tell nineteen times in twenty.
BY_ACCIDENT = 0.003
# Of the cards that a rule foretells. A shuffler gets a tenth right, and next to never this many.
FORETOLD = 0.6
HALF = TRICKS // 2
LOW_CARDS, HIGH_CARDS = CARDS[:3], CARDS[-3:]


class Pattern(Enum):
    SAME = auto()
    BACKWARDS = auto()
    LATER = auto()
    EARLIER = auto()
    CLIMBING = auto()
    ALTERNATING = auto()
    FIXED = auto()  # one card in one slot
    LOW = auto()  # cards in one slot
    HIGH = auto()
    RISING = auto()  # the high cards in the second half
    FALLING = auto()


Place = tuple[int, int]  # the indexes of an order and of a slot


@dataclass(frozen=True)
class Tell:
    pattern: Pattern
    places: tuple[Place, ...]  # of the cards that kept to it
    out_of: int  # how many could have
    slot: int = 0  # from 1, if it is about one slot
    cards: tuple[int, ...] = ()  # those that lay there, lowest first


# How many rounds back each rule looks, and what it makes of that order.
RULES: dict[Pattern, tuple[int, Callable[[Order], Order]]] = {
    Pattern.SAME: (1, lambda order: order),
    Pattern.BACKWARDS: (1, lambda order: order[::-1]),
    Pattern.LATER: (1, lambda order: order[-1:] + order[:-1]),
    Pattern.EARLIER: (1, lambda order: order[1:] + order[:1]),
    Pattern.CLIMBING: (1, lambda order: tuple(card % len(CARDS) + 1 for card in order)),
    Pattern.ALTERNATING: (2, lambda order: order),
}


def tell_of(orders: Sequence[Order]) -> Tell | None:
    """The pattern that gives most away, if there is a real one."""
    if len(orders) < FEWEST_ROUNDS:
        return None
    return next(chain(_rule(orders), _fixed(orders), _halves(orders), _ranges(orders)), None)


def _rule(orders: Sequence[Order]) -> Iterator[Tell]:
    """Each order follows from an earlier one."""
    tells = []
    for pattern, (back, rule) in RULES.items():
        foretold = {index + back: rule(order) for index, order in enumerate(orders[:-back])}
        places = product(foretold, range(TRICKS))
        kept = tuple((i, slot) for i, slot in places if orders[i][slot] == foretold[i][slot])
        if len(foretold) > 1:
            tells.append(Tell(pattern, kept, TRICKS * len(foretold)))
    best = max(tells, key=lambda tell: len(tell.places) / tell.out_of)
    if len(best.places) >= FORETOLD * best.out_of:
        yield best


def _fixed(orders: Sequence[Order]) -> Iterator[Tell]:
    """The highest card first. The 10 for last is so common that it is a family of its own.

    So three rounds can show that one. Any other needs five, since in three rounds one shuffler in
    eleven leaves some card in its slot.
    """
    for card, slot in product(reversed(CARDS), range(TRICKS)):
        family = 1 if card == slot + 1 == TRICKS else len(CARDS) * TRICKS
        yield from _in_one_slot(Pattern.FIXED, orders, slot, (card,), family)


def _ranges(orders: Sequence[Order]) -> Iterator[Tell]:
    """The most valuable slot first."""
    for slot in reversed(range(TRICKS)):
        yield from _in_one_slot(Pattern.LOW, orders, slot, LOW_CARDS, family=2 * TRICKS)
        yield from _in_one_slot(Pattern.HIGH, orders, slot, HIGH_CARDS, family=2 * TRICKS)


def _in_one_slot(
    pattern: Pattern, orders: Sequence[Order], slot: int, cards: Order, family: int
) -> Iterator[Tell]:
    places = tuple((index, slot) for index, order in enumerate(orders) if order[slot] in cards)
    ways = (len(CARDS) - len(cards), len(cards))
    if family * _chance(ways, len(orders), len(places)) <= BY_ACCIDENT:
        seen = sorted({orders[index][slot] for index, _slot in places})
        yield Tell(pattern, places, len(orders), slot + 1, tuple(seen))


def _halves(orders: Sequence[Order]) -> Iterator[Tell]:
    halves = {Pattern.RISING: range(HALF, TRICKS), Pattern.FALLING: range(HALF)}
    ways = tuple(comb(HALF, high) ** 2 for high in range(HALF + 1))
    for pattern, slots in halves.items():
        high = tuple((i, s) for i, s in product(range(len(orders)), slots) if orders[i][s] > HALF)
        if len(halves) * _chance(ways, len(orders), len(high)) <= BY_ACCIDENT:
            yield Tell(pattern, high, HALF * len(orders))


@cache
def _chance(ways: tuple[int, ...], rounds: int, at_least: int) -> float:
    """That a shuffler has so many hits in all, if a round has `ways[n]` ways to n hits."""
    totals = Counter({0: 1})
    for _round in range(rounds):
        before, totals = totals, Counter()
        for (total, count), (hits, more) in product(before.items(), enumerate(ways)):
            totals[total + hits] += count * more
    return sum(count for total, count in totals.items() if total >= at_least) / totals.total()
