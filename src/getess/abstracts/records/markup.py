"""Drafts from JSON-LD and microdata."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal, InvalidOperation
from functools import cached_property
from urllib.parse import urljoin
from zoneinfo import ZoneInfo

from getess.abstracts.claims import words_of
from getess.abstracts.markup import item_address, item_class
from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.abstracts.records.drafts import SMALL_HOURS
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.moments import (
    fault_of,
    has_another_clock,
    is_a_moment,
    is_meant_as_written,
    written_moment,
)
from getess.abstracts.records.statements import Draft, Statement, option_value
from getess.abstracts.records.states import split_state
from getess.abstracts.records.zones import zone_at, zone_named
from getess.knowledge import terms
from getess.knowledge.grammar import Grammars
from getess.knowledge.ontology import Option, Property
from getess.knowledge.spelling import plain
from getess.language.mentions import find_mentions
from getess.language.values.simple import currency_code, local_currency
from getess.language.values.value import Parsed, Scalar
from getess.structure.document import Item

WEIGHT = 0.85
TIME_WEIGHT = 0.6
"""Less than the text's: generators often get the zone wrong."""
NOTHING_WEIGHT = 0.3
"""Generators give a price of 0 where none was entered."""
END_OF_DAY = time(23, 59)
MAX_PARTS = 4


def markup_drafts(reading: Reading, kind: Kind, zone: ZoneInfo, dropped: list[Evidence]) -> Iterator[Draft]:
    """A link that items with other titles share leads to their list."""
    printed = _PrintedTimes(reading, kind)
    drafts = [
        draft
        for item, group in _all_items(reading.document.items)
        if item_class(item, kind.concept, kind.knowledge.ontology)
        and not any(map(item.at, kind.concept.markup_members))
        for draft in _Item(item, reading, kind, zone, printed).drafts(group, dropped)
    ]
    titles = Counter(url for url, _ in {(draft.link[0], draft.title.value) for draft in drafts if draft.link})
    for draft in drafts:
        draft.link = draft.link if draft.link and titles[draft.link[0]] == 1 else None
        yield draft


def _all_items(values: Sequence[str | Item], group: Item | None = None) -> Iterator[tuple[Item, Item | None]]:
    """Each with the item in which it stands."""
    for item in values:
        if isinstance(item, Item):
            yield item, group
            for inner in item.values.values():
                yield from _all_items(inner, item)


def _address_parts(address: str | Item) -> list[str]:
    if isinstance(address, str):
        return [part.strip() for part in address.split(",")]
    keys = ("addressLocality", "addressRegion", "addressCountry", "addressCountry/name")
    return [value for key in keys for value in address.at(key) if isinstance(value, str)]


class _PrintedTimes:
    """Those in a page's text. They are sought only when markup leaves a doubt."""

    def __init__(self, reading: Reading, kind: Kind) -> None:
        self._scanner, self._grammars = reading.scanner, kind.start_time.grammars if kind.start_time else ()

    def holds(self, clock: time) -> bool:
        return clock in self._all

    @cached_property
    def _all(self) -> set[object]:
        return {value.parsed.value for name in self._grammars for value in self._scanner.everywhere(name)}


