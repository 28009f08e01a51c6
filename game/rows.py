"""Reading models with plain SQL, for the queries that every move and poll makes.

The ORM takes several times as long to build such a query, and to plan how to read its rows, as
the database takes to answer. Even `raw()` makes that plan afresh each time.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.expressions import Col

Row = TypeVar("Row", bound=Model)


class _Plan(NamedTuple):
    select: str
    names: list[str]
    conversions: list[tuple[int, Col, Callable[..., Any]]]


def rows_where(model: type[Row], condition: str, values: Sequence[Any]) -> list[Row]:
    plan, connection = _plan(model), connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(f"{plan.select} WHERE {condition}", values)
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for index, column, convert in plan.conversions:
            row[index] = convert(row[index], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, plan.names, row) for row in rows]


@cache
def _plan(model: type[Model]) -> _Plan:
    connection = connections[DEFAULT_DB_ALIAS]
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = [field.get_col(table) for field in fields]
    names = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    conversions = [
        (index, column, convert)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return _Plan(f"SELECT {names} FROM {table}", [field.attname for field in fields], conversions)
