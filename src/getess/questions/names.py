"""The pieces of a question that name values: towns, firms, people, genres. The store says which is which."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from getess.language.values.scan import find_values
from getess.language.values.value import Scope
from getess.questions.pieces import Asks, Piece
from getess.questions.plan import HasText, Match, OnSite
from getess.questions.shapes import COUNTRY, POSTAL_CODE, Holds, Route, Shape
from getess.questions.values import Fit, StoredValues, spellings
from getess.questions.words import Role, Token, Wording, glued, key_of, lead

WEIGHTS = {Fit.WHOLE: 0.9, Fit.WORDS: 0.76, Fit.LOOSE: 0.68, Fit.NONE: 0.6}
SORT_WEIGHT = 0.92
"""Of a word that a property's grammar knows, such as a genre."""
KNOWN_WORDS_WEIGHT = 0.74
"""Of a whole name all of whose words have another sense, which then wins."""
WRITTEN_WEIGHT = 1.2
"""Of what stands in quotation marks, or has the form of a phone number or a host."""
OWN_NAME = 0.005
MAX_LISTED_VALUES = 12
MAX_TOWN_WORDS = 3

_QUOTED = re.compile(r'["„“”«»]([^"„“”«»]+)["„“”«»]')
_HOST = re.compile(r"(?<![\w@.-])(?:https?://)?(?:www\.)?([\w-]+(?:\.[\w-]+)+)/?")
_POSTAL_CODE = re.compile(r"\d{4,5}")
_Lines: TypeAlias = dict[Route, dict[int, Fit]]


