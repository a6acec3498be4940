"""A page as lines of text, with the tree, links, emphasis and tables around them. Offsets are code points."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, TypeAlias

from getess.frozen import frozen

if TYPE_CHECKING:
    from getess.structure.tables.classifier.model import TableModel

EMPHASISED_LINE = 7
"""The heading level of a short line that is bold or large from end to end."""
LABEL_LINE = 8
"""The heading level of a short line that ends in a colon."""
MAX_BOXES_AHEAD = 24
"""An element around a position is missed if so many others end before it does."""

_first, _start, _position = itemgetter(0), attrgetter("start"), attrgetter("position")


class Zone(StrEnum):
    TITLE = "title"
    MAIN = "main"
    NAVIGATION = "navigation"
    FOOTER = "footer"
    BANNER = "banner"
    CONTROL = "control"
    QUOTATION = "quotation"


@dataclass(slots=True)
class Block:
    """An element that starts a new line, and the lines in it."""

    tag: str
    parent: int | None
    depth: int
    path: int
    """Equal for blocks with the same tags above them, on any page."""
    lines: range
    place: int = 0
    """How many blocks precede it in its parent. Blocks without text count here, though they are not kept."""
    children: int = 0
    """The blocks right inside it, with or without text."""
    has_control: bool = False
    """A form field stands somewhere in it."""
    names: str = ""
    """Its class names."""


RawBox: TypeAlias = tuple[int, str, tuple[int, str, str | None]]
"""A `Box` as the walk notes it, which is cheap: few are ever asked for."""


@frozen
class Box:
    """An inline element, as far as it lies in the line where it ends."""

    start: int
    end: int
    tag: str
    names: str
    stamp: str | None
    """Its attribute `datetime`."""


@dataclass(slots=True, eq=False)
class Cell:
    """A cell at its top left place in the grid of a table, which counts from 0."""

    table: int
    row: int
    column: int
    columns: int
    rows: int
    block: int
    """Meaningless for a cell without text."""
    lines: range = range(0)
    """With those of the tables inside it."""
    marks: int = 0
    """The bits of `tables.marks` for the elements that it is or holds."""


@dataclass(slots=True, eq=False)
class Markup:
    """A table as the page writes it."""

    tag: str
    """`table`, `dl`, or `div` for a grid of boxes."""
    index: int | None
    """Among the page's `<table>` elements, in document order."""
    path: int
    cells: list[Cell]
    """In document order, the empty ones too."""
    caption: range = range(0)
    within: Cell | None = None
    """The cell of another table in which it stands."""
    in_form: bool = False


@dataclass(slots=True, eq=False)
class Line:
    index: int
    start: int
    end: int
    text: str
    block: int
    zone: Zone
    level: int
    """1 to 6 in a heading, `EMPHASISED_LINE` or `LABEL_LINE` where it serves as one, else 0."""
    heading: int | None
    """The line that heads the section in which this one stands."""
    cell: Cell | None
    """The innermost cell of a `<table>` around it. `Grid.cell` also knows definition lists and grids of boxes."""
    linked: bool
    """All of it is the text of links."""
    opens: bool
    """It begins a block, or follows an empty line."""

    @property
    def is_heading(self) -> bool:
        """By its element, and not only by its look."""
        return 0 < self.level < EMPHASISED_LINE


@frozen
class Link:
    url: str
    text: str
    start: int
    end: int
    frame: bool = False
    """The target is shown without a click: a frame or a refresh."""


@frozen
class Note:
    """Text that belongs to a position without being part of the page's text."""

    position: int
    text: str
    kind: str
    """`icon` (its description or class names), `hint` (a tooltip, or the names of a drawing), or the scheme of an
    address in a link or script: `mailto`, `tel`."""
    trails: bool = False
    """It stands after the last line of a block, though its position is that of the next line."""

    @property
    def is_an_address(self) -> bool:
        return self.kind in ("mailto", "tel")


@frozen
class Item:
    """An object of JSON-LD or microdata. Types and keys are bare schema.org names."""

    types: tuple[str, ...]
    values: Mapping[str, tuple[str | Item, ...]]

    def at(self, path: str) -> list[str | Item]:
        """The values under a key, or under keys with slashes between them."""
        key, _, rest = path.partition("/")
        values = self.values.get(key, ())
        return [found for value in values if isinstance(value, Item) for found in value.at(rest)] if rest else [*values]

    def texts(self, key: str) -> list[str]:
        return [value for value in self.values.get(key, ()) if isinstance(value, str)]


