"""Values that their form or their place in a question gives away. They are conditions even if the store lacks them."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from getess.language.values.scan import find_values
from getess.language.values.value import Scope
from getess.questions.matching import Span, at_least, has_text, lacking, with_words
from getess.questions.names import QUOTED_WEIGHT, WEIGHTS, is_a_town
from getess.questions.pieces import Asks, Piece
from getess.questions.plan import HasText, InCountry, Match, OnSite
from getess.questions.question import Question
from getess.questions.shapes import COUNTRY, POSTAL_CODE, Holds, Route, Shape
from getess.questions.texts import Fit
from getess.questions.words import JOINTS, Role, key_of, lead

SORT_WEIGHT = 0.92
"""Of a word that a property's grammar knows, such as a genre."""
PHONE_WEIGHT = 1.05
MIN_PHONE_DIGITS = 7
MAX_SORT_WORDS = 3
MAX_TOWN_WORDS = 3

_HOST = re.compile(r"(?<![\w@.-])(?:https?://)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)/?")
_POSTAL_AREA = re.compile(r"[0-9]{1,4}")
_POSTAL_CODE = re.compile(r"\d{4,5}")


def form_pieces(question: Question, shape: Shape, words: Sequence[Piece], known: Container[int]) -> Iterator[Piece]:
    """The `known` tokens have a sense for some class."""
    yield from _sorts(question, shape)
    yield from _places(question, shape, known)
    yield from _postal_areas(question, words)
    yield from _sites(question)
    yield from _phones(question, shape)


def _spans(question: Question, most: int) -> Iterator[Span]:
    """Those that begin and end with a word that is no function word."""
    ends = [n + 1 for n, token in enumerate(question.tokens) if token.key and not token.role]
    return ((first - 1, end) for first in ends for end in ends if 0 <= end - first < most)


def _sorts(question: Question, shape: Shape) -> Iterator[Piece]:
    """A grammar that matches a word in lower case knows it: 'techno'. Those for names go by capitals."""
    for route in shape.holding(Holds.TEXT):
        if not route.is_direct or not route.last.unlabelled or route in shape.places:
            continue
        grammars = [question.wording.grammars[name] for name in route.last.grammars]
        alone = set[int]()
        for span in _spans(question, MAX_SORT_WORDS):
            typed, (last, *stems) = question.typed(*span).lower(), question.stems(*span)[-1]
            forms = [typed, *(typed[: len(stem) - len(last)] for stem in stems)]
            found = ((one, form) for form in forms for grammar in grammars for one in grammar.find(form))
            # "hip hop" is one value. "Punk Konzerte" is none, although the grammar reads it as a list.
            if span[0] not in alone and any(one.weight >= 1 and one.text == form for one, form in found):
                alone.add(span[0])
                yield Piece(*span, _sort(question, shape, span, route), SORT_WEIGHT)


def _sort(question: Question, shape: Shape, span: Span, route: Route) -> HasText:
    """It may stand in the title as well. Failing both, the name of the place may tell: a theatre."""
    names = [one for one in shape.texts if one.is_a_name]
    for routes in ([route, *(one for one in names if one.is_own_name)], [one for one in names if one in shape.places]):
        lines = {one: with_words(question, question.values.of(shape.concept.iri, one), span) for one in routes}
        if lines := at_least(lines, Fit.LOOSE):
            return replace(has_text(question, shape, span, lines, is_a_name=False), fit=Fit.WHOLE)
    return lacking(question.typed(*span), [route])


def _places(question: Question, shape: Shape, known: Container[int]) -> Iterator[Piece]:
    table = question.wording.table
    for span in _spans(question, MAX_TOWN_WORDS):
        typed, key = question.typed(*span), question.key(*span)
        if (code := table("country").get(key)) and (routes := shape.address_field(COUNTRY)):
            yield Piece(*span, InCountry(routes[0], code), WEIGHTS[Fit.WHOLE])
        elif _POSTAL_CODE.fullmatch(typed) and (routes := shape.address_field(POSTAL_CODE)):
            yield Piece(*span, lacking(typed, routes), WEIGHTS[Fit.NONE])
        elif (town := table("question_town").get(key)) and is_a_town(question, shape, key_of(town)):
            matches = tuple(Match(route, (town, typed.title())) for route in shape.towns)
            yield Piece(*span, HasText(typed, matches, Fit.WHOLE), SORT_WEIGHT)
        elif shape.towns and (key in table("large_town") or _is_a_new_place(question, shape, span, known)):
            yield Piece(*span, lacking(typed, shape.towns), WEIGHTS[Fit.NONE])


def _is_a_new_place(question: Question, shape: Shape, span: Span, known: Container[int]) -> bool:
    words = question.tokens[slice(*span)]
    if span[1] - 1 in known or any(word.role or not word.key.isalpha() for word in words):
        return False
    # A town of the store does not go on, and a name with capitals does not in lower case.
    has_ended = is_a_town(question, shape, words[0].key) or words[0].text[0].isupper() > words[-1].text[0].isupper()
    return not (len(words) > 1 and has_ended) and _follows_in(question, span[0], known)


def _follows_in(question: Question, first: int, known: Container[int]) -> bool:
    """Also as the second of 'in Berlin oder Oberunterdorf'."""
    role, at = lead(question.tokens, first)
    if role not in JOINTS or not at or at - 1 in known:
        return role is Role.IN
    start = next(n for n in reversed(range(at)) if not n or question.tokens[n - 1].role)
    return _follows_in(question, start, known)


def _postal_areas(question: Question, words: Sequence[Piece]) -> Iterator[Piece]:
    """After a word for the postal code, its first digits are enough."""
    for word in words:
        routes = (
            [one for one in word.sense.routes if one.last.field == POSTAL_CODE] if isinstance(word.sense, Asks) else []
        )
        if routes and _POSTAL_AREA.fullmatch(digits := question.key(word.end, word.end + 1)):
            test = HasText(digits, (Match(routes[0], (), (f"^{digits}",)),), Fit.WORDS)
            yield Piece(word.first, word.end + 1, test, word.weight)


def _sites(question: Question) -> Iterator[Piece]:
    for host in _HOST.finditer(question.text):
        if any(map(str.isalpha, host[1])) and (span := question.within(*host.span())):
            name = host[1].lower()
            if name in question.values.sites().values:
                yield Piece(*span, OnSite(name), QUOTED_WEIGHT)


def _phones(question: Question, shape: Shape) -> Iterator[Piece]:
    routes, grammars = [route for route in shape.holding(Holds.PHONE) if route.is_direct], question.wording.grammars
    if routes and sum(map(str.isdigit, question.text)) >= MIN_PHONE_DIGITS:
        scope = Scope(grammars, grammars.meanings("language_region").get(question.language))
        for value in find_values(grammars["phone"], question.text, scope):
            if span := question.within(value.start, value.end):
                number = str(value.parsed.value)
                test = HasText(number, tuple(Match(route, (number,)) for route in routes), Fit.WHOLE, is_a_name=True)
                yield Piece(*span, test, PHONE_WEIGHT)
