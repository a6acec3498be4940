"""The heading of the section in which a record stands, also where it is set like the records' titles or not at all."""

from collections.abc import Sequence

from getess.abstracts.records.elements import name_words
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.words import is_sentence
from getess.knowledge.ontology import Use
from getess.knowledge.terms import FILLER, PLAIN_TITLE
from getess.language.analysis import Span
from getess.structure.document import EMPHASISED_LINE, Line, Zone
from getess.structure.records.nesting import Claimed
from getess.structure.records.regions import Record

MAX_NAME_LENGTH, MIN_PLAIN_LENGTH, MAX_PLAIN_LENGTH = 60, 4, 40
MAX_LINES_BETWEEN = 12


class Sections:
    def __init__(self, scene: Scene, claimed: Claimed) -> None:
        self._scene, self._document, self._claimed = scene, scene.document, claimed
        self._above: dict[int, Line | None] = {}
        concept = scene.kind.concept
        self._lists = concept.listed_under or {iri for cue in concept.cues if cue.weight > 0 for iri in cue.under}

    def above(self, position: int) -> Line | None:
        """The heading between a record and the one before it; without one, that of the one before."""
        index, passed = self._document.line_at(position).index, []
        found = None
        while index > 0 and index not in self._above:
            passed.append(index)
            gap = self._gap_before(index)
            if found := self._heading_in(gap):
                break
            earlier = self._claimed.at(self._document.lines[index - len(gap) - 1].end - 1)
            index = min(index - 1, self._document.line_at(earlier[0].start).index) if earlier else 0
        found = found or self._above.get(index)
        self._above |= dict.fromkeys(passed, found)
        return found

    def name_above(self, position: int) -> Span | None:
        """A page's heading that only announces the list names no section of it."""
        line = self.above(position)
        if line is None or self._scene.reading.site_name.is_surely(line.text):
            return None
        if line.level == 1 and any(
            m.term in self._lists for m in self._scene.reading.analysis.mentions(Use.HEADING, line)
        ):
            return None
        name = self._scene.kind.knowledge.grammars[PLAIN_TITLE].find(line.text)[0]
        return Span(line.start + name.start, line.start + name.end)

    def _gap_before(self, index: int) -> list[Line]:
        """Nearest first."""
        gap = []
        for line in map(self._document.lines.__getitem__, range(index - 1, max(0, index - MAX_LINES_BETWEEN), -1)):
            if self._claimed.at(line.end - 1):
                break
            gap.append(line)
        return gap

    def _heading_in(self, gap: list[Line]) -> Line | None:
        """The nearest that is marked as one. Of two set right above each other, a lesser one may be a subtitle."""
        names = [line for line in gap if self._may_name_one(line)]
        real = next((line for line in names if line.is_heading), None)
        marked = [line for line in names if line.level or _is_set_off(line, self._scene)]
        marked = [line for line in marked if real is None or line.index > real.index]
        if real and (real.level > 1 or not marked) and not (marked and self._announces_the_list(real)):
            return real
        return marked[1] if len(marked) > 1 and self._is_a_subtitle(*marked[:2]) else next(iter(marked), None)

    def _is_a_subtitle(self, line: Line, above: Line) -> bool:
        own, other = self._document.blocks[line.block], self._document.blocks[above.block]
        is_in_one_box = own.parent == other.parent and len(self._document.blocks[own.parent or 0].lines) == 2
        return line.index - above.index == 1 and is_in_one_box

    def _announces_the_list(self, line: Line) -> bool:
        return any(m.term in self._lists for m in self._scene.reading.analysis.mentions(Use.HEADING, line))

    def _may_name_one(self, line: Line) -> bool:
        """It is no header of a column, no label and no button."""
        scene, grid = self._scene, self._scene.reading.analysis.grid
        if len(line.text) > MAX_NAME_LENGTH or is_sentence(line.text) or line.zone is Zone.NAVIGATION:
            return False
        is_a_label = any(
            m.use is Use.INDICATOR and m.end - m.start >= len(line.text) - 1 for m in scene.words.in_text(line.text)
        )
        first, *others = grid.row(line.cell) if line.cell and len(line.cell.lines) == 1 else [line.cell]
        is_a_header = first is not line.cell or any(
            m.use is Use.INDICATOR for cell in others if cell for m in scene.words.in_text(grid.text(cell))
        )
        grammars = scene.kind.knowledge.grammars
        is_filler = (line.linked or not line.is_heading) and grammars[FILLER].find(line.text)
        return not (is_a_label or is_a_header or is_filler) and bool(grammars[PLAIN_TITLE].find(line.text))


def end_before_sections(region: Sequence[Record], scene: Scene) -> None:
    """A line that is set off after the anchor, as few records have one, heads the next section."""
    document, found = scene.document, {}
    for record in region:
        tail = document.lines[
            document.line_at(record.core_end - 1).index + 1 : document.line_at(record.end - 1).index + 1
        ]
        if heads := [line for line in tail if 0 < line.level <= EMPHASISED_LINE or _is_set_off(line, scene)]:
            found[record] = heads[0]
    for record, line in found.items() if len(found) <= len(region) / 2 else ():
        record.end = line.start - 1


def _is_set_off(line: Line, scene: Scene) -> bool:
    """By capitals, by a row of its own, by its class name, or as the button that opens it."""
    block = scene.document.blocks[line.block]
    is_a_row = line.cell is not None and line.cell.columns > 2 and len(line.cell.lines) == 1
    is_named = any(prop.from_heading and prop.element_names & name_words(block.names) for prop in scene.kind.worded)
    is_marked = line.text.isupper() or is_a_row or is_named or block.tag in ("th", "button")
    return is_marked and MIN_PLAIN_LENGTH <= len(line.text) <= MAX_PLAIN_LENGTH and line.text[0].isupper()
