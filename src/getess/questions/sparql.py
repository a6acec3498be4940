"""The query for a plan: its conditions, the columns that a person wants to see, and their order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from getess.export.tables import LIST_SEPARATOR
from getess.knowledge import terms
from getess.questions.patterns import Money, Patterns, clock, is_money
from getess.questions.plan import Compare, HasAny, HasOption, HasPart, HasText, IsA, Plan
from getess.questions.shapes import CURRENCY, TOWN, Holds, Route
from getess.questions.syntax import Syntax, group


@dataclass(frozen=True, slots=True)
class Column:
    variable: str
    aggregate: str | None = None
    is_a_list: bool = False
    is_asked: bool = False

    @property
    def name(self) -> str:
        return self.variable[1:]


@dataclass(frozen=True, slots=True)
class Query:
    sparql: str
    counting: str
    """The query for the number of its rows."""
    columns: tuple[Column, ...]
    left_out: tuple[tuple[str, tuple[str, ...]], ...]
    """The properties and values that count only where they are asked for."""


def write_query(plan: Plan, prefixes: Mapping[str, str]) -> Query:
    return _Writer(plan, prefixes).query()


class _Writer:
    def __init__(self, plan: Plan, prefixes: Mapping[str, str]) -> None:
        self.plan, self.shape = plan, plan.shape
        self.syntax = Syntax(prefixes, plan.shape.concept.iri)
        self.patterns = Patterns(plan, self.syntax)
        self.columns: dict[str, Column] = {}
        """By label."""
        self.optional: list[str] = []

    def query(self) -> Query:
        plan, shape, syntax, patterns = self.plan, self.shape, self.syntax, self.patterns
        selection = patterns.selection()
        needs_money = patterns.on_money or (plan.order and is_money(plan.order.routes))
        money = patterns.money(patterns.money_routes, patterns.on_money) if needs_money else None
        if money:
            selection.add(money.pattern)
        elif plan.order:
            selection.add(patterns.of(HasAny(plan.order.routes)))
        counting = ["SELECT (COUNT(DISTINCT ?id) AS ?rows)", *group(selection.lines, "WHERE")]
        self._name()
        for route in plan.asked:
            self._show(route, money, is_asked=True)
        if plan.asks_source:
            self._add("source", [f"?id {syntax.term(terms.SOURCE)} {{}} ."], is_single=True, is_asked=True)
        for route in self._context():
            self._show(route, money)
        self._parts()
        columns = (*self.columns.values(), Column("?site"), Column("?id"))
        heads = [f"({one.aggregate} AS {one.variable})" if one.aggregate else one.variable for one in columns]
        lines = [
            *_wrapped("SELECT", heads),
            *group([*group(selection.lines), *self.optional], "WHERE"),
            *_wrapped("GROUP BY", [one.variable for one in columns if not one.aggregate]),
            f"ORDER BY {' '.join(self._order())}",
            *([f"LIMIT {plan.limit}"] if plan.limit else ()),
        ]
        hiding = [route for route in shape.routes if len(route.steps) == 1 and not plan.shows_hidden]
        hiding += shape.below(patterns.money_routes[0]) if "price" in self.columns else ()
        left_out = tuple((prop.iri, values) for prop, values in patterns.hidden(hiding))
        return Query(*("\n".join([*syntax.prologue(), *one]) for one in (lines, counting)), columns, left_out)

    def _context(self) -> Iterator[Route]:
        """What tells the things apart, and the values that the conditions are about."""
        shape = self.shape
        if shape.is_listed and shape.concept.anchor and not shape.money or shape.day and shape.day.last.iri == shape.concept.anchor:
            yield from shape.when
        yield from (route for route in shape.places if (route.is_a_name or route in shape.towns) and not route.by_operator)
        for test in self.plan.tests:
            if isinstance(test, HasText):
                yield from (match.route for match in test.matches if match.route.holds is not Holds.PHONE)
            elif isinstance(test, Compare):
                yield from test.routes
            elif isinstance(test, HasOption):
                yield from self.patterns.money_routes if test in self.patterns.on_money else [test.route]
            elif not isinstance(test, IsA | HasPart | HasAny) and shape.day and hasattr(test, "first"):
                yield shape.day
        yield from self.plan.order.routes if self.plan.order else ()
        if shape.is_listed:
            yield from shape.money
            yield from (route for route in shape.holding(Holds.OPTION) if len(route.steps) == 1)

    def _name(self) -> None:
        """The formal one, where a thing has that too."""
        routes = sorted((route for route in self.shape.routes if route.is_own_name), key=lambda r: not r.last.naming)
        name = self.syntax.variable("name")
        names = [self.syntax.variable(terms.local_name(r.last.iri).lower()) for r in routes] if len(routes) > 1 else [name]
        for route, variable in zip(routes, names, strict=False):
            self.optional += group(self.patterns.reach([route], variable), "OPTIONAL")
        self.optional += [f"BIND (COALESCE({', '.join(names)}) AS {name})"] * (len(routes) > 1)
        self.columns["name"] = Column(name, is_asked=True)

    def _show(self, route: Route, money: Money | None, *, is_asked: bool = False) -> None:
        shape = self.shape
        if route.holds is Holds.MONEY:
            self._money(route, money, is_asked=is_asked)
        elif route.holds is Holds.NODE:
            fields = [one for one in shape.below(route) if one.last.field]
            names = [one for one in fields if one.is_a_name]
            for one in names or sorted(fields, key=lambda one: _ADDRESS_ORDER.get(one.last.field, 0)):
                self._show(one, money, is_asked=is_asked and (len(names or fields) == 1 or one.last.field == TOWN))
        elif route.label not in self.columns:
            same = [one for one in shape.towns if one.label == route.label and one.by_operator == route.by_operator]
            routes = same if route in same else [route]
            is_single = all(step.functional or shape.concept.max_counts.get(step.iri) == 1 for step in route.steps)
            if route.holds is Holds.TIME:
                moment = self.syntax.variable("moment")
                lines = [*self.patterns.reach(routes, moment), f"BIND ({clock(moment, route)} AS {{}})"]
            elif any(option.kind == "term" for option in route.last.options):
                term = self.syntax.variable("term")
                lines = [*self.patterns.reach(routes, term), f'BIND (REPLACE(STR({term}), ".*[/#]", "") AS {{}})']
            else:
                lines = self.patterns.reach(routes, "?{}")
            is_a_number = route.holds is Holds.NUMBER
            self._add(route.label, lines, is_single=is_single and len(routes) == 1, is_asked=is_asked, first="MAX" if is_a_number else "MIN" if is_single or route.holds is Holds.OPTION and not route.last.options else None)

    def _add(self, label: str, lines: Sequence[str], *, is_single: bool, is_asked: bool = False, first: str | None = None) -> None:
        """The lines have {} for the variable. Several values become a list, or one by the aggregate `first`."""
        variable = value = self.syntax.variable(label)
        column = Column(variable, is_asked=is_asked)
        if not is_single:
            value = self.syntax.variable(f"each {label}")
            column = replace(column, aggregate=f"{first}({value})" if first else _listed(f"STR({value})"), is_a_list=not first)
        self.optional += group([line.replace("?{}", value).replace("{}", value) for line in lines], "OPTIONAL")
        self.columns[label] = column

    def _parts(self) -> None:
        """Of the many amenities, only those that the question names."""
        wanted: dict[tuple[Route, ...], list[str]] = {}
        for test in (test for one in self.plan.conditions if not one.negated for test in one.tests):
            if isinstance(test, HasPart):
                wanted.setdefault(test.routes, []).append(self.syntax.term(test.concept))
        for routes, classes in wanted.items():
            if routes[0].label not in self.columns:
                kind, name = self.syntax.variable("class"), self.syntax.term(terms.NAME)
                triple = f"?id {self.syntax.path(routes)} [ a {classes[0] if len(classes) == 1 else kind} ; {name} {{}} ] ."
                lines = [triple, *[f"FILTER ({kind} IN ({', '.join(classes)}))"] * (len(classes) > 1)]
                self._add(routes[0].label, lines, is_single=False)

    def _money(self, route: Route, money: Money | None, *, is_asked: bool) -> None:
        patterns, syntax = self.patterns, self.syntax
        is_main = route in patterns.money_routes
        label = "price" if route in self.shape.money else route.label
        if label in self.columns:
            return
        routes = patterns.money_routes if is_main else [route]
        lines: list[str] = []
        if not (is_main and money):
            money = patterns.money(routes, ())
            lines, is_optional = money.pattern.lines, True
        else:
            is_optional = False
        is_highest = self.plan.order and self.plan.order.descending and is_money(self.plan.order.routes)
        self.columns[label] = Column(syntax.variable(label), f"{'MAX' if is_highest else 'MIN'}({money.amount})", is_asked=is_asked)
        self.columns[f"{label} currency"] = Column(syntax.variable(CURRENCY), f'MAX(COALESCE({money.currency}, ""))')
        qualifiers = [one.last for one in self.shape.below(routes[0]) if one.last.options]
        for prop in (prop for prop in qualifiers if money.node and all(option.value for option in prop.options)):
            value = syntax.variable(f"each {terms.local_name(prop.iri)}")
            lines.append(f"OPTIONAL {{ {money.node} {syntax.term(prop.iri)} {value} }}")
            variable = syntax.variable(terms.local_name(prop.iri))
            self.columns[prop.iri] = Column(variable, _listed(f'COALESCE({value}, "")'), is_a_list=True)
        self.optional += group(lines, "OPTIONAL") if is_optional else lines
        if is_asked and money.node and not any(isinstance(test, Compare) for test in patterns.on_money) and not self.plan.order:
            self._all_prices(routes, label)

    def _all_prices(self, routes: Sequence[Route], label: str) -> None:
        """Who asks what something costs is told of reduced and weekly prices too, each with what it is for."""
        syntax, patterns = self.syntax, self.patterns
        money = patterns.money(routes, patterns.on_money, hides=False)
        lines, parts = money.pattern.lines, [money.currency]
        paths = [syntax.term(one.last.iri) for one in self.shape.below(routes[0]) if one.last.options]
        for path in paths:
            parts.append(syntax.variable("detail"))
            lines.append(f"OPTIONAL {{ {money.node} {path} {parts[-1]} }}")
        for route in (route for route in routes if len(route.steps) > 1):
            parts.insert(1, syntax.variable("part"))
            part = f"[ {syntax.term(route.last.iri)} {money.node} ; {syntax.term(terms.NAME)} {parts[1]} ]"
            lines.append(f"OPTIONAL {{ {part} }}")
        details = ", ".join(f'COALESCE(CONCAT("{", " if number else " "}", {part}), "")' for number, part in enumerate(parts))
        self._add(f"{label}s", [*lines, f"BIND (CONCAT(STR({money.amount}), {details}) AS {{}})"], is_single=False)

    def _order(self) -> Iterator[str]:
        plan, shape, columns = self.plan, self.shape, self.columns
        if plan.order:
            route = plan.order.routes[0]
            variable = columns["price" if route in shape.money else route.label].variable
            yield f"DESC({variable})" if plan.order.descending else variable
        if shape.day and shape.day.last.iri == shape.concept.anchor:
            day, end = columns[shape.day.label].variable, shape.end_of(shape.day)
            last = f"COALESCE({columns[end.label].variable}, {day})" if end else day
            yield f"({last} < {self.syntax.literal(plan.today)}) {day}"  # What is over comes last.
            yield from [columns[shape.clock.label].variable] if shape.clock else ()
        elif not plan.order and any(isinstance(test, Compare) for test in self.patterns.on_money) and "price" in columns:
            yield columns["price"].variable
        yield f"LCASE({columns['name'].variable}) ?id"


_ADDRESS_ORDER: dict[str | None, int] = {"street": -3, "box": -2, "postal_code": -1, "country": 1}


def _listed(expression: str) -> str:
    return f'GROUP_CONCAT(DISTINCT {expression}; SEPARATOR="{LIST_SEPARATOR}")'


def _wrapped(keyword: str, items: Sequence[str], width: int = 110) -> list[str]:
    lines = [keyword]
    for item in items:
        if len(lines[-1]) + len(item) > width:
            lines.append(" ")
        lines[-1] += f" {item}"
    return lines
