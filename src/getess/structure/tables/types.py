"""What a table can be."""

from enum import Enum

from getess.frozen import frozen


class TableType(Enum):
    LAYOUT = "layout"
    """It only places things on the page. Forms and menus are layout."""
    RELATION = "relation"
    """Several things with the same attributes."""
    ENTITY = "entity"
    """One thing, as labels and values."""
    MATRIX = "matrix"
    """Values of one kind, each explained by the heading of its row and that of its column."""
    OTHER = "other"
    """Content of another shape, such as a calendar or a list set in columns."""


class Orientation(Enum):
    """The direction in which a record runs."""

    ROWS = "rows"
    """A record is a row; labels stand above their values."""
    COLUMNS = "columns"
    """A record is a column; labels stand to the left of their values, as in most entity tables."""
    BOTH = "both"
    NONE = "none"


@frozen
class Verdict:
    type: TableType
    confidence: float
