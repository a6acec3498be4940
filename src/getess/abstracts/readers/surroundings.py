"""The stretches of text around a value that can say what it is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from getess.abstracts.partition import leads
from getess.abstracts.reading import Reading
from getess.knowledge.ontology import Use
from getess.language.analysis import Span
from getess.language.values.value import Value
from getess.structure.document import Line

MAX_HEADER_ROWS = 3
MAX_TABLE_ROWS = 200
"""How far above a cell its column's header is looked for."""
MAX_HEADER_LENGTH = 70
MAX_TAIL_WORDS = 3
MAX_BARE_LEAD = 5
"""A value with no more characters in front of it has no words of its own."""
MAX_DISTANCE = 300
"""Of a sentence without end, so many characters on either side bear on a value."""

_WORD = re.compile(r"[a-z]+(?= \w)")
_CLAUSE_END = re.compile(r"[,;(]")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The stretches of text that can explain a value."""

    lead: Span
    tail: Span
    sentence: Span
    labels: tuple[Span, ...]
    """Its row's and its column's header, or the line above it."""
    headings: tuple[Span, ...]


def surroundings_of(value: Value, neighbours: Sequence[Value], reading: Reading) -> Surroundings:
    document, sentence = reading.document, reading.analysis.sentence_at(value.start)
    sentence = Span(max(sentence.start, value.start - MAX_DISTANCE), min(sentence.end, value.end + MAX_DISTANCE))
    start, end = sentence.start, max(sentence.end, value.end)
    for other in neighbours:
        if sentence.start < other.end <= value.start:
            start = _divide(other.end, value.start, reading)
        elif value.end <= other.start < sentence.end:
            end = _divide(value.end, other.start, reading)
    line = document.line_at(value.start)
    labels = _headers(line, value, reading) or _line_above(line, value, Span(start, value.start), reading)
    headings = tuple(Span(lead.start, lead.end) for lead in leads(document, line))
    return Surroundings(Span(start, value.start), Span(value.end, end), sentence, tuple(labels), headings)


def _divide(start: int, end: int, reading: Reading) -> int:
    """Where the words after one value end and those before the next begin."""
    text = reading.document.text
    if stop := _CLAUSE_END.search(text, start, end):
        return stop.start()
    for word in _WORD.finditer(text, start, end):
        if word[0] in reading.analysis.knowledge.grammars.words("conjunction") and text[word.end() + 1].islower():
            return word.start()
    named = reading.analysis.mentions(Use.CONCEPT, Span(start, end))
    return named[0].start if named and text[start:end].lstrip()[:1].isupper() else end


def _headers(line: Line, value: Value, reading: Reading) -> list[Span]:
    if line.cell is None:
        return []
    grid = reading.analysis.grid
    own = grid.lines(line.cell)
    if len(own) > MAX_HEADER_ROWS:
        return []  # A cell of a layout table.
    cells = [cell for cell in grid.row(line.cell)[:MAX_HEADER_ROWS] if cell.column < line.cell.column]
    above = min(grid.rows_above(line.cell), MAX_TABLE_ROWS)
    cells += [
        c for offset in range(above, max(0, above - MAX_HEADER_ROWS), -1) if (c := grid.in_column(line.cell, -offset))
    ]
    spans = [Span(first.start, first.end) for cell in cells for first in grid.lines(cell)[:1]]
    return [
        span for span in spans if span.end - span.start <= MAX_HEADER_LENGTH and not _has_value(span, value, reading)
    ]


def _line_above(line: Line, value: Value, lead: Span, reading: Reading) -> list[Span]:
    above = reading.document.lines[line.index - 1]
    span = Span(above.start, above.end)
    bare = lead.end - lead.start <= MAX_BARE_LEAD and above.index and len(above.text) <= MAX_HEADER_LENGTH
    in_a_list = reading.document.blocks[above.block].tag == "li" and above.block != line.block
    return [span] if bare and not in_a_list and not _has_value(span, value, reading) else []


def _has_value(span: Span, like: Value, reading: Reading) -> bool:
    return bool(reading.scanner.starting_in(like.grammar, span.start, span.end))


def first_words(span: Span, reading: Reading) -> Span:
    """What stands right after a value names its purpose, unless it is added to it: '30 € Endreinigung'."""
    words = re.match(rf"(?:\s[^\W\d]+){{0,{MAX_TAIL_WORDS}}}", reading.analysis.quote(span))
    return Span(span.start, span.start + len(words[0] if words else ""))
