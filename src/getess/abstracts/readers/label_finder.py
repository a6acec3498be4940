"""Labels: the indicators of properties, as words, as misspelt words, as single letters and as icons."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from getess.abstracts import trace
from getess.abstracts.readers.table_fields import MAX_ROW_CELLS
from getess.abstracts.reading import Reading, Region
from getess.frozen import frozen
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Ontology, Property, Use
from getess.knowledge.spelling import searchable
from getess.language.analysis import Span
from getess.language.mentions import find_mentions
from getess.structure.document import Line, Zone

MISSPELT_WEIGHT, ICON_WEIGHT = 0.9, 0.9
MIN_FUZZY_LETTERS, MAX_FUZZY_LETTERS = 6, 45
MAX_LINE_WITH_TYPOS = 130
"""In longer lines of news or offers, a word that is nearly a label is just another word."""
LETTERS_PER_TYPO = 10
MAX_ICON_DESCRIPTION = 60
MAX_JOINT_LETTERS = 4
"""Labels with no more letters than this between them share a value: 'Tel./Fax', 'Inhaber und Geschäftsführer'."""
MAX_LABELS_PER_LINE = 40

_LABEL_END = re.compile(r"[-–:)](?:(?<=[:)])|(?<=( ).) )")  # Begun with the space, it would be tried at every word.
_LAST_WORD = re.compile(r"(?<![\w-])([^\W\d][\w-]{5,}+)\.? ?\Z")
_ANSWER = re.compile(r":\s*\w")
_AND_ALSO = re.compile(r"(?:,| [a-z&]{1,5})(?: [a-zäöü]+){1,2} ")  # 'Inhaberin und inhaltlich verantwortlich'
_WORDING = re.compile(r"(?:(?![A-ZÄÖÜ]\w+\s[A-ZÄÖÜ][a-z]+\b(?!\.)|\d{4})[^:]){0,70}")  # No colon, name or number.
_AFTER_A_LETTER = re.compile(r"[.:]?\s?[.:]?\s?[+(\d]|[.:]|$")


@frozen
class Label:
    property: Property
    line: Line
    start: int
    end: int
    weight: float
    since: int
    """Where the label before it ends, or the line begins."""
    until: int
    """Where the next label with a value of its own begins, or the line ends."""
    open: bool
    """Its value may stand in another line."""
    bracketed: bool
    place: tuple[int, int]
    """Its rank among the labels that share its values, and their number."""


Labels = Mapping[int, Sequence[Label]]
"""By the number of their line."""


class _Sign(NamedTuple):
    start: int
    end: int
    property: str
    weight: float


def find_labels(region: Region, ontology: Ontology) -> Labels:
    reading = region.reading
    signs: dict[Line, set[_Sign]] = defaultdict(set)
    for sign in (*_words(region), *_misspelt(region), *_icons(region)):
        line = reading.document.line_at(sign.start)
        prop = ontology.properties.get(sign.property)
        in_a_menu = line.linked and prop and not prop.contact and not line.level
        if prop and region.holds(line) and line.zone is not Zone.TITLE and not in_a_menu:
            signs[line].add(sign)
        elif prop and (region.holds(line) or line.zone is Zone.BANNER):
            cause = trace.Cause.OUTSIDE_THE_BODY if line.zone in (Zone.TITLE, Zone.BANNER) else trace.Cause.IN_A_MENU
            trace.passed(cause, prop.iri, reading.document.url, sign)
    for line in _headers_above(region):
        for mention in reading.analysis.mentions(Use.INDICATOR, line):
            if mention.term in ontology.properties and mention.end - mention.start > 1:
                signs[line].add(_Sign(mention.start, mention.end, mention.term, 1.0))
    return {
        line.index: list(_labels(line, sorted(signs[line])[:MAX_LABELS_PER_LINE], reading, ontology))
        for line in sorted(signs, key=lambda line: line.index)
    }


def _headers_above(region: Region) -> list[Line]:
    """A region that is one record of a table does not hold the headers that label its values."""
    grid, lines = region.reading.analysis.grid, region.reading.document.lines
    first = grid.cell(lines[region.span.start]) if region.span and region.span.start else None
    heads = [head for cell in grid.row(first)[:MAX_ROW_CELLS] for head in grid.column_headers(cell)] if first else []
    return [line for head in heads for line in grid.lines(head)[:1] if line.index not in region.span]


def _labels(line: Line, signs: list[_Sign], reading: Reading, ontology: Ontology) -> Iterator[Label]:
    text = reading.document.text
    if len(signs) > 1:
        worded = [sign for sign in signs if sign.end > sign.start]
        signs = [s for s in signs if s in worded or not any(0 <= word.start - s.start <= 2 for word in worded)]
    chains = _chains(signs, text, ontology)
    bracketed = [text.rfind("(", line.start, c[0].start) > text.rfind(")", line.start, c[0].start) for c in chains]
    for position, chain in enumerate(chains):
        start, end = chain[0].start, chain[-1].end
        contact = ontology.properties[chain[0].property].contact
        # 'Vorstand: A (Vorsitz), B' goes on after the bracket; 'Tel. 1, 2 (Fax)' does not.
        since, until = line.start, line.end
        if len(chains) > 1:
            rivals = [other[0].start for other, aside in zip(chains, bracketed, strict=True) if contact or not aside]
            until = min([other for other in rivals if other >= end and other > start], default=until)
            since = max([one[-1].end for one in chains if one[-1].end <= start and one is not chain], default=since)
        closed = contact and until < line.end and any(map(str.isdigit, text[end : line.end]))
        is_open = not closed and not _ANSWER.search(text, end, until)
        for rank, sign in enumerate(chain):
            prop = ontology.properties[sign.property]
            yield Label(
                prop, line, start, end, sign.weight, since, until, is_open, bracketed[position], (rank, len(chain))
            )


def _chains(signs: list[_Sign], text: str, ontology: Ontology) -> list[list[_Sign]]:
    """Labels that share their values: 'Tel./Fax', 'Inhaber und verantwortlich nach § 18 MStV'."""
    chains = [signs[:1]]
    for sign in signs[1:]:
        prop, chain = ontology.properties[sign.property], chains[-1]
        between = text[chain[-1].end : sign.start]
        joined = sum(map(str.isalnum, between)) <= MAX_JOINT_LETTERS and not (
            prop.contact and any(map(str.isdigit, between))
        )
        joined = joined or bool(not prop.contact and _AND_ALSO.fullmatch(between))
        restated = not prop.contact and any(s.property == sign.property for s in chain) and _WORDING.fullmatch(between)
        if set(prop.grammars) & set(ontology.properties[chain[-1].property].grammars) and (joined or restated):
            chain.append(sign)
        else:
            chains.append([sign])
    return chains


def _words(region: Region) -> Iterator[_Sign]:
    text = region.reading.document.text
    for mention in region.reading.analysis.mentions(Use.INDICATOR, Span(*region.bounds)):
        if mention.end - mention.start == 1 and text[mention.start].isalpha():
            alone = not mention.start or text[mention.start - 1] in "\n |•·,"
            if not alone or not _AFTER_A_LETTER.match(text[mention.end : mention.end + 5].partition("\n")[0]):
                continue
        yield _Sign(mention.start, mention.end, mention.term, 1.0)


def _misspelt(region: Region) -> Iterator[_Sign]:
    analysis, text = region.reading.analysis, region.reading.document.text
    for mark in _LABEL_END.finditer(text, *region.bounds):
        end = mark.start(1) if mark[1] else mark.start()
        floor = max(0, end - MAX_FUZZY_LETTERS)
        space = text.rfind(" ", floor, max(floor, end - 1))
        if end - space <= MIN_FUZZY_LETTERS or not (word := _LAST_WORD.search(text, max(floor, space), end)):
            continue
        line = analysis.document.line_at(end)
        if len(line.text) > MAX_LINE_WITH_TYPOS and not region.reading.is_about_itself(line):
            continue
        known = analysis.mentions(Use.INDICATOR, Span(end - MAX_FUZZY_LETTERS, end))
        if not any(label.end > word.start() for label in known):
            for term in _nearest(searchable(word[1]), analysis.knowledge):
                yield _Sign(*word.span(1), term, MISSPELT_WEIGHT)


@lru_cache(maxsize=10_000)
def _nearest(word: str, knowledge: Knowledge) -> tuple[str, ...]:
    typos = 1 + len(word) // (LETTERS_PER_TYPO + 1)
    best = process.extractOne(word, _as_long(len(word), typos, knowledge), scorer=OSA.distance, score_cutoff=typos)
    return tuple(_indicators(knowledge)[best[0]]) if best else ()


@lru_cache(maxsize=4 * MAX_FUZZY_LETTERS)
def _as_long(length: int, slack: int, knowledge: Knowledge) -> list[str]:
    return [indicator for indicator in _indicators(knowledge) if abs(len(indicator) - length) <= slack]


@lru_cache(maxsize=4)
def _indicators(knowledge: Knowledge) -> dict[str, list[str]]:
    found = defaultdict(list)
    for word in sorted(knowledge.ontology.words, key=lambda word: (word.text, word.term)):
        if word.use is Use.INDICATOR and len(word.text) >= MIN_FUZZY_LETTERS:
            found[searchable(word.text.strip("*"))].append(word.term)
    return found


def _icons(region: Region) -> Iterator[_Sign]:
    start, end = region.bounds
    for note in region.reading.document.notes:
        if note.kind == "icon" and start <= note.position <= end and len(note.text) <= MAX_ICON_DESCRIPTION:
            for term in _icon_terms(note.text, region.reading.analysis.knowledge):
                yield _Sign(note.position, note.position, term, ICON_WEIGHT)


@lru_cache(maxsize=10_000)
def _icon_terms(description: str, knowledge: Knowledge) -> tuple[str, ...]:
    found = [m for m in find_mentions(description.replace("_", " "), None, knowledge) if m.use is Use.INDICATOR]
    return tuple(m.term for m in found if m.end - m.start > 2 and knowledge.ontology.properties[m.term].contact)[:1]
