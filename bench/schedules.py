"""Compare the league's schedules with a long search. Exit non-zero if any is two or more worse."""

import sys
from argparse import ArgumentParser
from collections import Counter
from itertools import combinations
from math import exp
from random import Random
from time import thread_time

from games.clubs.rules.schedule import STEPS, Tables, schedule

SIZES, MATCHDAYS = (3, 4, 5, 6), (3, 5, 7, 10, 15, 26, 52)


def meetings(days: list[Tables]) -> Counter[tuple[int, int]]:
    return Counter(pair for day in days for table in day for pair in combinations(table, 2))


def floor_of(days: list[Tables], people: int) -> int:
    """How often the pair that meets most must meet, in any schedule with such tables."""
    return -(-meetings(days).total() // (people * (people - 1) // 2))


def finds(days: list[Tables], most: int, steps: int, rng: Random) -> bool:
    """Whether such tables allow no pair to meet more often. Unlike the site, it seeks only that."""
    people = [person for table in days[0] for person in table]
    met = [[0] * len(people) for _ in people]
    for (one, other), count in meetings(days).items():
        met[one][other] = met[other][one] = count
    faults = sum(max(count - most, 0) for count in meetings(days).values())
    for step in range(steps):
        here, there = rng.sample(rng.choice(days), 2)
        rng.shuffle(here)
        rng.shuffle(there)
        parted = [(table[0], person) for table in (here, there) for person in table[1:]]
        joined = [(a[0], person) for a, b in ((here, there), (there, here)) for person in b[1:]]
        change = sum(met[a][b] >= most for a, b in joined) - sum(
            met[a][b] > most for a, b in parted
        )
        if change <= 0 or rng.random() < exp(-change / (0.4 - 0.3 * step / steps)):
            for pairs, by in ((parted, -1), (joined, 1)):
                for a, b in pairs:
                    met[a][b] = met[b][a] = met[a][b] + by
            here[0], there[0], faults = there[0], here[0], faults + change
        if not faults:
            return True
    return False


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--longer", type=int, default=10, help="times the steps, for the search")
    parser.add_argument("--each", type=int, default=4, help="leagues for each number of players")
    options, rng = parser.parse_args(), Random(0)
    gaps, searched = Counter[int](), 0
    for people in range(6, 41):
        for league in range(options.each):
            size, matchdays = SIZES[league % len(SIZES)], rng.choice(MATCHDAYS)
            days = schedule(range(people), matchdays, size, rng)
            most, best = max(meetings(days).values()), floor_of(days, people)
            # No search can beat the floor, so within one of it there is nothing to look for.
            if most > best + 1:
                is_beaten = finds(days, most - 2, options.longer * STEPS, rng)
                best, searched = most - 1 - is_beaten, searched + 1
                found = "found" if is_beaten else "not found"
                print(f"{people} by {size}, {matchdays} matchdays: {most}, and {most - 2} {found}")
            gaps[most - best] += 1
    print(f"{gaps.total()} leagues; {searched} were not within one of the floor, and were searched")
    print(f"At the floor: {gaps[0]}. Beaten by two: {gaps[2]}.")
    started = thread_time()
    schedule(range(200), max(MATCHDAYS), 6, rng)
    print(f"200 players, {max(MATCHDAYS)} matchdays: {thread_time() - started:.2f} s of CPU")
    return int(max(gaps) > 1)


if __name__ == "__main__":
    sys.exit(main())