class _Item:
    def __init__(self, item: Item, reading: Reading, kind: Kind, zone: ZoneInfo, printed: _PrintedTimes) -> None:
        self._item, self._reading, self._kind, self._usual_zone, self._printed = item, reading, kind, zone, printed

    def drafts(self, group: Item | None, dropped: list[Evidence]) -> Iterator[Draft]:
        kind = self._kind
        names = self._texts(kind.title) or self._names(self._item)
        titled = (Statement(kind.title, name, self._evidence(name, TIME_WEIGHT)) for name in names)
        anchors = list(titled if kind.is_titled else self._valued(kind.anchor))
        for prop in filter(None, (kind.anchor, kind.derived(kind.anchor, "until")) if names else ()):
            faults = ((text, fault_of(text)) for text in self._texts(prop))
            dropped += [replace(self._evidence(text, 0), note=fault) for text, fault in faults if fault]
        if not anchors or not names:
            return
        title, states = split_state(names[0], kind) if kind.is_timed else (names[0], [])
        statements = [Statement(prop, value, self._evidence(names[0])) for prop, value in states]
        statements += [statement for prop in kind.valued for statement in self._valued(prop)]
        statements += [
            Statement(p, text, self._evidence(text))
            for p in kind.worded
            for text in self._texts(p)
            if self._is_a_name(p, text)
        ]
        statements += self._states() if kind.is_timed else self._qualities()
        statements += anchors[1:] if not (kind.is_timed or kind.is_titled or kind.is_keyed_by_anchor) else []
        for name in self._names(group)[:1] if group else ():
            statements += [Statement(p, name, self._evidence(name, TIME_WEIGHT)) for p in kind.worded if p.from_heading]
        statements = _without_one_night(statements, anchors[0], kind)
        draft = Draft(
            self._reading, anchors[0], Statement(kind.title, title, self._evidence(names[0], TIME_WEIGHT)), statements
        )
        if self._address:
            draft.address = self._address, self._evidence(str(self._address.value))
        for text in self._texts(kind.link)[:1] if kind.link else ():
            with suppress(ValueError):
                if (url := urljoin(self._reading.document.url, text)).startswith(("http:", "https:", "file:")):
                    draft.link = url, self._evidence(text, 0.7)
        draft.listed = self._reading.number, -1
        draft.zone = self._zone if self._zone != self._usual_zone else None
        if plain(title):
            yield draft

    def _is_a_name(self, prop: Property, text: str) -> bool:
        grammars = [self._kind.knowledge.grammars[name] for name in prop.grammars if prop is self._kind.names]
        looks_right = not grammars or any(grammar.find(text) for grammar in grammars)
        return looks_right and "://" not in text and not self._kind.is_a_placeholder(text)

    def _names(self, item: Item) -> list[str]:
        keys = self._kind.knowledge.ontology.properties[terms.NAME].markup_keys
        return [text for key in keys for text in item.texts(key)]

    def _qualifying(self, offer: Item) -> list[str]:
        """What may tell it from others: that under the keys of its options' properties, its name and its category."""
        keys = dict.fromkeys(key for prop, _ in self._kind.qualifiers.values() for key in prop.markup_keys)
        return [*(text for key in keys for text in offer.texts(key)), *self._names(offer), *offer.texts("category")]

    def _given(self, prop: Property) -> list[str | Item]:
        return [value for key in prop.markup_keys for value in self._item.at(key)]

    def _texts(self, prop: Property) -> list[str]:
        given = self._given(prop)
        return [
            text for value in given for text in ([value] if isinstance(value, str) else self._names(value)[:1]) if text
        ]

    def _valued(self, prop: Property) -> Iterator[Statement]:
        kind = self._kind.type_of(prop)
        if kind == "money" and not self._kind.is_timed and (stated := list(self._structured_amounts(prop))):
            yield from stated
            return
        for holder, text in self._with_holders(prop):
            if kind in ("date", "time") and is_a_moment(text):
                day, clock = self._moment(text)
                if value := day if kind == "date" else clock:
                    yield Statement(prop, value, self._evidence(text, WEIGHT if kind == "date" else TIME_WEIGHT))
            elif kind == "money" and (amount := _number(text)) is not None:
                yield self._amount(prop, amount, text, holder)
            else:
                found = [value for name in prop.grammars for value in self._reading.scanner.in_text(name, text)]
                yield from (Statement(prop, v.parsed.value, self._evidence(text), v.parsed.fields) for v in found)

    def _structured_amounts(self, prop: Property) -> Iterator[Statement]:
        """Each an item, such as an offer, that has its number, its bounds and its unit under keys of their own."""
        knowledge, qualifiers = self._kind.knowledge, self._kind.qualifiers
        keys_of = {part.field: part.markup_keys for part in knowledge.ontology.properties_of(terms.OFFER)}
        for holder in (given for given in self._given(prop) if isinstance(given, Item)):
            parts = [part for part, _ in _all_items([holder])][:MAX_PARTS]
            said = {
                name: [t for part in parts for key in keys for t in part.texts(key)] for name, keys in keys_of.items()
            }
            amounts = {name: n for name in ("low", "high") if said[name] and (n := _number(said[name][0]))}
            if len(set(amounts.values())) < 2:
                amount = next(filter(None, (*map(_number, said["amount"]), *amounts.values())), None)
                amounts = {"amount": amount} if amount else {}
            if amounts:
                written = next(iter(said["currency"]), "")
                currency = _currency(written, self._reading.scanner.region, knowledge.grammars)
                value = f"{'-'.join(map(str, amounts.values()))} {currency}"
                units = (
                    found
                    for part in parts
                    for text in self._qualifying(part)
                    for found in self._options(text, qualifiers)
                )
                yield Statement(prop, value, self._evidence(value), {**amounts, "currency": currency}, (*units,)[:1])

    def _qualities(self) -> Iterator[Statement]:
        for prop in dict.fromkeys(prop for prop, _ in self._kind.states.values()):
            own = {key: pair for key, pair in self._kind.states.items() if pair[0] is prop}
            yield from (found for text in self._texts(prop) for found in self._options(text, own))

    def _options(self, text: str, options: Mapping[str, tuple[Property, Option]]) -> Iterator[Statement]:
        """By an option's value or its words, which markup may write as 'FULL_TIME' or as a term."""
        spaced = words_of(text).replace("_", " ") if " " not in text else text
        said = {m.term for m in find_mentions(spaced, None, self._kind.knowledge, in_record=True)}
        for key, (prop, option) in options.items():
            if key in said or plain(terms.local_name(option.value or "")) == plain(spaced) != "":
                yield Statement(prop, option_value(option, text), self._evidence(text))

    def _with_holders(self, prop: Property) -> Iterator[tuple[Item, str]]:
        """Each text with the item in which it stands, such as one offer of several."""
        for path, _, key in (key.rpartition("/") for key in prop.markup_keys):
            for holder in self._item.at(path) if path else [self._item]:
                if isinstance(holder, Item):
                    yield from ((holder, text) for text in holder.texts(key))

    def _amount(self, prop: Property, amount: Decimal, text: str, holder: Item) -> Statement:
        knowledge, qualifiers = self._kind.knowledge, self._kind.qualifiers
        fields: dict[str, Scalar] = {"amount": amount}
        if amount:
            written = next(iter(holder.texts("priceCurrency")), "")
            fields["currency"] = _currency(written, self._reading.scanner.region, knowledge.grammars)
        named = "\n".join(self._qualifying(holder)) if holder is not self._item else ""
        said = [
            Statement(qualifiers[m.term][0], option_value(qualifiers[m.term][1], m.lemma), self._evidence(m.lemma))
            for m in find_mentions(named, None, knowledge, in_record=True)
            if m.term in qualifiers
        ]
        evidence = self._evidence(text, TIME_WEIGHT if amount else NOTHING_WEIGHT)
        return Statement(prop, " ".join(map(str, fields.values())), evidence, fields, tuple(said[:1]))

    def _moment(self, text: str) -> tuple[date | None, time | None]:
        """On the place's clock. Midnight is no time, unless it was written as another and ends no whole days."""
        if (written := written_moment(text)) is None:
            return None, None
        local = self._local(written)
        is_a_time = local.time() != time() or (written.time() != time() and not self._lasts_whole_days)
        return local.date(), local.time() if is_a_time else None

    def _local(self, moment: datetime) -> datetime:
        is_converted = has_another_clock(moment, self._zone) and not self._keeps_its_clock
        return moment.astimezone(self._zone) if is_converted else moment

    def _first_moment(self, prop: Property | None) -> datetime | None:
        return next(filter(None, map(written_moment, self._texts(prop) if prop else ())), None)

    @cached_property
    def _keeps_its_clock(self) -> bool:
        start = self._first_moment(self._kind.anchor)
        return start is not None and is_meant_as_written(start, self._zone, self._printed.holds)

    @cached_property
    def _lasts_whole_days(self) -> bool:
        start, end = map(self._first_moment, (self._kind.anchor, self._kind.derived(self._kind.anchor, "until")))
        if start is None or end is None:
            return False
        return self._local(start).time() == time() and self._local(end).time() in (time(), END_OF_DAY)

    @cached_property
    def _zone(self) -> ZoneInfo:
        """By the address of its place, which may be written in a way that no grammar of addresses reads."""
        addresses = [address for place in self._places for address in place.at("address")]
        parts = [text for address in addresses[:1] for text in _address_parts(address)]
        grammars, start = self._kind.knowledge.grammars, self._first_moment(self._kind.anchor)
        return zone_named(parts, start, zone_at(self._address, self._usual_zone, grammars), grammars)

    @cached_property
    def _places(self) -> list[Item]:
        given = self._given(self._kind.place) if self._kind.place else []
        return [place for place in given if isinstance(place, Item)]

    @cached_property
    def _address(self) -> Parsed | None:
        found = (item_address(place, self._reading) for place in reversed(self._places))
        return next((address.parsed for address in found if address), None)

    def _states(self) -> Iterator[Statement]:
        for prop, option in self._kind.states.values():
            wanted = terms.local_name(option.value or "" if option.kind == "term" else prop.iri).lower()
            for text in self._texts(prop):
                if terms.local_name(text).lower() == wanted:
                    yield Statement(prop, option_value(option, text), self._evidence(text))

    def _evidence(self, quote: str, weight: float = WEIGHT) -> Evidence:
        return self._reading.hidden_evidence(quote, "markup", "markup", weight)


