"""The attribute-value method: a label claims the value of its kind that stands beside, below or before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from getess.abstracts.cards import Party, stated_party
from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.readers.label_finder import Label, find_labels
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.knowledge.ontology import Property
from getess.language.analysis import Span
from getess.language.values.value import Value
from getess.structure.document import Line

WEIGHTS = {
    "label_then_value": 0.95,
    "value_then_label": 0.85,
    "label_above_value": 0.9,
    "label_below_value": 0.8,
    "stacked_labels": 0.9,
    "header_row": 0.9,
}
MAX_DISTANCE = 60
"""Characters between a label and a value that speaks for itself, such as a number."""
MAX_DOUBTFUL_DISTANCE = 4
MAX_LABEL_LINE_LENGTH = 130
LINES_BELOW = 3
MAX_LIST_LINES = 15
SHORT_VALUE = 0.5
"""A value of this weight or less is one only right after its label."""

_LIST_JOINT = re.compile(r"[^\w]*(?:\([^)]{0,60}\))?[^\w]*(?:\w{1,5}\.?\s)?[^\w]*")


@dataclass(frozen=True, slots=True)
class _Pair:
    label: Label
    value: Value
    rule: str


def read_labelled_values(region: Region, subject: Subject) -> Iterator[Claim]:
    reading = region.reading
    properties = [
        p
        for p in subject.properties
        if p.grammars and p not in subject.ontology.attached_properties(subject.concept.iri)
    ]
    labels = find_labels(region, subject.ontology)
    pairer = _Pairer(reading, labels, subject)
    taken: set[tuple[int, str]] = set()
    for pair in pairer.pairs():
        taken.add((pair.value.start, pair.value.grammar))
        prop, line = pair.label.property, pair.label.line
        if prop in properties and not prop.naming and not _is_excluded(pair, reading):
            start, end = min(pair.label.start, pair.value.start), max(pair.label.end, pair.value.end)
            near = end - start <= MAX_LABEL_LINE_LENGTH and pair.label.end > pair.label.start
            weight = WEIGHTS[pair.rule] * pair.label.weight * max(pair.value.weight, SHORT_VALUE + 0.2)
            weight *= _belief(prop, pair.value, line if not prop.contact else None, reading, subject)
            evidence = reading.evidence(
                *((start, end) if near else (pair.value.start, pair.value.end)), pair.rule, weight
            )
            yield from _claims(prop, pair.value, evidence, subject)
    for prop in properties:
        if prop.unlabelled and not prop.naming:
            yield from _unlabelled(prop, taken, region, subject)


def _claims(prop: Property, value: Value, evidence, subject: Subject) -> Iterator[Claim]:  # type: ignore[no-untyped-def]
    if evidence.weight > 0 and subject.knowledge.grammars[value.grammar].type != "address":
        yield from value_claims(subject.node, prop, value, evidence, subject.ontology)


def _belief(prop: Property, value: Value, label_line: Line | None, reading: Reading, subject: Subject) -> float:
    line = label_line or reading.document.line_at(value.start)
    return subject.seat.belief(reading, line, value if prop.contact else None)


def _is_excluded(pair: _Pair, reading: Reading) -> bool:
    label = pair.label
    until = min(label.line.end, max(label.end, pair.value.start))
    if (
        not label.property.contact
        and stated_party(reading.analysis, reading.site_name, label.line, until) is Party.THIRD
    ):
        return True
    excluded = label.property.conditions.excluded_by
    return bool(excluded and excluded & reading.contexts.at(Span(label.start, label.end)))


def _unlabelled(prop: Property, taken: set[tuple[int, str]], region: Region, subject: Subject) -> Iterator[Claim]:
    """Values whose form says what they are, in the text and behind links."""
    reading, document = region.reading, region.reading.document
    for grammar in prop.own_grammars:
        values = reading.scanner.starting_in(grammar, *region.bounds)
        for value in values:
            line = document.line_at(value.start)
            if value.weight > SHORT_VALUE + 0.1 and (value.start, grammar) not in taken and region.holds(line):
                if not prop.conditions.excluded_by.intersection(reading.contexts.of_section(line)):
                    weight = prop.unlabelled * value.weight * _belief(prop, value, None, reading, subject)
                    yield from _claims(
                        prop, value, reading.evidence(value.start, value.end, "bare_value", weight), subject
                    )
        shown = {document.line_at(value.start).index for value in values}
        for note in document.notes if prop.contact else ():
            line = document.line_at(note.position)
            if note.kind != "icon" and line.index not in shown and region.holds(line):
                for value in reading.scanner.in_text(grammar, note.text):
                    weight = prop.unlabelled * subject.seat.belief(reading, line, value)
                    yield from _claims(
                        prop, value, reading.hidden_evidence(note.text, "link_target", "attribute", weight), subject
                    )


class _Pairer:
    def __init__(self, reading: Reading, labels: dict[int, list[Label]], subject: Subject) -> None:
        self.reading, self.labels, self.subject = reading, labels, subject
        self.lines = reading.document.lines
        self.grammars = {name for prop in subject.properties for name in prop.grammars}

    def pairs(self) -> Iterator[_Pair]:
        for on_line in self.labels.values():
            for label in on_line:
                if self.grammars.intersection(label.property.grammars):
                    yield from self._pairs_of(label)

    def _pairs_of(self, label: Label) -> Iterator[_Pair]:
        after = self._values(label, label.end, label.until)
        before = self._values(label, label.since, label.start)[-1:]
        trails = before and self._is_joint(before[0].end, label.start) and not self._is_labelled(before[0], label)
        if before and (label.bracketed or (trails and not after)) and self._is_joint(before[0].end, label.start):
            yield _Pair(label, before[0], "value_then_label")
        elif after:
            if self._is_close(label.end, after[0]):
                yield from (_Pair(label, value, "label_then_value") for value in self._list(after))
                if after[-1].end >= label.line.end - len(" (x),") and label.until == label.line.end:
                    yield from self._further_lines(label, label.line.index + 1, "label_then_value", strict=True)
        elif label.open and (len(label.line.text) <= MAX_LABEL_LINE_LENGTH or label.line.text.endswith(":")):
            yield from self._in_table(label) or self._in_other_lines(label)

    def _values(self, label: Label, start: int, end: int) -> list[Value]:
        found = (
            [v for name in label.property.grammars for v in self.reading.scanner.between(name, start, end)]
            if start < end
            else []
        )
        kept: list[Value] = []
        for value in sorted(found, key=lambda value: (value.start, -value.weight)):
            if not kept or value.start >= kept[-1].end:
                kept.append(value)
        return kept

    def _is_close(self, position: int, value: Value) -> bool:
        between = self.reading.document.text[position : value.start]
        if value.weight >= 1:
            return len(between) <= MAX_DISTANCE or between.rstrip().endswith(":")
        return len(between.rpartition(":")[2].strip()) <= MAX_DOUBTFUL_DISTANCE and len(between) <= 2 * MAX_DISTANCE

    def _is_joint(self, start: int, end: int) -> bool:
        return bool(_LIST_JOINT.fullmatch(self.reading.document.text, start, max(start, end)))

    def _is_labelled(self, value: Value, label: Label) -> bool:
        return any(
            o.end <= value.start and o.property.grammars == label.property.grammars
            for o in self.labels[label.line.index]
        )

    def _list(self, values: list[Value]) -> list[Value]:
        kept = values[:1]
        for value in values[1:]:
            if not self._is_joint(kept[-1].end, value.start):
                break
            kept.append(value)
        return kept

    def _opening(self, label: Label, line: Line) -> list[Value]:
        """The values that a line begins with, unless a label of their kind claims them."""
        own = self.labels.get(line.index, ())
        values = self._values(label, line.start, line.end)
        if not values or not self._is_close(line.start, values[0]) or values[0].start - line.start > MAX_DISTANCE // 2:
            return []
        rivals = [o for o in own if o.start < values[0].start and not o.weight < 1 and o.property is not label.property]
        return [] if rivals else self._list(values)

    def _in_table(self, label: Label) -> list[_Pair]:
        cell, grid = label.line.cell, self.reading.analysis.grid
        if cell is None:
            return []
        stack, beside = grid.lines(cell), grid.beside(cell)
        if beside and len(stack) > 1 and sum(line.index in self.labels for line in stack) > 1:
            if all(self.labels[line.index][-1].open for line in stack if line.index in self.labels):
                return [
                    _Pair(label, value, "stacked_labels") for value in self._stacked(label, stack, grid.lines(beside))
                ]
        heads = [other for other in grid.row(cell) if grid.lines(other)[0].index in self.labels]
        below = grid.in_column(cell, 1)
        if (
            len(stack) == 1
            and len(heads) > 1
            and below
            and not (beside and self._opening(label, grid.lines(beside)[0]))
        ):
            return [
                _Pair(label, value, "header_row") for line in grid.lines(below) for value in self._opening(label, line)
            ]
        return []

    def _stacked(self, label: Label, stack: list[Line], values: list[Line]) -> list[Value]:
        """Line by line where both cells have as many; else the n-th label of a kind takes the n-th value of it."""
        if len(stack) == len(values):
            return self._opening(label, values[stack.index(label.line)])
        like = [
            line
            for line in stack
            for other in self.labels.get(line.index, ())[:1]
            if other.property.grammars == label.property.grammars
        ]
        found = [opening for line in values if (opening := self._opening(label, line))]
        return found[like.index(label.line)] if label.line in like[: len(found)] else []

    def _in_other_lines(self, label: Label) -> Iterator[_Pair]:
        index = label.line.index
        if self._stands_below_its_value(label):
            yield from (
                _Pair(label, value, "label_below_value") for value in self._opening(label, self.lines[index - 1])
            )
            return
        for line in self.lines[index + 1 : index + 1 + LINES_BELOW]:
            if self._opening(label, line):
                yield from self._further_lines(label, line.index, "label_above_value", strict=False)
                return
            ends = any(other.property is not label.property for other in self.labels.get(line.index, ()))
            if ends or (line.level and line.level <= label.line.level and line.block != label.line.block):
                return
            if label.property.contact or len(line.text) > MAX_LABEL_LINE_LENGTH:
                return

    def _stands_below_its_value(self, label: Label) -> bool:
        """A caption under a name. It is one when the markup binds it upwards, or the last of its run has nothing below."""
        document, line = self.reading.document, label.line
        if line.text.endswith(":") or label.property.contact or line.index < 2:
            return False
        above = self.lines[line.index - 1]
        if not self._opening(label, above) or above.index in self.labels:
            return False
        for index in range(line.index + 1, min(len(self.lines), line.index + 2 * MAX_LIST_LINES), 2):
            below, caption = self.lines[index], self.lines[index - 1]
            if not self._opening(label, below):
                return not 0 < line.level < 7 or line.level > above.level > 0
            if difference := document.kinship(caption, self.lines[index - 2]) - document.kinship(caption, below):
                return difference > 0
            if index + 1 not in self.labels:
                break
        return False

    def _further_lines(self, label: Label, first: int, rule: str, *, strict: bool) -> Iterator[_Pair]:
        """A list of values, one to a line. After a label with its own value, only lines that hold nothing else."""
        single = self.subject.ontology.max_count(self.subject.concept.iri, label.property) == 1
        previous = self.lines[first - 1]
        for line in self.lines[first : first + MAX_LIST_LINES]:
            further = strict or line.index > first
            values = self._opening(label, line)
            own = [other for other in self.labels.get(line.index, ()) if values and other.start < values[0].start]
            if further and (single or own or not values or values[0].weight < 1 or label.property.contact):
                return
            if further and (values[0].start > line.start + 2 or (0 < line.level < 7 and line.level != previous.level)):
                return
            yield from (_Pair(label, value, rule) for value in values)
            previous = line
