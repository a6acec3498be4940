"""One table: its type, its headers and its records. Each is worked out when it is first asked for."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from getess.frozen import frozen
from getess.structure.document import Cell, Line
from getess.structure.tables import marks
from getess.structure.tables.headers import Band, Outline, find_outline
from getess.structure.tables.kinds import TEXTS, VALUES, Kind
from getess.structure.tables.sheet import Sheet, cell_at, column_of
from getess.structure.tables.types import Orientation, TableType, Verdict

MAX_HEADER_COLUMNS = 4
MAX_CAPTION_LINES = 5
MOST = 0.7
"""The share of a column's cells that gives the column its character."""
MIN_CONSISTENCY_LEAD = 0.2
"""By so much must rows be more uniform than columns for records to run downwards."""


@frozen
class Field:
    cell: Cell
    labels: tuple[Cell, ...]
    """The headers that name it, nearest first. In a matrix those of its column, then those of its row."""


@frozen
class Record:
    """A row or a column that describes one thing. Cells without text are left out."""

    fields: tuple[Field, ...]
    titles: tuple[Line, ...]


class Table:
    """A `<table>`, a definition list or a grid of boxes. Layout has neither headers nor records."""

    def __init__(self, sheet: Sheet, judge: Callable[[Sheet], Verdict]) -> None:
        self.sheet, self._judge = sheet, judge
        self.index = sheet.markup.index
        """Among the page's `<table>` elements, from 0. None for lists and boxes."""
        self.cells: Sequence[Cell] = sheet.cells

    @property
    def type(self) -> TableType:
        return self._verdict.type

    @property
    def confidence(self) -> float:
        return self._verdict.confidence

    @cached_property
    def orientation(self) -> Orientation:
        if self.type in (TableType.LAYOUT, TableType.OTHER):
            return Orientation.NONE
        if self.type is TableType.MATRIX:
            return Orientation.BOTH
        headed = bool(self._outline.header_cells)
        if self.type is TableType.ENTITY:
            return Orientation.ROWS if headed and len(self._body) == 1 else Orientation.COLUMNS
        if len(self._columns) < 3:
            return Orientation.ROWS
        leads = next(iter(self._columns.values()))
        if _most(leads, self.sheet.ends_in_colon) or (not headed and _most(leads, self._is_label)):
            return Orientation.COLUMNS
        along_rows = self._consistency(row[1:] for row in self._body.values())
        along_columns = self._consistency(list(self._columns.values())[1:])
        return Orientation.COLUMNS if along_rows > along_columns + MIN_CONSISTENCY_LEAD else Orientation.ROWS

    def row_headers(self, cell: Cell) -> list[Cell]:
        """The cells to its left that name its row, nearest first. An empty first cell repeats the one above it."""
        return self._row_headers(cell, cell.row)

    def _row_headers(self, cell: Cell, number: int) -> list[Cell]:
        """In one of the rows that it spans."""
        if number not in self._body or cell in self._outline.header_cells or not self._stub:
            return []
        row = self._body[number]
        before = bisect_left(row, cell.column, key=column_of)
        if self._has_pairs_side_by_side:
            near = [] if self._is_label(cell) else row[max(0, before - MAX_HEADER_COLUMNS) : before]
            return [other for other in reversed(near) if self._is_label(other)][:1]
        found = [other for other in row[: min(before, 2 * MAX_HEADER_COLUMNS)] if other.column in self._stub]
        if (ditto := self._dittos.get(number)) and ditto.column < cell.column:
            found.insert(0, ditto)
        return found[::-1]

    def column_headers(self, cell: Cell) -> list[Cell]:
        """The header cells above it, nearest first, with those that span several columns."""
        band = self._bands.get(cell.row)
        if band is None or cell in self._outline.header_cells:
            return []
        found: list[Cell] = []
        for row in reversed(band.headers):
            first = bisect_right(row, cell.column, key=column_of) - (cell_at(row, cell.column) is not None)
            last = bisect_left(row, cell.column + cell.columns, key=column_of)
            found += row[first : min(last, first + 2 * MAX_HEADER_COLUMNS)]
        return list(dict.fromkeys(found))

    def corner(self, cell: Cell) -> list[Cell]:
        """The header cells above its row headers, which often speak for all values: 'Price per night'."""
        band = self._bands.get(cell.row)
        rows = reversed(band.headers) if band and self._stub else ()
        found = (head for row in rows for head in row[:MAX_HEADER_COLUMNS] if head.column <= self._stub[-1])
        return list(dict.fromkeys(found))

    def titles(self, cell: Cell) -> list[Line]:
        """The lines of the section row above it, of the title rows and of the caption, nearest first."""
        band = self._bands.get(cell.row)
        cells = [*self._outline.titles, *(band.sections if band else ())]
        lines = [line for title in reversed(cells) if title.row < cell.row for line in self.sheet.lines(title)]
        return [*lines, *self.sheet.caption[:MAX_CAPTION_LINES]]

    def headed_by(self, header: Cell) -> list[Cell]:
        """The cells with text that have it among their row or column headers."""
        return self._headed.get(header, [])

    def role(self, cell: Cell) -> str:
        """`title` for a text across the table, `column_header`, `row_header`, or `data`."""
        if cell in self._outline.across:
            return "title"
        if cell in self._outline.header_cells:
            return "column_header"
        if self._has_pairs_side_by_side:
            return "row_header" if self._is_label(cell) else "data"
        names_its_row = self.orientation is not Orientation.ROWS or cell.marks & marks.TH
        return "row_header" if cell.lines and cell.column in self._stub and names_its_row else "data"

    @cached_property
    def records(self) -> list[Record]:
        """One for an entity; one per row or column for a relation; one per row for a matrix."""
        groups: dict[object, list[Field]] = defaultdict(list)
        if self.orientation is Orientation.COLUMNS:
            for cell in self.cells:
                heads = self.role(cell) == "column_header" and cell.column not in self._stub
                if cell.lines and (self.role(cell) == "data" or (heads and self.type is TableType.RELATION)):
                    key = cell.column if self.type is TableType.RELATION else 0
                    corner = [other for other in self.sheet.text_rows[cell.row][:1] if other.column in self._stub]
                    groups[key].append(Field(cell, tuple(corner if heads else self.row_headers(cell))))
        elif self.orientation is not Orientation.NONE:
            for number, row in self._body.items():
                for cell in row:
                    if self.orientation is Orientation.ROWS:
                        groups[number].append(Field(cell, tuple(self.column_headers(cell))))
                    elif cell.column not in self._stub:
                        labels = (*self.column_headers(cell), *self._row_headers(cell, number))
                        groups[number].append(Field(cell, labels))
        return [
            Record(tuple(fields), tuple(self.titles(max((field.cell for field in fields), key=_row))))
            for fields in groups.values()
        ]

    @cached_property
    def _verdict(self) -> Verdict:
        return self._judge(self.sheet)

    @cached_property
    def _outline(self) -> Outline:
        if self.type is TableType.LAYOUT:
            return Outline()
        wide = len(self.sheet.text_columns) > 2
        plain = self.type is not TableType.ENTITY or (wide and len(self.sheet.text_rows) == 2)
        return find_outline(self.sheet, plain=plain)

    @cached_property
    def _headed(self) -> dict[Cell, list[Cell]]:
        found: dict[Cell, dict[Cell, None]] = defaultdict(dict)
        for number, row in self._body.items():
            for cell in row:
                for header in (*self.column_headers(cell), *self._row_headers(cell, number)):
                    found[header][cell] = None
        return {header: list(cells) for header, cells in found.items()}

    @cached_property
    def _bands(self) -> dict[int, Band]:
        return {row: band for band in self._outline.bands for row in band.rows}

    @cached_property
    def _body(self) -> dict[int, list[Cell]]:
        heads = self._outline.header_cells
        return {row: [cell for cell in self.sheet.text_rows[row] if cell not in heads] for row in self._bands}

    @cached_property
    def _columns(self) -> dict[int, list[Cell]]:
        """The columns of the body, without those that hold one symbol throughout: a bullet, a colon."""
        columns: dict[int, list[Cell]] = defaultdict(list)
        for number, row in self._body.items():
            for cell in row:
                if cell.row == number:
                    columns[cell.column].append(cell)
        last = max(columns, default=0)
        return {
            column: cells
            for column, cells in sorted(columns.items())
            if column == last or not self.sheet.is_separator(cells)
        }

    @cached_property
    def _stub(self) -> list[int]:
        """The columns that name the rows: the first, and those after it that divide it further."""
        if self.orientation is Orientation.NONE or not self._columns:
            return []
        if self.type is TableType.ENTITY and self.orientation is Orientation.ROWS:
            return []
        (first, leads), *others = self._columns.items()
        stub = [first]
        for column, cells in others[:-1][: MAX_HEADER_COLUMNS - 1]:
            words = _most(cells, lambda cell: self.sheet.kinds[cell] in TEXTS)
            grouped = any(lead.rows > 1 for lead in leads) and len(cells) > len(leads)
            before_values = self.type is TableType.MATRIX and _most(others[-1][1], self._is_value)
            if not _most(cells, self._is_th) and not (words and (grouped or before_values)):
                break
            stub.append(column)
            leads = cells
        return stub

    @cached_property
    def _dittos(self) -> dict[int, Cell]:
        found: dict[int, Cell] = {}
        for band in self._outline.bands:
            above = None
            for number in band.rows:
                own = cell_at(self.sheet.rows[number], self._stub[0])
                if own and (own.lines or own.marks & (marks.IMAGE | marks.ICON)):
                    above = own if own.lines else None
                elif above:
                    found[number] = above
        return found

    @cached_property
    def _has_pairs_side_by_side(self) -> bool:
        """Label, value, label, value."""
        columns = list(self._columns.values())
        labels = [_most(cells, self._is_label) for cells in columns[:4]]
        return self.orientation is not Orientation.NONE and labels == [True, False, True, False]

    def _is_label(self, cell: Cell) -> bool:
        return self._is_th(cell) or (self.sheet.kinds[cell] is Kind.WORDS and self.sheet.ends_in_colon(cell))

    def _is_th(self, cell: Cell) -> bool:
        return bool(cell.marks & marks.TH)

    def _is_value(self, cell: Cell) -> bool:
        return self.sheet.kinds[cell] in VALUES

    def _consistency(self, runs: Iterable[Sequence[Cell]]) -> float:
        """The share of cells that are of the usual kind of their row or column."""
        counts = [Counter(max(self.sheet.kinds[cell], Kind.PROSE) for cell in run) for run in runs if len(run) > 1]
        return sum(max(count.values()) for count in counts) / sum(count.total() for count in counts) if counts else 1.0


def _most(cells: Sequence[Cell], test: Callable[[Cell], bool]) -> bool:
    return sum(map(test, cells)) >= MOST * len(cells)


def _row(cell: Cell) -> int:
    return cell.row