def _currency(written: str, region: str | None, grammars: Grammars) -> str:
    """The code for a sign, a name or a code in any case; else that of the country."""
    found = grammars["currency"].find(written)
    code = found[0].fields["value"] if found else written.strip().upper()
    code = currency_code(code, region, grammars)
    return code if re.fullmatch("[A-Z]{3}", code) else local_currency(region, grammars)


def _number(text: str) -> Decimal | None:
    try:
        amount = Decimal(text.replace(",", ".")) if re.fullmatch(r"\d{1,7}(?:[.,]\d{1,2})?", text) else None
    except InvalidOperation:
        return None
    return amount and (amount.to_integral() if amount == amount.to_integral() else amount.quantize(Decimal("0.01")))


def _without_one_night(statements: list[Statement], anchor: Statement, kind: Kind) -> list[Statement]:
    """An end in the small hours of the next day is no second day, and one at 23:59 is no time."""
    last_day = kind.derived(kind.anchor, "until")
    end = kind.start_time and kind.derived(kind.start_time, "until")
    clocks = [s.value for s in statements if s.prop is end and isinstance(s.value, time)]
    overnight = any(clock < SMALL_HOURS for clock in clocks) or (
        not clocks and any(s.prop is kind.start_time for s in statements)
    )
    next_day = anchor.value + timedelta(1) if isinstance(anchor.value, date) else None
    return [
        s
        for s in statements
        if not (s.prop is last_day and overnight and s.value == next_day)
        and not (s.prop is end and s.value == END_OF_DAY)
    ]
