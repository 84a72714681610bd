"""Noticing that a request wrote nothing, which is far cheaper than comparing all that is stored."""

from contextlib import contextmanager

from django.db import connection

HARMLESS = ("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")


@contextmanager
def capture_writes():
    """Yields a list of the statements that may have changed something."""
    writes = []

    def note(execute, sql, *args):
        if not sql.startswith(HARMLESS):
            writes.append(sql)
        return execute(sql, *args)

    with connection.execute_wrapper(note):
        yield writes
