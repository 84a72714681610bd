"""What else can slow a measure: the clients themselves, and the machine under them."""

import asyncio
import os
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from bench.site.hosting import Site
from bench.speed.report import Row, ms, percentile

GLANCE_EVERY = 0.01
SPIN = "sum(n * n for n in range(15_000_000))"


class Load:
    """Who kept the cores busy, over the stretches that it has watched."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._seconds: Counter[str] = Counter()
        self._lags: list[float] = []

    @asynccontextmanager
    async def watching(self) -> AsyncIterator[None]:
        before, glancing = self._read(), asyncio.create_task(self._glance())
        try:
            yield
        finally:
            glancing.cancel()
        self._seconds.update({name: now - before[name] for name, now in self._read().items()})

    @property
    def lag(self) -> str:
        """How late the clients' event loop ran. Any delay may be too long by about as much."""
        return f"{ms(percentile(self._lags, 99))}, at worst {ms(max(self._lags))}"

    def rows(self, indent: str) -> list[Row]:
        cores = {name: each / self._seconds["wall"] for name, each in self._seconds.items()}
        ours = [name for name in cores if name.startswith(("server", "stores", "clients"))]
        cores["others"] = max(cores["busy"] - sum(cores[name] for name in ours), 0)
        names = [*ours, "others", "idle", "iowait", "steal"]
        return [
            Row(f"{indent}cores: " + ", ".join(f"{name} {cores[name]:.2f}" for name in names)),
            Row(f"{indent}the clients' loop lag, 99th percentile", self.lag),
        ]

    async def _glance(self) -> None:
        while True:
            due = time.monotonic() + GLANCE_EVERY
            await asyncio.sleep(GLANCE_EVERY)
            self._lags.append(time.monotonic() - due)

    def _read(self) -> dict[str, float]:
        ticks = map(int, Path("/proc/stat").read_text().split()[1:9])
        user, nice, system, idle, iowait, irq, softirq, steal = (
            each / os.sysconf("SC_CLK_TCK") for each in ticks
        )
        return {
            "wall": time.monotonic(),
            **{f"server {n}": each.cpu for n, each in enumerate(self._site.servers, start=1)},
            "stores": sum(each.cpu for each in self._site.stores),
            "clients": time.process_time(),
            "busy": user + nice + system + irq + softirq,
            "idle": idle,
            "iowait": iowait,
            "steal": steal,
        }


async def scaling() -> Row:
    """Two cores that are threads of one, or that are shared, do less than twice the work."""
    gains = [2 * await _spin(1) / await _spin(2) for _ in range(3)]
    figure = f"{median(gains):.2f}× ({min(gains):.2f} to {max(gains):.2f})"
    return Row("Work of two CPU-bound processes here, against one", figure)


async def _spin(processes: int) -> float:
    started = time.monotonic()
    command = sys.executable, "-S", "-c", SPIN
    for child in [await asyncio.create_subprocess_exec(*command) for _ in range(processes)]:
        await child.wait()
    return time.monotonic() - started
