"""From a record's content to drafts: one for each of its dates, and for each of its times."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import pairwise

from getess.abstracts.model import Evidence
from getess.abstracts.reading import MAX_QUOTE_LENGTH, Reading
from getess.abstracts.records.context import PageContext
from getess.abstracts.records.fields import Field
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.rows import Content
from getess.abstracts.records.statements import Draft, Statement
from getess.abstracts.records.words import has_small_words
from getess.abstracts.resolve import MIN_CONFIDENCE
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import plain
from getess.knowledge.terms import ANY_TEXT, FILLER, PLAIN_TITLE
from getess.language.values.dates import WrittenDate
from getess.language.values.value import Parsed
from getess.language.values.years import Dated
from getess.structure.document import Document

ANCHOR_WEIGHT, INFERRED_WEIGHT, ADDRESS_WEIGHT, SECTION_WEIGHT = 0.95, 0.85, 0.8, 0.7
MIN_HOURS_BETWEEN_SHOWS = 1.5
SMALL_HOURS = time(12)
"""What ends before this time on the next day lasts one night."""
MAX_NAME_LENGTH = 100
MAX_HOURS_AHEAD = 4
"""A time that a page states once, such as that of the doors, lies no further before a record's own start."""

_AFTER_A_TITLE = re.compile(r"(?:[,:]| [-–—]) (?=\w)")
_LIST_ITEM = re.compile(r"[^,/|·•;#\s](?:(?:[^,/|·•;#]|(?<=\d)[,/](?=\d))*[^,/|·•;#\s])?")


def make_drafts(
    content: Content,
    dated: Sequence[Dated],
    reading: Reading,
    kind: Kind,
    around: PageContext,
    own: Collection[Property],
) -> Iterator[Draft]:
    """`own` has the properties that the page cannot state once for this list, since some of its records do."""
    assert content.spot and content.title
    statements = [*content.statements, *_worded(content, reading, kind, around)]
    stated = {statement.prop for statement in statements}
    for prop in kind.lendable:
        if prop not in stated and (prop.inherited or content.outer):
            statements += around.inherited(content, prop, from_page=prop not in own)
    located = _address(content, statements, reading, kind)
    statements = [s for s in statements if not (s.prop.field and s.prop in kind.worded)]
    times = [statement for statement in statements if statement.prop is kind.start_time]
    rest = [statement for statement in statements if statement.prop is not kind.start_time]
    lent = [s for s in rest if s.prop.inherited and s not in content.statements]
    for anchor, own_times in _anchors(content, dated, times, reading, kind, around):
        for chosen in _shows(own_times, reading):
            fitting = [s for s in rest if s not in lent or not chosen or _may_lead_to(s.value, chosen[0].value)]
            yield Draft(reading, _for_one_night(anchor, chosen), content.title, [*fitting, *chosen], located)


def _may_lead_to(value: object, start: object) -> bool:
    if not isinstance(value, time) or not isinstance(start, time):
        return True
    ahead = datetime.combine(date.min, start) - datetime.combine(date.min, value)
    return ahead % timedelta(1) <= timedelta(hours=MAX_HOURS_AHEAD)


def _address(
    content: Content, statements: Sequence[Statement], reading: Reading, kind: Kind
) -> tuple[Parsed, Evidence] | None:
    """A whole one, or the part of one that a field gives."""
    if found := content.address or (content.lead.address if content.lead else None):
        return found.parsed, reading.evidence(found.start, found.end, "record", found.weight * ADDRESS_WEIGHT)
    for part in statements:
        if part.prop.field and part.prop in kind.worded:
            fields = {part.prop.field: str(part.value)} | {k: str(v) for k, v in part.fields.items() if k == "country"}
            return Parsed(str(part.value), fields, key=plain(str(part.value))), part.evidence
    return None


def _anchors(
    content: Content, dated: Sequence[Dated], times: list[Statement], reading: Reading, kind: Kind, around: PageContext
) -> Iterator[tuple[Statement, list[Statement]]]:
    """Each with the times that are its own."""
    assert content.spot
    if content.title and kind.is_titled:
        yield content.title, times
    values = content.spot.values
    for value, said in zip(values, around.variants.qualifiers(values, content.span), strict=True):
        evidence = reading.evidence(value.start, value.end, "anchor", ANCHOR_WEIGHT)
        yield Statement(kind.anchor, value.parsed.value, evidence, value.parsed.fields, said), times
    dates = content.spot.dates
    for index, (written, found) in enumerate(zip(dates, dated, strict=True)):
        if found.day:
            weight = INFERRED_WEIGHT if found.reason else ANCHOR_WEIGHT
            evidence = reading.evidence(written.start, (written.until or written).end, "anchor", weight)
            evidence = replace(evidence, origin="inference", note=found.reason) if found.reason else evidence
            ceiling = dates[index + 1].start if index + 1 < len(dates) else content.span.end
            own = [s for s in times if written.end <= s.position < ceiling]
            own = _with_end(own, written) or [s for s in times if not dates[0].end <= s.position < dates[-1].start]
            labelled = [s for s in times if s.labelled and s not in own]
            yield (
                Statement(kind.anchor, found.day, evidence, {"until": found.until} if found.until else {}),
                [*own, *labelled, *(s for s in times if s.position < dates[0].start and s not in own)],
            )


def _with_end(times: list[Statement], written: WrittenDate) -> list[Statement]:
    """In '3 May 22:00 - 4 May 05:00' the second time is the end."""
    before = [s for s in times if written.until and s.position < written.until.start]
    if not before or len(before) == len(times):
        return times
    end = times[len(before)].value
    return [replace(before[0], fields={"until": end})] if isinstance(end, time) else before


