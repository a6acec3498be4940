"""What a record takes from around it: the title of a show above its dates, a heading's time, the page's doors."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, islice

from getess.abstracts.records.kind import CONTACT_TYPES
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.sections import Sections
from getess.abstracts.records.statements import Statement
from getess.abstracts.records.values import PROSE_LENGTH
from getess.abstracts.records.variants import Variants
from getess.knowledge.ontology import Property, Use
from getess.language.analysis import Span
from getess.structure.document import EMPHASISED_LINE, Line, Zone
from getess.structure.records.nesting import Claimed

FROM_HEADING, FROM_PAGE = 0.6, 0.55
MAX_LEAD_LINES = 40
MAX_HEADINGS = 3
MAX_CARD_LINES = 14
MAX_LINES_TO_PROSE = 3
MAX_GAP = 20
"""Characters between two records of a run: a month's name, or a button."""
MAX_TITLE_WORDS, MAX_SECTION_WORDS = 14, 3
MIN_CARD_TITLE, MIN_LEAD = 0.6, 2.0


class PageContext:
    def __init__(self, scene: Scene, claimed: Claimed) -> None:
        self._reading, self._document, self._kind, self._claimed = scene.reading, scene.document, scene.kind, claimed
        self._reader, self._titles, self._looks = scene.reader, scene.titles, scene.looks
        self._words, self._spots = scene.words, scene.spots
        self._leads: dict[int, Content] = {}
        self._headings: dict[int, Content] = {}
        self.sections, self.variants = Sections(scene, claimed), Variants(scene.reading, scene.kind, scene.words)

    def lend_titles(self, contents: Sequence[Content]) -> None:
        """A run of records that mostly have no title are the dates of what stands before them."""
        for run in self._runs(contents):
            untitled = {content for content in run if self._lacks_a_title(content)}
            if len(untitled) > len(run) / 2 and (lead := self._box_lead(run) or self._heading_lead(run[0])):
                for content in run:
                    if content in untitled or content.title_score < lead.title_score - MIN_LEAD:
                        content.title, content.title_field, content.outer = lead.title, None, lead

    def _runs(self, contents: Sequence[Content]) -> Iterator[list[Content]]:
        """Records with no text between them, in one card."""
        run: list[Content] = []
        for content in contents:
            if run and (content.span.start > run[-1].span.end + MAX_GAP or self._in_two_cards(run[-1], content)):
                yield run
                run = []
            run.append(content)
        yield from filter(None, [run])

    def _in_two_cards(self, one: Content, other: Content) -> bool:
        return self._has_its_card(one, other) or self._has_its_card(other, one)

    def _has_its_card(self, own: Content, other: Content) -> bool:
        """An element holds it and not the other, and has a title that is in no record."""
        document = self._document
        first, last = document.line_at(own.span.start), document.line_at(own.span.end - 1)
        outside = document.line_at(other.span.start).index
        around = [block.lines for block in document.ancestors(first) if outside not in block.lines]
        card = around[-1] if around else range(first.index, last.index + 1)
        before = range(max(card.start, first.index - MAX_CARD_LINES), first.index)
        after = range(last.index + 1, min(card.stop, last.index + MAX_CARD_LINES))
        rest = (document.lines[index] for index in (*before, *after))
        return any(line.level and not self._claimed.at(line.start) and self._names_a_thing(line) for line in rest)

    def _box_lead(self, run: Sequence[Content]) -> Content | None:
        """The rest of the card that holds the run."""
        document = self._document
        first, last = document.line_at(run[0].span.start), document.line_at(run[-1].span.end - 1)
        floor, _ = self._claimed.free_around(first.start - 1, len(document.text))
        _, ceiling = self._claimed.free_around(last.end + 1, len(document.text))
        for block in document.ancestors(first) if not run[0].in_prose else ():
            start, end = document.lines[block.lines[0]].start, document.lines[block.lines[-1]].end
            if start < floor or end > ceiling or len(block.lines) - (last.index - first.index) > MAX_CARD_LINES:
                return None
            sides = [Span(start, first.start - 1), Span(last.end + 1, end)] if last.index in block.lines else []
            rest = [self._reader.read(side, None) for side in sides if side.start < side.end]
            for lead in rest:
                self._titles.choose([lead])
                if (
                    lead.title_field
                    and lead.title_score >= MIN_CARD_TITLE
                    and self._names_a_thing(lead.title_field.line)
                ):
                    return replace(lead, statements=[s for side in rest for s in side.statements])
        return None

    def inherited(self, content: Content, prop: Property, *, from_page: bool) -> list[Statement]:
        """From the record around it, its heading, or the page."""
        outer = content.outer
        found = [s for s in outer.statements if s.prop is prop and not content.span.holds(s.position)] if outer else []
        if (
            outer and outer.span.start <= content.span.start and outer.span.end >= content.span.end
        ):  # The day's other shows lend nothing.
            found = [s for s in found if s.position < outer.rows[0].span.end and prop is not self._kind.start_time]
        if found or not prop.inherited:
            return found
        above = self.heading(content)
        found = [lent(s, "heading", FROM_HEADING) for s in above.statements if s.prop is prop] if above else []
        if found or not from_page:
            return found
        return (self._stated_once if self._kind.is_timed else self._said_beside).get(prop, [])

    @cached_property
    def beside(self) -> list[Content]:
        """The page's own text outside all records, in runs of lines."""

        def is_free(line: Line) -> bool:
            return line.zone is Zone.MAIN and not self._claimed.at(line.start)

        runs = [list(run) for free, run in groupby(self._document.lines, key=is_free) if free]
        return [self._reader.read(Span(run[0].start, run[-1].end), None) for run in runs]

    @cached_property
    def _said_beside(self) -> dict[Property, list[Statement]]:
        """The only value there of each property. Without a label, an address in the template is the site's."""
        found: dict[Property, dict[object, Statement]] = defaultdict(dict)
        for s in (s for content in self.beside for s in content.statements if s.prop in self._kind.valued):
            is_own = (
                s.evidence.start is not None and self._document.line_at(s.position).index not in self._reading.template
            )
            if s.labelled or (is_own and self._kind.type_of(s.prop) in (*CONTACT_TYPES, "person")):
                found[s.prop].setdefault(s.value, lent(s, "page", FROM_PAGE))
        return {prop: [*values.values()] for prop, values in found.items() if len(values) == 1}

    def heading(self, content: Content) -> Content | None:
        """The nearest one outside all records, with all its lines."""
        line = next(self._document.headings(self._document.line_at(content.span.start)), None)
        line = line if self._kind.is_timed else self.sections.above(content.span.start)
        if line is None or line.level == 1 or self._claimed.at(line.start) or self._spots.between(line.start, line.end):
            return None
        if line.index not in self._headings:
            own = self._document.blocks[line.block].lines if line.is_heading else [line.index]
            span = Span(self._document.lines[own[0]].start, self._document.lines[own[-1]].end)
            self._headings[line.index] = self._reader.read(span, None)
        return self._headings[line.index]

    def _lacks_a_title(self, content: Content) -> bool:
        """A closed day and an empty cell of a calendar lack none."""
        is_a_day = content.spot and any(written.from_heading for written in content.spot.dates)
        if content.is_void or (is_a_day and not content.statements):
            return False
        role = content.title_field.role if content.title_field and not content.in_prose else None
        return content.title is None or role not in (None, self._kind.title, self._kind.names)

    def _heading_lead(self, first: Content) -> Content | None:
        """From the nearest heading that names something down to the run."""
        top = self._document.line_at(first.span.start)
        for heading in islice(self._document.headings(top), MAX_HEADINGS):
            if top.index - heading.index > MAX_LINES_TO_PROSE if first.in_prose else self._claimed.at(heading.start):
                return None
            if self._names_a_thing(heading):
                if heading.index not in self._leads:
                    last = self._document.lines[min(heading.index + MAX_LEAD_LINES, top.index - 1)]
                    lead = self._leads[heading.index] = self._reader.read(Span(heading.start, last.end), None)
                    lead.fields = [field for field in lead.fields if field.line is heading or field.role]
                    self._titles.choose([lead])
                return lead if (lead := self._leads[heading.index]).title else None
        return None

    def _names_a_thing(self, line: Line) -> bool:
        """It is no label, no month, no kind of section and not the site's name."""
        words = len(line.text.split())
        if words > MAX_TITLE_WORDS or line.level > EMPHASISED_LINE or line.index in self._reading.template:
            return False
        is_a_label = any(m.start == 0 and m.end >= len(line.text) - 1 for m in self._words.in_text(line.text))
        opened = {mention.term for mention in self._reading.analysis.mentions(Use.HEADING, line)}
        # 'Trio' and 'Chor' say that an operator tours. They are no sections, and stand in many titles.
        of_touring = self._kind.place.conditions.excluded_by if self._kind.place else frozenset()
        opens_a_section = self._spots.periods.of(line) or opened - of_touring
        if is_a_label or (opens_a_section and words <= MAX_SECTION_WORDS):
            return False
        if line.linked and self._looks.is_filler(line.text):
            return False
        return not self._reading.site_name.is_surely(line.text) and self._looks.title(line.text) is not None

    @cached_property
    def _stated_once(self) -> dict[Property, list[Statement]]:
        """Labelled values outside all records, of the properties that only one line there gives."""
        by_line: dict[Property, dict[tuple[object, ...], list[Statement]]] = defaultdict(dict)
        for line in self._lines_with_labels():
            found = [s for s in self._reader.read(Span(line.start, line.end), None).statements if s.prop.inherited]
            for prop in {s.prop for s in found if s.labelled or not s.fields.get("amount", 1)}:
                own = [lent(s, "page", FROM_PAGE) for s in found if s.prop is prop]
                by_line[prop].setdefault(tuple(s.value for s in own), own)
        return {prop: next(iter(lines.values())) for prop, lines in by_line.items() if len(lines) == 1}

    def _lines_with_labels(self) -> Iterator[Line]:
        wanted = {prop.iri for prop in self._kind.valued if prop.inherited}
        for line in self._document.lines[1:]:
            is_plain = line.zone in (Zone.MAIN, Zone.FOOTER) and not line.linked and not line.is_heading
            if is_plain and len(line.text) <= 2 * PROSE_LENGTH and not self._claimed.at(line.start):
                is_undated = all(spot.decoy for spot in self._spots.between(line.start, line.end))
                if is_undated and any(mention.term in wanted for mention in self._words.in_text(line.text)):
                    yield line


def lent(statement: Statement, rule: str, weight: float) -> Statement:
    return replace(statement, evidence=replace(statement.evidence, rule=rule, weight=weight))
