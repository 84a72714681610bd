"""Locks between the processes of one site. The system frees them when a process dies."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from django.core.files import locks
from django.db import connection

logger = logging.getLogger(__name__)

# Not the key of release 1.0.0, whose lock a pooler's session may hold to this day.
ADVISORY_KEY = int.from_bytes(b"YooLoo 2")
RETRY_EVERY = 0.1  # seconds
QUIET_TRIES = 100


@contextmanager
def setting_up() -> Iterator[None]:
    """Wait until no other process is changing the schema or replacing the data."""
    # The lock lives with the database, which is the one thing that all processes share.
    if connection.vendor == "sqlite":
        with on_file(beside_sqlite("lock")):
            yield
    else:
        with _in_postgresql():
            yield


@contextmanager
def _in_postgresql() -> Iterator[None]:
    """A transaction's lock: behind a pooler, a session's would outlive this process."""
    import psycopg  # here, because a site on SQLite has no use for its 9 MB

    # A connection of its own, since migrations begin and end transactions as they please.
    options: dict[str, Any] = {"prepare_threshold": None, "application_name": "setting-up"}
    with closing(psycopg.connect(**connection.get_connection_params() | options)) as own:
        for tries in count():
            own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            answer = own.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_KEY])
            if answer.fetchone() == (True,):
                break
            # Waiting in the database would take a pooler's session from the one we wait for.
            own.rollback()
            if tries == QUIET_TRIES:
                logger.warning("Waiting for another process that migrates or restores this site.")
            time.sleep(RETRY_EVERY)
        yield


@contextmanager
def on_file(path: Path, flags: int = locks.LOCK_EX) -> Iterator[bool]:
    with path.open("a") as file:
        yield locks.lock(file, flags)


def beside_sqlite(suffix: str) -> Path:
    return Path(f"{connection.settings_dict['NAME']}.{suffix}")