def _shows(times: Sequence[Statement], reading: Reading) -> list[list[Statement]]:
    """'15 und 19 Uhr' are two shows. Of other times the surest is the start, and of those the first."""
    if not times:
        return [[]]
    best = max(times, key=lambda statement: statement.evidence.weight)
    run = [best]
    for earlier, later in pairwise(times[times.index(best) :]):
        between = reading.document.text[earlier.evidence.end : later.position]
        joints = reading.analysis.knowledge.grammars["between_times"].find(between)
        if not isinstance(earlier.value, time) or not isinstance(later.value, time):
            break
        if between == " " and len(run) == 1:  # Style sheets draw the dash between the two.
            return [[replace(best, fields={"until": later.value})]]
        apart = later.value.hour - earlier.value.hour + (later.value.minute - earlier.value.minute) / 60
        if not joints or apart <= 0:
            break
        run = [*run, later] if apart >= MIN_HOURS_BETWEEN_SHOWS or "word" in joints[0].fields else [later]
    ends = {statement.value: statement.fields for statement in reversed(times) if statement.fields}
    return [[replace(one, fields=ends.get(one.value, {}))] for one in run]


def _for_one_night(anchor: Statement, times: Sequence[Statement]) -> Statement:
    until, end = anchor.fields.get("until"), times[0].fields.get("until") if times else None
    next_day = isinstance(anchor.value, date) and until == anchor.value + timedelta(1)
    return replace(anchor, fields={}) if next_day and isinstance(end, time) and end < SMALL_HOURS else anchor


def _worded(content: Content, reading: Reading, kind: Kind, around: PageContext) -> Iterator[Statement]:
    spare = _spare_fields(content, kind)
    above = around.heading(content) if any(prop.inherited for prop in kind.worded) else None
    sources = [(source, _by_role(source)) for source in (content, content.lead, above) if source]
    for prop in kind.worded:
        longest = MAX_NAME_LENGTH if prop.range or kind.is_timed else MAX_QUOTE_LENGTH
        for source, by_role in sources if prop is not kind.names else ():
            if prop not in by_role or (source is above and not prop.inherited):
                continue
            fields = [f for f in by_role[prop] if len(f.text) <= longest and not kind.is_a_placeholder(f.text)]
            fields = [f for f in fields if f is not source.title_field or (prop is kind.place and source is content)]
            if fields:
                yield from (statement for field in fields for statement in _of_field(field, prop, reading, kind))
                break
        else:
            yield from _by_its_place(prop, content, spare, reading, kind, around)


def _by_role(content: Content) -> dict[Property | None, list[Field]]:
    found: dict[Property | None, list[Field]] = {}
    for field in content.fields:
        found.setdefault(field.role, []).append(field)
    return found


def _spare_fields(content: Content, kind: Kind) -> Iterator[Field]:
    """Those after the title that no property has."""
    title, end = content.title_field, content.title and content.title.evidence.end
    if title and end and (joint := _AFTER_A_TITLE.match(title.text, end - title.start)):
        yield replace(title, start=title.start + joint.end(), text=title.text[joint.end() :])
    for field in content.fields if title else ():
        is_free = title and field.start > title.start and not field.roles and not field.text.endswith(":")
        grammars, text = kind.knowledge.grammars, field.text[:MAX_NAME_LENGTH]
        if is_free and grammars[PLAIN_TITLE].find(text) and not grammars[FILLER].find(text):
            yield field


def _by_its_place(
    prop: Property, content: Content, spare: Iterator[Field], reading: Reading, kind: Kind, around: PageContext
) -> Iterator[Statement]:
    """For a property that no field of the record has: the section's name, a spare field, or the page's only value."""
    if prop.from_heading:
        if span := around.sections.name_above((content.lead or content).span.start):
            evidence = reading.evidence(span.start, span.end, "heading", SECTION_WEIGHT)
            yield Statement(prop, evidence.quote, evidence)
    elif prop.unlabelled and set(prop.grammars) <= {ANY_TEXT}:
        if field := next(spare, None):
            evidence = reading.evidence(field.start, field.end, "field", prop.unlabelled)
            yield Statement(prop, evidence.quote, evidence)
    elif prop.inherited and not kind.is_timed:
        stated = {f.text: f for beside in around.beside for f in beside.fields if f.labelled and f.role is prop}
        for field in stated.values() if len(stated) == 1 else ():
            yield from _of_field(field, prop, reading, kind)


def _of_field(field: Field, prop: Property, reading: Reading, kind: Kind) -> Iterator[Statement]:
    found = field.found.get(prop)
    start, end = (field.start + found.start, field.start + found.end) if found else (field.start, field.end)
    is_one = prop.functional or (not kind.is_timed and _is_one_value(field, reading.document))
    spans = [(start, end)] if is_one else list(_items(reading.document, start, end))
    # The items of one list stand or fall together.
    weight = max(field.roles[prop], MIN_CONFIDENCE * (len(spans) > 1))
    for span in spans:
        evidence = reading.evidence(*span, "label" if field.labelled else "field", weight)
        yield Statement(prop, evidence.quote.strip(" :"), evidence, found.fields if found else {})


def _is_one_value(field: Field, document: Document) -> bool:
    """A clause has commas of its own, and so has an item that fills its place in a list."""
    is_an_item = document.blocks[field.line.block].tag == "li" and field.start == field.line.start
    return has_small_words(field.text) or (is_an_item and field.labelled)


def _items(document: Document, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Between separators, and as tags do, in named elements with only a space between them."""
    boxes = [box for box in document.boxes_in(start, end) if box.names]
    ends = {box.end for box in boxes}
    cuts = sorted({box.start for box in boxes if box.start - 1 in ends})
    for first, last in pairwise([start, *cuts, end]):
        yield from (item.span() for item in _LIST_ITEM.finditer(document.text, first, last))
