"""The values in a record's lines, such as times and amounts, each given to a property by the label beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from getess.abstracts import trace
from getess.abstracts.reading import Reading
from getess.abstracts.records.binding import bind
from getess.abstracts.records.elements import element_words, header_terms, is_a_caption
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.statements import Statement, option_value
from getess.abstracts.records.words import MAX_SEARCHED, Words, has_small_words
from getess.knowledge.ontology import Property, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.language.values.value import Value
from getess.structure.document import Line

LABELLED = 0.9
IN_PROSE = 0.6
"""What is left of a value's weight in a long line."""
PROSE_LENGTH = 160
MAX_LABEL_LINE, MAX_AFTER_LABEL = 28, 4
MAX_SPLIT_LENGTH = 13
"""Of the first line of an amount that has two."""

_SPLIT_AMOUNT = re.compile(r"(?:[^\n]{0,12}\d\n[€$£]|[€$£]\n[\d.,]{1,7})(?=\n|$)")
_STOP = re.compile(r"(?<=[^\W\d]{2})[.!?] |[|•·()]|\s[-–]\s")
_SCHEMES = {"email": "mailto", "phone": "tel"}
_WORD = re.compile(r"[^\W\d]{2,}")

_Match = tuple[str, Value]
"""With the name of its grammar."""


@dataclass(slots=True)
class Row:
    """A line of a record, or the part of one that lies in it."""

    line: Line
    span: Span
    dates: list[Span]
    mentions: list[Mention]
    own_dates: list[Span]
    """Those of its dates that say what the record's anchor says."""
    taken: list[Span] = field(default_factory=list)
    """The values, and their labels."""
    marks: list[Span] = field(default_factory=list)
    """Of footnotes and of a legend."""


