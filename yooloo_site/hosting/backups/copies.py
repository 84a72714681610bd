"""Copies a whole site between its database and an SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from yooloo_site import backends
from yooloo_site.hosting.backups import archive

COPY = "copy"
BATCH = 2000


@contextmanager
def opened(path: Path) -> Iterator[SQLite]:
    """The file as a second database, for as long as the block lasts."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": backends.SQLITE, "NAME": str(path)}}
    copy = SQLite(connections.configure_settings(config)[DEFAULT_DB_ALIAS], COPY)
    connections[COPY] = copy
    try:
        copy.ensure_connection()
        yield copy
    finally:
        copy.close()
        del connections[COPY]


def take(copy: SQLite) -> None:
    """Fill an empty copy with the site as it is at one instant. Nobody's move waits for it."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        connection.connection.backup(copy.connection)
        return
    site = MigrationExecutor(connection)
    if site.migration_plan(site.loader.graph.leaf_nodes()) or _is_ahead(site):
        raise CommandError(
            "The database belongs to another version of YooLoo. "
            "Back up with the version that last served it."
        )
    _migrate(copy)
    with transaction.atomic(), transaction.atomic(COPY), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        _copy_rows(source=DEFAULT_DB_ALIAS, target=COPY)


def verify(copy: SQLite) -> None:
    """Check the copy, and bring it up to this version of YooLoo."""
    try:
        stored = MigrationExecutor(copy)
        is_whole = copy.connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not (is_whole and stored.loader.applied_migrations):
            raise archive.damaged()
        if _is_ahead(stored):
            raise archive.from_the_future()
        copy.check_constraints()
    except (DatabaseError, copy.Database.DatabaseError):
        raise archive.damaged() from None
    _migrate(copy)


def put_back() -> None:
    """Replace everything in the site with the open copy, or nothing if that fails."""
    _migrate(connection)
    tables = [model._meta.db_table for model in _models()]
    with transaction.atomic(), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        _copy_rows(source=COPY, target=DEFAULT_DB_ALIAS)
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)


def _copy_rows(source: str, target: str) -> None:
    # In any order: both databases check foreign keys only as the transaction ends.
    for model in _models():
        # By key and not by a cursor, which a site behind a pooler goes without.
        rows = rest = model._base_manager.using(source).order_by("pk")
        while batch := list(rest[:BATCH]):
            rest = rows.filter(pk__gt=batch[-1].pk)
            model._base_manager.using(target).bulk_create(batch)


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _migrate(database: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _is_ahead(executor: MigrationExecutor) -> bool:
    known = executor.loader.disk_migrations
    squashed = {key for migration in known.values() for key in migration.replaces}
    return bool(executor.loader.applied_migrations.keys() - known.keys() - squashed)
