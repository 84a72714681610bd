"""Copies tables between databases of different kinds, at any release's schema."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BooleanField, CharField, Field, IntegerField, Model, TextField

from yooloo_site.hosting.schema import Schema

BATCH = 2000
# Both drivers take these as they are, and nearly every value is one.
PLAIN = (BooleanField, CharField, IntegerField, TextField)

Rows = Sequence[Sequence[Any]]


def copy(source: Schema, editor: BaseDatabaseSchemaEditor) -> None:
    """Make the source's tables, and fill them.

    The editor adds indexes and foreign keys as it closes, each in one pass over a full table. To
    keep them up row by row would take most of the time.
    """
    target = editor.connection
    models: list[Any] = [MigrationRecorder.Migration, *source.models()]
    for model in models:
        if not model._meta.auto_created:  # those come with the model that they belong to
            editor.create_model(model)
    for model in models:
        for batch in _read(model, source.database):
            _write(model, _prepared(model, batch, target), target)
    for statement in target.ops.sequence_reset_sql(no_style(), models):
        editor.execute(statement)


def _read(model: type[Model], database: BaseDatabaseWrapper) -> Iterator[Rows]:
    names = [field.attname for field in _fields(model)]
    key = names.index(model._meta.pk.attname)
    # By key and not by a cursor, which a site behind a pooler goes without.
    rows = rest = model._base_manager.using(database.alias).order_by("pk").values_list(*names)
    while batch := list(rest[:BATCH]):
        rest = rows.filter(pk__gt=batch[-1][key])
        yield batch


def _prepared(model: type[Model], batch: Rows, database: BaseDatabaseWrapper) -> Rows:
    columns: list[Sequence[Any]] = list(zip(*batch, strict=True))
    for place, field in enumerate(_fields(model)):
        if not isinstance(getattr(field, "target_field", field), PLAIN):
            columns[place] = [field.get_db_prep_save(value, database) for value in columns[place]]
    return list(zip(*columns, strict=True))


def _write(model: type[Model], batch: Rows, database: BaseDatabaseWrapper) -> None:
    quoted = database.ops.quote_name
    columns = [quoted(str(field.column)) for field in _fields(model)]
    table = f"{quoted(model._meta.db_table)} ({', '.join(columns)})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "sqlite":
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {table} VALUES ({places})", batch)
        else:
            with cursor.copy(f"COPY {table} FROM STDIN") as stream:
                for row in batch:
                    stream.write_row(row)


def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return list(model._meta.local_fields)
