"""Generate a year of daily tables. Exit non-zero unless reading pays and the week gets harder."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import combinations, pairwise
from random import Random
from statistics import mean, stdev
from time import thread_time

import numpy as np

from games.daily.puzzles.days import PLAYED, WEEK, Puzzle, puzzle
from games.daily.puzzles.habits import swapped
from games.rules import CARDS, TRICKS, Order, trick_winner

READER, SHUFFLER, FIXED = 0.75, 0.40, 0.55  # the least, the most and the most share of the best
READINGS, SHUFFLES, CLIMBS = 2, 20, 20


def best_fixed_order(days: Sequence[Puzzle], rng: Random) -> tuple[float, Order]:
    """Found by climbing swap by swap, on these very days, and given every showdown for nothing."""
    rounds = [[rival.rounds[n] for rival in day.rivals] for day in days for n in range(PLAYED)]
    winners = np.array(
        [
            [
                [trick_winner((card, *theirs)) for card in CARDS]
                for theirs in zip(*each, strict=True)
            ]
            for each in rounds
        ],
        dtype=float,
    )
    wins, ties = winners == 0, np.isnan(winners)
    best = np.array([sum(day.best_points) for day in days])

    def rated(order: Order) -> tuple[float, Order]:
        points, pot = np.zeros((2, len(rounds)))
        for slot, card in enumerate(order):
            points += (pot + slot + 1) * wins[:, slot, card - 1]
            pot = (pot + slot + 1) * ties[:, slot, card - 1]
        return float(((points + pot).reshape(-1, PLAYED).sum(axis=1) / best).mean()), order

    def climb(here: tuple[float, Order]) -> tuple[float, Order]:
        step = max(rated(swapped(here[1], *slots)) for slots in combinations(range(TRICKS), 2))
        return climb(step) if step > here else here

    return max(climb(rated(tuple(rng.sample(CARDS, TRICKS)))) for _ in range(CLIMBS))


def _average(shares: Sequence[float]) -> str:
    return f"{mean(shares):.1%} ± {1.96 * stdev(shares) / len(shares) ** 0.5:.1%}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m bench.daily", description=__doc__)
    parser.add_argument("--days", type=int, default=365, help="at least 14 (default: 365)")
    parser.add_argument("--seed", default="report", help="any text; tune on another one")
    options = parser.parse_args(argv)
    if options.days < 2 * len(WEEK):
        parser.error("--days must be 14 or more")

    rng, days, seconds = Random(options.seed), [], []
    for number in range(options.days):
        started = thread_time()
        days.append(puzzle(rng.getrandbits(256), number % len(WEEK)))
        seconds.append(thread_time() - started)
    # These dice are not the ones that chose the days, so a lucky reading is not counted twice.
    read = [mean(day.share_by_reading(rng) for _ in range(READINGS)) for day in days]
    luck = [mean(day.share_by_luck(rng) for _ in range(SHUFFLES)) for day in days]
    fixed, order = best_fixed_order(days, rng)
    week = [read[weekday :: len(WEEK)] for weekday in range(len(WEEK))]
    verdicts = {
        f"A good reader: {_average(read)}, at least {READER:.0%}": mean(read) >= READER,
        f"A shuffler: {_average(luck)}, at most {SHUFFLER:.0%}": mean(luck) <= SHUFFLER,
        f"The best fixed order, {order}: {fixed:.1%}, at most {FIXED:.0%}": fixed <= FIXED,
        f"The reader from Monday to Sunday: {', '.join(map(_average, week))}, falling": all(
            mean(earlier) > mean(later) for earlier, later in pairwise(week)
        ),
    }
    print(f"{len(days)} days, seed {options.seed!r}: mean shares of the best, with 95% intervals.")
    for figure, is_met in verdicts.items():
        print(f"{figure}: {'met' if is_met else 'MISSED'}")
    print(f"Processor time to make a day: mean {mean(seconds):.2f} s, most {max(seconds):.2f} s")
    return 0 if all(verdicts.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
