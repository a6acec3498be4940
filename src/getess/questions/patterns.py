"""The graph patterns of a question's conditions.

Oxigraph keeps no statistics. Of patterns that are equally bound it starts with the first, and for an EXISTS with a join
in it, it scans the store once for each row. So the rarest values come first, and an EXISTS has one triple.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from getess.knowledge import terms
from getess.knowledge.ontology import Option, Property
from getess.questions.plan import (
    Compare,
    Condition,
    HasAny,
    HasOption,
    HasPart,
    HasText,
    InCountry,
    InDays,
    IsA,
    Match,
    OnSite,
    Plan,
    Test,
)
from getess.questions.shapes import AMOUNTS, CURRENCY, OPERATOR, SITE, Holds, Route
from getess.questions.syntax import Pattern, Syntax, group, union, wrapped


@dataclass(frozen=True, slots=True)
class Money:
    """The variables of a pattern for an amount."""

    pattern: Pattern
    amount: str
    currency: str
    node: str | None


class Patterns:
    def __init__(self, plan: Plan, syntax: Syntax) -> None:
        self.plan, self.shape, self.syntax = plan, plan.shape, syntax
        plain = [condition.plain for condition in plan.conditions]
        compared = (test.routes for test in plain if isinstance(test, Compare) and is_money(test.routes))
        ordered = [plan.order.routes] if plan.order and is_money(plan.order.routes) else []
        self.money_routes = next(iter([*compared, *ordered]), tuple(self.shape.money))
        """Those of the amount that all plain conditions on money speak of, and that the rows show."""
        self.on_money = [test for test in plain if test and self._is_on_money(test)]

    @property
    def needs_money(self) -> bool:
        """Whether a thing without an amount is no answer."""
        is_ranked = self.plan.order is not None and is_money(self.plan.order.routes) and bool(self.plan.limit)
        return is_ranked or any(not (isinstance(one, HasOption) and self._is_the_rule(one)) for one in self.on_money)

    def _is_on_money(self, test: Test) -> bool:
        if isinstance(test, Compare):
            return test.routes == self.money_routes
        if isinstance(test, HasText):
            return all(self._qualifies(match.route) for match in test.matches)
        return isinstance(test, HasOption) and self._qualifies(test.route)

    def _qualifies(self, route: Route) -> bool:
        return any(route.steps[:-1] == money.steps for money in self.money_routes)

    def hidden(self, routes: Sequence[Route]) -> Iterator[tuple[Property, tuple[str, ...]]]:
        """The values of these routes' properties that count only if the question names one."""
        options = (test for test in self.plan.tests if isinstance(test, HasOption))
        named = {test.route.last for test in options if not self._is_the_rule(test)}
        for prop in dict.fromkeys(route.last for route in routes):
            if prop not in named and (values := self.shape.ontology.asking.unless_asked.get(prop.iri)):
                yield prop, values

    def _is_the_rule(self, test: HasOption) -> bool:
        """It is the only option that counts unasked, and so also holds where a page names none: 'pro Nacht'."""
        hidden = self.shape.ontology.asking.unless_asked.get(test.route.last.iri, ())
        return bool(hidden) and [one for one in test.route.last.options if one.value not in hidden] == [test.option]

    def without_hidden(self, node: str, routes: Sequence[Route]) -> Iterator[str]:
        for prop, values in self.hidden(routes):
            options = sorted(self.option(option) for option in prop.options if option.value in values)
            value = options[0] if len(options) == 1 else self.syntax.variable("left_out")
            among = "" if len(options) == 1 else f" FILTER ({value} IN ({', '.join(options)}))"
            yield f"FILTER NOT EXISTS {{ {node} {self.syntax.term(prop.iri)} {value}{among} }}"

    def selection(self) -> Pattern:
        """All conditions but those on the amount of money."""
        shape, term, whole = self.shape, self.syntax.term, Pattern()
        plain = [condition.plain for condition in self.plan.conditions]
        for condition in sorted(self.plan.conditions, key=_breadth):
            if isinstance(test := condition.plain, IsA):
                whole.rest += self._but_not(test)
            elif test and test not in self.on_money:
                whole.add(self.of(test))
            elif condition.negated:
                whole.rest += (line for test in condition.tests for line in group(self.of(test).lines, "MINUS"))
            elif not test:
                whole.triples += union([self.of(test).lines for test in condition.tests])
        classes = dict.fromkeys(test.concept for test in plain if isinstance(test, IsA)) or [shape.concept.iri]
        if shape.is_listed and whole.triples:  # Records are too many to start with.
            whole.rest += (f"FILTER EXISTS {{ ?id a {term(iri)} }}" for iri in classes)
        else:
            whole.triples.append(f"?id a {', '.join(map(term, classes))} .")
        if not self.plan.shows_hidden:
            whole.rest += self.without_hidden("?id", [route for route in shape.routes if route.is_direct])
        if all(test in (None, IsA(shape.concept.iri)) for test in plain):
            # A parked site has no facts, so only a question without conditions would find it.
            named = {test.concept for test in self.plan.tests if isinstance(test, IsA)}
            silent = (one.iri for one in shape.ontology.subclasses(shape.concept.iri) if one.withholds_facts)
            whole.rest += (f"MINUS {{ ?id a {term(iri)} }}" for iri in silent if iri not in named)
        return whole

    def reach(self, routes: Sequence[Route], value: str) -> list[str]:
        """From ?id to a value. By way of the operator it needs ?site bound."""
        path = self.syntax.path(routes)
        if not routes[0].by_operator:
            return [f"?id {path} {value} ."]
        return [f"{{ SELECT ?site {value} {{ {self._operator(path, value)} }} }}", *self._not_listed()]

    def _operator(self, path: str, value: str) -> str:
        """It stands in a query of its own, or each thing would be paired with all nodes of its site."""
        return f"[] {path} {value} ; a {self.syntax.term(OPERATOR)} ; {self.syntax.term(SITE)} ?site ."

    def _not_listed(self) -> list[str]:
        """Who runs a directory does not run what it lists."""
        page = f'[] {self.syntax.term(terms.GX + "pageRole")} "overview" ; {self.syntax.term(SITE)} ?site'
        return [] if self.shape.is_listed else [f"MINUS {{ {page} }}"]

    def _joined(self, routes: Sequence[Route], value: str, *filters: str, values: Sequence[str] = ()) -> Pattern:
        path = self.syntax.path(routes)
        if not routes[0].by_operator:
            return Pattern([*values, f"?id {path} {value} ."], list(filters))
        lines = [*values, self._operator(path, value), f"?id {self.syntax.term(SITE)} ?site .", *filters]
        return Pattern(group(group([*lines, *self._not_listed()], "SELECT ?id")))

    def of(self, test: Test) -> Pattern:
        syntax = self.syntax
        if isinstance(test, IsA):
            return Pattern([f"?id a {syntax.term(test.concept)} ."], list(self._but_not(test)))
        if isinstance(test, OnSite):
            return Pattern([f"?id {syntax.term(SITE)} {syntax.literal(test.site)} ."])
        if isinstance(test, HasPart):
            return Pattern([f"?id {syntax.path(test.routes)} [ a {syntax.term(test.concept)} ] ."])
        if isinstance(test, HasAny):
            return self._joined(self._all_to(test.routes), syntax.variable("any"))
        if isinstance(test, HasOption):
            return self._joined(self._all_to([test.route]), self.option(test.option))
        if isinstance(test, HasText):
            return self._text(test)
        if isinstance(test, InCountry):
            return self._country(test)
        if isinstance(test, InDays):
            return self._days(test)
        return self.money(test.routes, [test]).pattern if is_money(test.routes) else self._compare(test)

    def _all_to(self, routes: Sequence[Route]) -> list[Route]:
        """A room's rate is the lodging's too."""
        ends = {route.last for route in routes if route.holds in (Holds.MONEY, Holds.OPTION)}
        return list(dict.fromkeys([*routes, *(route for route in self.shape.routes if route.last in ends)]))

    def option(self, option: Option) -> str:
        value = option.value or ""
        if option.kind == "flag":
            return "true" if value == "true" else "false"
        return self.syntax.term(value) if option.kind == "term" else self.syntax.literal(value)

    def _but_not(self, test: IsA) -> Iterator[str]:
        for prop, words in test.kind.but_not if test.kind else ():
            value, pattern = self.syntax.variable("other"), "|".join(map(_escaped, words)).lower()
            matches = f"FILTER REGEX(LCASE({value}), {self.syntax.literal(pattern)})"
            yield from group([f"?id {self.syntax.term(prop)} {value} .", matches], "FILTER NOT EXISTS")

    def _text(self, test: HasText) -> Pattern:
        alike: dict[tuple[object, ...], list[Match]] = {}
        for match in test.matches:
            alike.setdefault((match.values, match.words, match.route.by_operator), []).append(match)
        choices = []
        for matches in alike.values():
            match, routes = matches[0], [match.route for match in matches]
            if len(match.values) == 1 and not match.words:
                choices.append(self._joined(routes, self.syntax.literal(match.values[0])))
            elif match.words:
                value = self.syntax.variable("text")
                choices.append(self._joined(routes, value, self._fits(value, [match])))
            else:
                value = self.syntax.variable("text")
                listed = wrapped(f"VALUES {value} {{", [*map(self.syntax.literal, match.values), "}"])
                choices.append(self._joined(routes, value, values=listed))
        return choices[0] if len(choices) == 1 else Pattern(union([choice.lines for choice in choices]))

    def _fits(self, value: str, matches: Sequence[Match]) -> str:
        literal = self.syntax.literal
        values = dict.fromkeys(one for match in matches for one in match.values)
        tests = [f"{value} IN ({', '.join(map(literal, values))})"] * bool(values)
        for words in dict.fromkeys(match.words for match in matches if match.words):
            tests.append(" && ".join(f"REGEX(LCASE({value}), {literal(word)})" for word in words))
        return f"FILTER ({' || '.join(tests)})"

    def _country(self, test: InCountry) -> Pattern:
        """Most addresses name none, and then the site's top-level domain tells."""
        syntax, country = self.syntax, self.syntax.variable("state")
        aliases = (word for word, code in self.shape.grammars.meanings("region_alias").items() if code == test.code)
        codes = ", ".join(map(syntax.literal, (test.code, *aliases)))
        return Pattern(
            [f"?id {syntax.term(SITE)} ?site ."],
            [
                *group(self.reach([test.route], country), "OPTIONAL"),
                f'FILTER (COALESCE({country}, UCASE(REPLACE(?site, ".*[.]", ""))) IN ({codes}))',
            ],
        )

    def _days(self, test: InDays) -> Pattern:
        route, literal, day = self.shape.day, self.syntax.literal, self.syntax.variable("day")
        assert route
        bounds = [
            f"{day} {operator} {literal(one)}" for operator, one in ((">=", test.first), ("<=", test.last)) if one
        ]
        begins = Pattern(self.reach([route], day), [f"FILTER ({' && '.join(bounds)})"])
        if not test.first or not (end := self.shape.end_of(route)):
            return begins
        last, first = self.syntax.variable("last_day"), literal(test.first)
        lasts = [*self.reach([end], last), *begins.triples, f"FILTER ({day} < {first} && {last} >= {first})"]
        return Pattern(union([begins.lines, lasts]))

    def _compare(self, test: Compare) -> Pattern:
        is_a_time = test.routes[0].holds is Holds.TIME
        value = self.syntax.variable("moment" if is_a_time else "number")
        compared = clock(value, test.routes[0]) if is_a_time else value
        bounds = " && ".join(f"{compared} {operator} {self.syntax.literal(one)}" for operator, one in test.bounds)
        if not test.or_unknown:
            return self._joined(test.routes, value, f"FILTER ({bounds})")
        optional = group(self.reach(test.routes, value), "OPTIONAL")
        any_thing = f"?id a {self.syntax.term(self.shape.concept.iri)} ."
        return Pattern([any_thing], [*optional, f"FILTER (!BOUND({value}) || {bounds})"])

    def money(self, routes: Sequence[Route], tests: Sequence[Test], *, hides: bool = True) -> Money:
        syntax, prop = self.syntax, routes[0].last
        amount, currency = syntax.variable("amount"), syntax.variable("unit")
        fields = {route.last.field: route.last for route in self.shape.below(routes[0])}
        if not prop.range or CURRENCY not in fields:
            # The value is the grammar's own text, such as "45-50 EUR".
            text, node = syntax.variable("money"), None
            decimal = syntax.term(terms.XSD + "decimal")
            pattern = Pattern(
                self.reach(routes, text),
                [
                    f'BIND ({decimal}(REPLACE({text}, "[- ].*", "")) AS {amount})',
                    f'BIND (STRAFTER({text}, " ") AS {currency})',
                ],
            )
        else:
            node = syntax.variable("offer")
            ends = "|".join(syntax.term(fields[name].iri) for name in AMOUNTS if name in fields)
            pattern = Pattern([*self._to_offer(routes, node), f"{node} {ends} {amount} ."])
            pattern.rest += self.without_hidden(node, self.shape.below(routes[0])) if hides else ()
            pattern.rest.append(f"OPTIONAL {{ {node} {syntax.term(fields[CURRENCY].iri)} {currency} }}")
        for test in tests:
            if isinstance(test, Compare):
                pattern.rest.append(self._within(amount, currency, test))
            elif isinstance(test, HasOption) and not self._is_the_rule(test):
                pattern.triples.append(f"{node} {syntax.term(test.route.last.iri)} {self.option(test.option)} .")
            elif isinstance(test, HasText):
                value = syntax.variable("text")
                steps = "|".join(dict.fromkeys(syntax.term(match.route.last.iri) for match in test.matches))
                pattern.add(Pattern([f"{node} {steps} {value} ."], [self._fits(value, test.matches)]))
        return Money(pattern, amount, currency, node)

    def _to_offer(self, routes: Sequence[Route], node: str) -> list[str]:
        """In 'Doppelzimmer unter 100 Euro' the amount is that of the room."""
        for test in (condition.plain for condition in self.plan.conditions):
            if isinstance(test, HasPart) and any(route.steps[:-1] == test.routes[0].steps for route in routes):
                part = f"a {self.syntax.term(test.concept)} ; {self.syntax.term(routes[0].last.iri)} {node}"
                return [f"?id {self.syntax.path(test.routes[:1])} [ {part} ] ."]
        return self.reach(routes, node)

    def _within(self, amount: str, currency: str, test: Compare) -> str:
        tests = [f"{amount} {operator} {self.syntax.literal(value)}" for operator, value in test.bounds]
        if test.currency:
            has_currency = f"{currency} = {self.syntax.literal(test.currency)}"
            is_capped = all(operator in ("<", "<=", "=") or value == Decimal(0) for operator, value in test.bounds)
            tests.append(f"({amount} = 0 || {has_currency})" if is_capped else has_currency)
        return f"FILTER ({' && '.join(tests)})"


def _breadth(condition: Condition) -> int:
    """A guess at how many things meet it."""
    test = condition.tests[0]
    return 0 if isinstance(test, HasText) and test.is_a_name else 1 if isinstance(test, HasText | OnSite) else 2


def is_money(routes: Sequence[Route]) -> bool:
    return routes[0].holds is Holds.MONEY


def clock(variable: str, route: Route) -> str:
    """The local time as HH:MM."""
    return f"SUBSTR(STR({variable}), {12 if route.last.on_date else 1}, 5)"


def _escaped(word: str) -> str:
    return "".join(f"\\{letter}" if letter in r"\.?*+(){}[]|^$" else letter for letter in word)
