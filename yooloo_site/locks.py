"""Locks between the processes of one site. The system frees them when a process dies."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

import psycopg
from django.core.files import locks
from django.db import connection

SETTING_UP = "setting-up"  # held alone, to change the schema or replace the data
SERVING = "serving"  # shared by all servers


def exclusive(name: str) -> AbstractContextManager[bool]:
    """Waits until nobody else holds the lock."""
    return _lock(name, locks.LOCK_EX, "pg_advisory_lock")


def shared(name: str) -> AbstractContextManager[bool]:
    return _lock(name, locks.LOCK_SH, "pg_advisory_lock_shared")


def is_held(name: str) -> bool:
    with _lock(name, locks.LOCK_EX | locks.LOCK_NB, "pg_try_advisory_lock") as was_free:
        return not was_free


@contextmanager
def on_file(path: Path, flags: int = locks.LOCK_EX) -> Iterator[bool]:
    with path.open("a") as file:
        yield locks.lock(file, flags)


def _lock(name: str, flags: int, function: str) -> AbstractContextManager[bool]:
    # The lock lives with the database, which is the one thing that all processes share.
    if connection.vendor == "sqlite":
        return on_file(Path(f"{connection.settings_dict['NAME']}.{name}"), flags)
    return _advisory(name, function)


@contextmanager
def _advisory(name: str, function: str) -> Iterator[bool]:
    # A connection of its own: the pool would hand the lock on to some request.
    with closing(psycopg.connect(**connection.get_connection_params(), autocommit=True)) as own:
        answer = own.execute(f"SELECT {function}(%s)", [zlib.crc32(name.encode())]).fetchone()
        yield answer != (False,)
        # Closing frees it too, but only some time after `close` has returned.
        with suppress(psycopg.OperationalError):
            own.execute("SELECT pg_advisory_unlock_all()")
