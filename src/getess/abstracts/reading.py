"""A page as the readers see it: its document, language, values and contexts, and its place in the site."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property

from getess.abstracts.cards import Card, CardFinder
from getess.abstracts.model import Evidence, Origin
from getess.abstracts.partition import Unit, partition
from getess.abstracts.site_name import SiteName
from getess.knowledge import terms
from getess.knowledge.ontology import Concept
from getess.language.analysis import Analysis, Span
from getess.language.contexts import Contexts
from getess.language.values.scan import Scanner
from getess.structure.document import Document, Line, Zone

MAX_QUOTE_LENGTH = 300

_SHARED_ZONES, _BANNER = (Zone.FOOTER, Zone.TITLE), Zone.BANNER
_ABOUT_ITSELF = frozenset((terms.LEGAL_NOTICE, terms.CONTACT_PAGE, terms.ABOUT_PAGE, terms.TEMPLATE))


@dataclass(eq=False)
class Reading:
    number: int
    """The page's place among those of its site."""
    analysis: Analysis
    scanner: Scanner
    site_name: SiteName
    page_contexts: frozenset[str]
    template: frozenset[int]
    """The lines that belong to the site's template."""
    repeated: frozenset[int]
    """Those of them that an earlier page has too, and that are read there."""
    standing: float = 1.0
    """A factor on the trust in it. With 0 it says nothing about the site's subjects."""
    document: Document = field(init=False)

    def __post_init__(self) -> None:
        self.document = self.analysis.document

    @cached_property
    def contexts(self) -> Contexts:
        return Contexts(self.analysis, self.page_contexts)

    @cached_property
    def units(self) -> list[Unit]:
        return partition(self.analysis)

    @cached_property
    def card_finder(self) -> CardFinder:
        return CardFinder(self.analysis, self.scanner, self.contexts, self.template, self.site_name)

    @cached_property
    def cards(self) -> list[Card]:
        return self.card_finder.cards(range(len(self.document.lines)))

    def units_in(self, region: Region) -> list[Unit]:
        """Those that reach into the region; at its edges a unit may also hold sentences of a neighbour."""
        first = bisect_left(self.units, region.extent.start, key=lambda unit: unit.sentences[-1].end)
        return self.units[first : bisect_right(self.units, region.extent.end, key=lambda unit: unit.line.start)]

    def card_at(self, line: Line) -> Card | None:
        return self._card_by_line.get(line.index)

    def kinds_at(self, line: Line) -> tuple[str, ...]:
        """The kinds of page and section that the line stands in; the template is the same on all of them."""
        kinds = self.contexts.of_section(line)
        if line.index not in self.template and line.zone not in _SHARED_ZONES:
            return kinds
        is_a_notice = terms.LEGAL_NOTICE in kinds and terms.LEGAL_NOTICE not in self.page_contexts
        return kinds if is_a_notice else (terms.TEMPLATE,)

    def is_about_itself(self, line: Line) -> bool:
        """The line stands where a site speaks of its operator, not among its news or offers."""
        return not _ABOUT_ITSELF.isdisjoint(self.kinds_at(line))

    def trust(self, line: Line, concept: Concept) -> float:
        """How far a subject of this class is believed to be described on this kind of page.

        One distrusted kind, such as a privacy notice, outweighs the others.
        """
        ordinary = concept.trust.get(terms.OTHER_PAGE, 1.0)
        weights = [concept.trust[kind] for kind in self.kinds_at(line) if kind in concept.trust] or [ordinary]
        return self.standing * (min(weights) if min(weights) < ordinary else max(weights))

    def evidence(self, start: int, end: int, rule: str, weight: float) -> Evidence:
        if end > start + MAX_QUOTE_LENGTH:
            end = start + MAX_QUOTE_LENGTH
        return Evidence(self.document.url, rule, self.document.text[start:end], "text", weight, start, end)

    def hidden_evidence(self, quote: str, rule: str, origin: Origin, weight: float) -> Evidence:
        return Evidence(self.document.url, rule, quote[:MAX_QUOTE_LENGTH], origin, weight)

    @cached_property
    def _card_by_line(self) -> dict[int, Card]:
        return {index: card for card in self.cards for index in card.lines}


@dataclass(frozen=True)
class Region:
    """The part of a page that speaks of one subject."""

    reading: Reading
    span: range
    with_template: bool
    without: frozenset[int] = frozenset()
    """Lines that speak of other subjects."""

    def holds(self, line: Line) -> bool:
        skipped = self.reading.repeated if self.with_template else self.reading.template
        index = line.index
        return index in self.span and index not in skipped and index not in self.without and line.zone is not _BANNER

    @cached_property
    def lines(self) -> list[Line]:
        return [line for line in self.reading.document.lines[self.span.start : self.span.stop] if self.holds(line)]

    @cached_property
    def cards(self) -> list[Card]:
        """Found within the region, so that none reaches into a neighbour's."""
        reading = self.reading
        found = reading.card_finder.cards(self.span) if self.span.start else reading.cards
        return [card for card in found if self.holds(reading.document.lines[card.first])]

    @cached_property
    def extent(self) -> Span:
        return Span(*self.bounds)

    @cached_property
    def bounds(self) -> tuple[int, int]:
        lines = self.reading.document.lines
        return (lines[self.span[0]].start, lines[self.span[-1]].end) if self.span else (0, 0)


def whole_page(reading: Reading, *, with_template: bool, without: frozenset[int] = frozenset()) -> Region:
    return Region(reading, range(len(reading.document.lines)), with_template, without)
