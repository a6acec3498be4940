"""Find the stretches of a question in the texts of the store."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TypeAlias

from getess.questions.plan import HasText, Match
from getess.questions.question import Question
from getess.questions.shapes import Holds, Route, Shape
from getess.questions.texts import Fit, Texts, spellings
from getess.questions.words import Role

MAX_LISTED_VALUES = 50
"""A query names more of them by a pattern."""
MAX_NAME_WORDS = 12
"""A longer one is found by its words, like a part of a name."""

Span: TypeAlias = tuple[int, int]
Lines: TypeAlias = dict[Route, dict[int, Fit]]
"""For some properties, the numbers of the values that some words fit."""


def search(question: Question, shape: Shape, known: Container[int], quoted: Sequence[Span]) -> dict[Span, Lines]:
    """The `known` tokens have another sense. Those alone are sought only as a whole name, or in quotation marks."""
    tokens = question.tokens
    words = [n for n, token in enumerate(tokens) if token.key]
    telling = [n for n in words if n not in known and len(tokens[n].key) > 1]
    in_quotes = {first for first, _ in quoted}
    keys = {
        (first, last + 1): [question.key(first, last) + stem for stem in _forms(question, last)]
        for first in words
        for last in words
        if 0 < last - first < MAX_NAME_WORDS or (last == first and (first in telling or first in in_quotes))
    }

    def may_be_a_part(first: int, end: int) -> bool:
        return not tokens[end - 1].role and any(first <= n < end and tokens[n].key.isalpha() for n in telling)

    found: dict[Span, Lines] = {}
    for route in shape.texts:
        texts = question.values.of(shape.concept.iri, route)
        starts = [n for n in words if not tokens[n].role or n in in_quotes] if route.holds is Holds.TEXT else []
        for first in starts if texts.values else ():
            for end, lines in _parts(question, texts, first):
                if may_be_a_part(first, end) or (first, end) in quoted:
                    found.setdefault((first, end), {})[route] = lines
        for span, forms in keys.items() if texts.values else ():
            if whole := {line: Fit.WHOLE for form in forms for line in texts.whole(form)}:
                routes = found.setdefault(span, {})
                routes[route] = routes.get(route, {}) | whole
    return found


def _forms(question: Question, index: int) -> list[str]:
    """An abbreviation is short, and has a plural all the same: 'AGs'."""
    token = question.tokens[index]
    return question.wording.stems(token.key, 2) if token.text[:-1].isupper() else question.wording.stems(token.key)


def _parts(question: Question, texts: Texts, first: int) -> Iterator[tuple[int, dict[int, Fit]]]:
    """For ever longer stretches, the values that have all their words."""
    lines = None
    for index, token in enumerate(question.tokens[first:], first):
        if token.key and token.role is not Role.AND:  # The name may have "&".
            if not (lines := texts.with_word(question.wording.stems(token.key), lines)):
                return
            yield index + 1, lines


def with_words(question: Question, texts: Texts, span: Span) -> dict[int, Fit]:
    lines = next((lines for end, lines in _parts(question, texts, span[0]) if end == span[1]), {})
    return lines | dict.fromkeys(texts.whole(question.key(*span)), Fit.WHOLE)


def best_fit(lines: Lines) -> Fit:
    return max((fit for found in lines.values() for fit in found.values()), default=Fit.NONE)


def at_least(lines: Lines, least: Fit) -> Lines:
    kept = {route: {line: fit for line, fit in found.items() if fit >= least} for route, found in lines.items()}
    return {route: found for route, found in kept.items() if found}


def has_text(question: Question, shape: Shape, span: Span, lines: Lines, *, is_a_name: bool) -> HasText:
    matches = tuple(_match(question, shape, span, route, found) for route, found in lines.items())
    return HasText(question.typed(*span), matches, best_fit(lines), is_a_name)


def _match(question: Question, shape: Shape, span: Span, route: Route, lines: Mapping[int, Fit]) -> Match:
    texts, least = question.values.of(shape.concept.iri, route), min(lines.values())
    values = [texts.values[line] for line in sorted(lines)]
    if len(values) <= MAX_LISTED_VALUES or route in shape.towns or least is Fit.WHOLE:
        return Match(route, tuple(values))
    whole = (texts.values[line] for line in sorted(lines) if lines[line] is Fit.WHOLE)
    return Match(route, tuple(whole), tuple(spellings(stems, values, least) for stems in question.stems(*span)))


def lacking(text: str, routes: Sequence[Route], *, is_a_name: bool = False) -> HasText:
    """A condition on a value that the store does not have."""
    return HasText(text, tuple(Match(route, (text,)) for route in routes), Fit.NONE, is_a_name)


def lacking_name(text: str, shape: Shape, asked: Sequence[Route] = ()) -> HasText:
    """That of a thing, or of someone whom it has in an asked role."""
    names = (route for route in shape.texts if route.is_a_name)
    routes = [route for route in names if route.is_own_name or any(map(route.begins_with, asked))]
    return lacking(text, routes, is_a_name=True)
