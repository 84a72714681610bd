"""Drive six-seat tables on loopback, and print what they cost. Exits non-zero on a miss."""

import asyncio
import gc
import sys
from argparse import ArgumentParser

from bench.speed.capacity import tables
from bench.speed.careers import careers
from bench.speed.delays import bots
from bench.speed.memory import memory
from bench.speed.moves import lock, reveal
from bench.speed.sockets import sockets

MEASURES = {each.__name__: each for each in (lock, reveal, sockets, careers, memory, bots, tables)}
TIME_A_MEASURE = 20 * 60  # a push that never comes must not hang the run


async def main() -> int:
    parser = ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)}; all by default")
    parser.add_argument("--database", choices=("sqlite", "postgres"), default="sqlite")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"there is no measure called {unknown.pop()}")

    # A full collection among thousands of pages would show up as the server's delay.
    gc.set_threshold(*gc.get_threshold()[:2], 1_000_000)
    misses = 0
    for name in options.measures or MEASURES:
        async with asyncio.timeout(TIME_A_MEASURE):
            async for row in MEASURES[name](options.database):
                print(row, flush=True)
                misses += not row.is_met
        gc.collect()
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
