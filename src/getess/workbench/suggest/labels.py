"""Labels in front of values: the unknown ones to suggest, and the known ones to learn from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from getess.abstracts.readers.label_finder import find_labels
from getess.abstracts.reading import Reading, Region
from getess.knowledge.ontology import Ontology, Reach, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention, find_mentions
from getess.structure.document import Line
from getess.workbench.suggest.kinds import Fit, Kinds
from getess.workbench.suggest.sighting import CONTENT_ZONES, Sighting, quote
from getess.workbench.suggest.slots import BARE, COLON, MAX_LABEL_LENGTH, Slot, find_slots
from getess.workbench.suggest.vocabulary import WORD, Vocabulary, is_in_dictionary, language_of

NEARBY_LINES = 3
MIN_LETTERS = 2
MAX_TRAILING = 12
"""Without a colon, a value that the line goes on from for longer is only the beginning of a text."""
FURTHER_WORD = 0.8
MAX_OPEN_WORDS = 2
"""Without a colon, more words are a title or a sentence."""

_SMALL_NUMBER = re.compile(r"\d{1,4}\s?[a-z.]?")


@dataclass(frozen=True, slots=True)
class Example:
    """A known label with a value of its property."""

    property: str
    features: frozenset[str]


def sight_labels(region: Region, kinds: Kinds, vocabulary: Vocabulary) -> Iterator[Sighting | Example]:
    reading = region.reading
    analysis = reading.analysis
    found = find_labels(region, analysis.knowledge.ontology)
    known = {
        index: [(Span(label.start, label.end), label.property.iri) for label in on_line if label.end > label.start]
        for index, on_line in found.items()
    }
    lines = (line for line in region.lines if line.zone in CONTENT_ZONES)
    slots = [(line, slot, _in_records(reading, slot.label)) for line in lines for slot in find_slots(reading, line)]
    for line, slot, mentions in slots:
        known.setdefault(line.index, []).extend((slot.label, m.term) for m in mentions if m.use is Use.INDICATOR)
    for line, slot, mentions in slots:
        own = {iri for span, iri in known[line.index] if span.start < slot.label.end and slot.label.start < span.end}
        text = analysis.quote(slot.label).strip(".-/'’")
        if not own and not _may_be_label(text, slot, mentions, reading, vocabulary):
            continue
        fit = kinds.fit(reading, slot.rest)
        if not fit.votes or not _is_its_value(fit, slot, reading):
            continue
        features = _features(reading, line, slot, fit, known)
        if own:
            yield from (Example(iri, features) for iri in sorted(own.intersection(fit.votes)))
        elif _has_a_known_header(fit, slot, reading, known):
            continue
        elif not _has_another_label(fit, slot, reading) and not _is_a_value_itself(text, slot, reading, kinds):
            whole = Span(slot.label.start, slot.rest.end)
            shown = quote(reading, slot.label, whole)
            strength = _strength(text, slot, fit)
            yield Sighting(text, language_of(analysis), strength, fit.votes, shown, features)


def _in_records(reading: Reading, label: Span) -> list[Mention]:
    """The words for records are not searched on a page as a whole."""
    analysis = reading.analysis
    return find_mentions(analysis.quote(label), analysis.language, analysis.knowledge, in_record=True)


def _may_be_label(text: str, slot: Slot, in_records: list[Mention], reading: Reading, vocabulary: Vocabulary) -> bool:
    analysis, words = reading.analysis, WORD.findall(text)
    if not MIN_LETTERS <= len(text) <= MAX_LABEL_LENGTH or any(map(vocabulary.is_name, words)):
        return False
    if len(words[0]) > 1 and vocabulary.names_a_time(words[0]):
        return False
    if all(len(word) < MIN_LETTERS or vocabulary.is_stop_word(word, analysis.language) for word in words):
        return False
    if slot.strength < COLON:
        if len(words) > MAX_OPEN_WORDS or any(vocabulary.is_stop_word(word, analysis.language) for word in words):
            return False
        if not all(is_in_dictionary(word, analysis.language) for word in words):
            return False
    others = [m for use in (Use.CONCEPT, Use.CUE, Use.HEADING) for m in analysis.mentions(use, slot.label)]
    most = (m for m in (*others, *in_records) if 2 * (m.end - m.start) > len(text))
    is_heading = reading.document.line_at(slot.label.start).end < slot.rest.start
    return not any(_explains(m, analysis.knowledge.ontology, is_heading=is_heading) for m in most)


def _explains(mention: Mention, ontology: Ontology, *, is_heading: bool) -> bool:
    """A concept before a value is its owner, an option qualifies it, and some contexts say whose or what it is."""
    if context := ontology.contexts.get(mention.term):
        if mention.use is Use.HEADING:
            return context.page_kind and is_heading
        return context.reach in (Reach.LABEL, Reach.CARD)
    options = (option.id for prop in ontology.properties.values() for option in prop.options)
    return mention.use is Use.CONCEPT or mention.term in options


def _is_its_value(fit: Fit, slot: Slot, reading: Reading) -> bool:
    """Where nothing but its place marks a label, a small number is more often a house's or a chapter's."""
    if slot.strength > BARE:
        return True
    if fit.value is None or slot.rest.end - fit.value.end > MAX_TRAILING:
        return False
    return not _SMALL_NUMBER.fullmatch(reading.document.text, fit.value.start, slot.rest.end)


def _strength(text: str, slot: Slot, fit: Fit) -> float:
    """The plainest case is one word, and after it a sure value and nothing else."""
    share = (fit.value.end - fit.value.start) / (slot.rest.end - slot.rest.start) if fit.value else 0
    words = text.count(" ") + 1
    return slot.strength * max(fit.votes.values()) * (1 + min(1, share)) / 2 * FURTHER_WORD ** (words - 1)


def _has_another_label(fit: Fit, slot: Slot, reading: Reading) -> bool:
    lead = Span(slot.rest.start, fit.value.start if fit.value else slot.rest.start)
    return bool(reading.analysis.mentions(Use.INDICATOR, lead))


def _has_a_known_header(fit: Fit, slot: Slot, reading: Reading, known: dict[int, list[tuple[Span, str]]]) -> bool:
    """A cell under a known label is explained; its other header names a thing or a variant."""
    grid, line = reading.analysis.grid, reading.document.line_at(slot.rest.start)
    cell = grid.content_cell(line) if slot.label.end <= line.start else None
    headers = (*grid.column_headers(cell), *grid.row_headers(cell)) if cell else ()
    return any(iri in fit.votes for one in headers for at in grid.lines(one) for _, iri in known.get(at.index, ()))


def _is_a_value_itself(text: str, slot: Slot, reading: Reading, kinds: Kinds) -> bool:
    """A name before a colon, the street of an address, or the currency of an amount."""
    line = reading.document.line_at(slot.label.start)
    values = kinds.values(reading, Span(slot.label.start, line.end))
    from_last_word = (
        kinds.values(reading, Span(slot.label.start + text.rfind(" ") + 1, line.end)) if " " in text else []
    )
    if any(value.start < slot.label.end and value.end > slot.rest.start for value in (*values, *from_last_word)):
        return slot.strength <= BARE
    is_foreign = not all(is_in_dictionary(word, reading.analysis.language) for word in WORD.findall(text))
    return is_foreign and " " in text and any(value.end == slot.label.end for value in values)


def _features(
    reading: Reading, line: Line, slot: Slot, fit: Fit, known: dict[int, list[tuple[Span, str]]]
) -> frozenset[str]:
    near = range(line.index - NEARBY_LINES, line.index + NEARBY_LINES + 1)
    labels = sorted((span.start, span.end, iri) for index in near for span, iri in known.get(index, ()))
    before = [iri for _, end, iri in labels if end <= slot.label.start][-1:]
    after = [iri for start, _, iri in labels if start >= slot.label.end][:1]
    return frozenset(
        (
            *(f"after {iri}" for iri in before),
            *(f"before {iri}" for iri in after),
            *(f"in {context}" for context in reading.contexts.of_section(line)),
            *([f"value {fit.value.grammar} {fit.value.parsed.variant}"] if fit.value else []),
        )
    )