@dataclass(frozen=True)
class Names:
    text: str
    tokens: Sequence[Token]
    language: str
    wording: Wording
    values: StoredValues
    shape: Shape
    asks: Sequence[Piece]
    """The words for properties."""
    known: Container[int]
    """The tokens that have another sense for this class."""
    known_anywhere: Container[int]

    def pieces(self) -> Iterator[Piece]:
        quoted = [self._between(*match.span(1)) for match in _QUOTED.finditer(self.text)]
        for (first, end), lines in self._search([first for first, _ in quoted]).items():
            if test := self._test(first, end, lines):
                yield Piece(first, end, test, WRITTEN_WEIGHT if (first, end) in quoted else self._weight(first, end, test))
        for first, end in quoted:
            if first < end:
                yield Piece(first, end, lacking_name(self._typed(first, end), self.shape), WRITTEN_WEIGHT)
        yield from self._sorts()
        yield from self._places()
        yield from self._written()

    def _between(self, start: int, end: int) -> tuple[int, int]:
        inside = [n for n, token in enumerate(self.tokens) if token.key and start <= token.start < end]
        return (inside[0], inside[-1] + 1) if inside else (0, 0)

    def _typed(self, first: int, end: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[end - 1].end]

    def _search(self, quoted: Container[int]) -> dict[tuple[int, int], _Lines]:
        found: dict[tuple[int, int], _Lines] = {}
        tokens, stems = self.tokens, self.wording.stems
        words = [n for n, token in enumerate(tokens) if token.key]
        spans = [(first, last + 1) for first in words for last in words if last >= first]
        keys = {
            (first, end): [glued(tokens[first : end - 1]) + stem for stem in stems(tokens[end - 1].key)]
            for first, end in spans
            if end - first > 1 or first in quoted or (first not in self.known and len(tokens[first].key) > 1)
        }
        for route in self.shape.texts:
            texts = self.values.of(self.shape.concept.iri, route)
            lines: dict[int, Fit] | None = None
            for first, end in spans if texts.values else ():
                if end == first + 1:
                    lines = None if route.holds is Holds.TEXT and (not tokens[first].role or first in quoted) else {}
                if lines != {}:
                    lines = texts.with_word(stems(tokens[end - 1].key), lines)
                is_telling = first in quoted or (
                    not tokens[end - 1].role
                    and any(n not in self.known and len(tokens[n].key) > 1 and tokens[n].key.isalpha() for n in range(first, end))
                )
                whole = {line: Fit.WHOLE for key in keys.get((first, end), ()) for line in texts.whole(key)}
                if whole or (lines and is_telling):
                    found.setdefault((first, end), {})[route] = (lines or {}) | whole
        return found

    def _weight(self, first: int, end: int, test: HasText) -> float:
        weight, inner = WEIGHTS[test.fit], range(first + 1, end - 1)
        if all(n in self.known for n in range(first, end)) and lead(self.tokens, first)[0] is not Role.OF:
            weight = KNOWN_WORDS_WEIGHT
        elif any(self.tokens[n].role is Role.IN and self._is_a_town(glued(self.tokens[n + 1 : end])) for n in inner):
            weight = KNOWN_WORDS_WEIGHT  # "Ferienwohnung in Rostock" is a title, and rather a question.
        routes = [match.route for match in test.matches]
        return weight + OWN_NAME * (any(r.is_own_name for r in routes) - all(r.by_operator for r in routes))

    def _is_a_town(self, key: str) -> bool:
        return any(self.values.of(self.shape.concept.iri, route).whole(key) for route in self.shape.towns)

    def _test(self, first: int, end: int, lines: _Lines) -> HasText | None:
        """Chooses among the properties that have these words in a value."""
        shape, role, key = self.shape, lead(self.tokens, first)[0], glued(self.tokens[first:end])
        towns = self._towns(first, end, lines)
        fits = {route: max(found.values()) for route, found in lines.items() if route not in shape.towns}
        own = {route: fit for route, fit in fits.items() if route.is_own_name}
        if test := self._under_property(first, end, lines, is_a_town=bool(towns)):
            return test
        town_fit = max((max(found.values()) for found in towns.values()), default=Fit.NONE)
        if towns and (role is Role.IN or (town_fit is Fit.WHOLE and role is not Role.OF) or not fits):
            return self._has(first, end, towns, is_a_name=False)
        if role is Role.IN:
            if key in self.wording.table("large_town") or key in self.wording.table("country"):
                return None
            least = Fit.WHOLE if shape.is_listed else Fit.WORDS
            places = {r: fit for r, fit in fits.items() if (r in shape.places or r.by_operator) and fit >= Fit.WORDS}
            fits = places or {route: fit for route, fit in fits.items() if fit >= least and route.is_a_name}
            fits = {r: fit for r, fit in own.items() if fit >= max(least, *fits.values()) and not shape.is_listed} or fits if fits else {}
        elif not shape.is_listed and own and max(own.values()) >= min(Fit.WORDS, max(fits.values())):
            fits = own
        if not fits:
            return None
        # The site's operator or a street only count where nothing of the thing's own fits as well.
        near = {r: fit for r, fit in fits.items() if not r.by_operator and (r.is_a_name or r not in shape.places)}
        fits = near if near and max(near.values()) >= max(fits.values()) and role is not Role.IN else fits
        best = max(fits.values())
        # A genre or a word in a title counts in any form. The name of a person or a firm only in its best.
        chosen = {
            route: found
            for route in fits
            if (found := _at_least(lines[route], Fit.LOOSE if shape.is_listed and _is_own(route) else best))
        }
        is_a_name = role is not Role.IN or not shape.is_listed
        return self._has(first, end, chosen, is_a_name=is_a_name and any(route.is_a_name for route in chosen))

    def _towns(self, first: int, end: int, lines: _Lines) -> _Lines:
        """'Frankfurt' is also 'Frankfurt am Main', but 'Essen' is not 'Bad Essen' where the store has both."""
        start = f" {self.tokens[first].key} "
        found = {route: _at_least(lines[route], Fit.WORDS) for route in self.shape.towns if route in lines}
        leading = {
            route: {n: fit for n, fit in fits.items() if fit is Fit.WHOLE or texts.lines[n].startswith(start)}
            for route, fits in found.items()
            for texts in [self.values.of(self.shape.concept.iri, route)]
        }
        is_listed = glued(self.tokens[first:end]) in self.wording.table("large_town")
        return {route: fits for route, fits in (leading if any(leading.values()) or is_listed else found).items() if fits}

    def _under_property(self, first: int, end: int, lines: _Lines, *, is_a_town: bool) -> HasText | None:
        """'Welche Firmen leitet Y?' has a word for the property of which Y is the value."""
        role, at = lead(self.tokens, first)
        own = {route: found for route, found in lines.items() if route.is_own_name}
        own_fit = max((fit for found in own.values() for fit in found.values()), default=Fit.NONE)
        wants_own = role is Role.OF or any(token.role is Role.WHO for token in self.tokens)
        for word in self.asks:
            assert isinstance(word.sense, Asks)
            is_beside = word.end in (first, at) and role is not Role.OF
            if first < word.end and word.first < end or (role is Role.IN and is_a_town and not is_beside):
                continue
            routes = [r for r in self.shape.texts if any(r.begins_with(one) for one in word.sense.routes)]
            if not (under := {route: lines[route] for route in routes if route in lines and not route.is_own_name}):
                # Someone who has another role is still not the one asked for.
                peer = next((r for r in lines for one in routes if len(r.steps) > 1 and r.owner == one.owner and r.is_a_name and one.is_a_name), None)
                if peer and not own:
                    found = self._has(first, end, {peer: _at_least(lines[peer], max(lines[peer].values()))})
                    return replace(found, matches=tuple(replace(found.matches[0], route=one) for one in routes if one.is_a_name))
                continue
            fit = max(fit for found in under.values() for fit in found.values())
            if self.shape.is_listed and any(route.is_a_name for route in under):
                return self._has(first, end, {r: _at_least(found, fit) for r, found in under.items()} | {r: _at_least(found, min(fit, Fit.WORDS)) for r, found in own.items()})
            if fit > own_fit + (wants_own and own_fit >= Fit.WORDS) or (fit == own_fit and not wants_own):
                return self._has(first, end, {r: _at_least(found, fit) for r, found in under.items()}, is_a_name=any(r.is_a_name for r in under))
        return None

    def _has(self, first: int, end: int, lines: Mapping[Route, Mapping[int, Fit]], *, is_a_name: bool = True) -> HasText:
        matches = []
        for route, found in lines.items():
            texts = self.values.of(self.shape.concept.iri, route)
            values = [texts.values[line] for line in sorted(found)]
            if len(values) > MAX_LISTED_VALUES and route not in self.shape.towns and min(found.values()) < Fit.WHOLE:
                stems = (self.wording.stems(token.key) for token in self.tokens[first:end] if token.key)
                words = tuple(spellings(one, values, min(found.values())) for one in stems)
                whole = (texts.values[line] for line in sorted(found) if found[line] is Fit.WHOLE)
                matches.append(Match(route, tuple(whole), words))
            elif values:
                matches.append(Match(route, tuple(values)))
        fit = max(fit for found in lines.values() for fit in found.values())
        return HasText(self._typed(first, end), tuple(matches), fit, is_a_name)

    def _sorts(self) -> Iterator[Piece]:
        """A word that a grammar knows in lower case is a value even where the store lacks it: 'techno'."""
        shape = self.shape
        routes = [r for r in shape.texts if _is_own(r) and r.last.unlabelled and not r.last.field and r not in shape.places]
        for route in (route for route in routes if route.holds is Holds.TEXT):
            for first, token in enumerate(self.tokens):
                for end in (end for end in (first + 1, first + 2) if end <= len(self.tokens) and not token.role):
                    typed, last = self._typed(first, end).lower(), self.tokens[end - 1].key
                    forms = (typed[: len(typed) - len(last) + len(stem)] for stem in self.wording.stems(last))
                    if any(self._is_known_to(route, form) for form in forms):
                        yield Piece(first, end, self._sort(first, end, route), SORT_WEIGHT)

    def _is_known_to(self, route: Route, word: str) -> bool:
        found = (one for name in route.last.grammars for one in self.wording.grammars[name].find(word))
        return any(one.weight >= 1 and one.text == word for one in found)

    def _sort(self, first: int, end: int, route: Route) -> HasText:
        lines: _Lines = {}
        for one in (route, *(one for one in self.shape.texts if one.is_own_name)):
            found, texts = None, self.values.of(self.shape.concept.iri, one)
            for token in (token for token in self.tokens[first:end] if token.key):
                found = texts.with_word(self.wording.stems(token.key), found)
            if found := (found or {}) | dict.fromkeys(texts.whole(glued(self.tokens[first:end])), Fit.WHOLE):
                lines[one] = found
        if not lines:
            return lacking(self._typed(first, end), [route])
        return replace(self._has(first, end, lines, is_a_name=False), fit=Fit.WHOLE)

    def _places(self) -> Iterator[Piece]:
        """Those that the store lacks, or calls otherwise. They are conditions all the same."""
        shape, table = self.shape, self.wording.table
        for first, token in enumerate(self.tokens):
            is_led = lead(self.tokens, first)[0] is Role.IN or self._follows_a_place(first)
            for end in range(first + 1, min(first + MAX_TOWN_WORDS, len(self.tokens)) + 1):
                words, typed = self.tokens[first:end], self._typed(first, end)
                key, is_new = glued(words), end - 1 not in self.known_anywhere
                if token.role or not words[-1].key:
                    break
                if (code := table("country").get(key)) and (routes := shape.address_field(COUNTRY)):
                    yield Piece(first, end, HasText(typed, (Match(routes[0], (code,)),), Fit.WHOLE), WEIGHTS[Fit.WHOLE])
                elif _POSTAL_CODE.fullmatch(typed) and (routes := shape.address_field(POSTAL_CODE)):
                    yield Piece(first, end, lacking(typed, routes), WEIGHTS[Fit.NONE])
                elif (town := table("question_town").get(key)) and self._is_a_town(key_of(town)):
                    matches = tuple(Match(route, (town, typed)) for route in shape.towns)
                    yield Piece(first, end, HasText(typed, matches, Fit.WHOLE), SORT_WEIGHT)
                elif shape.towns and (key in table("large_town") or (is_led and is_new and self._is_one_name(words))):
                    yield Piece(first, end, lacking(typed, shape.towns), WEIGHTS[Fit.NONE])

    def _follows_a_place(self, first: int) -> bool:
        """The second town of 'in Berlin oder Oberunterdorf'."""
        role, at = lead(self.tokens, first)
        if role not in (Role.OR, Role.AND, Role.COMMA) or not at or at - 1 in self.known_anywhere:
            return False
        start = next(n for n in reversed(range(at)) if not n or self.tokens[n - 1].role)
        return lead(self.tokens, start)[0] is Role.IN or self._follows_a_place(start)

    def _is_one_name(self, words: Sequence[Token]) -> bool:
        if any(word.role or not word.key.isalpha() for word in words):
            return False
        # A town of the store, or a word with capitals, does not go on in lower case.
        goes_on = len(words) > 1 and (self._is_a_town(words[0].key) or words[0].text[0].isupper() > words[-1].text[0].isupper())
        return not goes_on

    def _written(self) -> Iterator[Piece]:
        for host in _HOST.finditer(self.text):
            sites = self.values.sites()
            for line in sites.whole(key_of(host[1]))[:1]:
                yield Piece(*self._between(*host.span()), OnSite(sites.values[line]), WRITTEN_WEIGHT)
        routes = [route for route in self.shape.holding(Holds.PHONE) if len(route.steps) == 1]
        if routes and sum(map(str.isdigit, self.text)) > len("12345"):
            grammars = self.wording.grammars
            scope = Scope(grammars, grammars.meanings("language_region").get(self.language))
            for value in find_values(grammars["phone"], self.text, scope):
                number = str(value.parsed.value)
                first, end = self._between(value.start, value.end)
                test = HasText(number, tuple(Match(route, (number,)) for route in routes), Fit.WHOLE, is_a_name=True)
                yield Piece(first - (self.text[value.start] == "+"), end, test, 1.05)


def lacking(text: str, routes: Sequence[Route], *, is_a_name: bool = False) -> HasText:
    """A condition on a value that the store does not have."""
    return HasText(text, tuple(Match(route, (text,)) for route in routes), Fit.NONE, is_a_name)


def lacking_name(text: str, shape: Shape, asked: Sequence[Route] = ()) -> HasText:
    routes = (r for r in shape.texts if r.is_own_name or (r.is_a_name and any(r.begins_with(one) for one in asked)))
    return lacking(text, list(routes), is_a_name=True)


def _is_own(route: Route) -> bool:
    return len(route.steps) == 1 and not route.by_operator


def _at_least(lines: Mapping[int, Fit], least: Fit) -> dict[int, Fit]:
    return {line: fit for line, fit in lines.items() if fit >= least}
