"""Labels and values that describe one thing. An amount there with an unknown label is no record of its own."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby

from getess.abstracts.records.kind import Kind
from getess.abstracts.records.words import Words
from getess.frozen import frozen
from getess.knowledge.ontology import Use
from getess.structure.document import Document
from getess.structure.records.regions import Anchor

MAX_LABEL_LENGTH = 40
MAX_SHEET_LINES = 120


@frozen
class _Pair:
    anchor: Anchor
    text: str
    """Of the label."""
    sheet: range
    """The lines of the element that holds it beside other pairs, from one heading to the next."""
    setting: Hashable


def side_values(document: Document, kind: Kind, words: Words, anchors: Sequence[Anchor]) -> Iterator[Anchor]:
    """Those that are set like the only one with the anchor's label: 'Hausgeld' below 'Kaltmiete'.

    A list of things may have such a row too, so no more labels may be unknown than are known.
    """

    def terms_of(text: str) -> set[str]:
        found = words.in_text(text.partition(":")[0]) if text else []
        return {mention.term for mention in found if mention.use is Use.INDICATOR and mention.start == 0}

    pairs = [pair for anchor in anchors if (pair := _pair(document, anchor))]
    if not any(kind.anchor.iri in terms_of(pair.text) for pair in pairs):
        return
    for sheet, group in groupby(pairs, key=lambda pair: pair.sheet):
        members = list(group)
        own = [pair for pair in members if kind.anchor.iri in terms_of(pair.text)]
        if len(own) == 1:
            unknown = [pair.anchor for pair in members if pair is not own[0] and pair.setting == own[0].setting]
            known = sum(bool(terms_of(document.lines[index].text)) for index in sheet)
            if len(unknown) <= known and (known > 1 or own[0].text.endswith(":")):
                yield from unknown


def _pair(document: Document, anchor: Anchor) -> _Pair | None:
    """The label stands before the value in its line, or else in the line above."""
    line = document.line_at(anchor.start)
    lead = document.text[line.start : anchor.start].strip()
    above = document.lines[line.index - 1]
    is_above = not lead or (line.cell is not None and line.cell.column > 0 and not lead.endswith(":"))
    label, text = (above, above.text) if is_above else (line, lead)
    if label.is_heading or label.linked or len(text) > MAX_LABEL_LENGTH:
        return None
    pair = range(label.index, line.index + 1)
    blocks = (block.lines for block in document.ancestors(line) if label.index in block.lines)
    around = next((lines for lines in blocks if len(lines) > len(pair)), None)
    if around is None or len(around) > MAX_SHEET_LINES:
        return None
    headings = [index for index in around if document.lines[index].is_heading]
    start = max((index + 1 for index in headings if index < label.index), default=around.start)
    stop = min((index for index in headings if index > line.index), default=around.stop)
    setting = document.blocks[label.block].path, is_above, text.endswith(":")
    return _Pair(anchor, text, range(start, stop), setting)
