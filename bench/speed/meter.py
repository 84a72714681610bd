"""CPU time, added up over the stretches in which one kind of work is done."""

from collections.abc import Iterator
from contextlib import contextmanager

from bench.site.hosting import Site


class Meter:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._servers = self._stores = 0.0
        self._count = 0

    @contextmanager
    def counting(self, count: int) -> Iterator[None]:
        servers, stores = self._read()
        yield
        servers_after, stores_after = self._read()
        self._servers += servers_after - servers
        self._stores += stores_after - stores
        self._count += count

    @property
    def servers(self) -> float:
        """Seconds apiece in the server processes. SQLite runs inside them."""
        return self._servers / self._count

    @property
    def stores(self) -> float:
        """Seconds apiece in PostgreSQL and Redis."""
        return self._stores / self._count

    @property
    def total(self) -> float:
        return self.servers + self.stores

    def _read(self) -> tuple[float, float]:
        site = self._site
        return sum(each.cpu for each in site.servers), sum(each.cpu for each in site.stores)
