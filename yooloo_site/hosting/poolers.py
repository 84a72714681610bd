"""PostgreSQL behind a pooler such as PgBouncer, where each transaction may get another session."""

from typing import Any

from django.db import connection


def is_pooled(raw: Any) -> bool:
    """Of a psycopg connection. A pooler greets its client with a process number of its own."""
    (process,) = raw.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
    return bool(process != raw.info.backend_pid)


def keep_nothing_in_sessions() -> None:
    """Call this before the first query."""
    connection.settings_dict["OPTIONS"]["prepare_threshold"] = None
    connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
    # With no name of its own, a command would go by that of the server that had its session last.
    connection.settings_dict["OPTIONS"].setdefault("application_name", "yooloo")
