"""The fields of a record: the pieces of text between its values, each with the properties that it may fill."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from getess.abstracts.reading import Reading
from getess.abstracts.records.elements import header_terms, icon_words, words_around
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.looks import Looks
from getess.abstracts.records.pieces import Cutter
from getess.abstracts.records.values import Row
from getess.abstracts.records.words import Words, is_sentence
from getess.knowledge.grammar import Found
from getess.knowledge.ontology import Property
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.structure.document import Line
from getess.structure.records.nodes import first_name

BY_LABEL, BY_HEADER, BY_ELEMENT, BY_LEADING_WORD = 0.95, 0.85, 0.8, 0.75
MAX_LISTED_LENGTH = 40

_BEFORE_A_CODE = re.compile(r"\. |.\.? \S*\d")


@dataclass(slots=True, eq=False)
class Field:
    start: int
    end: int
    text: str
    line: Line
    shape: Hashable
    marked: bool
    """It is emphasised, or stands in a heading."""
    words: frozenset[str]
    """Of the class names around it."""
    found: Mapping[Property, Found]
    """What the grammars of properties make of it."""
    roles: dict[Property, float]
    labelled: bool = False
    amid_words: bool = False
    """It is a part of another field, which is a sentence."""
    slot: int | None = None

    @property
    def role(self) -> Property | None:
        if not (roles := self.roles):
            return None
        return max(roles, key=roles.__getitem__) if len(roles) > 1 else next(iter(roles))


class FieldReader:
    def __init__(self, reading: Reading, kind: Kind, words: Words, looks: Looks) -> None:
        self._reading, self._document, self._kind = reading, reading.document, kind
        self._words, self._looks, self._cutter = words, looks, Cutter(reading.document, kind, looks)
        self._props = {prop.iri: prop for prop in (kind.title, *kind.worded)}

    def read(self, rows: Sequence[Row], anchor: int) -> list[Field]:
        """A label that nothing follows in its piece announces the next."""
        fields: list[Field] = []
        announced: Property | None = None
        for row in rows:
            for piece in self._cutter.pieces(row):
                label, span = self._label(piece, row)
                if span.start >= span.end:
                    announced = label
                    continue
                fields.append(field := self.field(span, anchor))
                if prop := label or announced:
                    is_a_word = label and self._document.text[span.start - 2 : span.start].strip() not in (":", ".")
                    field.roles[prop], field.labelled = BY_LEADING_WORD if is_a_word else BY_LABEL, True
                if label or not announced or not self._list_goes_on(field, announced):
                    announced = None
            announced = None if (row.taken or row.dates) and not self._runs_on_to_a_colon(row) else announced
        return fields

    def whole(self, rows: Sequence[Row], anchor: int) -> list[Field]:
        """A sentence is one field. What the anchor's sentence names, such as a place, is another."""
        fields = [self.field(row.span, anchor) for row in rows]
        for field in fields:  # It may begin like the name of a place, and is none.
            field.roles = {prop: weight for prop, weight in field.roles.items() if prop is not self._kind.place}
        for row in (row for row in rows if row.span.holds(anchor)):
            sentence = self._reading.analysis.sentence_at(anchor)
            fields += self._named_in(Span(max(sentence.start, row.span.start), min(sentence.end, row.span.end)), anchor)
        return fields

    def _named_in(self, sentence: Span, anchor: int) -> Iterator[Field]:
        """Where the word before it is stressed too, it is part of a title."""
        document = self._document
        for prop, found in self._looks.within(document.text[sentence.start : sentence.end]).items():
            span = Span(sentence.start + found.start, sentence.start + found.end)
            if document.line_at(span.start).level or not document.is_emphasised(span.start - 2):
                field = self.field(span, anchor)
                field.roles, field.amid_words = {prop: found.weight * prop.unlabelled}, True
                yield field

    def amid_words(self, rows: Sequence[Row], fields: Sequence[Field]) -> Iterator[Field]:
        """What a record's sentences name, for the properties that none of its fields has."""
        filled = {field.role for field in fields}
        for row in rows:
            for prop, found in self._looks.within(self._document.text[row.span.start : row.span.end]).items():
                if prop not in filled:
                    filled.add(prop)
                    field = self.field(Span(row.span.start + found.start, row.span.start + found.end), row.span.start)
                    field.roles, field.amid_words = {prop: found.weight * (prop.unlabelled or BY_LEADING_WORD)}, True
                    yield field

    def _list_goes_on(self, field: Field, prop: Property) -> bool:
        """Under a label, names may stand one below the other, and any values may be the items of a list."""
        blocks = self._document.blocks
        if prop is not self._kind.names and (prop.functional or self._kind.is_timed):
            return False
        for line in self._document.lines[field.line.index + 1 : field.line.index + 2]:
            own, other = blocks[field.line.block], blocks[line.block]
            is_an_item = own.tag == other.tag == "li" and own.parent == other.parent
            if prop is not self._kind.names:
                heads_the_block = self._document.lines[own.lines[0] - 1].index == field.line.heading
                return is_an_item or (heads_the_block and not line.opens and ":" not in line.text)
            is_a_sibling = not line.opens or is_an_item
            return is_a_sibling and not line.level and max(len(field.text), len(line.text)) <= MAX_LISTED_LENGTH
        return False

    def field(self, span: Span, anchor: int) -> Field:
        document = self._document
        line, text = document.line_at(span.start), document.text[span.start : span.end]
        block = document.blocks[line.block]
        emphasised = document.is_emphasised(span.start) and document.is_emphasised(span.end - 1)
        boxes = [box for box in document.boxes_at(span.start) if box.names and box.end >= span.end]
        words, found = words_around(document, line, boxes, anchor), self._looks.roles(text)
        if not self._kind.is_timed:
            words |= icon_words(document, span.start)
        roles, introduces = {}, False
        for prop, match in found.items():
            roles[prop] = match.weight * (prop.unlabelled or BY_LEADING_WORD)
            # What introduces a title is set like it, and must not take its slot in the records that have none.
            introduces |= "introduces" in match.fields
        for prop in self._kind.worded if words else ():
            if prop.element_names & words:
                roles[prop] = BY_ELEMENT
        if line.cell:
            headers = header_terms(self._reading, line, self._words)[:1]
            roles |= {self._props[term]: BY_HEADER for term in headers if term in self._props}
        box = first_name(boxes[0].names) if boxes else ""
        shape = block.path, first_name(block.names), box, emphasised, line.cell and line.cell.column, introduces
        return Field(span.start, span.end, text, line, shape, emphasised or line.is_heading, words, found, roles)

    def _label(self, span: Span, row: Row) -> tuple[Property | None, Span]:
        """The property whose label begins the piece, and what follows the label."""
        text = self._document.text
        for mention in row.mentions:
            begins = span.start <= mention.start and not text[span.start : mention.start].strip(" +&(")
            if begins and mention.end <= span.end and mention.term in self._props:
                rest = text[mention.end : span.end]
                is_a_code = not self._kind.is_timed and _BEFORE_A_CODE.match(text, mention.end - 1, span.end)
                if rest[:1] in ("", ":") or is_a_code or self._introduces_names(mention, span, row):
                    return self._props[mention.term], Span(span.end - len(rest.lstrip(" :.")), span.end)
                if self._runs_on_to_a_colon(row):
                    return self._props[mention.term], Span(span.end, span.end)
        return None, span

    def _runs_on_to_a_colon(self, row: Row) -> bool:
        """'Zutaten für 4 Portionen:'."""
        text = self._document.text[row.span.start : row.span.end]
        return not self._kind.is_timed and len(text) <= MAX_LISTED_LENGTH and text.find(":") == len(text) - 1

    def _introduces_names(self, label: Mention, span: Span, row: Row) -> bool:
        """'mit' and 'w/' need no colon, unless they begin a heading or stand amid a sentence."""
        text = self._document.text
        if self._props[label.term] is not self._kind.names or not (
            text[label.end] in " ." or label.lemma.endswith("/")
        ):
            return False
        goes_on_a_sentence = label.lemma.islower() and is_sentence(text[label.end : row.span.end])
        in_a_sentence = goes_on_a_sentence or (span.start > row.span.start and text[row.span.end - 1] == ".")
        return not in_a_sentence and (label.lemma.islower() or not self._document.line_at(span.start).level)
