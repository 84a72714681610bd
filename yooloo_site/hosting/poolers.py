"""PostgreSQL behind a pooler such as PgBouncer, where each transaction may get another session."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def is_pooled(raw: Any) -> bool:
    """Of a psycopg connection. A pooler greets its client with a process number of its own."""
    (process,) = raw.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return bool(process != raw.info.backend_pid)


def adapt(connection: BaseDatabaseWrapper) -> None:
    """Behind a pooler, have a new connection keep no prepared statement or cursor in a session."""
    if is_pooled(connection.connection):
        connection.connection.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
