"""The columns that a person wants to see: the name, what was asked, and what the conditions were about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from getess.export.tables import LIST_SEPARATOR
from getess.knowledge import terms
from getess.questions.patterns import Money, Patterns, clock, is_money
from getess.questions.plan import Compare, HasOption, HasPart, HasText, InDays
from getess.questions.shapes import CURRENCY, TOWN, Holds, Route, as_addressed
from getess.questions.syntax import group

_PER_UNIT = terms.SCHEMA + "UnitPriceSpecification"


@dataclass(frozen=True, slots=True)
class Column:
    variable: str
    aggregate: str | None = None
    is_asked: bool = False

    @property
    def name(self) -> str:
        return self.variable[1:]

    @property
    def is_a_list(self) -> bool:
        return (self.aggregate or "").startswith("GROUP_CONCAT")


class Columns:
    def __init__(self, patterns: Patterns, money: Money | None, only: Sequence[Route] | None = None) -> None:
        """`money` is the amount that the conditions have bound, if they have."""
        self._patterns, self._money = patterns, money
        self._plan, self._shape, self._syntax = patterns.plan, patterns.shape, patterns.syntax
        self.by_label: dict[str, Column] = {}
        self.lines: list[str] = []
        """The patterns that fill them. None of them drops a thing."""
        self._name()
        if only is None:
            self._all()
        for route in only or ():
            self._show(route)

    def _all(self) -> None:
        for route in self._plan.asked:
            self._show(route, is_asked=True)
        if self._plan.asks_source:
            self._add("source", lambda value: [f"?id {self._syntax.term(terms.SOURCE)} {value} ."], is_asked=True)
        for route in self._context():
            self._show(route)
        self._parts()

    def _context(self) -> Iterator[Route]:
        plan, shape = self._plan, self._shape
        if any(route.last.iri == shape.concept.anchor for route in shape.when):
            yield from shape.when
        yield from (one for one in shape.places if (one.is_a_name or one in shape.towns) and not one.by_operator)
        for test in plan.tests:
            if isinstance(test, HasText):
                routes = [match.route for match in test.matches]
                yield from [route for route in routes if not route.by_operator] or routes
            elif isinstance(test, Compare):
                yield from test.routes
            elif isinstance(test, HasOption):
                yield from self._patterns.money_routes if test in self._patterns.on_money else [test.route]
            elif isinstance(test, InDays) and shape.day:
                yield shape.day
        yield from plan.order.routes if plan.order else ()
        if shape.is_listed:
            yield from (*shape.money, *(route for route in shape.holding(Holds.OPTION) if route.is_direct))

    def _add(
        self, label: str, lines: Callable[[str], list[str]], aggregate: str | None = None, *, is_asked: bool = False
    ) -> None:
        """`lines` bind the variable that they are given. The aggregate has {} in its place."""
        variable = self._syntax.variable(label)
        value = self._syntax.variable(f"each {label}") if aggregate else variable
        self.lines += group(lines(value), "OPTIONAL")
        self.by_label[label] = Column(variable, aggregate and aggregate.format(value), is_asked)

    def _name(self) -> None:
        """The formal one, where a thing has that too."""
        routes = sorted((one for one in self._shape.routes if one.is_own_name), key=lambda one: not one.last.naming)
        name = self._syntax.variable("name")
        names = [self._syntax.variable("formal name" if one.last.naming else "short name") for one in routes]
        for route, variable in zip(routes, names if len(routes) > 1 else [name], strict=True):
            self.lines += group(self._patterns.reach([route], variable), "OPTIONAL")
        self.lines += [f"BIND (COALESCE({', '.join(names)}) AS {name})"] * (len(routes) > 1)
        self.by_label["name"] = Column(name, is_asked=True)

    def _show(self, route: Route, *, is_asked: bool = False) -> None:
        shape = self._shape
        if shape.label_of(route) in self.by_label:
            return
        if route.holds is Holds.MONEY:
            self._amount(route, is_asked=is_asked)
        elif route.holds is Holds.NODE:
            fields = [one for one in shape.below(route) if one.last.field]
            fields = [one for one in fields if one.is_a_name] or as_addressed(fields)
            for field in fields:
                self._show(field, is_asked=is_asked and (len(fields) == 1 or field.last.field == TOWN))
        else:
            routes = [one for one in shape.towns if one.label == route.label] if route in shape.towns else [route]
            self._add(route.label, lambda value: self._value(routes, value), self._aggregate(routes), is_asked=is_asked)

    def _value(self, routes: Sequence[Route], value: str) -> list[str]:
        if routes[0].holds is Holds.TIME:
            moment = self._syntax.variable("moment")
            return [*self._patterns.reach(routes, moment), f"BIND ({clock(moment, routes[0])} AS {value})"]
        if any(option.kind == "term" for option in routes[0].last.options):
            term = self._syntax.variable("term")
            return [*self._patterns.reach(routes, term), f'BIND (REPLACE(STR({term}), ".*[/#]", "") AS {value})']
        return self._patterns.reach(routes, value)

    def _aggregate(self, routes: Sequence[Route]) -> str | None:
        """None where a thing has one value at most."""
        route, counts = routes[0], self._shape.concept.max_counts
        if all(step.functional or counts.get(step.iri) == 1 for step in route.steps):
            return "MIN({})" if len(routes) > 1 else None
        is_a_flag = route.holds is Holds.OPTION and all(option.kind == "flag" for option in route.last.options)
        return "MAX({})" if route.holds is Holds.NUMBER or is_a_flag else _listed("STR({})")

    def _parts(self) -> None:
        """Of the many amenities, only those that the question names."""
        wanted: dict[tuple[Route, ...], list[str]] = {}
        for test in (test for one in self._plan.conditions if not one.negated for test in one.tests):
            if isinstance(test, HasPart) and test.routes[0].label not in self.by_label:
                wanted.setdefault(test.routes, []).append(self._syntax.term(test.concept))
        for routes, classes in wanted.items():
            self._add(routes[0].label, partial(self._named_parts, routes, classes), _listed("STR({})"))

    def _named_parts(self, routes: Sequence[Route], classes: Sequence[str], value: str) -> list[str]:
        syntax = self._syntax
        kind = classes[0] if len(classes) == 1 else syntax.variable("class")
        triple = f"?id {syntax.path(routes)} [ a {kind} ; {syntax.term(terms.NAME)} {value} ] ."
        return [triple] if len(classes) == 1 else [triple, f"FILTER ({kind} IN ({', '.join(classes)}))"]

    def _amount(self, route: Route, *, is_asked: bool) -> None:
        """The lowest that fits, with its currency and what it is per."""
        patterns, syntax, order, label = self._patterns, self._syntax, self._plan.order, self._shape.label_of(route)
        routes = patterns.money_routes if route in patterns.money_routes else (route,)
        bound = self._money if route in patterns.money_routes else None
        money = bound or patterns.money(routes, ())
        lines = [] if bound else money.pattern.lines
        extreme = "MAX" if order and order.descending and is_money(order.routes) else "MIN"
        self.by_label[label] = Column(syntax.variable(label), f"{extreme}({money.amount})", is_asked)
        self.by_label[f"{label} {CURRENCY}"] = Column(syntax.variable(CURRENCY), f'MAX(COALESCE({money.currency}, ""))')
        named = {test.route.last for test in patterns.on_money if isinstance(test, HasOption)}
        for one in (one for one in self._shape.below(route) if one.holds is Holds.OPTION and money.node):
            if one.last in named or self._shape.ontology.is_a(one.owner, _PER_UNIT):
                value = syntax.variable(f"each {one.label}")
                lines.append(f"OPTIONAL {{ {money.node} {syntax.term(one.last.iri)} {value} }}")
                self.by_label[one.label] = Column(syntax.variable(one.label), _listed(f'COALESCE(STR({value}), "")'))
        self.lines += lines if bound else group(lines, "OPTIONAL")
        if is_asked and money.node and not order and not any(isinstance(one, Compare) for one in patterns.on_money):
            self._add(f"all {label}s", partial(self._each_amount, routes), _listed("{}"), is_asked=True)

    def _each_amount(self, routes: Sequence[Route], value: str) -> list[str]:
        """Who asks what something costs is told of reduced and weekly prices too, each with what it is for."""
        syntax, money = self._syntax, self._patterns.money(routes, self._patterns.on_money, hides=False)
        lines, details = money.pattern.lines, [f'COALESCE(CONCAT(" ", {money.currency}), "")']
        paths = [f"^{syntax.term(one.last.iri)}/{syntax.term(terms.NAME)}" for one in routes if not one.is_direct][:1]
        paths += (syntax.term(one.last.iri) for one in self._shape.below(routes[0]) if one.last.options)
        for path in paths:
            detail = syntax.variable("detail")
            lines.append(f"OPTIONAL {{ {money.node} {path} {detail} }}")
            details.append(f'COALESCE(CONCAT(", ", {detail}), "")')
        return [
            *lines,
            f"BIND (CONCAT(STR({money.amount}),",
            *(f"  {one}," for one in details[:-1]),
            f"  {details[-1]}) AS {value})",
        ]


def _listed(expression: str) -> str:
    return f'GROUP_CONCAT(DISTINCT {expression}; SEPARATOR="{LIST_SEPARATOR}")'
