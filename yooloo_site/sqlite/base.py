"""Django's SQLite backend, with connections that outlive a request.

Each request runs on a new thread, so CONN_MAX_AGE would keep nothing. And a new connection has to
read the schema, and prepare every statement, again.
"""

from collections import defaultdict, deque
from sqlite3 import Connection
from typing import Any

from django.db.backends.sqlite3 import base

MOST_SPARE = 4
_spare: defaultdict[str, deque[Connection]] = defaultdict(deque)  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        try:
            return _spare[self.settings_dict["NAME"]].pop()
        except IndexError:
            return super().get_new_connection(conn_params)

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this between requests. A plain `close` still closes."""
        spare = _spare[self.settings_dict["NAME"]]
        is_clean = self.connection and not (self.connection.in_transaction or self.errors_occurred)
        if is_clean and len(spare) < MOST_SPARE:
            spare.append(self.connection)
            self.connection = None
        super().close_if_unusable_or_obsolete()
