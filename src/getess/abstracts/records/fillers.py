"""Texts that stand in records of any class and are seldom their titles. Their words alone do not settle it."""

from enum import Enum, auto

from getess.abstracts.records.kind import Kind
from getess.knowledge.terms import FILLER
from getess.structure.document import Document, Line


class Filler(Enum):
    BUTTON = auto()
    """A link or button with words such as 'read more'."""
    STOCK_WORDS = auto()
    """Such words anywhere else: a badge, or a thing called 'Filter'."""
    DETAIL = auto()
    """A size, the marks of footnotes or a web address, which is not set as a title."""


def filler_at(document: Document, kind: Kind, start: int, end: int) -> Filler | None:
    found = kind.knowledge.grammars[FILLER].find(document.text[start:end].replace("\n", " "))
    if not found:
        return None
    if found[0].fields.get("sense") == "control":
        return Filler.BUTTON if is_in_a_control(document, start) else Filler.STOCK_WORDS
    return None if is_set_as_a_title(document, start) else Filler.DETAIL


def is_in_a_control(document: Document, position: int) -> bool:
    tags = (document.blocks[document.line_at(position).block].tag, *(box.tag for box in document.boxes_at(position)))
    return document.link_at(position) is not None or "button" in tags


def is_set_as_a_title(document: Document, position: int) -> bool:
    """A capital begins a heading, an emphasised line, an item or a row there."""
    line = document.line_at(position)
    is_set_off = line.is_heading or document.is_emphasised(position) or _begins_an_item(document, line)
    return position == line.start and line.text[0].isupper() and is_set_off


def _begins_an_item(document: Document, line: Line) -> bool:
    if line.cell and line.cell.column == 0 and line.cell.lines[0] == line.index:
        return True
    return any(block.tag in ("li", "dt") and block.lines[0] == line.index for block in document.ancestors(line))
