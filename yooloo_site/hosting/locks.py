"""Locks between the processes of one site. The system frees them when a process dies."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.files import locks
from django.db import connection

ADVISORY_KEY = int.from_bytes(b"YooLoo")


@contextmanager
def setting_up() -> Iterator[None]:
    """Wait until no other process is changing the schema or replacing the data."""
    # The lock lives with the database, which is the one thing that all processes share.
    if connection.vendor == "sqlite":
        with on_file(beside_sqlite("lock")):
            yield
    else:
        import psycopg  # here, because a site on SQLite has no use for its 9 MB

        # A connection of its own: the pool would hand the lock on to some request.
        with closing(psycopg.connect(**connection.get_connection_params(), autocommit=True)) as own:
            own.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_KEY])
            yield


@contextmanager
def on_file(path: Path, flags: int = locks.LOCK_EX) -> Iterator[bool]:
    with path.open("a") as file:
        yield locks.lock(file, flags)


def beside_sqlite(suffix: str) -> Path:
    return Path(f"{connection.settings_dict['NAME']}.{suffix}")
