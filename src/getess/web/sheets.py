"""Filter, sort and describe the rows of any view."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import TypeAlias

from pydantic import BaseModel, Field

from getess.export.tables import plain as as_text
from getess.knowledge.findings import suggest
from getess.knowledge.spelling import plain_words
from getess.store.errors import QueryError
from getess.store.query import Cell, Scalar, Table
from getess.store.views import listed
from getess.web.things import Kind, Plain, plain

Row: TypeAlias = dict[str, Cell]

_MOST_FACETS = 50
_FILTER = re.compile(r"(.+?)(!=|>=|<=|=|~|<|>)(.*)", re.DOTALL)
_ORDERS = {">=": operator.ge, "<=": operator.le, "<": operator.lt, ">": operator.gt}
_SHAPES: dict[Kind, re.Pattern[str]] = {
    "date": re.compile(r"\d{4}-\d\d-\d\d"),
    "datetime": re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d\S*"),
    "time": re.compile(r"\d\d:\d\d(:\d\d)?"),
    "url": re.compile(r"(https?|file)://\S+"),
}
_SAMPLE = 20


class Facet(BaseModel):
    value: Plain
    count: int


class Column(BaseModel):
    name: str
    kind: Kind
    is_list: bool = Field(serialization_alias="list")
    filled: int = Field(description="The rows that have a value, before any filter.")
    facets: list[Facet] | None = Field(
        description="For a column whose values repeat: the commonest, counted under the filters on other columns."
    )


@dataclass(frozen=True, slots=True)
class Condition:
    column: str
    holds: Callable[[list[Scalar]], bool]


class Sheet:
    def __init__(self, table: Table, is_entity: Callable[[str], bool]) -> None:
        self.table = table
        self.columns = {name: _column(name, table.rows, is_entity) for name in table.columns}

    def search(self, words: str) -> tuple[Row, ...]:
        """The rows that contain each word, in any case and with or without accents."""
        if not (sought := plain_words(words)):
            return self.table.rows
        return tuple(row for row, text in self._texts if all(word in text for word in sought))

    def conditions(self, filters: Iterable[str]) -> list[Condition]:
        """Several equalities on one column are alternatives; a list must have all the values."""
        conditions, equal = [], dict[str, list[str]]()
        for text in filters:
            if not (match := _FILTER.fullmatch(text)):
                raise QueryError(f'"{text}" is no filter. Write a column, one of = != ~ < <= > >=, and a value.')
            column, sign, value = self._named(match[1].strip()), match[2], match[3].strip()
            if sign == "=" and not column.is_list:
                equal.setdefault(column.name, []).append(value)
            else:
                conditions.append(Condition(column.name, _test(column, sign, value)))
        return conditions + [Condition(name, _any_of(self.columns[name], values)) for name, values in equal.items()]

    def sorted(self, rows: Sequence[Row], keys: Sequence[str]) -> Sequence[Row]:
        """A minus before a column turns its order. Empty cells come last either way."""
        for key in reversed(keys):
            name = self._named(key.removeprefix("-")).name
            ranked = [(list(map(_rank, listed(row[name]))), row) for row in rows]
            ranked.sort(key=operator.itemgetter(0), reverse=key.startswith("-"))
            rows = [row for _, row in sorted(ranked, key=lambda pair: not pair[0])]
        return rows

    def described(self, rows: Sequence[Row], conditions: Sequence[Condition]) -> list[Column]:
        """`rows` are those before the conditions."""
        all_met, columns = meeting(rows, conditions), []
        for name, column in self.columns.items():
            # The facets of a list narrow the rows further, and the others offer alternatives.
            others = [one for one in conditions if one.column != name or column.is_list]
            if column.facets is not None and (conditions or len(rows) < len(self.table.rows)):
                counted = meeting(rows, others) if len(others) < len(conditions) else all_met
                column = column.model_copy(update={"facets": _facets(_tally(name, counted))})
            columns.append(column)
        return columns

    @cached_property
    def _texts(self) -> list[tuple[Row, str]]:
        # An IRI spells its class and its site, and would match for words that nobody sees.
        shown = [name for name, column in self.columns.items() if column.kind not in ("entity", "boolean")]
        texts = (" ".join(as_text(one) for name in shown for one in listed(row[name])) for row in self.table.rows)
        return list(zip(self.table.rows, map(_folded, texts), strict=True))

    def _named(self, name: str) -> Column:
        if name not in self.columns:
            advice = suggest(name, self.columns) or f" It has: {', '.join(self.columns)}."
            raise QueryError(f'The view has no column "{name}".{advice}')
        return self.columns[name]


def meeting(rows: Sequence[Row], conditions: Sequence[Condition]) -> Sequence[Row]:
    for condition in conditions:
        rows = [row for row in rows if condition.holds(listed(row[condition.column]))]
    return rows


def _column(name: str, rows: Sequence[Row], is_entity: Callable[[str], bool]) -> Column:
    tally = _tally(name, rows)
    kind = _kind(list(tally), is_entity)
    has_facets = kind in ("text", "boolean") and len(tally) < tally.total()
    return Column(
        name=name,
        kind=kind,
        is_list=any(isinstance(row[name], list) for row in rows[:1]),
        filled=sum(row[name] not in (None, []) for row in rows),
        facets=_facets(tally) if has_facets else None,
    )


def _kind(values: Sequence[Scalar], is_entity: Callable[[str], bool]) -> Kind:
    texts = [value for value in values if isinstance(value, str)]
    if values and not texts:
        return "boolean" if all(isinstance(value, bool) for value in values) else "number"
    if not values or len(texts) < len(values):
        return "text"
    if any(map(is_entity, texts[:_SAMPLE])):
        return "entity"
    return next((kind for kind, shape in _SHAPES.items() if all(map(shape.fullmatch, texts))), "text")


def _tally(name: str, rows: Sequence[Row]) -> Counter[Scalar]:
    return Counter(value for row in rows for value in listed(row[name]))


def _facets(tally: Counter[Scalar]) -> list[Facet]:
    commonest = sorted(tally.most_common(_MOST_FACETS), key=lambda pair: (-pair[1], _rank(pair[0])))
    return [Facet(value=plain(value), count=count) for value, count in commonest]


def _any_of(column: Column, values: Sequence[str]) -> Callable[[list[Scalar]], bool]:
    tests = [_test(column, "=", value) for value in values]
    return lambda cells: any(test(cells) for test in tests)


def _test(column: Column, sign: str, value: str) -> Callable[[list[Scalar]], bool]:
    if sign == "~":
        sought = _folded(value)
        return lambda cells: any(sought in _folded(as_text(cell)) for cell in cells)
    if not value and sign in ("=", "!="):
        return lambda cells: bool(cells) == (sign == "!=")
    is_number = column.kind == "number"
    given = _number(column, value) if is_number else value.casefold()

    def compared(cell: Scalar) -> Decimal | str:
        return Decimal(str(cell)) if is_number else as_text(cell).casefold()

    if sign in _ORDERS:
        return lambda cells: any(_ORDERS[sign](compared(cell), given) for cell in cells)
    return lambda cells: (given in map(compared, cells)) == (sign == "=")


def _number(column: Column, text: str) -> Decimal:
    with suppress(InvalidOperation):
        if (number := Decimal(text)).is_finite():
            return number
    raise QueryError(f'The column "{column.name}" holds numbers, and "{text}" is none. Write it like 12.5.')


def _rank(value: Scalar) -> tuple[bool, Scalar]:
    """Numbers come before texts. A text that only looks like one keeps its signs, so that times and dates sort."""
    return (True, _folded(value) if value[:1].isalpha() else value) if isinstance(value, str) else (False, value)


def _folded(text: str) -> str:
    return " ".join(plain_words(text))
