"""The stretches of text around a value that can say what it is for."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from getess.abstracts.partition import MAX_BOX_LINES, leads
from getess.abstracts.readers.cell_labels import MAX_CELL_LINES, in_a_table, in_layout, own_part
from getess.abstracts.readers.stretches import (
    MAX_BARE_LEAD,
    MAX_DISTANCE,
    MAX_HEADER_LENGTH,
    MAX_NEIGHBOURS,
    has_value,
    is_an_aside,
    label_spans,
    span_of,
)
from getess.abstracts.reading import Reading
from getess.frozen import frozen
from getess.knowledge.ontology import Use
from getess.language.analysis import Span
from getess.language.values.value import Value
from getess.structure.document import Cell, Line

MAX_BARE_LINE = 2000
MAX_TAIL_WORDS = 3
MAX_LINES_ABOVE = 25
MAX_LINES_TO_HEADING = 2

_WORD = re.compile(r"(?<![a-z])[a-z]++(?= \w)")
_CLAUSE_END = re.compile(r"[,;(•|]")


@frozen
class Surroundings:
    """The stretches of text that can explain a value."""

    lead: Span
    tail: Span
    sentence: Span
    labels: tuple[Span, ...]
    """The first lines of its row's and its column's headers, or the line above or below it."""
    remarks: tuple[Span, ...]
    """The other lines of those headers and of its own cell, the cells before it, or the line that goes on below."""
    titles: tuple[Span, ...]
    """What speaks for its part of the table: the section row, the corner, the caption."""
    headings: tuple[Line, ...]
    cell: Cell | None
    """In a table that is no layout."""
    above: tuple[Span, ...]
    """The lines back to another value, nearest first, without list items. None in a table."""
    contents: tuple[Span, ...]
    """The items of a list under its heading, which may say what it pays for."""


def surroundings_of(value: Value, neighbours: Sequence[Value], reading: Reading) -> Surroundings:
    line = reading.document.line_at(value.start)
    cell = reading.analysis.grid.content_cell(line)
    sentence = _sentence(value, line, cell, reading)
    start, end = sentence.start, max(sentence.end, value.end)
    for other in neighbours:
        if sentence.start < other.end <= value.start:
            start = _divide(other.end, value.start, reading)
        elif value.end <= other.start < sentence.end:
            end = _divide(value.end, other.start, reading)
    lead = Span(start, value.start)
    if cell and len(cell.lines) <= MAX_CELL_LINES and (found := in_a_table(cell, line, value, reading))[0]:
        labels, remarks, titles = found
    else:
        labels = in_layout(line, value, reading) or _in_parallel(line, value, reading)
        labels = labels or _line_beside(line, value, lead, reading)
        remarks, titles = _line_below(line, value, reading), []
    labels = [own_part(label, line, value, reading) for label in labels]
    headings = tuple(dict.fromkeys(_headings(line, value, reading)))
    lines = [] if cell else _lines_above(line, value, reading)
    items = [other for other in lines if _is_an_item(other, line, reading)]
    above = tuple(span_of(other) for other in lines if other not in items)
    contents = tuple(span_of(item) for item in items if item.heading == line.heading)
    tail = Span(value.end, end)
    return Surroundings(
        lead, tail, sentence, tuple(labels), tuple(remarks), tuple(titles), headings, cell, above, contents
    )


def _line_below(line: Line, value: Value, reading: Reading) -> list[Span]:
    """'pro Person / Nacht' goes on from a line that ends in its value."""
    below = reading.document.lines[line.index + 1 : line.index + 2] if value.end >= line.end - 1 else ()
    return label_spans([other for other in below if is_an_aside(other)], value, reading)


def _lines_above(line: Line, value: Value, reading: Reading) -> list[Line]:
    def goes_on(other: Line) -> bool:
        return other.zone is line.zone and not has_value(span_of(other), value, reading)

    def is_alike(other: Line) -> bool:
        """It is a line of the same paragraph, or an item of the same list."""
        own, theirs = reading.document.blocks[line.block], reading.document.blocks[other.block]
        return own is theirs or (own.tag == theirs.tag == "li" and own.parent == theirs.parent)

    earlier = reading.document.lines[max(1, line.index - MAX_LINES_ABOVE) : line.index][::-1]
    near = list(takewhile(goes_on, dropwhile(lambda other: not goes_on(other) and is_alike(other), earlier)))
    # The values of one section share what stands above its heading.
    beyond = [other for other in earlier if other.index <= (line.heading or 0)]
    return near if not beyond or beyond[0] in near else [*near, *takewhile(goes_on, beyond)]


def _is_an_item(other: Line, line: Line, reading: Reading) -> bool:
    """The first item of the line's own list may head it."""
    block = reading.document.blocks[other.block]
    heads_its_list = block.place == 0 and block.parent == reading.document.blocks[line.block].parent
    return block.tag == "li" and not heads_its_list


