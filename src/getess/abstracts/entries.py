"""Entries: the places where a page names and describes one of several things of a class.

A line whose name holds a label of the class begins an entry. So does a line that is built like such a one, and under
a heading that announces a list, the name above each address.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from getess.abstracts.cards import Card
from getess.abstracts.extents import extents
from getess.abstracts.naming import MAX_NAME_LENGTH, could_be_a_name, is_person, name_around, proper_words
from getess.abstracts.parties import OWN_NAME_SHARE, Party
from getess.abstracts.reading import Reading, Region
from getess.frozen import frozen
from getess.knowledge.ontology import Concept, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.structure.document import EMPHASISED_LINE, Line, Zone

MAX_ARTICLE_LENGTH = 4
MIN_NAME_SHARE = 0.45
"""Of a plain line that begins an entry, the name is at least this much."""
MAX_DISTANCE_TO_CONTACT = 30
"""A name amid a sentence begins an entry where its contact data follow within so many characters."""

_NAME_END = re.compile(r"\s?[,:(|•·*]|\s[-–]\s|$")
_NUMBERING = re.compile(r"(?:\d{1,2}[.)]|[^\w\"„“»])*\s*")


@frozen
class _Start:
    line: Line
    name: Span
    proper: frozenset[str]
    labelled: bool


@dataclass(frozen=True, eq=False)
class Entry:
    region: Region
    line: Line
    name: Span
    proper: frozenset[str]
    labelled: bool
    """Its name holds a label of the class."""
    announced: bool
    """A heading or the title announces a list of the class."""

    @property
    def cards(self) -> list[Card]:
        return [card for card in self.region.cards if card.party is not Party.THIRD]


def find_entries(reading: Reading, concept: Concept) -> list[Entry]:
    return _Finder(reading, concept).entries()


class _Finder:
    def __init__(self, reading: Reading, concept: Concept) -> None:
        self._reading, self._concept, self._document = reading, concept, reading.document
        is_a = reading.analysis.knowledge.ontology.is_a
        self._labels = [m for m in reading.analysis.mentions(Use.CONCEPT) if is_a(m.term, concept.iri)]
        self._plural_lines = {self._document.line_at(m.start).index for m in self._labels if m.plural}
        self._openings: dict[Line, Span] = {}

    def entries(self) -> list[Entry]:
        starts = self._without_repeats(filter(None, map(self._named, self._labels)))
        starts += list(self._peers(starts))  # First, because structure is a surer sign than a line near an address.
        headings = {mention.term for mention in self._reading.analysis.mentions(Use.HEADING)}
        if self._labels or self._concept.listed_under & (headings | self._reading.page_contexts):
            starts += self._card_heads(starts)
        starts = sorted([*starts, *self._peers(starts)], key=lambda start: start.line.index)
        spans = extents(self._reading, [start.line for start in starts])
        return [
            Entry(
                Region(self._reading, span, with_template=False),
                s.line,
                s.name,
                s.proper,
                s.labelled,
                self._is_announced(s.line),
            )
            for s, span in zip(starts, spans, strict=True)
            if s.labelled or not self._is_something_else(s)
        ]

    def _is_announced(self, line: Line) -> bool:
        if self._concept.listed_under.intersection(self._reading.contexts.of_section(line)):
            return True
        return 0 in self._plural_lines or any(h.index in self._plural_lines for h in self._document.headings(line))

    def _may_begin_entry(self, line: Line) -> bool:
        if line.zone not in (Zone.MAIN, Zone.NAVIGATION) or line.index in self._reading.template:
            return False
        decisive = self._concept.conditions.excluded_by | self._concept.listed_under
        nearest = next((iri for iri in self._reading.contexts.of_section(line) if iri in decisive), None)
        return nearest not in self._concept.conditions.excluded_by

    def _named(self, mention: Mention) -> _Start | None:
        line = self._document.line_at(mention.start)
        if not self._may_begin_entry(line):
            return None
        name, card = name_around(mention, self._reading.analysis), self._reading.card_at(line)
        contact = card.value_from(name.span.end) if card and name.span.end < line.end else None
        contact_follows = contact and contact.start - name.span.end <= MAX_DISTANCE_TO_CONTACT
        opens_line = name.span.start <= self._opening(line).start + MAX_ARTICLE_LENGTH
        fills_line = name.span.end - name.span.start >= MIN_NAME_SHARE * len(line.text) and not line.text.endswith(".")
        set_apart = line.level or self._is_marked(name.span) or self._document.blocks[line.block].tag == "li"
        if name.proper and not mention.plural and (contact_follows or fills_line or (opens_line and set_apart)):
            return _Start(line, name.span, name.proper, labelled=True)
        return None

    def _is_marked(self, span: Span) -> bool:
        return self._document.is_emphasised(span.start) or self._document.link_at(span.start) is not None

    def _without_repeats(self, named: Iterable[_Start]) -> list[_Start]:
        """A name that is said again further down, as above the address, begins no new entry."""
        starts: list[_Start] = []
        for start in named:
            if starts:
                last, line = starts[-1], start.line
                peer = 0 < line.level == last.line.level < EMPHASISED_LINE and line is not last.line
                under = last.line.level > 1 and not line.level and last.line in self._document.headings(line)
                again = start.proper <= last.proper or start.proper >= last.proper or line is last.line
                if not peer and (again or under):
                    continue
            starts.append(start)
        return starts

    def _opening(self, line: Line) -> Span:
        """The first item of a line."""
        if line not in self._openings:  # Each label in it asks, and a line may have thousands.
            numbering = _NUMBERING.match(line.text)
            start = numbering.end() if numbering else 0
            end = _NAME_END.search(line.text, start)
            self._openings[line] = Span(line.start + start, line.start + (end.start() if end else len(line.text)))
        return self._openings[line]

    def _bare(self, line: Line) -> _Start | None:
        """A line that begins with a name, though with no label of the class."""
        analysis, span = self._reading.analysis, self._opening(line)
        card = self._reading.card_at(line)
        if span.end - span.start > MAX_NAME_LENGTH:
            return None
        if card and any(value.start < span.end and value.end > span.start for value in card.values):
            return None
        if line.text.endswith(":") or analysis.mentions(Use.HEADING, span) or not self._may_begin_entry(line):
            return None
        proper = proper_words(span, analysis)
        is_name = (
            proper and could_be_a_name(analysis.quote(span), span, analysis) and any(map(str.isalpha, "".join(proper)))
        )
        return _Start(line, span, proper, labelled=False) if is_name else None

    def _shape(self, line: Line) -> tuple[object, ...]:
        start = self._opening(line).start
        marks = self._document.is_emphasised(start), self._document.link_at(start) is not None
        return self._document.blocks[line.block].path, line.level, line.cell and line.cell.column, line.opens, marks

    def _peers(self, starts: Sequence[_Start]) -> Iterator[_Start]:
        """Lines built like the first lines of entries, in the same section. Plain lines amid a block are all alike."""
        taken = {start.line for start in starts}
        told_apart = [line for line in taken if line.opens or line.level or self._is_marked(self._opening(line))]
        kinds = {(self._shape(line), line.heading) for line in told_apart}
        sections = {heading for _, heading in kinds}
        for line in self._document.lines if kinds else ():
            if line.heading in sections and line not in taken and (self._shape(line), line.heading) in kinds:
                plain_paragraph = not line.level and self._document.blocks[line.block].tag not in (
                    "li",
                    "dt",
                    "td",
                    "th",
                )
                unmarked = plain_paragraph and not self._is_marked(self._opening(line))
                if (peer := self._bare(line)) and (not unmarked or self._heads_a_card(line)):
                    yield peer

    def _heads_a_card(self, line: Line) -> bool:
        card = self._reading.card_at(line)
        return card is not None and line.index <= card.first and self._document.lines[card.first].block == line.block

    def _card_heads(self, starts: Sequence[_Start]) -> list[_Start]:
        """In an announced list of addresses, the name on each card that no entry has begun for."""
        heads, floor, lines = [], 0, self._document.lines
        begun = {start.line.index for start in starts}
        for card in self._reading.cards:
            first = lines[card.first]
            if card.address and card.party is not Party.THIRD and self._is_announced(first):
                headings = [h for h in self._document.headings(first) if h.index > floor and h.level > 1]
                own = [line for line in lines[card.start : card.first + 1] if line.opens or line.level]
                names = [name for line in (*headings[:1], *reversed(own)) if (name := self._bare(line))]
                names = [name for name in names if not is_person(name.line.text, self._reading.scanner)] or names
                if names and not begun.intersection(range(floor + 1, card.last + 1)):
                    heads.append(names[0])
            floor = card.last
        return heads

    def _is_something_else(self, start: _Start) -> bool:
        """The site's own name, or a neighbour of another trade. It still ends the entry before it."""
        reading, name = self._reading, self._reading.analysis.quote(start.name)
        said = {mention.term for mention in reading.analysis.mentions(Use.CUE, start.name)}
        own = reading.site_name.host_share(name) >= OWN_NAME_SHARE or reading.site_name.in_titles(name)
        a_person = is_person(name, reading.scanner) and not self._is_announced(start.line)
        return own or a_person or bool(said & self._concept.conditions.excluded_by)
