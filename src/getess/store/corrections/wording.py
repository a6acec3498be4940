"""Values in words. A correction names a part so, because the part's IRI changes with its values."""

from collections.abc import Mapping
from datetime import date, datetime, time
from hashlib import blake2b

from getess.abstracts.model import Ref, Thing, Value
from getess.knowledge import terms
from getess.knowledge.spelling import plain
from getess.store.corrections.model import Part, Said
from getess.store.nodes import clean, term

BOOKKEEPING = (terms.TYPE, terms.KIND, terms.SOURCE)
MAX_DEPTH = 3

_STREET, _BOX, _CODE, _TOWN, _COUNTRY, _AMOUNT, _LOW, _HIGH, _CURRENCY = (
    terms.SCHEMA + name
    for name in """streetAddress postOfficeBoxNumber postalCode addressLocality addressCountry
        price minPrice maxPrice priceCurrency""".split()
)


def said(value: Value | Part, things: Mapping[str, Thing]) -> Said:
    """A part that is only an instance of a class goes by that class, whatever a page calls it."""
    if isinstance(value, Ref) and value.iri not in things:
        return value
    part = part_of(things[value.iri], things) if isinstance(value, Ref) else value
    return Ref(part.classes[0]) if isinstance(part, Part) and is_named_for_its_class(part) else text_of(part, things)


def is_named_for_its_class(part: Part) -> bool:
    return plain(part.path.rpartition("/")[2]) == plain(terms.local_name(part.classes[0]))


def text_of(value: Value | Part, things: Mapping[str, Thing]) -> str:
    if isinstance(value, Ref):
        return _described(part_of(things[value.iri], things)) if value.iri in things else terms.local_name(value.iri)
    if isinstance(value, Part):
        return _described(value)
    if isinstance(value, datetime | time):  # The day of a moment is another property's.
        return f"{value:%H:%M:%S}".removesuffix(":00")
    return value.isoformat() if isinstance(value, date) else " ".join(term(value).value.split())


def part_of(thing: Thing, things: Mapping[str, Thing], depth: int = 0) -> Part:
    """Without its evidence, and with the last two steps of its IRI for a path."""
    facts: list[tuple[str, Value | Part]] = []
    for fact in thing.facts:
        inner = things.get(fact.value.iri) if isinstance(fact.value, Ref) else None
        if fact.property not in (terms.TYPE, terms.SOURCE) and not (inner and depth >= MAX_DEPTH):
            facts.append((fact.property, part_of(inner, things, depth + 1) if inner else fact.value))
    return Part(thing.classes, tuple(facts), "/".join(thing.iri.split("/")[-2:]))


def are_alike(one: Said | None, other: Said | None) -> bool:
    return _folded(one) == _folded(other)


def digest(value: Said) -> str:
    return blake2b(repr(_folded(value)).encode(), digest_size=6).hexdigest()


def _folded(value: Said | None) -> Said | None:
    return clean(value).casefold() if isinstance(value, str) else value


def _described(part: Part) -> str:
    if names := [text_of(value, {}) for prop, value in part.facts if prop == terms.NAME]:
        return min(names)
    texts = sorted((prop, text_of(value, {})) for prop, value in part.facts if prop not in BOOKKEEPING)
    first = dict(reversed(texts))

    def joined(*properties: str, by: str = " ") -> str:
        return by.join(first[prop] for prop in properties if prop in first)

    amount = joined(_AMOUNT, _LOW, _HIGH, by="-")
    amount = f"from {amount}" if _LOW in first and _HIGH not in first else amount
    leading = [joined(_STREET), joined(_BOX), joined(_CODE, _TOWN), f"{amount} {joined(_CURRENCY)}".strip()]
    told = (_STREET, _BOX, _CODE, _TOWN, _COUNTRY, _AMOUNT, _LOW, _HIGH, _CURRENCY)
    rest = [text for prop, text in texts if prop not in told and text not in map(first.get, told)]
    return ", ".join(dict.fromkeys(filter(None, (*leading, *rest)))) or terms.local_name(part.classes[0])
