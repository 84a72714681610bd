"""Querysets that are compiled once.

Building a queryset and turning it into SQL costs over twice as much as running it, and every tap
runs the same few. This is the one module that leans on the inside of Django's ORM.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """Make a function that builds a queryset into one that returns its rows.

    It is called once for each number of arguments, with blanks in their place. So it may only
    pass them to lookups, and they must be strings or integers, which need no adapting.
    """

    @lru_cache(maxsize=128)
    def statement(arguments: int) -> _Statement:
        return _Statement(build(*map(_Blank, range(arguments))))

    @wraps(build)
    def run(*arguments: int | str) -> list[Row]:
        try:
            return statement(len(arguments)).run(arguments)
        except EmptyResultSet:  # as for `__in=()`
            return []

    return run


class _Blank(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.compiler = compiler
        self.sql, self.parameters = compiler.as_sql()
        self.converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.make: Callable[[Any], Any] = tuple
        if not queryset.query.values_select:
            self.make = _instance_maker(compiler.klass_info, compiler.select)

    def run(self, arguments: tuple[int | str, ...]) -> list[Any]:
        filled = [arguments[p.position] if isinstance(p, _Blank) else p for p in self.parameters]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = cursor.fetchall()
        if self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        return list(map(self.make, rows))


def _instance_maker(plan: dict[str, Any], select: list[Any]) -> Callable[[Any], Any]:
    """For one model in a row, and those that `select_related` joins to it."""
    model, positions = plan["model"], plan["select_fields"]
    columns = slice(positions[0], positions[-1] + 1)
    names = [column.target.attname for column, *_ in select[columns]]
    key = positions[names.index(model._meta.pk.attname)]
    related = [
        (joined["local_setter"], _instance_maker(joined, select))
        for joined in plan.get("related_klass_infos", ())
    ]

    def make(row: Any) -> Any:
        if row[key] is None:
            return None
        instance = model.from_db(DEFAULT_DB_ALIAS, names, row[columns])
        for attach, make_related in related:
            attach(instance, make_related(row))
        return instance

    return make
