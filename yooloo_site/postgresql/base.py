"""Django's PostgreSQL backend, with a pool that gets over a restart at once."""

from selectors import EVENT_READ, DefaultSelector
from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # CONN_HEALTH_CHECKS asks the server before every request. It then tries one connection
        # after another, and waits twice as long after each dead one, so that with a pool full of
        # them the request times out on a healthy database.
        connection = super().get_new_connection(conn_params)
        if self.pool and _has_spoken(connection):
            try:
                self.pool.check_connection(connection)
            except psycopg.Error:
                self.pool.putconn(connection)
                self.pool.drain()
                return super().get_new_connection(conn_params)
        return connection

    def close(self) -> None:
        # After a failover they can all be dead without a word. One failed request is enough.
        # The pool is asked for last, since asking makes one.
        if self.connection and self.connection.broken and self.pool:
            self.pool.drain()
        super().close()


def _has_spoken(connection: psycopg.Connection) -> bool:
    """An idle connection has nothing to read, unless the server has hung up or is about to."""
    with DefaultSelector() as selector:
        selector.register(connection.fileno(), EVENT_READ)
        return bool(selector.select(timeout=0))
