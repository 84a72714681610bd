"""Which release's tables a database has, going by the migrations that it records."""

from collections.abc import Iterable

from django.apps import apps
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.database = database
        self._loader = MigrationLoader(database)
        self.applied = set(self._loader.applied_migrations)

    @property
    def is_behind(self) -> bool:
        return bool(self._loader.graph.nodes.keys() - self.applied)

    @property
    def is_ahead(self) -> bool:
        known = self._loader.disk_migrations
        squashed = {key for migration in known.values() for key in migration.replaces}
        return bool(self.applied - known.keys() - squashed)

    def models(self) -> list[type[Model]]:
        """As they were when the last recorded migration had run. One for each table."""
        nodes = sorted(self.applied & self._loader.graph.nodes.keys())
        state = self._loader.graph.make_state(nodes)
        return _with_tables(state.apps.get_models(include_auto_created=True))

    def is_as_recorded(self) -> bool:
        """False if a migration has added or removed a table or a column, and is not recorded."""
        if self.is_ahead or not self.is_behind:
            return True
        recorded = _columns(self.models())
        to_come = _columns(current_models()) - recorded
        introspection = self.database.introspection
        with self.database.cursor() as cursor:
            found = {
                (table, column.name)
                for table in {table for table, _ in recorded | to_come}.intersection(
                    introspection.table_names(cursor)
                )
                for column in introspection.get_table_description(cursor, table)
            }
        return recorded <= found and not to_come & found


def current_models() -> list[type[Model]]:
    return _with_tables(apps.get_models(include_auto_created=True))


def half_migrated() -> CommandError:
    return CommandError(
        "An upgrade was cut off between a migration and its record, so the tables are not what "
        "the database says they are. Restore the backup from before that upgrade: "
        "yooloo restore FILE --replace"
    )


def _with_tables(models: Iterable[type[Model]]) -> list[type[Model]]:
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def _columns(models: list[type[Model]]) -> set[tuple[str, str | None]]:
    return {
        (model._meta.db_table, field.column)
        for model in models
        for field in model._meta.local_fields
    }
