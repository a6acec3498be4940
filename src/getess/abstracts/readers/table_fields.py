"""The cells that a label in a table speaks of, by the table's type."""

from getess.frozen import frozen
from getess.structure.document import Cell, Line
from getess.structure.tables import Grid, Orientation, TableType

MAX_ROW_CELLS = 30
RULES = {TableType.ENTITY: "entity_table", TableType.RELATION: "table_record", TableType.MATRIX: "matrix_cell"}


@frozen
class Fields:
    cells: list[Cell]
    rule: str
    headed: bool
    """The label heads them all. Otherwise they are the rest of its record, nearest first, and one of them is meant."""
    closed: bool = False
    """Its value is in these cells or nowhere, for the next row has a label of its own."""
    beside: Cell | None = None
    """The neighbour of a column header. If that is its value, the row only looks like a header."""


def fields_of(line: Line, grid: Grid) -> Fields | None:
    """None where the line is not all of a cell, or its table is layout or has no records."""
    cell = grid.cell(line)
    if cell is None or len(cell.lines) > 1 or (table := grid.table(cell)).type not in RULES:
        return None
    if (role := table.role(cell)) == "title":
        return None
    if role == "column_header":
        return Fields(table.headed_by(cell), RULES[table.type], headed=True, beside=grid.beside(cell))
    if role == "row_header":
        # Boxes only look like a grid, and may as well be a heading and its text, or a name and its caption.
        closed = table.sheet.markup.tag != "div" and len(grid.row(cell, cell.rows)) > 1
        return Fields(table.headed_by(cell), RULES[table.type], headed=True, closed=closed)
    row = grid.row(cell)
    if table.type is TableType.ENTITY or table.orientation is Orientation.COLUMNS or len(row) > MAX_ROW_CELLS:
        return None
    place = row.index(cell)
    return Fields([*row[place + 1 :], *reversed(row[:place])], RULES[table.type], headed=False)
