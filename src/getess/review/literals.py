"""Text that a person typed, through the grammars that read such values on a page."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from zoneinfo import available_timezones

from phonenumbers import SUPPORTED_REGIONS

from getess.abstracts.model import Site
from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.grammar import Grammar
from getess.knowledge.load import Knowledge
from getess.knowledge.spelling import plain, plain_words
from getess.language.values.region import find_region
from getess.language.values.scan import find_values
from getess.language.values.simple import local_currency
from getess.language.values.value import Parsed, Scope, Value

PLAIN_GRAMMARS = {
    "boolean": "yes_or_no",
    "integer": "whole_number",
    "decimal": "decimal_number",
    "date": "date",
    "time": "time",
    "dateTime": "time",
}
"""The core's own, by datatype."""
ZONE = "zone"
"""The field of a time that names its zone."""

_BY_TYPE = {"flag": "boolean", "integer": "integer", "decimal": "decimal"}
_OPEN_ENDED = ("money", "opening_hours")
"""Words beside a value of these types say more about it, or are part of what it sums up."""
_COUNTRY, _CURRENCY = terms.SCHEMA + "addressCountry", terms.SCHEMA + "priceCurrency"


class Literals:
    """It reads as the site's own text is read: in its country, on the day of its newest page."""

    def __init__(self, site: Site, knowledge: Knowledge) -> None:
        self._site, self._grammars = site, knowledge.grammars

    def parse(self, text: str, grammars: Sequence[Grammar], *, is_a_quote: bool = False) -> tuple[Parsed, str] | None:
        """With the words beside the value. In a quote from a page, those are its label."""
        for grammar in grammars:
            for spelling in dict.fromkeys(self._spellings(text, grammar)):
                found = find_values(grammar, spelling, self._scope)
                if len({value.parsed.value for value in found}) > 1 and grammar.type != "text" and not is_a_quote:
                    raise GetessError(f'"{text}" has several values. Give one at a time.')
                rest = f"{spelling[: found[0].start]} {spelling[found[0].end :]}".strip() if found else ""
                if found and grammar.type == "address" and not is_a_quote:
                    return self._whole_address(found[0].parsed, spelling, rest), ""
                if found and (is_a_quote or _covers(grammar, rest)):
                    return found[0].parsed, rest
        return next(((parsed, "") for grammar in grammars if (parsed := self._bare(text, grammar))), None)

    def currency(self, text: str) -> str | None:
        found = self.parse(f"1 {text}", [self._grammars["money"]])
        code = text.upper() if re.fullmatch("[A-Za-z]{3}", text) else None
        return str(found[0].fields["currency"]) if found and not found[1] else code

    @staticmethod
    def zone(text: str) -> str | None:
        return next((name for name in available_timezones() if name.casefold() == text.casefold()), None)

    def usual_zone(self, properties: Sequence[str]) -> str:
        stated = self._commonest(*properties)
        return stated or self._grammars.meanings("time_zone").get(self._scope.region or "", "UTC")

    def _spellings(self, text: str, grammar: Grammar) -> Iterator[str]:
        """On a page, a bare number is no time and no amount. In a form it can be nothing else."""
        if grammar.type == "time":
            with suppress(ValueError):
                yield f"{datetime.fromisoformat(text):%H:%M}" if "T" in text else text
            yield f"{text}:00" if text.isdigit() else text
        elif grammar.type == "money":
            yield text
            currency = self._commonest(_CURRENCY) or local_currency(self._scope.region, self._grammars)
            if number := re.search(r"\d[\d.,\s–-]*(?<=\d)", text):
                yield f"{text[: number.end()]} {currency}{text[number.end() :]}"
        elif grammar.type == "address":
            yield ", ".join(_pieces(text))
        else:
            yield text

    def _whole_address(self, parsed: Parsed, text: str, rest: str) -> Parsed:
        """A page's address is read amid other words, and they are passed over. A typed one has no others."""
        *_, last = pieces = _pieces(text)
        if last in SUPPORTED_REGIONS and last in _pieces(rest):
            parsed = replace(parsed, fields={**parsed.fields, "country": last})
        used = {word for value in parsed.fields.values() for word in plain_words(str(value))}
        unused = [piece for piece in pieces if used.isdisjoint(plain_words(piece))]
        for piece in (*unused, *(piece for piece in _pieces(rest) if not used.issuperset(plain_words(piece)))):
            if not ("country" in parsed.fields and self._grammars["country"].find(f" {piece}")):
                raise GetessError(
                    f'"{piece}" cannot be read as a part of the address. Write street and number, postal code and '
                    "town, and country, with commas between; or correct one of these by itself."
                )
        return parsed

    def _bare(self, text: str, grammar: Grammar) -> Parsed | None:
        """A value that the grammar knows only by the words around it."""
        if grammar.type == "flag" and text.lower() in ("true", "false"):
            return Parsed(text.lower() == "true")
        if grammar.type == "money" and re.fullmatch(r"0+([.,]0+)?(\s*\D{1,4})?", text):
            return Parsed("0", {"amount": Decimal(0)})
        if grammar.type == "person" and plain(text) and not re.search(r"[\d@]", text):
            return Parsed(text, {"name": text})
        simple = self._grammars[PLAIN_GRAMMARS[_BY_TYPE[grammar.type]]] if grammar.type in _BY_TYPE else grammar
        found = self.parse(text, [simple]) if simple is not grammar else None
        return found[0] if found else None

    def _commonest(self, *properties: str) -> str | None:
        values = [str(f.value) for thing in self._site.things for f in thing.facts if f.property in properties]
        return max(sorted(set(values)), key=values.count, default=None)

    @cached_property
    def _scope(self) -> Scope:
        pages = self._site.pages
        today = max((page.fetched_at.date() for page in pages), default=date.today())
        scope = Scope(self._grammars, self._commonest(_COUNTRY), today=today)
        if scope.region:
            return scope
        facts = [fact for thing in self._site.things for fact in thing.facts]
        quotes = [e.quote for fact in facts if fact.property == terms.ADDRESS for e in fact.evidence[:1]]
        addresses: list[Value] = [a for quote in quotes for a in find_values(self._grammars["address"], quote, scope)]
        texts = sorted({fact.value for fact in facts if isinstance(fact.value, str)})
        language = next((page.language for page in pages if page.language), None)
        return replace(scope, region=find_region(self._site.name, addresses, texts, language, self._grammars))


def _pieces(text: str) -> list[str]:
    return [piece.strip() for piece in re.split(r"[,;|•·]", text) if plain(piece)]


def _covers(grammar: Grammar, rest: str) -> bool:
    """A digit that is left over, or part of a name, would be lost without a word."""
    if grammar.type in ("person", "text"):
        return not plain(rest)
    return grammar.type in _OPEN_ENDED or not any(map(str.isdigit, rest))
