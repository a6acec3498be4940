"""The query for a plan."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from getess.questions.columns import Column, Columns
from getess.questions.patterns import Patterns, is_money
from getess.questions.plan import Compare, HasAny, Plan
from getess.questions.syntax import Syntax, group

LINE_WIDTH = 110


@dataclass(frozen=True, slots=True)
class Query:
    sparql: str
    counting: str
    """The query for the number of its rows."""
    columns: tuple[Column, ...]
    left_out: tuple[tuple[str, tuple[str, ...]], ...]
    """The properties and values that count only where they are asked for."""


def write_query(plan: Plan, prefixes: Mapping[str, str]) -> Query:
    shape, syntax = plan.shape, Syntax(prefixes, plan.shape.concept.iri)
    patterns = Patterns(plan, syntax)
    selection, money = patterns.selection(), None
    if patterns.needs_money:
        money = patterns.money(patterns.money_routes, patterns.on_money)
        selection.add(money.pattern)
    if plan.order and not is_money(plan.order.routes):
        selection.add(patterns.of(HasAny(plan.order.routes)))
    shown = Columns(patterns, money)
    columns = (*shown.by_label.values(), Column("?site"), Column("?id"))
    heads = [f"({one.aggregate} AS {one.variable})" if one.aggregate else one.variable for one in columns]
    rows = [
        *_wrapped("SELECT", heads),
        *group([*group(selection.lines), *shown.lines], "WHERE"),
        *_wrapped("GROUP BY", [one.variable for one in columns if not one.aggregate]),
        f"ORDER BY {' '.join(_order(patterns, shown.by_label))}",
        *([f"LIMIT {plan.limit}"] if plan.limit else ()),
    ]
    counting = ["SELECT (COUNT(DISTINCT ?id) AS ?rows)", *group(selection.lines, "WHERE")]
    hiding = [route for route in shape.routes if route.is_direct and not plan.shows_hidden]
    hiding += shape.below(patterns.money_routes[0]) if money else ()
    return Query(
        "\n".join([*syntax.prologue(), *rows]),
        "\n".join([*syntax.prologue(), *counting]),
        columns,
        tuple((prop.iri, values) for prop, values in patterns.hidden(hiding)),
    )


def _order(patterns: Patterns, columns: Mapping[str, Column]) -> Iterator[str]:
    plan, shape = patterns.plan, patterns.shape
    if plan.order:
        variable = columns[shape.label_of(plan.order.routes[0])].variable
        yield f"DESC({variable})" if plan.order.descending else variable
    if shape.day and shape.day.last.iri == shape.concept.anchor:
        day, end = columns[shape.day.label].variable, shape.end_of(shape.day)
        last = f"COALESCE({columns[end.label].variable}, {day})" if end else day
        yield f"({last} < {patterns.syntax.literal(plan.today)}) {day}"  # What is over comes last.
        yield from [columns[shape.clock.label].variable] if shape.clock else ()
    elif not plan.order and any(isinstance(test, Compare) for test in patterns.on_money):
        yield columns[shape.label_of(patterns.money_routes[0])].variable
    yield f"LCASE({columns['name'].variable}) ?id"


def _wrapped(keyword: str, items: Sequence[str]) -> list[str]:
    lines = [keyword]
    for item in items:
        if len(lines[-1]) + len(item) > LINE_WIDTH:
            lines.append(" ")
        lines[-1] += f" {item}"
    return lines
