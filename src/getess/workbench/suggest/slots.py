"""The places of a page that look like a label in front of a value, whatever their words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from getess.abstracts.reading import Reading
from getess.language.analysis import Span
from getess.structure.document import Line

COLON, CELL, HEADING, BARE = 1.0, 0.8, 0.4, 0.4
"""How plainly each form marks a label."""
MAX_LABEL_LENGTH = 50
MAX_SLOTS_PER_LINE = 20

_LETTER = r"[^\W\d_]"
_WORD = rf"{_LETTER}(?:{_LETTER}|[-.'’/](?!\d)){{0,{MAX_LABEL_LENGTH}}}+"
_LABEL = rf"(?P<label>{_WORD}(?: {_WORD}){{0,3}}?)"
# A label begins a line, or follows a separator or the figure that ends another label's value.
_START = r"(?:^\W{0,3}|(?<=[,;|•·(])\s?|(?<=\s[-–/]\s)|(?<=[\d€])(?P<run_on>\s))"
_BEFORE_COLON = re.compile(rf"{_START}{_LABEL}\s?:(?!//)\s?")
_BEFORE_FIGURE = re.compile(rf"(?:^\W{{0,3}}|(?<=[|•·]\s)){_LABEL}\s(?=[+(€$£]?\s?\d|[\w.-]{{1,64}}@)")
_WHOLE_LINE = re.compile(rf"\W{{0,3}}{_LABEL}")


@dataclass(frozen=True, slots=True)
class Slot:
    label: Span
    rest: Span
    """From where the value should begin to the end of its line."""
    strength: float


def find_slots(reading: Reading, line: Line) -> Iterator[Slot]:
    """A link is a menu's entry or a title, unless it holds a label with its colon and its value."""
    if line.linked:
        yield from (slot for slot in _in_line(line, _BEFORE_COLON, COLON) if slot.rest.start < line.end)
        return
    if not line.level:
        yield from _in_line(line, _BEFORE_FIGURE, BARE)
    for slot in _in_line(line, _BEFORE_COLON, COLON) if ":" in line.text else ():
        if slot.rest.start < line.end:
            yield slot
        elif below := _value_line(reading, line):
            yield Slot(slot.label, Span(below[0].start, below[0].end), COLON)
    if (whole := _WHOLE_LINE.fullmatch(line.text)) and (below := _value_line(reading, line)) and below[1]:
        yield Slot(Span(line.start + whole.start("label"), line.end), Span(below[0].start, below[0].end), below[1])


def _in_line(line: Line, pattern: re.Pattern[str], strength: float) -> Iterator[Slot]:
    for _, match in zip(range(MAX_SLOTS_PER_LINE), pattern.finditer(line.text), strict=False):
        start, end = match.span("label")
        if not match.groupdict().get("run_on") or ": " in line.text[:start]:
            yield Slot(Span(line.start + start, line.start + end), Span(line.start + match.end(), line.end), strength)


def _value_line(reading: Reading, line: Line) -> tuple[Line, float] | None:
    """With how plainly the layout alone makes a label of the line."""
    grid, lines = reading.analysis.grid, reading.document.lines
    if (cell := grid.content_cell(line)) and len(cell.lines) == 1:
        beside, below = grid.beside(cell), grid.in_column(cell, 1)
        if below and below.lines and cell in grid.column_headers(below):
            return grid.lines(below)[0], CELL
        if beside and beside.lines and cell in grid.row_headers(beside):
            return grid.lines(beside)[0], CELL
    if line.index + 1 == len(lines):
        return None
    following = lines[line.index + 1]
    first_cell = line.cell and following.cell and not line.cell.column and following.cell.column == 1
    is_term = reading.document.blocks[line.block].tag == "dt"
    return following, CELL if first_cell or is_term else HEADING if line.level and not following.level else 0
