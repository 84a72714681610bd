"""Who sits with whom on each matchday of a league, so that all meet about equally often."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations, permutations
from math import exp
from random import Random

from games.clubs.rules.mixing import table_count
from games.rules import USUAL

STEPS = 120_000
PENALTY = 4
# How readily the search accepts a worse schedule, at its start and at its end.
HOT, COLD = 0.6, 0.12

Tables = list[list[int]]


def tables_for(people: int, size: int) -> int:
    """The number of tables that brings them nearest to this size, within three to six."""
    possible = range(table_count(people), max(people // USUAL.fewest_seats, 1) + 1)
    return min(possible, key=lambda count: abs(people / count - size)) if people else 0


def schedule(
    people: Sequence[int],
    matchdays: int,
    size: int,
    rng: Random,
    earlier: Iterable[Iterable[int]] = (),
    steps: int = STEPS,
) -> list[Tables]:
    """Each matchday's tables. `earlier` has the tables at which they have already sat."""
    count, index = tables_for(len(people), size), {person: n for n, person in enumerate(people)}
    orders = [rng.sample(range(len(people)), len(people)) for _ in range(matchdays)]
    days = [[order[table::count] for table in range(count)] for order in orders]
    past = [[index[person] for person in table if person in index] for table in earlier]
    met = [[0] * len(people) for _ in people]
    for table in past + [table for day in days for table in day]:
        for one, other in permutations(table, 2):
            met[one][other] += 1
    if days and count > 1:
        _anneal(days, met, rng, steps)
    return [[sorted(people[n] for n in table) for table in day] for day in days]


def _anneal(days: list[Tables], met: list[list[int]], rng: Random, steps: int) -> None:
    """Swap two people of one matchday at a time, to lower the count of repeated meetings.

    It stops early if no pair meets more than once more often than any other.
    """
    counts = [met[one][other] for one, other in combinations(range(len(met)), 2)]
    each, spare = divmod(sum(counts), len(counts))
    # What one more meeting costs a pair that has had n. It is dear two beyond what must be.
    fair = each + bool(spare)
    price = [n + PENALTY * max(n - fair, 0) for n in range(max(counts) + len(days) + 1)]
    cost = list(accumulate(price, initial=0))
    excess = sum(cost[n] - cost[each] for n in counts) - spare * price[each]
    random, tables = rng.random, len(days[0])  # `randrange` would take most of the time
    for step in range(steps):
        if not excess:
            return
        day, first = days[int(random() * len(days))], int(random() * tables)
        here, there = day[first], day[first - 1 - int(random() * (tables - 1))]
        seat, other_seat = int(random() * len(here)), int(random() * len(there))
        one, other = here[seat], there[other_seat]
        ones, others = met[one], met[other]
        change = 0
        for person in here:
            if person != one:
                change += price[others[person]] - price[ones[person] - 1]
        for person in there:
            if person != other:
                change += price[ones[person]] - price[others[person] - 1]
        if change <= 0 or random() < exp(-change / (HOT - (HOT - COLD) * step / steps)):
            _replace(here, seat, other, met)
            _replace(there, other_seat, one, met)
            excess += change


def _replace(table: list[int], seat: int, newcomer: int, met: list[list[int]]) -> None:
    leaver, table[seat] = table[seat], newcomer
    for person in table:
        if person != newcomer:
            met[person][leaver] = met[leaver][person] = met[person][leaver] - 1
            met[person][newcomer] = met[newcomer][person] = met[person][newcomer] + 1