class ValueReader:
    def __init__(self, reading: Reading, kind: Kind, words: Words) -> None:
        self._reading, self._text, self._kind, self._words = reading, reading.document.text, kind, words

    def read(self, rows: Sequence[Row]) -> list[Statement]:
        found = [statement for name in self._kind.by_type for statement in self._of_type(name, rows)]
        return found + [s for name in _SCHEMES if rows and name in self._kind.by_type for s in self._linked(name, rows)]

    def _of_type(self, name: str, rows: Sequence[Row]) -> Iterator[Statement]:
        """A label may have a line of its own, above or below its value."""
        props = self._kind.by_type[name]
        found = {}
        for index, row in enumerate(rows):
            runs_on = index + 1 < len(rows) and not rows[index + 1].dates
            if matches := self._values(row, name, props, runs_on):
                found[index] = matches
        if not found:
            return
        apart = {index: _apart(matches) for index, matches in found.items()}
        labels = [self._labels(row, name, apart.get(index, ())) for index, row in enumerate(rows)]
        lone = [
            index
            for index, own in enumerate(labels)
            if own and index not in found and self._is_a_label(rows[index], own)
        ]
        captions = bool(lone) and lone[0] - 1 in found and lone[-1] + 1 not in found
        of_row = {
            index + (-1 if (captions if self._kind.is_timed else self._is_a_caption(rows[index])) else 1): labels[index]
            for index in lone
        }
        for index, values in apart.items():
            for value, bound in zip(values, bind(self._text, values, labels[index], self._excludes), strict=True):
                is_named = any(label.term == prop.iri for label in bound for prop in props)
                beside = [] if is_named else of_row.get(index, [])
                readings = _readings(value, found[index], props)
                if statement := self._statement(props, value, readings, [*beside, *bound], rows[index]):
                    yield statement

    def _is_a_caption(self, label: Row) -> bool:
        return is_a_caption(self._reading.document, label.line)

    def _values(self, row: Row, name: str, props: Sequence[Property], runs_on: bool) -> list[_Match]:
        """An amount and its sign may have a line each, where the record `runs_on` into a line without a date."""
        if name == "date" and self._kind.is_dated and not (row.dates and self._may_hold_another_date(row, props)):
            return []
        start, end = row.span.start, row.span.end
        may_be_split = runs_on and row.line.end - start <= MAX_SPLIT_LENGTH
        split = _SPLIT_AMOUNT.match(self._text, start) if may_be_split else None
        text = split[0] if split else self._text[start:end][:MAX_SEARCHED]
        for span in row.dates if name != "date" else ():  # The '12.03' of a date is no time.
            first, last = max(0, span.start - start), span.end - start
            text = text[:first] + "\0" * len(text[first:last]) + text[last:]
        matches: list[_Match] = []
        starts = [start]
        if name == "flag":  # A yes or a no is known only at the start of a text.
            starts += [mention.end for mention in row.mentions if mention.term in self._kind.labels_by_type[name]]
        for grammar in self._kind.grammars_by_type[name]:
            for at in starts:
                for v in self._reading.scanner.in_text(grammar, text[at - start :]):
                    matches.append((grammar, Value(at + v.start, at + v.end, v.grammar, v.parsed, v.weight)))
        return matches or (self._under_a_header(text, row, props) if row.line.cell else [])

    def _may_hold_another_date(self, row: Row, props: Sequence[Property]) -> bool:
        is_labelled = any(m.term == prop.iri for m in row.mentions for prop in props)
        return is_labelled or (bool(self._kind.rivals) and not row.own_dates)

    def _linked(self, name: str, rows: Sequence[Row]) -> Iterator[Statement]:
        """The addresses and numbers that only the targets of links give."""
        prop = next((prop for prop in self._kind.by_type[name] if prop.unlabelled), None)
        for note in self._reading.document.notes_in(rows[0].span.start, rows[-1].span.end) if prop else ():
            for grammar in prop.grammars if prop and note.kind == _SCHEMES[name] else ():
                for value in self._reading.scanner.in_text(grammar, note.text):
                    assert prop
                    evidence = self._reading.hidden_evidence(note.text, "link", "attribute", prop.unlabelled)
                    yield Statement(prop, value.parsed.value, evidence, value.parsed.fields)

    def _under_a_header(self, text: str, row: Row, props: Sequence[Property]) -> list[_Match]:
        """A cell with a bare amount is read as if the header of its column were its label."""
        if not text[:1].isdigit() or len(text) > MAX_LABEL_LINE or not any(prop.range for prop in props):
            return []
        line, grid = row.line, self._reading.analysis.grid
        said = header_terms(self._reading, line, self._words)
        for prop in (prop for prop in props if prop.iri in said):
            assert line.cell
            label = f"{grid.text(grid.column_headers(line.cell)[0]).rstrip(':')}: "
            shift = row.span.start - len(label)
            for grammar in prop.grammars:
                if found := [v for v in self._reading.scanner.in_text(grammar, label + text) if v.start >= len(label)]:
                    return [(grammar, replace(v, start=shift + v.start, end=shift + v.end)) for v in found]
        return []

    def _labels(self, row: Row, name: str, values: Sequence[Value]) -> list[Mention]:
        if not row.mentions:
            return []
        found = [mention for mention in row.mentions if mention.term in self._kind.labels_by_type[name]]
        return [label for label in found if not any(value.start <= label.start < value.end for value in values)]

    def _excludes(self, label: Mention) -> bool:
        return label.use is Use.CUE and label.term not in self._kind.qualifiers

    def _is_a_label(self, row: Row, labels: Sequence[Mention]) -> bool:
        """It holds a label and hardly more, and is no button."""
        if not labels or row.dates or row.span.end - row.span.start > MAX_LABEL_LINE:
            return False
        text, link = self._text[row.span.start : row.span.end], self._reading.document.link_at(row.span.start)
        ends_in_one = text.endswith(":") and row.span.end - labels[-1].end <= MAX_AFTER_LABEL
        fills_it = len(text) - sum(label.end - label.start for label in labels) < MAX_AFTER_LABEL
        return (ends_in_one or fills_it) and not (link and link.text == text)

    def _statement(
        self,
        props: Sequence[Property],
        value: Value,
        readings: Mapping[Property, Value],
        labels: Sequence[Mention],
        row: Row,
    ) -> Statement | None:
        """A property takes only what its own grammars read, and a value with its label goes to no other."""
        nearest = sorted(labels, key=lambda label: min(abs(label.end - value.start), abs(label.start - value.end)))
        claiming = [prop for label in nearest for prop in props if prop.iri == label.term]
        named = min(claiming, key=lambda prop: prop not in readings, default=None)
        qualifiers = [label for label in nearest if label.term in self._kind.qualifiers][:1]
        prop = named or self._by_layout(props, value)
        labelled = prop is not None or bool(qualifiers)
        if prop and prop not in readings:
            return None
        prop = prop or next((other for other in readings if other.unlabelled), None)
        value = readings[prop] if prop else value
        if prop is None or not (labelled or self._needs_no_label(value, prop, row)):
            cause = trace.Cause.AMID_A_SENTENCE if prop else trace.Cause.UNLABELLED
            for wanting in [prop] if prop else props:
                trace.passed(cause, wanting.iri, self._reading.document.url, value)
            return None
        row.taken += [Span(value.start, value.end), *(Span(m.start, m.end) for m in labels if row.span.holds(m.start))]
        for label in nearest[: 1 if named else None]:
            if label.term in prop.conditions.excluded_by:
                trace.passed(trace.Cause.RULED_OUT, prop.iri, self._reading.document.url, value, [label.term], label)
                return None
        in_prose = row.span.end - row.span.start > PROSE_LENGTH
        weight = (LABELLED if labelled else prop.unlabelled) * (IN_PROSE if in_prose else 1)
        evidence = self._reading.evidence(value.start, value.end, "label" if labelled else "record", weight)
        said = tuple(self._qualifier(label, weight) for label in qualifiers)
        return Statement(prop, value.parsed.value, evidence, value.parsed.fields, said, labelled)

    def _qualifier(self, label: Mention, weight: float) -> Statement:
        prop, option = self._kind.qualifiers[label.term]
        evidence = self._reading.evidence(label.start, label.end, "qualifier", weight)
        return Statement(prop, option_value(option, label.lemma), evidence)

    def _needs_no_label(self, value: Value, prop: Property, row: Row) -> bool:
        """A doubtful match must follow a date or fill its line. An amount amid a sentence is for something else."""
        if value.weight < 1 and "name" in value.parsed.fields:  # Any two nouns look a little like a name.
            return False
        if value.weight < 1:
            floor = max([row.span.start, *(date.end for date in row.dates if date.end <= value.start)])
            if _WORD.search(self._text, floor, value.start) or not (row.dates or value.end == row.span.end):
                return False
        if not prop.range or value.parsed.fields.get("amount") == 0:
            return True
        clause = self._clause(value, row)
        announced = any(mention.term == prop.iri and clause.holds(mention.start) for mention in row.mentions)
        return announced or value.start == clause.start or not has_small_words(self._text[clause.start : clause.end])

    def _clause(self, value: Value, row: Row) -> Span:
        floor, ceiling = max(row.span.start, value.start - PROSE_LENGTH), min(row.span.end, value.end + PROSE_LENGTH)
        start = max((stop.end() for stop in _STOP.finditer(self._text, floor, value.start)), default=floor)
        stop = _STOP.search(self._text, value.end, ceiling)
        return Span(start, stop.start() if stop else ceiling)

    def _by_layout(self, props: Sequence[Property], value: Value) -> Property | None:
        """By the header of its column, or the class names of its element."""
        if len(props) < 2 and props[0].unlabelled and self._kind.is_timed:
            return None
        document = self._reading.document
        said = header_terms(self._reading, document.line_at(value.start), self._words)
        names = element_words(document, value.start, value.end)
        found = [p for p in props if p.iri in said] or [p for p in props if p.element_names & names]
        return found[0] if len(found) == 1 else None


def _apart(matches: Sequence[_Match]) -> list[Value]:
    """In the order of the text. Of those that overlap, that of the earlier grammar."""
    values: list[Value] = []
    for _, value in matches:
        if not any(_overlap(value, other) for other in values):
            values.append(value)
    return sorted(values, key=lambda value: value.start)


def _readings(value: Value, matches: Sequence[_Match], props: Sequence[Property]) -> dict[Property, Value]:
    """What each property's own grammars make of the text there."""
    there = [(grammar, other) for grammar, other in reversed(matches) if _overlap(value, other)]
    return {prop: other for prop in props for grammar, other in there if grammar in prop.grammars}


def _overlap(one: Value, other: Value) -> bool:
    return one.start < other.end and other.start < one.end
