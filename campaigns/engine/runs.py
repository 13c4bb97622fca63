"""Reading the first rows of many runs of an index, in one query.

Whoever holds three keys reads three runs of the log. Given `key IN (...)` and a limit, a database
may walk past every row that is hidden from them, or sort every row that is not. So each run gets
a limit of its own. The SQL is written here because the ORM takes half a millisecond to build each
subquery, and a home page has hundreds.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)

PAST_THE_END = 2**31 - 1
MOST_RUNS_IN_A_QUERY = 500
"""SQLite's limit on the parts of a UNION."""


@dataclass(frozen=True)
class Run:
    """Rows that are equal in some columns, and whose `number` lies between two others."""

    equal: tuple[tuple[str, object], ...]
    after: int
    before: int

    @classmethod
    def of(cls, *, after: int = 0, before: int = PAST_THE_END, **equal: object) -> "Run":
        return cls(tuple(equal.items()), after, before)

    def past(self, number: int, *, backwards: bool) -> "Run":
        """What is left of it for someone who has read as far as this number."""
        if backwards:
            return replace(self, before=min(self.before, number))
        return replace(self, after=max(self.after, number))


def first_rows(
    model: type[M], runs: Iterable[Run], most: int, *, latest: bool, fields: Sequence[str] = ()
) -> dict[Run, list[M]]:
    """The earliest or latest rows of each run, in no order. They have `number` and `fields`."""
    found: dict[Run, list[M]] = {run: [] for run in runs}
    distinct = list(found)
    columns = ", ".join(_column(_field(model, name)) for name in ("id", "number", *fields))
    order = "DESC" if latest else "ASC"
    for start in range(0, len(distinct), MOST_RUNS_IN_A_QUERY):
        parts = []
        parameters = []
        for place, run in enumerate(distinct[start : start + MOST_RUNS_IN_A_QUERY], start):
            condition, values = _condition(model, run)
            parts.append(
                f"SELECT * FROM (SELECT {place} AS run, {columns} FROM {model._meta.db_table} "
                f"WHERE {condition} ORDER BY number {order} LIMIT {most:d}) AS run_{place}"
            )
            parameters += values
        for row in model._base_manager.raw(" UNION ALL ".join(parts), parameters):
            found[distinct[row.run]].append(row)  # type: ignore[attr-defined]
    return found


def first_numbers(model: type[M], runs: Iterable[Run], most: int, *, latest: bool) -> list[int]:
    """The earliest or latest numbers of all these runs together, in that order."""
    found = first_rows(model, runs, most, latest=latest)
    numbers = {row.number for rows in found.values() for row in rows}  # type: ignore[attr-defined]
    return sorted(numbers, reverse=latest)[:most]


def depths(model: type[Model], runs: Sequence[Run], most: int) -> dict[Run, int]:
    """For each run that has rows, the number after which its latest `most` come, or 0 for all."""
    counted = []
    for start in range(0, len(runs), MOST_RUNS_IN_A_QUERY):
        parts = []
        parameters = []
        for place, run in enumerate(runs[start : start + MOST_RUNS_IN_A_QUERY], start):
            condition, values = _condition(model, run)
            parts.append(
                f"SELECT {place}, COUNT(*), MIN(number) FROM (SELECT number "
                f"FROM {model._meta.db_table} WHERE {condition} "
                f"ORDER BY number DESC LIMIT {most + 1:d}) AS run_{place}"
            )
            parameters += values
        with connection.cursor() as cursor:
            cursor.execute(" UNION ALL ".join(parts), parameters)
            counted += cursor.fetchall()
    return {runs[place]: least if count > most else 0 for place, count, least in counted if count}


def _condition(model: type[Model], run: Run) -> tuple[str, list[Any]]:
    terms = ["number > %s", "number < %s"]
    values: list[object] = [run.after, run.before]
    for name, value in run.equal:
        field = _field(model, name)
        if value is None:
            terms.append(f"{_column(field)} IS NULL")
        else:
            terms.append(f"{_column(field)} = %s")
            values.append(field.get_db_prep_value(value, connection))
    return " AND ".join(terms), values


def _field(model: type[Model], name: str) -> "Field[object, object]":
    field = model._meta.get_field(name)
    assert isinstance(field, Field)
    return field


def _column(field: "Field[object, object]") -> str:
    return connection.ops.quote_name(str(field.column))
