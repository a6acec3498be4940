"""How far the record of a title reaches that has no peers."""

import re

from getess.structure.document import EMPHASISED_LINE, Block, Document, Line, Zone
from getess.structure.records.nodes import first_name
from getess.structure.records.regions import Anchor, Record

MAX_LINES_BEFORE = 3

_CARD_TAGS = ("li", "tr", "article", "details")
_CARD_NAMES = frozenset(("item", "card", "article", "teaser", "panel", "tile"))


def card_of(document: Document, line: Line) -> Block | None:
    """The item of a list, the row or the card that a title begins, by its tag or its class names."""
    last = document.blocks[line.block].lines[-1] if line.is_heading else line.index
    for block in document.ancestors(line):
        if line.index - block.lines[0] > MAX_LINES_BEFORE:
            break
        is_named = not _CARD_NAMES.isdisjoint(re.split(r"[-_]", first_name(block.names))[-1:])
        if block.tag == "li" or ((block.tag in _CARD_TAGS or is_named) and block.lines[-1] > last):
            return block
    return None


def record_below(document: Document, anchor: Anchor, *, with_peers: bool, ceiling: int | None = None) -> Record:
    """To the end of its card, else to a higher heading or the line `ceiling`.

    `with_peers` takes in the sections of its own rank.
    """
    line = document.line_at(anchor.start)
    last = document.blocks[line.block].lines[-1] if line.is_heading else line.index
    card = block.lines if (block := card_of(document, line)) else None
    rank, end = _rank(document, line) - with_peers, last + 1
    while end < (card.stop if card else ceiling or len(document.lines)):
        following = document.lines[end]
        if not card and (following.zone is Zone.FOOTER or (following.is_heading and following.level <= rank)):
            break
        end += 1
    start = document.lines[card[0]].start if card else line.start
    return Record(anchor, start, document.lines[end - 1].end, line.end)


def record_of_the_page(document: Document, anchor: Anchor) -> Record:
    """With the few lines above its heading that stand in the same box, and up to the footer after the last text."""
    line = document.line_at(anchor.start)
    box = next((block.lines for block in document.ancestors(line) if len(block.lines) > 1), range(line.index, 0))
    above = document.lines[box.start : line.index] if line.index - box.start <= MAX_LINES_BEFORE else ()
    start = above[0].start if above and all(one.zone is Zone.MAIN and not one.linked for one in above) else line.start
    end = next((one.end for one in reversed(document.lines[line.index :]) if one.zone is Zone.MAIN), line.end)
    footers = (one.start - 1 for one in document.lines[line.index + 1 :] if _is_the_pages_footer(document, one, line))
    return Record(anchor, start, max(line.end, min(end, next(footers, end))), line.end)


def _is_the_pages_footer(document: Document, line: Line, heading: Line) -> bool:
    is_in_a_card = any(
        block.tag in _CARD_TAGS and heading.index not in block.lines for block in document.ancestors(line)
    )
    return line.zone is Zone.FOOTER and not is_in_a_card


def _rank(document: Document, line: Line) -> int:
    """A title that is no heading ranks just below the heading above it."""
    if line.is_heading:
        return line.level
    return next((heading.level + 1 for heading in document.headings(line) if heading.level < EMPHASISED_LINE), 2)
