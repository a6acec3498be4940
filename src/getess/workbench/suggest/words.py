"""Unknown words that a sentence or a list coordinates with known concepts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from getess.abstracts.reading import Reading, Region
from getess.knowledge.grammar import Grammars
from getess.knowledge.ontology import Use
from getess.language.analysis import Span
from getess.structure.document import Document, Line
from getess.workbench.suggest.nouns import Noun, NounFinder, Piece
from getess.workbench.suggest.sighting import CONTENT_ZONES, Sighting, quote
from getess.workbench.suggest.vocabulary import Vocabulary, language_of

MAX_ITEM_LENGTH = 60
REACH = 3
"""A long enumeration drifts from one subject to another, so only so many members on either side count."""
MIN_KNOWN_IN_LIST = 2
"""Short lines follow each other for many reasons; a conjunction says more."""
FULL_STRENGTH = 3
"""The number of known neighbours that leaves no doubt."""

_NO_ITEM = re.compile(r":(?:$|[^\w:]*\d)|(?: \S+){4}[.!?]$")
"""A label with a figure, or a sentence."""
_STOP = re.compile(r"[.!?:;](?:\s|$)|[()]")


def sight_words(region: Region, vocabulary: Vocabulary) -> Iterator[Sighting]:
    reading = region.reading
    analysis = reading.analysis
    finder, joint = NounFinder(analysis, vocabulary), _joint(analysis.knowledge.grammars)
    lines = [line for line in region.lines if _is_content(reading, line)]
    listed: set[int] = set()
    for items in _lists(reading.document, lines):
        if len(analysis.mentions(Use.CONCEPT, Span(items[0].start, items[-1].end))) >= MIN_KNOWN_IN_LIST:
            pieces = (finder.piece(span) for item in items for span in _cut(reading, item, joint))
            for sighting, noun in _sightings(reading, [p.first for p in pieces if p.first], MIN_KNOWN_IN_LIST):
                listed.add(noun.span.start)
                yield sighting
    for line in lines:
        if analysis.mentions(Use.CONCEPT, line):
            for clause in _cut(reading, line, _STOP):
                for chain in _chains(map(finder.piece, _cut(reading, clause, joint))):
                    found = _sightings(reading, chain, 1)
                    yield from (sighting for sighting, noun in found if noun.span.start not in listed)


def _is_content(reading: Reading, line: Line) -> bool:
    """No menu, no form, and no section in which the engine passes over the concepts, such as a privacy notice."""
    if line.zone not in CONTENT_ZONES or line.linked or reading.document.blocks[line.block].tag == "label":
        return False
    concepts = reading.analysis.knowledge.ontology.concepts
    excluded = [concepts[m.term].conditions.excluded_by for m in reading.analysis.mentions(Use.CONCEPT, line)]
    return not excluded or any(contexts.isdisjoint(reading.contexts.of_section(line)) for contexts in excluded)


@lru_cache(maxsize=4)
def _joint(grammars: Grammars) -> re.Pattern[str]:
    words = sorted(grammars.words("conjunction"), key=len, reverse=True)
    spelled = (rf"(?<!\S){re.escape(word)}(?!\S)" if word[0].isalpha() else re.escape(word) for word in words)
    return re.compile(rf"(?:(?:{'|'.join(spelled)}|[|•·])\s?)+", re.IGNORECASE)


def _cut(reading: Reading, span: Span | Line, mark: re.Pattern[str]) -> Iterator[Span]:
    start = span.start
    for match in mark.finditer(reading.document.text, span.start, span.end):
        yield Span(start, match.start())
        start = match.end()
    yield Span(start, span.end)


def _lists(document: Document, lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Runs of short lines that are built alike."""

    def build(pair: tuple[int, Line]) -> tuple[int, int, int] | None:
        position, line = pair
        is_item = len(line.text) <= MAX_ITEM_LENGTH and not _NO_ITEM.search(line.text)
        return (line.index - position, document.blocks[line.block].path, line.level) if is_item else None

    return ([line for _, line in run] for key, run in groupby(enumerate(lines), build) if key)


def _chains(pieces: Iterable[Piece]) -> Iterator[list[Noun]]:
    """The end of one piece, the pieces that are one noun phrase each, and the beginning of the next."""
    chain: list[Noun] = []
    for piece in pieces:
        chain += [piece.first] if piece.first else []
        if not piece.first or piece.first != piece.last:
            yield chain
            chain = [piece.last] if piece.last else []
    yield chain


def _sightings(reading: Reading, members: Sequence[Noun], needed: int) -> Iterator[tuple[Sighting, Noun]]:
    for position, noun in enumerate(members):
        near = members[max(0, position - REACH) : position + REACH + 1]
        votes = Counter(concept for other in near for concept in other.concepts)
        if noun.word and len(votes) >= needed:
            first, last = (reading.document.line_at(member.span.start) for member in (near[0], near[-1]))
            shown = quote(reading, noun.span, Span(first.start, last.end))
            strength = min(1, len(votes) / FULL_STRENGTH)
            yield Sighting(noun.word, language_of(reading.analysis), strength, votes, shown), noun
