"""What it costs to back a site up and to restore it, and whether memory grows with the site."""

import os
import subprocess
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path

from bench.site.hosting import MANAGE, Site
from bench.speed.careers import seed
from bench.speed.hall import Hall
from bench.speed.report import Row, limited, mb, ratio
from bench.speed.run import Run

MATCHES = 2000
MOST_CPU = 18  # seconds


@dataclass(frozen=True)
class Cost:
    cpu: float  # of the command and the database's server together
    memory: int  # the command's peak


async def backups(run: Run) -> AsyncIterator[Row]:
    matches = run.size(MATCHES, short=100)
    small, _ = await _costs(run, matches // 10)
    large, size = await _costs(run, matches)
    for command, cost in large.items():
        yield limited(f"CPU to {command} {matches:,} matches", cost.cpu, MOST_CPU, _seconds)
        name = f"  its peak memory, against {matches // 10:,}"
        yield ratio(name, cost.memory, small[command].memory, most=1.25, show=mb)
    yield Row("The backup file", mb(size))


async def _costs(run: Run, matches: int) -> tuple[dict[str, Cost], int]:
    async with Hall.opened(run.database) as hall:
        hall.site.servers[0].kill()
        await seed(hall, matches)
        file = Path(hall.site.environment["YOOLOO_DATA_DIR"], "bench.zip")
        costs = {
            "back up": _cost(hall.site, "backup", str(file)),
            "restore": _cost(hall.site, "restore", str(file), "--replace"),
        }
        return costs, file.stat().st_size


def _cost(site: Site, *arguments: str) -> Cost:
    before = sum(store.cpu for store in site.stores)
    with subprocess.Popen(
        [*MANAGE, *arguments], env=site.environment, stdout=subprocess.DEVNULL
    ) as command:
        _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise RuntimeError(f"manage.py {arguments[0]} failed.")
    in_stores = sum(store.cpu for store in site.stores) - before
    return Cost(usage.ru_utime + usage.ru_stime + in_stores, usage.ru_maxrss * 1024)


def _seconds(seconds: float) -> str:
    return f"{seconds:.1f} s"
