"""Which processes serve this database. Those that can work together go by one name.

Call these while holding `locks.setting_up`.
"""

import logging
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings
from django.core.files.locks import LOCK_EX, LOCK_NB, LOCK_SH
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils.crypto import salted_hmac

from yooloo_site.hosting import locks, poolers

logger = logging.getLogger(__name__)

PREFIX = "serving-"
WATCH = 2.5  # seconds; every server looks for due matches once a second


@contextmanager
def joined() -> Iterator[None]:
    """Count as one of the site's servers, by every connection that is opened from now on."""
    tables = MigrationLoader(None).graph.leaf_nodes()
    bond = f"redis {tables}" if settings.REDIS_URL else secrets.token_hex()
    name = PREFIX + salted_hmac(__name__, bond, algorithm="sha256").hexdigest()[:8]
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            held.enter_context(locks.on_file(locks.beside_sqlite(name), LOCK_SH))
        else:
            # Unlike a lock, a server's connections come back after PostgreSQL restarts.
            connection.settings_dict["OPTIONS"]["application_name"] = name
        if names() - {name}:
            logger.warning(
                "Another process serves this database, and the two do not share Redis, a secret "
                "key and a version. Players will see moves late or be signed out. Give every "
                "process the same REDIS_URL and YOOLOO_SECRET_KEY and version, or run only one."
            )
        yield


def names() -> set[str]:
    return set(_in_files() if connection.vendor == "sqlite" else _in_postgresql())


def _in_files() -> Iterator[str]:
    stem = locks.beside_sqlite(PREFIX)
    for path in stem.parent.iterdir():
        if path.name.startswith(stem.name):
            with locks.on_file(path, LOCK_EX | LOCK_NB) as is_left_over:
                pass
            if is_left_over:
                path.unlink()
            else:
                yield path.suffix.removeprefix(".")


def _in_postgresql() -> list[str]:
    query = (
        "SELECT application_name FROM pg_stat_activity "
        "WHERE datname = current_database() AND starts_with(application_name, %s)"
    )
    with transaction.atomic(), connection.cursor() as cursor:
        if poolers.is_pooled(connection.connection):
            # A pooler's sessions keep the name of a client that has gone, so only those count
            # that do something while this transaction watches.
            cursor.execute("SELECT pg_sleep(%s)", [WATCH])
            query += " AND state_change > now()"
        cursor.execute(query, [PREFIX])
        return [name for (name,) in cursor.fetchall()]
