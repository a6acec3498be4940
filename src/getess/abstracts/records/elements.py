"""What the class names of an element, and the header of a column, say about their content."""

import re
from collections.abc import Sequence
from functools import lru_cache

from getess.abstracts.reading import Reading
from getess.abstracts.records.words import Words
from getess.knowledge.ontology import Use
from getess.structure.document import Box, Document, Line

MAX_WRAPPER_LINES = 3
MAX_HEADER_LENGTH = 30

_WORD = re.compile(r"[A-Z]?[a-z]+")


@lru_cache(maxsize=4096)
def name_words(names: str) -> frozenset[str]:
    """'event', 'sub' and 'title' for 'event__subTitle'."""
    return frozenset(word.lower() for word in _WORD.findall(names))


def element_words(document: Document, start: int, end: int) -> frozenset[str]:
    """Of the small elements around a stretch."""
    return words_around(document, document.line_at(start), [box for box in document.boxes_at(start) if box.end >= end])


def words_around(document: Document, line: Line, boxes: Sequence[Box], beside: int | None = None) -> frozenset[str]:
    """Of some boxes in a line, and of its small blocks. One that holds the position `beside` is about more."""
    other = document.line_at(beside).index if beside is not None else -1
    names = [box.names for box in boxes if not (beside and box.start <= beside < box.end)] if boxes else []
    index: int | None = line.block
    while index is not None:
        block = document.blocks[index]
        if len(block.lines) > MAX_WRAPPER_LINES or other in block.lines:
            break
        names.append(block.names)
        index = block.parent
    return name_words(" ".join(names))


def icon_words(document: Document, start: int) -> frozenset[str]:
    """Of the icon right before a position, which may serve as a label."""
    notes = [note for note in document.notes_in(start - 1, start) if not note.is_an_address]
    own = (note.text for note in notes if note.position - note.trails >= document.line_at(start).start)
    return name_words(" ".join(own))


def is_a_caption(document: Document, line: Line) -> bool:
    """The markup binds it to the line above, as it does the label under a figure."""
    above, below = document.lines[line.index - 1], document.lines[min(line.index + 1, len(document.lines) - 1)]
    is_nearer = below is line or document.kinship(line, above) > document.kinship(line, below)
    return is_nearer and not line.text.endswith(":")


def header_terms(reading: Reading, line: Line, words: Words) -> list[str]:
    """The properties that the header of a line's column names."""
    if not line.cell:
        return []
    grid = reading.analysis.grid
    texts = [grid.text(cell) for cell in grid.column_headers(line.cell)[:1]]
    found = (mention for text in texts if len(text) <= MAX_HEADER_LENGTH for mention in words.in_text(text))
    return [mention.term for mention in found if mention.use is Use.INDICATOR]
