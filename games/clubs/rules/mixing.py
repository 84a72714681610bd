"""How those who are at a club tonight are dealt to tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from games.rules import USUAL

SHUFFLES = 200


def table_count(people: int) -> int:
    return -(-people // USUAL.most_seats)


def tables(people: Sequence[int], earlier: Iterable[Sequence[int]], rng: Random) -> list[list[int]]:
    """As few tables as will do, as even as can be, at which few meet who have met before."""
    count = table_count(len(people))
    met = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))

    def dealt() -> list[list[int]]:
        order = rng.sample(people, len(people))
        return [order[table::count] for table in range(count)]

    def reunions(deal: list[list[int]]) -> int:
        return sum(met[pair] ** 2 for table in deal for pair in combinations(sorted(table), 2))

    return min((dealt() for _ in range(SHUFFLES)), key=reunions)
