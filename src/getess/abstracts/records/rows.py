"""Read one record: its values, its state, its address and its fields."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from getess.abstracts.reading import Reading
from getess.abstracts.records.anchors import Spot, Spots
from getess.abstracts.records.fields import Field, FieldReader
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.looks import Looks
from getess.abstracts.records.marks import Marks
from getess.abstracts.records.statements import Statement
from getess.abstracts.records.states import StateReader
from getess.abstracts.records.values import PROSE_LENGTH, Row, ValueReader
from getess.abstracts.records.words import Words, is_sentence
from getess.knowledge import terms
from getess.language.analysis import Span
from getess.language.values.value import Value
from getess.structure.document import Link, Zone

MAX_ROWS, MAX_ROWS_UNDER_A_TITLE = 80, 250
MIN_LETTERS_OF_A_NAME = 8


@dataclass(eq=False)
class Content:
    """What stands in a record."""

    span: Span
    spot: Spot | None
    rows: list[Row]
    statements: list[Statement]
    fields: list[Field]
    address: Value | None
    title: Statement | None = None
    title_field: Field | None = None
    title_score: float = 0.0
    outer: Content | None = None
    """What stands around it and holds for it too: the day of several shows, or the show of several days."""
    link: Link | None = None
    in_prose: bool = False
    is_void: bool = False
    """Its title says that nothing takes place."""
    terms: set[str] = field(default_factory=set)
    """Those whose words stand in it."""

    @property
    def lead(self) -> Content | None:
        """What stands before it and names it."""
        return self.outer if self.outer and self.outer.span.end < self.span.start else None


class RecordReader:
    def __init__(self, reading: Reading, kind: Kind, words: Words, spots: Spots, looks: Looks) -> None:
        self._reading, self._kind, self._words, self._spots = reading, kind, words, spots
        self._values, self.fields = ValueReader(reading, kind, words), FieldReader(reading, kind, words, looks)
        self._states, self._marks = StateReader(reading, kind), Marks(reading, kind, words)
        self._max_rows = MAX_ROWS_UNDER_A_TITLE if kind.is_titled else MAX_ROWS

    def read(self, span: Span, spot: Spot | None, *, in_prose: bool = False) -> Content:
        rows = list(self._rows(span, spot))
        told = [row for row in rows if not row.dates or not self._tells_of_other_days(row, spot)]
        statements = self._values.read(told)
        if spot and spot.dates:
            statements = [
                s for s in statements if self._kind.type_of(s.prop) != "time" or not self._is_of_another(s, spot)
            ]
        if not self._kind.is_timed:
            self._keep_headings_whole(rows)
        statements += self._marks.read(rows)
        statements += [statement for row in rows for statement in self._states.read(row)]
        address = self._address(span, rows)
        fields = (self.fields.whole if in_prose else self.fields.read)(
            rows, spot.anchor.start if spot else span.start - 1
        )
        if self._kind.is_titled:
            fields += self.fields.amid_words(rows, fields)
            statements = self._without_asides(statements)
        return Content(
            span,
            spot,
            rows,
            statements,
            fields,
            address,
            in_prose=in_prose,
            terms={m.term for row in told for m in row.mentions},
        )

    def glimpse(self, span: Span, spot: Spot) -> Content:
        """Its values and words only."""
        rows = list(self._rows(span, spot))
        said = {mention.term for row in rows for mention in row.mentions}
        return Content(span, spot, rows, self._values.read(rows), [], None, terms=said)

    def _without_asides(self, statements: Sequence[Statement]) -> list[Statement]:
        """Where an option is stated outside sentences, those that sentences mention are of something else."""
        options, line_at = {prop for prop, _ in self._kind.states.values()}, self._reading.document.line_at
        in_prose = [s.prop in options and s.position > 0 and is_sentence(line_at(s.position).text) for s in statements]
        stated = {s.prop for s, aside in zip(statements, in_prose, strict=True) if not aside}
        return [s for s, aside in zip(statements, in_prose, strict=True) if not (aside and s.prop in stated)]

    def _keep_headings_whole(self, rows: Sequence[Row]) -> None:
        """The values in 'Helle 3-Zimmer-Wohnung' are part of the name."""
        document = self._reading.document
        for row in (row for row in rows if row.taken and row.line.is_heading):
            rest = (at for at in range(row.span.start, row.span.end) if not any(one.holds(at) for one in row.taken))
            if sum(document.text[at].isalpha() for at in rest) >= MIN_LETTERS_OF_A_NAME:
                row.taken.clear()

    def _tells_of_other_days(self, row: Row, own: Spot | None) -> bool:
        """A paragraph with another date, and without the record's own."""
        if own is None or row.own_dates or not row.dates or row.span.end - row.span.start <= PROSE_LENGTH / 2:
            return False
        others = [spot for spot in self._spots.between(row.span.start, row.span.end) if spot.dates and not spot.decoy]
        return any(spot.dates[0].weekday is not None or not spot.dates[0].year for spot in others)

    def _is_of_another(self, statement: Statement, spot: Spot) -> bool:
        """It follows another day in its line."""
        line = self._reading.document.line_at(statement.position)
        before = self._spots.between(line.start, statement.position)
        return (
            bool(before)
            and before[-1].anchor.key != spot.anchor.key
            and not (statement.labelled and statement.prop is not self._kind.start_time)
        )

    def _rows(self, span: Span, own: Spot | None) -> Iterator[Row]:
        document = self._reading.document
        first, last = document.line_at(span.start).index, document.line_at(max(span.start, span.end - 1)).index
        spots = self._spots.between(span.start, span.end)
        by_line: dict[int, list[tuple[Span, bool]]] = defaultdict(list)
        for spot in spots[: 2 * MAX_ROWS]:
            for part in spot.parts:
                for index in range(document.line_at(part.start).index, document.line_at(part.end - 1).index + 1):
                    by_line[index].append((part, own is not None and spot.anchor.key == own.anchor.key))
        for line in document.lines[first : min(last + 1, first + self._max_rows)]:
            start, end = max(line.start, span.start), min(line.end, span.end)
            if start < end and line.zone is not Zone.BANNER and not self._marks.legend.holds(line):
                row = Row(line, Span(start, end), [], self._words.between(start, end), [], [], [])
                for part, is_own in by_line.get(line.index, ()):
                    row.dates.append(part)
                    row.own_dates += [part] * is_own
                yield row

    def _address(self, span: Span, rows: Sequence[Row]) -> Value | None:
        grammars = self._kind.knowledge.ontology.properties[terms.ADDRESS].grammars if self._kind.place else ()
        found = [value for name in grammars for value in self._reading.scanner.starting_in(name, span.start, span.end)]
        address = max(found, key=lambda value: value.weight, default=None)
        for row in rows if address else ():
            if address and address.start < row.span.end and row.span.start < address.end:
                row.taken.append(Span(max(address.start, row.span.start), min(address.end, row.span.end)))
        return address
