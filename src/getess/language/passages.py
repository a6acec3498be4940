"""Passages: lines that belong together because a sentence or a label runs on across the break."""

from getess.knowledge.grammar import Grammars
from getess.structure.document import EMPHASISED_LINE, Document, Line

MAX_ANSWER_LENGTH = 25
"""A line this short after a label completes it: 'Pets:' and 'no'."""
MIN_WRAPPED_LENGTH = 40
MAX_YES_OR_NO_LENGTH = 4
MAX_LINES = 8


def passage_of(line: Line, document: Document, grammars: Grammars, known: dict[int, range]) -> range:
    """The lines of its passage. `known` is added to, for all lines that are run together with it."""
    if line.index not in known:
        lines, first, last = document.lines, line.index, line.index
        while first and _runs_on(document, lines[first - 1], lines[first], grammars):
            first -= 1
        while last + 1 < len(lines) and _runs_on(document, lines[last], lines[last + 1], grammars):
            last += 1
        for start in range(first, last + 1, MAX_LINES + 1):
            passage = range(start, min(start + MAX_LINES, last) + 1)
            known.update(dict.fromkeys(passage, passage))
    return known[line.index]


def _runs_on(document: Document, line: Line, following: Line, grammars: Grammars) -> bool:
    if not line.index or 0 < line.level < EMPHASISED_LINE:
        return False
    if line.block == following.block and not line.text.endswith((".", "!", "?", ":")):
        wrapped = len(line.text) >= MIN_WRAPPED_LENGTH and following.text[0].islower()
        end = line.text.rpartition(" ")[2].lower()
        return wrapped or end in grammars.words("preposition") or end in grammars.words("conjunction")
    if len(following.text) > MAX_ANSWER_LENGTH or len(line.text) > MAX_ANSWER_LENGTH or following.level:
        return False
    answers = following.text[0].islower() or len(following.text) <= MAX_YES_OR_NO_LENGTH
    same_row = (
        line.cell and following.cell and (line.cell.table, line.cell.row) == (following.cell.table, following.cell.row)
    )
    return answers and bool(line.text.endswith(":") or same_row or document.blocks[line.block].tag == "dt")
