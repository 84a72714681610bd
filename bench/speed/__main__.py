"""Drive six-seat tables on loopback, and measure what they cost. Non-zero on a miss."""

import asyncio
import gc
import sys
from argparse import ArgumentParser, Namespace

from bench.speed.capacity import tables
from bench.speed.careers import careers
from bench.speed.crowds import crowds
from bench.speed.crowds.club_arrivals import club_arrivals
from bench.speed.delays import bots
from bench.speed.memory import memory
from bench.speed.overload import overload
from bench.speed.restart import restart
from bench.speed.reviews import reviews
from bench.speed.rounds import rounds
from bench.speed.run import Run
from bench.speed.sockets import sockets
from bench.speed.taps import tap

MEASURES = {
    "round": rounds,
    "tables": tables,
    "tap": tap,
    "restart": restart,
    "overload": overload,
    "memory": memory,
    "sockets": sockets,
    "careers": careers,
    "review": reviews,
    "bots": bots,
    "crowds": crowds,
    "club": club_arrivals,
}
TIME_A_MEASURE = 25 * 60  # a push that never comes must not hang the run


def read_options() -> Namespace:
    parser = ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)}; all by default")
    parser.add_argument(
        "--database",
        choices=("sqlite", "postgres"),
        default="sqlite",
        help="round uses both, and tables and overload always use PostgreSQL",
    )
    parser.add_argument("--short", action="store_true", help="only show that the measures work")
    parser.add_argument(
        "--counts", type=counts, default=[], metavar="40,60", help="for tables, and no search"
    )
    parser.add_argument(
        "--held", type=int, metavar="N", help="for overload: the tables that one process holds"
    )
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure called {unknown.pop()}")
    options.measures = [name for name in MEASURES if name in (options.measures or MEASURES)]
    if "overload" in options.measures and not (options.held or "tables" in options.measures):
        parser.error("overload needs --held, or tables in the same run")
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
    run = Run(options.database, options.short, options.counts, options.held)
    return 1 if asyncio.run(measure(options.measures, run)) else 0


if __name__ == "__main__":
    sys.exit(main())
