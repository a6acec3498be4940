"""Say in words how a question was understood."""

from collections.abc import Iterator
from datetime import time

from getess.knowledge import terms
from getess.questions.plan import Compare, Condition, HasAny, HasOption, HasPart, HasText, InDays, IsA, OnSite, Test
from getess.questions.shapes import Holds, Shape, words_of

MAX_NAMED_VALUES = 3

_AMOUNTS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least", "=": "is"}
_TIMES = {"<": "before", "<=": "until", ">": "after", ">=": "from", "=": "at"}


def meaning_of(condition: Condition, shape: Shape) -> str:
    tests = " or ".join(_test(test, shape) for test in condition.tests)
    return f"not: {tests}" if condition.negated else tests


def class_name(iri: str, shape: Shape) -> str:
    return shape.ontology.concepts[iri].labels.get("en") or words_of(iri)


def value_name(value: str) -> str:
    """That of an option."""
    return words_of(value) if terms.local_name(value) != value else value.replace("_", " ")


def _test(test: Test, shape: Shape) -> str:
    if isinstance(test, IsA):
        others = ", ".join(dict.fromkeys(words_of(prop) for prop, _ in test.kind.but_not)) if test.kind else ""
        return class_name(test.concept, shape) + (f", unless marked as something else by its {others}" if others else "")
    if isinstance(test, HasPart):
        return f"has {class_name(test.concept, shape)}"
    if isinstance(test, HasAny):
        return f"has {' or '.join(dict.fromkeys(route.label for route in test.routes))}"
    if isinstance(test, HasOption):
        return test.route.label + (f" is {value_name(test.option.value or '')}" if test.option.kind != "flag" else "")
    if isinstance(test, OnSite):
        return f"site is {test.site}"
    if isinstance(test, HasText):
        return " or ".join(_texts(test))
    if isinstance(test, InDays):
        if test.first == test.last:
            return f"on {test.first}"
        return " ".join(f"{word} {day}" for word, day in (("from", test.first), ("until", test.last)) if day)
    return _compare(test, shape)


def _texts(test: HasText) -> Iterator[str]:
    labels: dict[str, dict[str, None]] = {}
    for match in test.matches:
        values = "is " + " or ".join(f'"{value}"' for value in match.values)
        said = f'has "{test.text}"' if match.words or len(match.values) > MAX_NAMED_VALUES else values
        labels.setdefault(said, {})[match.route.label] = None
    return (f"{' or '.join(names)} {said}" for said, names in labels.items())


def _compare(test: Compare, shape: Shape) -> str:
    route = test.routes[0]
    label = "price" if route.holds is Holds.MONEY and route in shape.money else route.label
    bounds = (
        f"{_TIMES[operator]} {value:%H:%M}" if isinstance(value, time) else f"{_AMOUNTS[operator]} {value:f}"
        for operator, value in test.bounds
    )
    return f"{label} {' and '.join(bounds)} {test.currency or ''}".strip() + ", or unknown" * test.or_unknown
