"""What a subject is called: in titles, headings, above its address, in the copyright line and in its markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from getess.abstracts.cards import Card, Party
from getess.abstracts.claims import Claim, value_claims
from getess.abstracts.model import Evidence
from getess.abstracts.naming import MAX_NAME_LENGTH, is_filler, name_around, proper_words
from getess.abstracts.reading import Reading, Region
from getess.abstracts.site_name import segments
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain
from getess.language.analysis import Span
from getess.structure.document import Line, Zone

WEIGHTS = {
    "entry": 0.9,
    "above_address": 0.7,
    "markup": 0.6,
    "shared_title": 0.5,
    "site_name": 0.4,
    "copyright": 0.4,
    "greeting": 0.35,
    "title": 0.3,
    "heading": 0.25,
    "named_concept": 0.2,
}
WITH_LABEL, WITHOUT_LABEL = 1.3, 0.65
"""Factors for a name that has, or lacks, a label of the subject's class, where the class has labels."""
SPELLS_HOST = 0.8
"""What is added to the factor 1 of a name that spells all of the host name."""
A_PERSON, LOWER_LINE = 0.6, 0.75
MAX_WORDS = 8
MAX_WEIGHT = 0.95

_ITEM_END = re.compile(r"\s*(?:[,|•·*]|\s[-–]\s)\s*")


@dataclass(frozen=True, slots=True)
class _Candidate:
    reading: Reading
    text: str
    span: Span | None
    rule: str
    belief: float

    def evidence(self, weight: float) -> Evidence:
        if self.span:
            return self.reading.evidence(self.span.start, self.span.end, self.rule, weight)
        return self.reading.hidden_evidence(
            self.text, self.rule, "markup" if self.rule == "markup" else "attribute", weight
        )


def read_names(subject: Subject) -> Iterator[Claim]:
    has_labels = subject.ontology.has_labels(subject.concept.iri)
    for candidate in _candidates(subject):
        yield from _formal_names(candidate, subject)
        narrowed = _around_label(candidate, subject) if has_labels else None
        if narrowed or (candidate.rule != "named_concept" and _could_be_a_name(candidate)):
            chosen = narrowed or candidate
            factor = (WITH_LABEL if narrowed else WITHOUT_LABEL) if has_labels else 1
            weight = WEIGHTS[chosen.rule] * chosen.belief * factor * _likeness(chosen, subject)
            if weight:
                yield Claim(
                    subject.node, terms.NAME, chosen.text, chosen.evidence(min(MAX_WEIGHT, weight)), plain(chosen.text)
                )


def _formal_names(candidate: _Candidate, subject: Subject) -> Iterator[Claim]:
    """Names that a grammar recognises, such as those with a legal form."""
    for prop in subject.properties:
        for grammar in prop.grammars if prop.naming else ():
            for value in candidate.reading.scanner.in_text(grammar, candidate.text)[:1]:
                span = candidate.span and Span(candidate.span.start + value.start, candidate.span.start + value.end)
                found = _Candidate(candidate.reading, str(value.parsed.value), span, candidate.rule, candidate.belief)
                weight = WEIGHTS[found.rule] * found.belief * value.weight * _likeness(found, subject)
                if weight:
                    yield from value_claims(
                        subject.node, prop, value, found.evidence(min(MAX_WEIGHT, weight)), subject.ontology
                    )


def _likeness(candidate: _Candidate, subject: Subject) -> float:
    if subject.listed:
        return 1.0
    share = candidate.reading.site_name.host_share(candidate.text)
    people = candidate.reading.scanner.in_text("person", candidate.text)
    is_person = people and people[0].weight >= 1 and people[0].end - people[0].start >= len(candidate.text) - 1
    return (1 + SPELLS_HOST * share) * (A_PERSON if is_person else 1)


def _around_label(candidate: _Candidate, subject: Subject) -> _Candidate | None:
    analysis = candidate.reading.analysis
    if candidate.span is None:
        return candidate if candidate.rule == "markup" else None
    for mention in analysis.mentions(Use.CONCEPT, candidate.span):
        if subject.ontology.is_a(mention.term, subject.concept.iri):
            name = name_around(mention, analysis)
            span = Span(max(name.span.start, candidate.span.start), min(name.span.end, candidate.span.end))
            if proper_words(
                span, analysis
            ) and not subject.concept.conditions.excluded_by & candidate.reading.contexts.at(mention):
                return _Candidate(candidate.reading, analysis.quote(span), span, candidate.rule, candidate.belief)
    return None


