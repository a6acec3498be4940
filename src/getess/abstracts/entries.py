"""Entries: the places where a page names and describes one of several things of a class."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from getess.abstracts.cards import Card, Party
from getess.abstracts.naming import MAX_NAME_LENGTH, name_around, proper_words
from getess.abstracts.reading import Reading, Region
from getess.knowledge.ontology import Concept, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.structure.document import EMPHASISED_LINE, Line, Zone

MIN_NAME_SHARE = 0.45
"""Of a plain line that begins an entry, the name is at least this much."""


@dataclass(frozen=True, eq=False)
class Entry:
    region: Region
    line: Line
    proper: frozenset[str]
    labelled: bool
    """Its name holds a label of the class."""
    announced: bool
    """A heading or the title names the class in the plural."""

    @property
    def cards(self) -> list[Card]:
        return [card for card in self.region.cards if card.party is not Party.THIRD]


def find_entries(reading: Reading, concept: Concept) -> list[Entry]:
    analysis, ontology = reading.analysis, reading.analysis.knowledge.ontology
    labels = [mention for mention in analysis.mentions(Use.CONCEPT) if ontology.is_a(mention.term, concept.iri)]
    plural_lines = {reading.document.line_at(mention.start).index for mention in labels if mention.plural}

    def announced(line: Line) -> bool:
        return 0 in plural_lines or any(heading.index in plural_lines for heading in reading.document.headings(line))

    named = dict(_named_lines(reading, labels, concept))
    starts = _without_repeats(reading, named)
    for line in _peers(reading, starts, concept) + _card_heads(reading, starts, concept) * bool(plural_lines):
        if line.index not in plural_lines and (line in starts or announced(line) or len(named) > 1):
            starts.setdefault(line, proper_words(Span(line.start, line.end), analysis))
    lines = sorted(starts, key=lambda line: line.index)
    return [
        Entry(Region(reading, span, with_template=False), line, starts[line], line in named, announced(line))
        for line, span in zip(lines, _extents(reading, lines), strict=True)
    ]


def _may_begin_entry(reading: Reading, line: Line, concept: Concept) -> bool:
    in_content = line.zone in (Zone.MAIN, Zone.NAVIGATION) and line.index not in reading.template
    return in_content and not concept.conditions.excluded_by.intersection(reading.contexts.of_section(line))


def _named_lines(reading: Reading, labels: list[Mention], concept: Concept) -> Iterator[tuple[Line, frozenset[str]]]:
    for mention in labels:
        line = reading.document.line_at(mention.start)
        if (
            mention.plural
            or mention.start - line.start > MAX_NAME_LENGTH
            or not _may_begin_entry(reading, line, concept)
        ):
            continue
        name, card = name_around(mention, reading.analysis), reading.card_at(line)
        opens_line = name.span.start - line.start <= len("1. ")
        heads_card = opens_line and card is not None and card.first == line.index
        fills_line = name.span.end - name.span.start >= MIN_NAME_SHARE * len(line.text)
        if name.proper and (heads_card or (opens_line and line.level) or (fills_line and not line.text.endswith("."))):
            yield line, name.proper


def _without_repeats(reading: Reading, named: dict[Line, frozenset[str]]) -> dict[Line, frozenset[str]]:
    """A name that is said again further down, as above the address, begins no new entry."""
    starts: dict[Line, frozenset[str]] = {}
    previous = None
    for line, proper in named.items():
        under = previous in reading.document.headings(line) and previous is not None and previous.level > 1
        peer = previous is not None and 0 < line.level == previous.level < EMPHASISED_LINE
        if previous is None or peer or not (_overlap(proper, starts[previous]) or (under and not line.level)):
            starts[line], previous = proper, line
    return starts


def _overlap(name: frozenset[str], other: frozenset[str]) -> bool:
    return name <= other or name >= other


def _peers(reading: Reading, starts: dict[Line, frozenset[str]], concept: Concept) -> list[Line]:
    """Headings built like those of the named entries, with contact data of their own under them."""
    document = reading.document
    shapes = Counter((document.blocks[line.block].path, line.level) for line in starts if line.level)
    with_cards = {
        heading for card in reading.cards if card.address for heading in document.headings(document.lines[card.first])
    }
    return [
        line
        for line in with_cards
        if shapes[document.blocks[line.block].path, line.level] and _is_bare_name(reading, line, concept)
    ]


def _card_heads(reading: Reading, starts: dict[Line, frozenset[str]], concept: Concept) -> list[Line]:
    """In a list of addresses, the first line of each card that no entry has begun for."""
    document, heads, floor = reading.document, [], 0
    begun = {line.index for line in starts}
    for card in reading.cards:
        if card.address and card.party is not Party.THIRD:
            headings = [h for h in document.headings(document.lines[card.first]) if h.index > floor and h.level > 1]
            above = [
                line
                for line in (*headings, *document.lines[card.start : card.first])
                if _is_bare_name(reading, line, concept)
            ]
            if above and not begun.intersection(range(floor + 1, card.last + 1)):
                heads.append(above[0])
            floor = card.last
    return heads


def _is_bare_name(reading: Reading, line: Line, concept: Concept) -> bool:
    analysis = reading.analysis
    label = line.text.endswith(":") or analysis.mentions(Use.HEADING, line) or analysis.mentions(Use.INDICATOR, line)
    plural = any(mention.plural for mention in analysis.mentions(Use.CONCEPT, line))
    proper = len(line.text) <= MAX_NAME_LENGTH and proper_words(Span(line.start, line.end), analysis)
    return bool(proper) and not label and not plural and _may_begin_entry(reading, line, concept)


def _extents(reading: Reading, starts: list[Line]) -> Iterator[range]:
    """An entry fills the largest block that holds no other; where they share a block, it runs to the next one."""
    document = reading.document
    for position, line in enumerate(starts):
        before = starts[position - 1].index if position else 0
        after = starts[position + 1].index if position + 1 < len(starts) else len(document.lines)
        box = range(line.index, line.index + 1)
        limit = after
        for block in document.ancestors(line):
            if block.lines.start <= before or block.lines.stop > after:
                limit = min(after, block.lines.stop)
                break
            box = block.lines
        end = box.stop
        while end < limit and not _ends_entry(document.lines[end], line):
            end += 1
        firsts = [card.first for index in range(box.start, end) if (card := reading.card_at(document.lines[index]))]
        has_card, card_follows = any(first in box for first in firsts), any(first >= box.stop for first in firsts)
        complete = (len(box) > 1 and has_card) or (len(box) > 2 and not card_follows)
        yield box if len(starts) > 1 and complete else range(box.start if len(starts) > 1 else line.index, end)


def _ends_entry(line: Line, first: Line) -> bool:
    outranks = 0 < line.level < EMPHASISED_LINE and line.level <= (first.level or EMPHASISED_LINE)
    return (outranks and line.block != first.block) or line.zone is Zone.FOOTER
