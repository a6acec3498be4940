"""The nodes that records are made of: blocks, and the lines that stand loose between them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from getess.frozen import frozen
from getess.structure.document import EMPHASISED_LINE, Block, Box, Document
from getess.structure.looks import STRUCK

LOOSE_LINE = "#line"

_FIRST_NAME = re.compile(r"[^\s\d]*")


@frozen
class Shape:
    """Equal for nodes that are built alike."""

    tag: str
    name: str
    level: int
    opens: bool

    @property
    def is_heading(self) -> bool:
        return 0 < self.level < EMPHASISED_LINE


@frozen
class Node:
    lines: range
    shape: Shape


@lru_cache(maxsize=8192)
def first_name(names: str) -> str:
    """The first class name says what an element is. Those after it, and numbers, tell one from the next."""
    found = _FIRST_NAME.match(names.lstrip())
    return found[0] if found else ""


def struck_at(document: Document, position: int) -> Box | None:
    return next((box for box in document.boxes_at(position) if box.tag in STRUCK), None)


def child_at(document: Document, parent: Block, index: int) -> Node:
    """The child of a block that holds a line."""
    line = document.lines[index]
    level = min(line.level, EMPHASISED_LINE)
    block = document.blocks[line.block]
    while block.depth > parent.depth + 1:
        block = document.blocks[block.parent or 0]
    if block.depth > parent.depth:
        return Node(block.lines, Shape(block.tag, first_name(block.names), level, True))
    return Node(range(index, index + 1), Shape(LOOSE_LINE, "", level, line.opens))


def children(document: Document, parent: Block, lines: range) -> Iterator[Node]:
    index = lines.start
    while index < lines.stop:
        node = child_at(document, parent, index)
        yield node
        index = node.lines.stop


def children_backwards(document: Document, parent: Block, lines: range) -> Iterator[Node]:
    index = lines.stop - 1
    while index >= lines.start:
        node = child_at(document, parent, index)
        yield node
        index = node.lines.start - 1
