"""Chance, read and luck. Pure: it is given cards, and knows nothing of who chose them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.rules import USUAL, Order, Ruleset, play
from games.rules.spread import ORDERS, orders_beaten, spread_under

Hands = tuple[Order, ...]  # one round's, one a seat


@dataclass(frozen=True)
class RoundFigures:
    """One seat's ten tricks."""

    number: int
    points: int
    beaten: int  # orders
    chance: float  # what a shuffled hand could expect
    expected: float  # what this order could

    @property
    def beat_the_middle(self) -> bool:
        return 2 * self.beaten > ORDERS


@dataclass(frozen=True)
class Figures:
    """Several rounds, in whole points that add up."""

    rounds: int
    chance: int
    read: int
    luck: int

    @property
    def points(self) -> int:
        return self.chance + self.read + self.luck


def added_up(rounds: Collection[RoundFigures]) -> Figures:
    chance = round(sum(each.chance for each in rounds))
    read = round(sum(each.expected - each.chance for each in rounds))
    return Figures(len(rounds), chance, read, sum(each.points for each in rounds) - chance - read)


def analyse(
    rounds: Sequence[Hands],
    seat: int,
    numbers: Collection[int],
    studied: Sequence[Hands] = (),
    ruleset: Ruleset = USUAL,
) -> list[RoundFigures]:
    """The seat's figures in the rounds with these numbers.

    `studied` holds rounds that the rivals played without the seat, and that it saw beforehand.
    """
    # Late, because the idle server has a memory budget, and NumPy is large.
    from games.bots.hunting.odds import expectations

    if not numbers:
        return []
    known, rivals = list(rounds), [other for other in range(len(rounds[0])) if other != seat]
    if studied:
        known = [*studied, *(hands[:seat] + hands[seat + 1 :] for hands in rounds)]
        rivals = list(range(len(rivals)))
    orders = {len(studied) + number - 1: rounds[number - 1][seat] for number in numbers}
    foreseen = expectations(known, rivals, orders, ruleset)

    def figures(number: int) -> RoundFigures:
        hands = rounds[number - 1]
        spread = spread_of(hands, seat, ruleset)
        points = play(list(zip(*hands, strict=True)), ruleset).points[seat]
        # With nothing to read yet, no order could expect more than another.
        mean = sum(taken * count for taken, count in spread.items()) / ORDERS
        chance, expected = foreseen.get(len(studied) + number - 1, (mean, mean))
        return RoundFigures(number, points, orders_beaten(spread, points), chance, expected)

    return [figures(number) for number in numbers]


# Every move of a card in "Try again" asks for the same one.
@lru_cache(maxsize=128)
def spread_of(hands: Hands, seat: int, ruleset: Ruleset) -> Mapping[int, int]:
    return spread_under(ruleset, hands, seat)
