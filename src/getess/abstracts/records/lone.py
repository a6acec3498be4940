"""The record around an anchor that has no peers: the page's own subject, a box, a paragraph or a sentence."""

from collections.abc import Sequence
from functools import cached_property

from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.words import MAX_SEARCHED
from getess.abstracts.site_name import segments
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain
from getess.structure.document import EMPHASISED_LINE, Line, Zone
from getess.structure.records.regions import Anchor, Record

LINES_BEFORE_THE_HEADING, LINES_AFTER_THE_HEADING = 8, 50
MAX_BOX_LINES = 16
MAX_LEAD_LINES = 5
MIN_TITLE_LETTERS = 4


class LoneRecords:
    def __init__(self, reading: Reading, kind: Kind) -> None:
        self._reading, self._document, self._kind = reading, reading.document, kind
        self.main: Record | None = None
        """The record that the page as a whole is about."""

    def around(self, anchor: Anchor, floor: int, ceiling: int) -> Record:
        document = self._document
        own = range(document.line_at(anchor.start).index, document.line_at(anchor.end - 1).index + 1)
        free = range(max(1, document.line_at(floor).index), document.line_at(max(ceiling - 1, 0)).index + 1)
        whole = self._of_the_page(own, free)
        span = whole or self._box(own, free) or self._paragraph(own, free)
        start, end = max(floor, document.lines[span[0]].start), min(ceiling, document.lines[span[-1]].end)
        record = Record(anchor, min(start, anchor.start), max(end, anchor.end), max(end, anchor.end))
        self.main = record if whole else self.main
        return record

    def sentence(self, anchor: Anchor, neighbours: Sequence[Anchor]) -> Record:
        """With the sentences after it, up to that of the next anchor in its line. Two in one sentence divide it."""
        sentence_at = self._reading.analysis.sentence_at
        own, line = sentence_at(anchor.start), self._document.line_at(anchor.start)
        start, end = (
            max(own.start, anchor.start - MAX_SEARCHED // 3),
            min(max(own.end, line.end), anchor.end + MAX_SEARCHED // 2),
        )
        for other in neighbours:
            if start <= other.start < anchor.start:
                start = self._clause_end(other.end, anchor.start)
            elif anchor.start < other.start < end:
                end = (
                    self._clause_end(anchor.end, other.start)
                    if own.holds(other.start)
                    else sentence_at(other.start).start - 1
                )
        return Record(anchor, min(start, anchor.start), max(end, anchor.end), max(end, anchor.end))

    @cached_property
    def heading(self) -> Line | None:
        """The one that names the page's subject, where that is neither the site nor a list."""
        reading, title = self._reading, self._document.title
        own = [plain(title[a:b]) for a, b in segments(title) if plain(title[a:b]) not in reading.site_name.shared]
        headings = [line for line in self._document.lines if 0 < line.level <= 2 and line.index not in reading.template]
        titled = [h for h in headings if len(key := plain(h.text)) >= MIN_TITLE_LETTERS and key in "".join(own)]
        found = next(iter(titled or [line for line in headings if line.level == 1]), None)
        if found is None or reading.site_name.is_surely(found.text):
            return None
        concept = self._kind.concept
        lists = {*concept.listed_under, *(iri for cue in concept.cues if cue.weight > 0 for iri in cue.under)}
        words = [m for m in reading.analysis.mentions(Use.HEADING, found) if m.term in (*lists, terms.HOME_PAGE)]
        return None if words and len(found.text.split()) <= 3 else found

    def _of_the_page(self, own: range, free: range) -> range | None:
        heading, lines = self.heading, self._document.lines
        if self.main or heading is None or heading.index not in free or lines[own[0]].zone is Zone.FOOTER:
            return None
        if not -LINES_BEFORE_THE_HEADING <= own[0] - heading.index <= LINES_AFTER_THE_HEADING:
            return None
        between = [line for line in lines[heading.index + 1 : own[-1] + 2] if line.is_heading and line.index not in own]
        if between and terms.HOME_PAGE in self._reading.page_contexts:
            return None
        start = min(own[0], heading.index)
        while start > max(free.start, heading.index - 3) and self._is_content(lines[start - 1]):
            start -= 1
        end = max(own[-1], heading.index) + 1
        while end < free.stop and lines[end].zone is not Zone.FOOTER:
            end += 1
        return range(start, end)

    def _is_content(self, line: Line) -> bool:
        return line.zone is Zone.MAIN and not line.linked and line.index not in self._reading.template

    def _box(self, own: range, free: range) -> range | None:
        """The smallest block with a heading or an emphasised line beside the anchor."""
        for block in self._document.ancestors(self._document.lines[own[0]]):
            if len(block.lines) > MAX_BOX_LINES or block.lines[0] not in free or block.lines[-1] not in free:
                return None
            others = [self._document.lines[index] for index in block.lines if index not in own]
            is_a_heading = all(line.level and line.block == self._document.lines[own[0]].block for line in others)
            if block.tag in ("li", "tr", "article") or (
                not is_a_heading and any(0 < line.level <= EMPHASISED_LINE for line in others)
            ):
                return block.lines if own[-1] in block.lines and block.tag not in ("body", "main") else None
        return None

    def _paragraph(self, own: range, free: range) -> range:
        """From the heading just above, or from the anchor, to the next heading."""
        lines = self._document.lines
        first = lines[own[0]]
        heading = next(self._document.headings(first), None)
        headed = heading and heading.index in free and first.index - heading.index <= MAX_LEAD_LINES and not first.level
        start, end = heading.index if heading and headed else own[0], own[-1] + 1
        while end < min(free.stop, own[-1] + MAX_BOX_LINES) and lines[end].zone is first.zone:
            if lines[end].is_heading and end > own[-1] + 1 and lines[end].block != first.block:
                break
            end += 1
        return range(start, end)

    def _clause_end(self, start: int, end: int) -> int:
        """The last one between two anchors."""
        found = self._kind.knowledge.grammars["clause_end"].find(self._document.text[start:end])
        return start + found[-1].start if found else end
