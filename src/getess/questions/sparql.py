"""The query for a plan."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from getess.questions.columns import Column, Columns
from getess.questions.patterns import Money, Patterns, is_money
from getess.questions.plan import Compare, HasAny, Plan
from getess.questions.shapes import SITE, Route
from getess.questions.syntax import Pattern, Syntax, group, wrapped


class Query:
    def __init__(self, plan: Plan, prefixes: Mapping[str, str]) -> None:
        self._plan, self._syntax = plan, Syntax(prefixes)
        self._patterns = patterns = Patterns(plan, self._syntax)
        self._selection = patterns.selection()
        self._money: Money | None = None
        if patterns.needs_money:
            self._money = patterns.money(patterns.money_routes, patterns.on_money)
            self._selection.add(self._money.pattern)
        if plan.order and plan.limit and not is_money(plan.order.routes):
            self._selection.add(patterns.of(HasAny(plan.order.routes)))
        self._shown = Columns(patterns, self._money)
        self.columns = (*self._shown.by_label.values(), Column("?site"), Column("?id"))

    @cached_property
    def sparql(self) -> str:
        return self._select(self._selection, self._shown, self._plan.limit)

    def counting(self) -> str:
        return self._whole(["SELECT (COUNT(DISTINCT ?id) AS ?rows)", *group(self._selection.lines, "WHERE")])

    def first_ids(self, limit: int) -> str:
        """Of many thousand rows, filling the columns takes longest. This has only those that they are sorted by."""
        return self._select(self._selection, Columns(self._patterns, self._money, only=self._sorted_by()), limit)

    def of_ids(self, ids: Sequence[str]) -> str:
        listed = wrapped("VALUES ?id {", [*map(self._syntax.term, ids), "}"])
        money = self._money.pattern if self._money else Pattern()
        return self._select(Pattern([*listed, *money.triples], money.rest), self._shown, None)

    @property
    def left_out(self) -> list[tuple[str, tuple[str, ...]]]:
        """The properties and values that count only where they are asked for."""
        shape = self._plan.shape
        routes = [route for route in shape.routes if route.is_direct and not self._plan.shows_hidden]
        routes += shape.below(self._patterns.money_routes[0]) if self._money else ()
        return [(prop.iri, values) for prop, values in self._patterns.hidden(routes)]

    def _whole(self, lines: Sequence[str]) -> str:
        return "\n".join([*self._syntax.prologue(), *lines])

    def _select(self, selection: Pattern, shown: Columns, limit: int | None) -> str:
        columns = (*shown.by_label.values(), *self.columns[-2:])
        heads = [f"({one.aggregate} AS {one.variable})" if one.aggregate else one.variable for one in columns]
        site = f"OPTIONAL {{ ?id {self._syntax.term(SITE)} ?site }}"
        return self._whole(
            [
                *wrapped("SELECT", heads),
                *group([*group(selection.lines), site, *shown.lines], "WHERE"),
                *wrapped("GROUP BY", [one.variable for one in columns if not one.aggregate]),
                f"ORDER BY {' '.join(self._order(shown.by_label))}",
                *([f"LIMIT {limit}"] if limit else ()),
            ]
        )

    def _sorted_by(self) -> list[Route]:
        plan, shape = self._plan, self._plan.shape
        routes = list(plan.order.routes[:1]) if plan.order else []
        if shape.is_dated:
            return [*routes, *shape.when]
        is_compared = any(isinstance(test, Compare) for test in self._patterns.on_money)
        return routes or list(self._patterns.money_routes[:1] if is_compared else ())

    def _order(self, columns: Mapping[str, Column]) -> Iterator[str]:
        plan, shape = self._plan, self._plan.shape
        variables = {route: columns[shape.label_of(route)].variable for route in self._sorted_by()}
        end = shape.end_of(shape.day) if shape.day else None
        for route, variable in variables.items():
            if plan.order and route == plan.order.routes[0]:
                yield f"DESC({variable})" if plan.order.descending else f"(!BOUND({variable})) {variable}"
            elif route == shape.day:  # What is over comes last.
                last = f"COALESCE({variables[end]}, {variable})" if end else variable
                yield f"({last} < {self._syntax.literal(plan.today)}) {variable}"
            elif route != end:
                yield variable
        yield "(!BOUND(?name)) LCASE(?name) ?id"