@dataclass(slots=True, eq=False)
class Document:
    url: str
    fetched_at: datetime
    text: str
    """The title, then the lines, joined by line feeds."""
    declared_language: str | None
    site_name: str | None
    lines: tuple[Line, ...]
    """Line 0 is the title, and may be empty."""
    blocks: tuple[Block, ...]
    links: tuple[Link, ...]
    emphasis: tuple[tuple[int, int], ...]
    notes: tuple[Note, ...]
    items: tuple[Item, ...]
    tables: tuple[Markup, ...] = ()
    """The `<table>` elements, by `Cell.table`."""
    table_model: TableModel | None = None
    """What tells the types of its tables, if not the shipped model."""
    raw_boxes: Sequence[RawBox] = ()
    """In the order in which they end."""
    is_attachment: bool = False
    """It is a PDF or XML document."""
    modified_at: datetime | None = None
    addresses: list[Note] = field(init=False)
    """Those of the notes that are addresses."""
    _starts: list[int] = field(init=False, repr=False)
    _box_ends: list[int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.index()

    def index(self) -> None:
        self.addresses = [note for note in self.notes if note.is_an_address]
        self._starts = [line.start for line in self.lines]
        self._box_ends = [box[0] for box in self.raw_boxes]

    @property
    def title(self) -> str:
        return self.lines[0].text

    def line_at(self, position: int) -> Line:
        return self.lines[bisect_right(self._starts, position) - 1]

    def headings(self, line: Line) -> Iterator[Line]:
        """The headings above a line, nearest first."""
        while line.heading is not None:
            line = self.lines[line.heading]
            yield line

    def ancestors(self, line: Line) -> Iterator[Block]:
        index: int | None = line.block
        while index is not None:
            yield self.blocks[index]
            index = self.blocks[index].parent

    def kinship(self, line: Line, other: Line) -> int:
        """The depth of the smallest block that holds both lines."""
        block = self.blocks[line.block]
        while block.parent is not None and other.index not in block.lines:
            block = self.blocks[block.parent]
        return block.depth

    def is_emphasised(self, position: int) -> bool:
        index = bisect_right(self.emphasis, position, key=_first)
        return index > 0 and position < self.emphasis[index - 1][1]

    def link_at(self, position: int) -> Link | None:
        index = bisect_right(self.links, position, key=_start)
        return self.links[index - 1] if index and position < self.links[index - 1].end else None

    def boxes_in(self, start: int, end: int) -> list[Box]:
        """Those with text that lie within a stretch, inner ones first."""
        ending = self.raw_boxes[bisect_right(self._box_ends, start) : bisect_right(self._box_ends, end)]
        return [box for box in map(self._box, ending) if start <= box.start < box.end] if ending else []

    def boxes_at(self, position: int) -> list[Box]:
        """Those around a position, innermost first."""
        first = bisect_right(self._box_ends, position)
        last = bisect_right(self._box_ends, self.line_at(position).end, first)
        if first == last:
            return []
        near = self.raw_boxes[first : min(last, first + MAX_BOXES_AHEAD)]
        return [self._box(raw) for raw in near if raw[2][0] <= position]

    def notes_in(self, start: int, end: int) -> list[Note]:
        """Those that belong to a stretch of whole lines."""
        notes = self.notes
        near = notes[bisect_right(notes, start - 1, key=_position) : bisect_right(notes, end + 1, key=_position)]
        return [note for note in near if start <= note.position - note.trails <= end] if near else []

    def box_names(self) -> Iterator[str]:
        return (names for _, _, (_, names, _) in self.raw_boxes)

    def stamped_boxes(self) -> list[Box]:
        return [self._box(raw) for raw in self.raw_boxes if raw[2][2]]

    def _box(self, raw: RawBox) -> Box:
        end, tag, (start, names, stamp) = raw
        start = max(start, self.line_at(end - 1).start)
        return Box(start + (self.text[start : start + 1] == " "), end, tag, names, stamp)
