"""Cells with their place in the grid of a table, and the cells that head them."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from getess.structure.document import Cell, Document, Line
from getess.structure.zones import Attributes

MAX_SPAN = 100
"""A larger rowspan or colspan is read as this."""


@dataclass(slots=True)
class TableCursor:
    """Gives the cells of one table their rows and columns as they come."""

    table: int
    row: int = -1
    column: int = 0
    covered_until: dict[int, int] = field(default_factory=dict)

    def next_row(self) -> None:
        self.row += 1
        self.column = 0

    def next_cell(self, attributes: Attributes, block: int) -> Cell:
        while self.covered_until.get(self.column, 0) > self.row:
            self.column += 1
        cell = Cell(
            self.table, self.row, self.column, _span(attributes, "colspan"), _span(attributes, "rowspan"), block
        )
        if cell.rows > 1:
            self.covered_until |= dict.fromkeys(range(cell.column, cell.column + cell.columns), cell.row + cell.rows)
        self.column += cell.columns
        return cell


def _span(attributes: Attributes, name: str) -> int:
    text = (attributes.get(name) or "").strip()[:9]
    return min(max(int(text), 1), MAX_SPAN) if text.isdecimal() else 1


def _column(cell: Cell) -> int:
    return cell.column


class Grid:
    """The cells with text of all tables in a document."""

    def __init__(self, document: Document) -> None:
        self._lines: dict[Cell, list[Line]] = defaultdict(list)
        self._rows: dict[tuple[int, int], list[Cell]] = defaultdict(list)
        self._first_rows: dict[int, int] = {}
        for line in document.lines:
            if line.cell:
                self._lines[line.cell].append(line)
        for cell in self._lines:
            self._first_rows.setdefault(cell.table, cell.row)
            for row in range(cell.row, cell.row + cell.rows):
                self._rows[cell.table, row].append(cell)
        for cells in self._rows.values():
            cells.sort(key=_column)

    def lines(self, cell: Cell) -> list[Line]:
        return self._lines[cell]

    def row(self, cell: Cell, offset: int = 0) -> list[Cell]:
        """The cells in this cell's row, or in one `offset` rows below it, from the left."""
        return self._rows.get((cell.table, cell.row + offset), [])

    def beside(self, cell: Cell) -> Cell | None:
        row = self.row(cell)
        index = bisect_right(row, cell.column, key=_column)
        return row[index] if index < len(row) else None

    def in_column(self, cell: Cell, offset: int) -> Cell | None:
        row = self.row(cell, offset)
        index = bisect_right(row, cell.column, key=_column) - 1
        return row[index] if index >= 0 and cell.column < row[index].column + row[index].columns else None

    def rows_above(self, cell: Cell) -> int:
        return cell.row - self._first_rows[cell.table]
