"""Passages: lines that belong together because a sentence or a label runs on across the break."""

from getess.knowledge.grammar import Grammars
from getess.structure.document import EMPHASISED_LINE, Document, Line

MAX_ANSWER_LENGTH = 25
"""A line this short after a label completes it: 'Pets:' and 'no'."""
MIN_WRAPPED_LENGTH = 40
MAX_YES_OR_NO_LENGTH = 4
MAX_LINES = 8


def find_passages(document: Document, grammars: Grammars) -> list[range]:
    """For each line, the lines of its passage."""
    open_ends = grammars.words("preposition") | grammars.words("conjunction")
    passages: list[range] = []
    first = 0
    for line, following in zip(document.lines, (*document.lines[1:], None), strict=True):
        if following is None or line.index - first >= MAX_LINES or not _runs_on(document, line, following, open_ends):
            passages += [range(first, line.index + 1)] * (line.index + 1 - first)
            first = line.index + 1
    return passages


def _runs_on(document: Document, line: Line, following: Line, open_ends: frozenset[str]) -> bool:
    if not line.index or 0 < line.level < EMPHASISED_LINE:
        return False
    if line.block == following.block and not line.text.endswith((".", "!", "?", ":")):
        wrapped = len(line.text) >= MIN_WRAPPED_LENGTH and following.text[0].islower()
        return wrapped or line.text.rpartition(" ")[2].lower() in open_ends
    if len(following.text) > MAX_ANSWER_LENGTH or len(line.text) > MAX_ANSWER_LENGTH or following.level:
        return False
    answers = following.text[0].islower() or len(following.text) <= MAX_YES_OR_NO_LENGTH
    same_row = (
        line.cell and following.cell and (line.cell.table, line.cell.row) == (following.cell.table, following.cell.row)
    )
    return answers and bool(line.text.endswith(":") or same_row or document.blocks[line.block].tag == "dt")
