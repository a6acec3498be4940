"""Which property a name in a question is the value of. The store and the words around it decide."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace

from getess.questions.matching import Lines, Span, at_least, best_fit, has_text, lacking_name, search
from getess.questions.pieces import Asks, Piece
from getess.questions.plan import HasText
from getess.questions.question import Question
from getess.questions.shapes import Route, Shape
from getess.questions.texts import Fit
from getess.questions.words import Role, lead

WEIGHTS = {Fit.WHOLE: 0.9, Fit.WORDS: 0.76, Fit.LOOSE: 0.68, Fit.NONE: 0.6}
KNOWN_WORDS_WEIGHT = 0.74
"""Of a whole name all of whose words have another sense, which then wins."""
QUOTED_WEIGHT = 1.2
OWN_NAME = 0.005
"""More for a thing's own name, and less for its operator's."""

_QUOTED = re.compile(r'["„“”«»]([^"„“”«»]+)["„“”«»]')


@dataclass(frozen=True, slots=True)
class Names:
    question: Question
    shape: Shape
    words: Sequence[Piece]
    """The pieces of the ontology's words."""
    known: Container[int]
    """The tokens that have another sense for this class."""

    def pieces(self) -> Iterator[Piece]:
        question = self.question
        quoted = list(filter(None, (question.within(*match.span(1)) for match in _QUOTED.finditer(question.text))))
        for span, lines in search(question, self.shape, self.known, quoted).items():
            if test := self._under_property(span, lines) or self._by_itself(span, lines):
                yield Piece(*span, test, QUOTED_WEIGHT + OWN_NAME if span in quoted else self._weight(*span, test))
        for span in quoted:
            yield Piece(*span, lacking_name(question.typed(*span), self.shape), QUOTED_WEIGHT - OWN_NAME)

    def _weight(self, first: int, end: int, test: HasText) -> float:
        question, routes = self.question, [match.route for match in test.matches]
        is_known = all(n in self.known for n in range(first, end)) and question.role_before(first) is not Role.OF
        # "Ferienwohnung in Rostock" may be a title, and is rather a question.
        ends_in_a_town = any(
            question.tokens[n].role is Role.IN and is_a_town(question, self.shape, question.key(n + 1, end))
            for n in range(first + 1, end - 1)
        )
        weight = KNOWN_WORDS_WEIGHT if is_known or ends_in_a_town else WEIGHTS[test.fit]
        return weight + OWN_NAME * (any(one.is_own_name for one in routes) - all(one.by_operator for one in routes))

    def _test(self, span: Span, lines: Lines, *, is_a_name: bool = True) -> HasText | None:
        is_a_name = is_a_name and any(route.is_a_name for route in lines)
        return has_text(self.question, self.shape, span, lines, is_a_name=is_a_name) if lines else None

    def _by_itself(self, span: Span, lines: Lines) -> HasText | None:
        shape, role, towns = self.shape, self.question.role_before(span[0]), self._towns(span, lines)
        lines = _where(lines, lambda route: route not in shape.towns)
        if towns and (role is Role.IN or not lines or (best_fit(towns) is Fit.WHOLE and role is not Role.OF)):
            return self._test(span, towns)
        if role is Role.IN:
            return self._as_a_place(span, lines)
        lines = at_least(lines, Fit.WORDS) | _where(lines, lambda route: route.is_a_name or route not in shape.places)
        best, own = best_fit(lines), _where(lines, lambda route: route.is_own_name)
        # A legal form is rather that than a word in many names.
        is_derived = best is Fit.WHOLE and any(route.last.derived_from for route in at_least(lines, best))
        if not shape.is_listed and best_fit(own) >= (best if is_derived else min(Fit.WORDS, best)):
            return self._test(span, at_least(own, best_fit(own)))
        # The site's operator or a street count only where nothing of the thing's own fits as well.
        near = _where(lines, lambda route: not route.by_operator and (route.is_a_name or route not in shape.places))
        lines = near if best_fit(near) == best else lines
        # A genre or a word of a title counts in any form, the name of a person or a firm only in its best.
        in_any_form = _where(lines, lambda route: shape.is_listed and route.is_direct)
        return self._test(span, at_least(lines, best) | in_any_form)

    def _as_a_place(self, span: Span, lines: Lines) -> HasText | None:
        """After 'in' or 'at', for words that are no town of the store."""
        shape = self.shape
        if any(self.question.is_in(places, *span) for places in ("large_town", "country", "question_region")):
            return None
        places = at_least(_where(lines, lambda route: route in shape.places or route.by_operator), Fit.WORDS)
        names = at_least(_where(lines, lambda route: route.is_a_name), Fit.WORDS)
        if places and (shape.is_listed or best_fit(places) > best_fit(names)):
            return self._test(span, at_least(places, best_fit(places)), is_a_name=False)
        names = _where(names, lambda route: route.is_own_name) or names
        return self._test(span, at_least(names, best_fit(names)))

    def _towns(self, span: Span, lines: Lines) -> Lines:
        """'Frankfurt' is also 'Frankfurt am Main', but 'Essen' is not 'Bad Essen'."""
        question, shape = self.question, self.shape
        found = at_least(_where(lines, lambda route: route in shape.towns), Fit.WORDS)
        start = f" {question.tokens[span[0]].key} "
        leading = {
            route: {n: fit for n, fit in fits.items() if fit is Fit.WHOLE or texts.lines[n].startswith(start)}
            for route, fits in found.items()
            for texts in [question.values.of(shape.concept.iri, route)]
        }
        return at_least(leading, Fit.WORDS) or ({} if question.is_in("large_town", *span) else found)

    def _under_property(self, span: Span, lines: Lines) -> HasText | None:
        """'Welche Firmen leitet Y?' has a word for the property of which Y is the value."""
        (first, end), tokens = span, self.question.tokens
        role, at = lead(tokens, first)
        own = _where(lines, lambda route: route.is_own_name)
        wants_own = role is Role.OF or any(token.role is Role.WHO for token in tokens)
        for word in self.words:
            is_apart = word.end <= first or end <= word.first
            is_beside = word.end in (first, at) and role is not Role.OF
            if not isinstance(word.sense, Asks) or not is_apart or (role is Role.IN and not is_beside):
                continue
            routes = [r for r in self.shape.texts if not r.is_own_name and any(map(r.begins_with, word.sense.routes))]
            fit = best_fit(under := {route: lines[route] for route in routes if route in lines})
            if not under and not own and (test := self._in_another_role(span, lines, routes)):
                return test
            if self.shape.is_listed and any(route.is_a_name for route in under):
                # A performer is often only in the title.
                return self._test(span, at_least(under, fit) | at_least(own, min(fit, Fit.WORDS)))
            if under and (best_fit(own) < min(fit, Fit.WORDS) if wants_own else best_fit(own) <= fit):
                return self._test(span, at_least(under, fit))
        return None

    def _in_another_role(self, span: Span, lines: Lines, routes: Sequence[Route]) -> HasText | None:
        """Someone whom the store knows, but not in the role that is asked for."""
        roles = [route for route in routes if route.is_a_name]
        peers = _where(lines, lambda route: route.is_a_name and any(route.owner == one.owner for one in roles))
        if not (test := self._test(span, at_least(peers, best_fit(peers)))):
            return None
        return replace(test, matches=tuple(replace(test.matches[0], route=route) for route in roles))


def is_a_town(question: Question, shape: Shape, key: str) -> bool:
    return any(question.values.of(shape.concept.iri, route).whole(key) for route in shape.towns)


def _where(lines: Lines, holds: Callable[[Route], bool]) -> Lines:
    return {route: found for route, found in lines.items() if holds(route)}
