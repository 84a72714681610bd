"""Copies a whole site between its database and an SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from yooloo_site import backends
from yooloo_site.hosting import schema
from yooloo_site.hosting.backups import rows

COPY = "copy"


class Copy(SQLite):
    def check_constraints(self, table_names: Any = None) -> None:
        """Django would read every row after each migration. `is_whole` does so once."""

    def is_whole(self) -> bool:
        try:
            with self.cursor() as cursor:
                if cursor.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    return False
            super().check_constraints()
            return bool(MigrationRecorder(self).applied_migrations())
        except DatabaseError:
            return False


@contextmanager
def opened(path: Path, alias: str = COPY) -> Iterator[Copy]:
    """The file as a database of that name, for as long as the block lasts."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": backends.SQLITE, "NAME": str(path)}}
    copy = Copy(connections.configure_settings(config)[DEFAULT_DB_ALIAS], alias)
    site = connections[DEFAULT_DB_ALIAS]
    connections[alias] = copy
    try:
        copy.ensure_connection()
        yield copy
    finally:
        copy.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = site


def take(copy: Copy) -> None:
    """Fill an empty copy with the site as it is at one instant. Nobody's move waits for it."""
    if not schema.Schema(connection).is_as_recorded():
        raise schema.half_migrated()
    if connection.vendor == "sqlite":
        _copy_pages(source=connection, target=copy)
        return
    with copy.schema_editor() as editor, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        site = schema.Schema(connection)
        if site.is_ahead:
            raise CommandError("A later YooLoo has upgraded this database. Back up with that.")
        rows.copy(site, editor)


def upgrade(path: Path) -> None:
    """Bring a copy up to this version of YooLoo."""
    # In the site's place, so that a migration which names no database cannot reach the site.
    with opened(path, DEFAULT_DB_ALIAS) as copy:
        executor = MigrationExecutor(copy)
        executor.migrate(executor.loader.graph.leaf_nodes())


def put_back(copy: Copy) -> None:
    """Replace whatever the site's database holds with the copy, or nothing if that fails."""
    if connection.vendor == "sqlite":
        _put_back_in_sqlite(copy)
        return
    with connection.schema_editor() as editor:
        for table in tables_replaced():
            editor.execute(f"DROP TABLE {editor.quote_name(table)} CASCADE")
        rows.copy(schema.Schema(copy), editor)


def is_damage(error: DatabaseError) -> bool:
    """Whether SQLite says that its file is beyond reading."""
    return getattr(error.__cause__, "sqlite_errorcode", 0) in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
    )


def tables_replaced() -> list[str]:
    """In PostgreSQL, someone else's tables in the same database are left alone."""
    found = connection.introspection.table_names()
    if connection.vendor == "sqlite":
        return found
    site = schema.Schema(connection)
    if site.is_ahead or not site.is_as_recorded():
        # No model describes these tables, so only the start of its name tells whose one is.
        labels = {"django", *apps.app_configs, *(app for app, _ in site.applied)}
        return [name for name in found if name.startswith(tuple(f"{app}_" for app in labels))]
    models: list[Any] = [MigrationRecorder.Migration, *site.models(), *schema.current_models()]
    return sorted({model._meta.db_table for model in models}.intersection(found))


def _put_back_in_sqlite(copy: Copy) -> None:
    try:
        _overwrite_site(copy)
    except DatabaseError as error:
        if not is_damage(error):
            raise
        connection.close()
        for suffix in ("-wal", "-shm", ""):
            Path(connection.settings_dict["NAME"] + suffix).unlink(missing_ok=True)
        _overwrite_site(copy)


def _overwrite_site(copy: Copy) -> None:
    with connection.cursor() as site, copy.cursor() as cursor:
        # A database with a write-ahead log takes only pages of its own size.
        (size,) = site.execute("PRAGMA page_size").fetchone()
        if cursor.execute("PRAGMA page_size").fetchone() != (size,):
            for statement in ("PRAGMA journal_mode=DELETE", f"PRAGMA page_size={size}", "VACUUM"):
                cursor.execute(statement)
    _copy_pages(source=copy, target=connection)


def _copy_pages(source: Any, target: Any) -> None:
    with target.wrap_database_errors:
        source.connection.backup(target.connection)
