"""Say in words how a question was understood."""

from collections.abc import Iterable, Iterator
from datetime import time

from getess.knowledge import terms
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
    Test,
)
from getess.questions.shapes import Shape, words_of

MAX_NAMED_VALUES = 3

_AMOUNTS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least", "=": "is"}
_TIMES = {"<": "before", "<=": "until", ">": "after", ">=": "from", "=": "at"}


def meaning_of(condition: Condition, shape: Shape) -> str:
    tests = " or ".join(_test(test, shape) for test in condition.tests)
    return f"not: {tests}" if condition.negated else tests


def class_name(iri: str, shape: Shape) -> str:
    asked = (word.text for word in shape.ontology.asking.words if word.term == iri and word.language == "en")
    return shape.ontology.concepts[iri].labels.get("en") or next(asked, words_of(iri))


def any_of(labels: Iterable[str]) -> str:
    *first, last = dict.fromkeys(labels)
    return f"{', '.join(first)} or {last}" if first else last


def value_name(value: str) -> str:
    """That of an option."""
    return words_of(value) if terms.local_name(value) != value else value.replace("_", " ")


def option_names(prop: str, values: Iterable[str]) -> str:
    """Without the word that they share with the property: the event status is "cancelled", not "event cancelled"."""
    shared = words_of(prop).split()[0] + " "
    return any_of(value_name(value).removeprefix(shared) for value in values)


def _test(test: Test, shape: Shape) -> str:
    if isinstance(test, IsA):
        others = test.kind and test.kind.but_not and any_of(words_of(prop) for prop, _ in test.kind.but_not)
        return class_name(test.concept, shape) + (
            f", unless marked as something else by its {others}" if others else ""
        )
    if isinstance(test, HasPart):
        return f"has {class_name(test.concept, shape)}"
    if isinstance(test, HasAny):
        return f"has {any_of(map(shape.label_of, test.routes))}"
    if isinstance(test, HasOption):
        label, value = test.route.label, value_name(test.option.value or "")
        return label if value == "true" else f"{label} is {value}"
    if isinstance(test, InCountry):
        return f"country is {test.code}, by the address or else by the site's domain"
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
    matches: dict[str, list[Match]] = {}
    for match in test.matches:
        matches.setdefault(match.route.label, []).append(match)
    labels: dict[str, list[str]] = {}
    for label, found in matches.items():
        values = dict.fromkeys(f'"{value}"' for match in found for value in match.values)
        are_many = len(values) > MAX_NAMED_VALUES or any(match.words for match in found)
        labels.setdefault(f'has "{test.text}"' if are_many else f"is {any_of(values)}", []).append(label)
    return (f"{any_of(names)} {said}" for said, names in labels.items())


def _compare(test: Compare, shape: Shape) -> str:
    label = shape.label_of(test.routes[0])
    bounds = (
        f"{_TIMES[operator]} {value:%H:%M}" if isinstance(value, time) else f"{_AMOUNTS[operator]} {value:f}"
        for operator, value in test.bounds
    )
    return f"{label} {' and '.join(bounds)} {test.currency or ''}".strip() + ", or unknown" * test.or_unknown
