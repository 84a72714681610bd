"""What goes wrong, and when."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle
from random import Random

from bench.site.hosting import Site
from bench.site.process import Process

ROTA = ("server", "redis", "server", "postgres", "every server", "server", "server")
# A forgetful PostgreSQL loses only its log's last page, so one crash may lose no move.
FORGETFUL_CRASHES = 12
OUTAGE = (0.0, 1.5)  # seconds before a restart


class Havoc:
    def __init__(self, site: Site, rng: Random, *, forgetful: bool) -> None:
        self.kills: Counter[str] = Counter()
        self._site, self._rng = site, rng
        self._rota: Iterator[str] = cycle(["postgres"] if forgetful else ROTA)
        self._is_forgetful = forgetful

    def has_done(self, server_kills: int) -> bool:
        if self._is_forgetful:
            return self.kills["Postgres"] >= FORGETFUL_CRASHES
        return self.kills["Server"] >= server_kills and {"Postgres", "Redis"} <= set(self.kills)

    async def strike(self, inspect: Callable[[], Awaitable[None]]) -> None:
        """Crash something and bring it back. `inspect` runs before play can hide the damage."""
        victims = self._victims(next(self._rota))
        for victim in victims:
            victim.kill()
            self.kills[type(victim).__name__] += 1
        await asyncio.gather(inspect(), *map(self._revive, victims))

    def _victims(self, blow: str) -> list[Process]:
        assert self._site.stores
        postgres, redis = self._site.stores
        servers = self._site.servers
        victims: dict[str, list[Process]] = {
            "server": [self._rng.choice(servers)],
            "every server": [*servers],
            "postgres": [postgres],
            "redis": [redis],
        }
        return victims[blow]

    async def _revive(self, victim: Process) -> None:
        await asyncio.sleep(self._rng.uniform(*OUTAGE))
        await victim.start()
