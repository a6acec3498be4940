"""Run grammars over a document, each only where it is needed and only once."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter

from getess.gather.attention import turn_to
from getess.knowledge.grammar import MAX_REMEMBERED_LENGTH, Found, Grammar, Grammars
from getess.language.values import address, hours, identifiers, person, phone, simple, times, years
from getess.language.values.dates import DatePhrase, find_date_phrases
from getess.language.values.plugged_in import plugged_in
from getess.language.values.sieve import Sieve
from getess.language.values.value import Parsed, Scope, Value
from getess.structure.document import Document, Line

LOOK_BACK = 80

KINDS: dict[str, Callable[[Found, Scope], Parsed | None]] = {
    "text": simple.parse_text,
    "code": simple.parse_code,
    "flag": simple.parse_flag,
    "integer": simple.parse_integer,
    "decimal": simple.parse_decimal,
    "money": simple.parse_money,
    "email": simple.parse_email,
    "phone": phone.parse_phone,
    "person": person.parse_person,
    "vat_id": identifiers.parse_vat_id,
    "iban": identifiers.parse_iban,
    "time": times.parse_time,
}
# These put a value together from the matches of other grammars, over several lines.
COMPOSED_KINDS: dict[str, Callable[[Sieve, Scope], Iterator[tuple[int, int, Parsed]]]] = {
    "address": address.find_addresses,
    "opening_hours": hours.find_hours,
    "date": years.find_dates,
}


def find_values(grammar: Grammar, text: str, scope: Scope, offset: int = 0) -> list[Value]:
    """The values in a text that begins at `offset` in its document."""
    if grammar.type in COMPOSED_KINDS:
        return _composed(grammar, Sieve(text), scope)
    return _parsed(grammar, grammar.find(text), text, scope, offset)


def _parsed(grammar: Grammar, matches: Sequence[Found], text: str, scope: Scope, offset: int) -> list[Value]:
    values = []
    for found in matches:
        before = (scope.before + text[max(0, found.start - LOOK_BACK) : found.start])[-LOOK_BACK:]
        if parsed := (KINDS.get(grammar.type) or plugged_in(grammar.type))(
            found, Scope(scope.grammars, scope.region, before)
        ):
            weight = found.weight * parsed.weight
            values.append(Value(offset + found.start, offset + found.end, grammar.name, parsed, weight))
    return values


def _composed(grammar: Grammar, sieve: Sieve, scope: Scope) -> list[Value]:
    found = COMPOSED_KINDS[grammar.type](sieve, scope)
    return [Value(start, end, grammar.name, parsed, parsed.weight) for start, end, parsed in found]


class Scanner:
    def __init__(
        self, document: Document, grammars: Grammars, region: str | None = None, *, forgetful: bool = False
    ) -> None:
        """A `forgetful` one keeps only what would be costly to find again."""
        self._forgetful = forgetful
        self._document, self._grammars = document, grammars
        self.region = region
        self._last_scope = Scope(grammars, region, today=document.fetched_at.date())
        self._kept_sieve = None if forgetful else Sieve(document.text)
        self._pages: dict[str, list[Value]] = {}
        self._stretches: dict[tuple[str, int, int], list[Value]] = {}
        self._texts: dict[tuple[str, str], list[Value]] = {}

    @property
    def _sieve(self) -> Sieve:
        return _recent_sieve(self._document.text) if self._kept_sieve is None else self._kept_sieve

    @property
    def _scope(self) -> Scope:
        if self._last_scope.region != self.region:
            self._last_scope = replace(self._last_scope, region=self.region)
        return self._last_scope

    @cached_property
    def date_phrases(self) -> list[DatePhrase]:
        """As written, for readers that know more about the missing parts than the day of fetching."""
        return find_date_phrases(self._sieve, self._scope)

    def everywhere(self, name: str) -> list[Value]:
        if name not in self._pages:
            turn_to(self._document.url)
            grammar, sieve = self._grammars[name], self._sieve
            if grammar.type in COMPOSED_KINDS:
                self._pages[name] = _composed(grammar, sieve, self._scope)
            else:
                text, values = sieve.text, []
                for start, end in sieve.spans_for(grammar):
                    if matches := grammar.find(text[start:end]):
                        values += self._read(grammar, matches, start, end)
                self._pages[name] = values
        return self._pages[name]

    def starting_in(self, name: str, start: int, end: int) -> list[Value]:
        values = self.everywhere(name)
        return values[bisect_left(values, start, key=_start) : bisect_left(values, end, key=_start)]

    def between(self, name: str, start: int, end: int) -> list[Value]:
        """The values that begin in a stretch of one line, read as though the line began there."""
        grammar = self._grammars.by_name[name]
        if grammar.type in COMPOSED_KINDS:
            return self.starting_in(name, start, end)
        if (known := self._stretches.get((name, start, end))) is not None:
            return known
        return self._read(grammar, grammar.find(self._document.text[start:end]), start, end)

    def _read(self, grammar: Grammar, matches: Sequence[Found], start: int, end: int) -> list[Value]:
        key, text = (grammar.name, start, end), self._document.text
        if (values := self._stretches.get(key)) is None:
            values = []
            if matches:
                scope = Scope(self._grammars, self.region, text[max(0, start - LOOK_BACK) : start])
                values = _parsed(grammar, matches, text[start:end], scope, start)
            # A grammar remembers short lines itself.
            if not self._forgetful or end - start > MAX_REMEMBERED_LENGTH:
                self._stretches[key] = values
        return values

    def in_line(self, name: str, line: Line) -> list[Value]:
        return self.between(name, line.start, line.end)

    def in_text(self, name: str, text: str) -> list[Value]:
        """For text that is not the document's own: an attribute, or embedded markup."""
        key = name, text
        if (values := self._texts.get(key)) is None:
            grammar = self._grammars.by_name[name]
            if grammar.type in COMPOSED_KINDS:
                values = _composed(grammar, Sieve(text), self._scope)
            else:
                values = _parsed(grammar, found, text, self._scope, 0) if (found := grammar.find(text)) else []
            if not self._forgetful:
                self._texts[key] = values
        return values


_start = attrgetter("start")
_recent_sieve = lru_cache(maxsize=1)(Sieve)
