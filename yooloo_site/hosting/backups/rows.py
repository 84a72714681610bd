"""Copies tables between databases of different kinds, at any release's schema."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BooleanField, CharField, IntegerField, Model, TextField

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
            _write(model, _converted(model, batch, source.database, target), target)
    for statement in target.ops.sequence_reset_sql(no_style(), models):
        editor.execute(statement)


def _read(model: type[Model], database: BaseDatabaseWrapper) -> Iterator[Rows]:
    """By key and not by a cursor, which a site behind a pooler goes without."""
    table, columns = _names(model, database)
    key = model._meta.local_fields.index(model._meta.pk)
    select = f"SELECT {', '.join(columns)} FROM {table}"
    order = f"ORDER BY {columns[key]} LIMIT {BATCH}"
    with database.cursor() as cursor:
        cursor.execute(f"{select} {order}")
        while batch := cursor.fetchall():
            yield batch
            cursor.execute(f"{select} WHERE {columns[key]} > %s {order}", [batch[-1][key]])


def _converted(
    model: type[Model], batch: Rows, source: BaseDatabaseWrapper, target: BaseDatabaseWrapper
) -> Rows:
    """As the ORM would load and save them, but only in the columns that need it."""
    special = [
        (place, field)
        for place, field in enumerate(model._meta.local_fields)
        if not isinstance(getattr(field, "target_field", field), PLAIN)
    ]
    if not special:
        return batch
    rows = [list(row) for row in batch]
    for place, field in special:
        column = field.get_col(model._meta.db_table)
        converters = source.ops.get_db_converters(column) + column.get_db_converters(source)
        for row in rows:
            for convert in converters:
                row[place] = convert(row[place], column, source)
            row[place] = field.get_db_prep_save(row[place], target)
    return rows


def _write(model: type[Model], batch: Rows, database: BaseDatabaseWrapper) -> None:
    table, columns = _names(model, database)
    into = f"{table} ({', '.join(columns)})"
    with database.cursor() as cursor, database.wrap_database_errors:
        if database.vendor == "sqlite":
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {into} VALUES ({places})", batch)
        else:
            with cursor.copy(f"COPY {into} FROM STDIN") as stream:
                for row in batch:
                    stream.write_row(row)


def _names(model: type[Model], database: BaseDatabaseWrapper) -> tuple[str, list[str]]:
    """Of the table and its columns, quoted."""
    quoted = database.ops.quote_name
    columns = [quoted(str(field.column)) for field in model._meta.local_fields]
    return quoted(model._meta.db_table), columns
