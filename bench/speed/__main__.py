"""Drive six-seat tables on loopback, and measure what they cost. Non-zero on a miss."""

import asyncio
import gc
import sys
from argparse import ArgumentParser, Namespace

from bench.speed.backups import backups
from bench.speed.capacity import most_tables, tables
from bench.speed.careers import careers
from bench.speed.crowds.club_arrivals import club_arrivals
from bench.speed.crowds.one_visitor import one_visitor
from bench.speed.crowds.page_sizes import page_sizes
from bench.speed.crowds.watchers import watchers
from bench.speed.restart import restart
from bench.speed.reviews import reviews
from bench.speed.rounds import rounds
from bench.speed.run import Run
from bench.speed.sockets import sockets

USUAL = {
    "round": rounds,
    "tables": tables,
    "restart": restart,
    "sockets": sockets,
    "careers": careers,
    "review": reviews,
    "club": club_arrivals,
    "watchers": watchers,
    "visitor": one_visitor,
    "sizes": page_sizes,
    "backups": backups,
}
MEASURES = USUAL | {"most-tables": most_tables}
TIME_A_MEASURE = 25 * 60  # a push that never comes must not hang the run


def read_options() -> Namespace:
    parser = ArgumentParser(prog="python -m bench.speed", description=__doc__)
    names = f"of {', '.join(MEASURES)}; by default all but the last"
    parser.add_argument("measures", nargs="*", help=names)
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    parser.add_argument("--short", action="store_true", help="only show that the measures work")
    parser.add_argument(
        "--counts", type=counts, default=[], metavar="40,60", help="the numbers of tables to try"
    )
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure called {unknown.pop()}")
    return options


def counts(text: str) -> list[int]:
    numbers = sorted(map(int, text.split(",")))
    if numbers[0] < 1:
        raise ValueError(text)
    return numbers


async def measure(names: list[str], run: Run) -> int:
    # A full collection among thousands of pages would show up as the server's delay.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    misses = 0
    for name in names:
        async with asyncio.timeout(TIME_A_MEASURE):
            async for row in MEASURES[name](run):
                print(row, flush=True)
                misses += not row.is_met
        gc.collect()
    return misses


def main() -> int:
    options = read_options()
    if options.short:
        print("A short run: its sizes are not those that the targets are for.")
    run = Run(options.database, options.short, options.counts)
    return 1 if asyncio.run(measure(options.measures or [*USUAL], run)) else 0


if __name__ == "__main__":
    sys.exit(main())