def _could_be_a_name(candidate: _Candidate) -> bool:
    analysis, words = candidate.reading.analysis, candidate.text.split()
    grammars = analysis.knowledge.grammars
    if (
        not words
        or len(words) > MAX_WORDS
        or candidate.text.endswith((":", "!", "?"))
        or not re.search(r"[^\W\d]{2}", candidate.text)
    ):
        return False
    if all(is_filler(word, grammars) for word in words) or words[0].lower() in grammars.words("opens_no_name"):
        return False
    if candidate.span is None:
        return True
    labels = analysis.mentions(Use.INDICATOR, candidate.span) + analysis.mentions(Use.HEADING, candidate.span)
    labels += [cue for cue in analysis.mentions(Use.CUE, candidate.span) if cue.term == terms.OWN_PARTY]
    return not any(label.start == candidate.span.start and label.end - label.start > 2 for label in labels) and bool(
        proper_words(candidate.span, analysis)
    )


def _candidates(subject: Subject) -> Iterator[_Candidate]:
    for reading, line in subject.entries:
        yield _in_text(reading, line.start, min(line.end, line.start + MAX_NAME_LENGTH), "entry", 1)
    for reading, item in subject.items:
        for name in item.texts("name")[:1] + item.texts("legalName")[:1]:
            yield _Candidate(
                reading, name[:MAX_NAME_LENGTH], None, "markup", subject.concept.trust.get(terms.MARKUP, 1)
            )
    for region in subject.regions:
        for card in region.cards:
            yield from _above_address(card, region.reading, subject)
        if not subject.listed:
            yield from _in_title(region.reading, subject)
            yield from _in_lines(region, subject)


def _in_text(reading: Reading, start: int, end: int, rule: str, belief: float) -> _Candidate:
    text = reading.document.text[start:end]
    start += len(text) - len(text.lstrip(" #*>»-–|•·"))
    text = reading.document.text[start:end].rstrip(" ,;*|•·-–®™")
    return _Candidate(reading, text, Span(start, start + len(text)), rule, belief)


def _above_address(card: Card, reading: Reading, subject: Subject) -> Iterator[_Candidate]:
    """The lines of the card down to the address, and two of them together for a name that was broken."""
    if card.party is Party.THIRD or not card.address or not subject.seat.is_at(card.address):
        return
    document, end = reading.document, card.address.start
    belief = subject.seat.belief(reading, document.lines[card.first])
    lines = document.lines[card.start : document.line_at(end).index + 1]
    for line in lines:
        start = line.start + line.text.rfind(": ", 0, max(0, end - line.start - 2)) + 1
        first = _ITEM_END.search(document.text, start + 2, min(line.end, end)) if line.end > end else None
        candidate = _in_text(reading, start, first.start() if first else min(line.end, end), "above_address", belief)
        if len(candidate.text) <= MAX_NAME_LENGTH and not any(
            v.start < line.end and line.start <= v.start < end for v in card.values
        ):
            yield candidate
            belief *= LOWER_LINE if _could_be_a_name(candidate) and _likeness(candidate, subject) >= 1 else 1


def _in_title(reading: Reading, subject: Subject) -> Iterator[_Candidate]:
    title, at_home = reading.document.title, reading.number in subject.main_pages
    for start, end in segments(title):
        if plain(title[start:end]) in reading.site_name.shared:
            yield _in_text(reading, start, end, "shared_title", 1)
        else:
            yield _in_text(reading, start, end, "title" if at_home else "named_concept", 1)
    if reading.document.site_name:
        yield _Candidate(reading, reading.document.site_name[:MAX_NAME_LENGTH], None, "site_name", 1)


def _in_lines(region: Region, subject: Subject) -> Iterator[_Candidate]:
    reading, at_home = region.reading, region.reading.number in subject.main_pages
    for grammar in ("copyright", "greeting"):
        for value in reading.scanner.everywhere(grammar):
            if region.holds(reading.document.line_at(value.start)):
                yield _in_text(reading, value.start, value.end, grammar, 1)
    first = next((line for line in region.lines if line.level == 1), None)
    if first and at_home:
        yield from (_in_text(reading, first.start + a, first.start + b, "heading", 1) for a, b in segments(first.text))
    for mention in reading.analysis.mentions(Use.CONCEPT):
        line = reading.document.line_at(mention.start)
        if _is_content(line) and region.holds(line) and subject.ontology.is_a(mention.term, subject.concept.iri):
            span = name_around(mention, reading.analysis).span
            yield _in_text(reading, span.start, span.end, "named_concept", 1)


def _is_content(line: Line) -> bool:
    return line.zone in (Zone.MAIN, Zone.FOOTER)
