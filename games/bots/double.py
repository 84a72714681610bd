"""A bot that plays like one particular person.

A habit is a way to get from something known, such as the last hand, to the next hand. Each earlier
hand is an example of it. The habit whose examples agree best from match to match is the person's,
and the double does what one of its examples did, starting from its own hands. It never sees its
rivals' cards, so it cannot copy someone who reacts to them.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from random import Random

from games.rules import CARDS, TRICKS, Order, as_order

STUDIED = 8  # matches
# By how much a habit must beat "the same slots as ever", whose evidence is the broadest.
DOUBT = 0.03
DOUBT_OF_ONE_ROUND = 0.12  # which has only one example a match
FRESH_START = 0.5  # of the usual agreement between two changes
PARENTS = 5
TRIES = 12

Hands = Sequence[Order]
Examples = list[tuple[int, Order]]  # each with the index of its match
Start = Callable[[Hands], Order | None]


def imitate(
    matches: Iterable[Iterable[Iterable[int]]], this_match: Iterable[Iterable[int]], rng: Random
) -> Order:
    """Ten cards, as that person might order them next.

    `matches` holds their earlier matches, oldest first, each a sequence of their orders.
    `this_match` holds the double's own orders so far. With nothing to learn from, it shuffles.

    Raises ValueError for an order that is not the cards 1 to 10.
    """
    past = [hands for match in matches if (hands := [*map(as_order, match)])][-STUDIED:]
    so_far = [*map(as_order, this_match)]
    if not past:
        return tuple(rng.sample(CARDS, TRICKS))
    _agreement, play = max(_habits(past, so_far), key=lambda habit: habit[0])
    return play(rng)


def _habits(past: list[list[Order]], so_far: Hands) -> Iterator[tuple[float, Callable[..., Order]]]:
    """Each habit that could give the next hand, with how well it has held."""
    number = len(so_far)
    every = [(index, hand) for index, hands in enumerate(past) for hand in hands]
    alike = [(index, hands[number]) for index, hands in enumerate(past) if number < len(hands)]
    later = [(index, hand) for index, hands in enumerate(past) for hand in hands[1:]]
    if number and later:  # an opening may be special, so it says nothing about the other rounds
        yield _agreement(later, later), partial(_blend, later)
    else:
        yield _agreement(alike, every), partial(_blend, every)
    if len(alike) > 1:  # an opening, or a plan for the whole match
        yield _agreement(alike, alike) - DOUBT_OF_ONE_ROUND, partial(_blend, alike)
    for start in STARTS if so_far else ():
        if (base := start(so_far)) is None:
            continue
        steps = [
            (index, before, hands[turn])
            for index, hands in enumerate(past)
            for turn in range(1, len(hands))
            if (before := start(hands[:turn]))
        ]
        for learn, apply in ((_moves, _moved), (_trades, _traded)):
            changes = [(index, learn(before, after)) for index, before, after in steps]
            change = partial(_change, changes, partial(apply, base), later)
            yield _agreement(changes, changes) - DOUBT, change


def _agreement(tests: Examples, pool: Examples) -> float:
    """How often a slot is the same in a test and in an example from another match."""
    if len({index for index, _example in pool}) == 1:  # then any other example has to do
        pool = [(number, example) for number, (_index, example) in enumerate(pool)]
        tests = [next(each for each in pool if each[1] == test) for _index, test in tests]
    by_match: dict[int, Counter[tuple[int, int]]] = defaultdict(Counter)
    for index, example in pool:
        by_match[index].update(enumerate(example))
    everywhere = sum(by_match.values(), Counter[tuple[int, int]]())
    sizes = Counter(index for index, _example in pool)
    hits = sum(everywhere[at] - by_match[i][at] for i, test in tests for at in enumerate(test))
    pairs = sum(len(pool) - sizes[index] for index, _test in tests)
    return hits / (pairs * TRICKS) if pairs else 0


def _change(
    changes: Examples, apply: Callable[[Order], Order], hands: Examples, rng: Random
) -> Order:
    """A change that is unlike their others was a fresh start, so the double makes one too."""
    example = rng.choice(changes)
    if _agreement([example], changes) < FRESH_START * _agreement(changes, changes):
        return _blend(hands, rng)
    return apply(example[1])


def _blend(hands: Examples, rng: Random) -> Order:
    """Each card where the person has had it. An old hand returns only if it does for them."""
    matches_with = Counter(hand for _index, hand in set(hands))
    if matches_with[blend := rng.choice(hands)[1]] > 1:
        return blend
    for _try in range(TRIES):
        for _parent in range(PARENTS):
            blend = _crossed(blend, rng.choice(hands)[1], rng)
        if blend not in matches_with:
            break
    return blend


def _crossed(one: Order, other: Order, rng: Random) -> Order:
    """Slots that hold the same cards between them come from either hand, by a toss."""
    cards, settled = list(one), set()
    for slot in range(TRICKS):
        parent = rng.choice((one, other))
        while slot not in settled:
            settled.add(slot)
            cards[slot] = parent[slot]
            slot = one.index(other[slot])
    return tuple(cards)


def _moves(before: Order, after: Order) -> Order:
    """For each slot, the slot that its card came from."""
    return tuple(map(before.index, after))


def _moved(order: Order, moves: Order) -> Order:
    return tuple(order[slot] for slot in moves)


def _trades(before: Order, after: Order) -> Order:
    """For each card, the card that took its place."""
    return tuple(after[before.index(card)] for card in CARDS)


def _traded(order: Order, trades: Order) -> Order:
    return tuple(trades[card - 1] for card in order)


def _back(rounds: int, hands: Hands) -> Order | None:
    return hands[-rounds] if len(hands) >= rounds else None


def _carried_on(hands: Hands) -> Order | None:
    """The last hand, rearranged once more as it was last time."""
    return _moved(hands[-1], _moves(hands[-2], hands[-1])) if len(hands) > 1 else None


def _usual(hands: Hands) -> Order:
    """Each card where it has been most often in this match, as far as that makes a hand."""
    slots: dict[int, int] = {}
    for (slot, card), _times in Counter(at for h in hands for at in enumerate(h)).most_common():
        if slot not in slots and card not in slots.values():
            slots[slot] = card
    rest = (card for card in CARDS if card not in slots.values())
    return tuple(slots.get(slot) or next(rest) for slot in range(TRICKS))


STARTS: tuple[Start, ...] = (*(partial(_back, n) for n in (1, 2, 3)), _usual, _carried_on)
