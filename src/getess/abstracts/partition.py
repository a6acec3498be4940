"""Cut a page into information units: parts of the tree with few concepts each."""

from collections.abc import Iterator

from getess.frozen import frozen
from getess.knowledge.ontology import Use
from getess.language.analysis import Analysis, Span
from getess.structure.document import Document, Line, Zone

MAX_CONCEPTS = 5
"""A part with more is split, down to single sentences."""
MAX_LEAD_LENGTH = 60
MAX_BOX_LINES = 30
"""The first line of a larger box is not its title."""


@frozen
class Unit:
    sentences: tuple[Span, ...]
    """Only those with a concept in them."""
    line: Line
    """Where the first of them begins."""


def partition(analysis: Analysis) -> list[Unit]:
    """Sentences stay together while they share a heading and a block that is not too dense. Units have concepts."""
    document = analysis.document
    lines = {document.line_at(mention.start): None for mention in analysis.mentions(Use.CONCEPT)}
    sentences = {
        sentence: document.line_at(sentence.start)
        for line in lines
        if line.zone is not Zone.BANNER
        for sentence in analysis.sentences(line)
        if analysis.mentions(Use.CONCEPT, sentence)
    }
    groups: list[list[Span]] = []
    for sentence, line in sentences.items():
        if groups and _belongs_to(groups[-1], line, sentence, analysis):
            groups[-1].append(sentence)
        else:
            groups.append([sentence])
    return [Unit(tuple(group), sentences[group[0]]) for group in groups]


def _belongs_to(group: list[Span], line: Line, sentence: Span, analysis: Analysis) -> bool:
    document = analysis.document
    first = document.line_at(group[0].start)
    if line is not first:
        heading = first.index if first.level else first.heading
        if line.level or line.heading != heading or line.zone is not first.zone:
            return False
    block = next(block for block in document.ancestors(line) if first.index in block.lines or block.parent is None)
    if first.block == line.block:  # The last level of the tree: what remains to be split are its sentences.
        extent = Span(group[0].start, sentence.end)
    else:
        extent = Span(document.lines[block.lines[0]].start, document.lines[block.lines[-1]].end)
    return len(analysis.mentions(Use.CONCEPT, extent)) <= MAX_CONCEPTS


def leads(document: Document, line: Line) -> Iterator[Line]:
    """The lines that a unit is read under, nearest first: its headings, and the short first lines of its boxes."""
    found = {heading.index for heading in document.headings(line)}
    for block in document.ancestors(line):
        if len(block.lines) > MAX_BOX_LINES or block.parent is None or block.tag in ("body", "main"):
            break
        first = document.lines[block.lines[0]]
        one_of_many = block.tag in ("ul", "ol", "tbody", "table", "dl") or _has_a_twin(document, first, line)
        if first.index < line.index and len(first.text) <= MAX_LEAD_LENGTH and not one_of_many:
            found.add(first.index)
    return (document.lines[index] for index in sorted(found, reverse=True))


def _has_a_twin(document: Document, first: Line, line: Line) -> bool:
    """Two lines in like blocks are items of one list, not a title and its text."""
    same_kind = document.blocks[first.block].path == document.blocks[line.block].path
    in_a_row = first.cell and line.cell and first.cell.row == line.cell.row and first.cell != line.cell
    return not in_a_row and (same_kind or bool(first.cell) or bool(first.level))