def _in_parallel(line: Line, value: Value, reading: Reading) -> list[Span]:
    """Columns of a page put some names in a row, and then as many bare values."""
    lines, blocks = reading.document.lines, reading.document.blocks

    def is_bare(other: Line) -> bool:
        if len(other.text) > MAX_BARE_LINE:  # Else each value of a long line would list all the others.
            return False
        found = reading.scanner.starting_in(value.grammar, other.start, other.end)
        is_alike = blocks[other.block].path == blocks[line.block].path
        return len(found) == 1 and found[0].start - other.start <= MAX_BARE_LEAD and is_alike

    before = list(takewhile(is_bare, lines[max(1, line.index - MAX_NEIGHBOURS) : line.index + 1][::-1]))
    count = len(before) + len(list(takewhile(is_bare, lines[line.index + 1 : line.index + MAX_NEIGHBOURS])))
    first = line.index + 1 - len(before)
    names = lines[max(1, first - count) : first] if before and count > 1 else ()
    concepts = [[m.term for m in reading.analysis.mentions(Use.CONCEPT, name)[:1]] for name in names]
    are_peers = len({(blocks[name.block].path, name.level) for name in names}) == 1 and all(concepts)
    are_peers &= len(label_spans(names, value, reading)) == count and not any(map(is_an_aside, names))
    return [span_of(names[len(before) - 1])] if are_peers else []


def _sentence(value: Value, line: Line, cell: Cell | None, reading: Reading) -> Span:
    """A short line is one, whatever dots or abbreviation lead to its value. None leaves its cell."""
    sentence = reading.analysis.sentence_at(value.start)
    is_abbreviated = (
        sentence.start == value.start and line.text.count(" ", 0, value.start - line.start) <= MAX_TAIL_WORDS
    )
    is_an_item = len(line.text) <= MAX_HEADER_LENGTH and (".." in line.text or is_abbreviated)
    floor, ceiling = reading.analysis.grid.span(cell) if cell else (0, sentence.end)
    start = max(line.start if is_an_item else sentence.start, floor, value.start - MAX_DISTANCE)
    return Span(start, min(sentence.end, ceiling, value.end + MAX_DISTANCE))


def _divide(start: int, end: int, reading: Reading) -> int:
    """Where the words after one value end and those before the next begin."""
    text = reading.document.text
    if stop := _CLAUSE_END.search(text, start, end):
        return stop.start()
    for word in _WORD.finditer(text, start, end):
        if word[0] in reading.analysis.knowledge.grammars.words("conjunction") and text[word.end() + 1].islower():
            return word.start()
    named = reading.analysis.mentions(Use.CONCEPT, Span(start, end))
    return named[0].start if named and text[start:end].lstrip(" /")[:1].isupper() else end


def _line_beside(line: Line, value: Value, lead: Span, reading: Reading) -> list[Span]:
    above = reading.document.lines[line.index - 1]
    bare = lead.end - lead.start <= MAX_BARE_LEAD and lead.start <= line.start and above.index
    if bare and (below := _below_in_a_card(line, value, reading)):
        return below
    in_a_list = reading.document.blocks[above.block].tag == "li" and above.block != line.block
    is_a_label = not above.is_heading and not above.text.endswith((".", "!"))
    return label_spans([above], value, reading) if bare and is_a_label and not in_a_list else []


def _below_in_a_card(line: Line, value: Value, reading: Reading) -> list[Span]:
    """A box that opens with its value, and has no other, goes on with what the value is for."""
    document = reading.document
    box = next((block for block in document.ancestors(line) if len(block.lines) > 1), None)
    if box is None or box.lines.start != line.index or len(box.lines) > MAX_BOX_LINES // 2 or line.cell:
        return []
    rest = document.lines[line.index + 1 : box.lines.stop]
    if any(other.is_heading for other in rest) or has_value(Span(rest[0].start, rest[-1].end), value, reading):
        return []
    around = next((block for block in document.ancestors(line) if len(block.lines) > len(box.lines)), box)
    opens_its_row = around.lines.start == line.index or has_value(
        Span(document.lines[around.lines.start].start, line.start), value, reading
    )
    return label_spans(rest[:1], value, reading) if opens_its_row and not rest[0].linked else []


def _headings(line: Line, value: Value, reading: Reading) -> Iterator[Line]:
    """Nearest first. A card may have its price above its heading."""
    document = reading.document
    for block in document.ancestors(line):
        if len(block.lines) > MAX_BOX_LINES // 2 or block.tag in ("body", "main"):
            break
        own = [
            other
            for other in document.lines[block.lines.start : block.lines.stop]
            if other.is_heading and other is not line
        ]
        if own:
            is_near = own[0].index <= line.index + MAX_LINES_TO_HEADING and len(line.text) <= MAX_HEADER_LENGTH
            yield from own if len(own) == 1 and (is_near or own[0].index < line.index) else ()
            break
    for lead in leads(document, line):
        in_its_row = (
            line.cell
            and lead.cell
            and lead.cell is not line.cell
            and lead.cell.table == line.cell.table
            and not lead.level
        )
        in_a_menu = lead.linked and not lead.level and line.index not in document.blocks[lead.block].lines
        in_a_menu &= document.blocks[lead.block].tag == "li"
        if (
            not in_its_row
            and not in_a_menu
            and (
                not has_value(span_of(lead), value, reading) or (lead.is_heading and len(lead.text) > MAX_BARE_LEAD * 4)
            )
        ):
            yield lead


def first_words(span: Span, reading: Reading) -> Span:
    """What stands right after a value names its purpose, unless it is added to it: '30 € Endreinigung'."""
    words = re.match(rf"(?:\s[^\W\d]+){{0,{MAX_TAIL_WORDS}}}", reading.analysis.quote(span))
    return Span(span.start, span.start + len(words[0] if words else ""))
