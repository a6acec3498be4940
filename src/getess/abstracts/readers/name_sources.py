"""The places where a site may give a subject's name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from getess.abstracts.cards import Card
from getess.abstracts.model import Evidence, Origin
from getess.abstracts.naming import MAX_NAME_LENGTH, could_be_a_name, is_generic, is_person, name_around
from getess.abstracts.parties import Party, is_third_partys
from getess.abstracts.reading import Reading, Region
from getess.abstracts.site_name import segments
from getess.abstracts.subject import Subject
from getess.frozen import frozen
from getess.gather.attention import turn_to
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain, plain_words
from getess.language.analysis import Span
from getess.language.values.value import Value
from getess.structure.document import Line, Zone

LOWER_LINE, BEYOND_THE_NAME, BROKEN_OFF = 0.7, 0.4, 0.5
"""Factors for a line below the first of a card, for one above its name or label, and for half a name."""
AFTER_A_PERSON = 0.9
ALSO_IN_A_TITLE = 2.2
"""For the main heading of a house's site. That of a company's site is more often a slogan."""
AMID_CONTENT = 0.25
"""For a copyright outside the footer that the host name does not bear out: often that of a picture or a portal."""
MAX_LINES_WITH_FORMAL_NAMES = 12

_ITEM_END = re.compile(r"\s?(?:[,|•·*]|\s[-–]\s)\s*")
_OPEN_END = re.compile(r"(?:[&+-]|\s[a-zäöü]{2,4})$")


@frozen
class Candidate:
    reading: Reading
    text: str
    span: Span | None
    rule: str
    belief: float
    alone: bool = False
    """No other name and no role stands above the address."""

    def evidence(self, weight: float) -> Evidence:
        if self.span:
            return self.reading.evidence(self.span.start, self.span.end, self.rule, weight)
        origin: Origin = "markup" if self.rule == "markup" else "attribute"
        return self.reading.hidden_evidence(self.text, self.rule, origin, weight)

    def narrowed(self, start: int, end: int) -> Candidate:
        span = self.span and Span(self.span.start + start, self.span.start + end)
        return Candidate(self.reading, self.text[start:end], span, self.rule, self.belief, self.alone)


def name_candidates(subject: Subject) -> Iterator[Candidate]:
    for reading, span in subject.entries:
        yield _in_text(reading, span.start, span.end, "entry")
    for reading, item in subject.items:
        formal = (key for prop in subject.ontology.properties.values() if prop.naming for key in prop.markup_keys)
        for name in (name for key in ("name", *formal) for name in item.texts(key)[:1]):
            yield Candidate(reading, name[:MAX_NAME_LENGTH], None, "markup", subject.concept.trust.get(terms.MARKUP, 1))
    shared: dict[tuple[str, str], Candidate] = {}
    for region in subject.regions:
        turn_to(region.reading.document.url)
        for card in region.cards:
            yield from _above_address(card, region.reading, subject)
        if not subject.listed:
            shared |= {(c.rule, plain(c.text)): c for c in _in_title(region.reading, subject)}
            yield from _in_lines(region, subject)
            yield from _in_statements(region, subject)
    yield from shared.values()


def _in_text(reading: Reading, start: int, end: int, rule: str, belief: float = 1.0) -> Candidate:
    text = reading.document.text[start:end]
    start += len(text) - len(text.lstrip(" #*>»-–|•·"))
    text = reading.document.text[start:end].rstrip(" ,;*|•·-–—®™")
    return Candidate(reading, text.replace("\n", " "), Span(start, start + len(text)), rule, belief)


def _above_address(card: Card, reading: Reading, subject: Subject) -> Iterator[Candidate]:
    """The first line of the card's head names it; a name may run on into the second."""
    if card.party is Party.THIRD or not card.address or not subject.seat.is_at(card.address):
        return
    belief = subject.seat.belief(reading, reading.document.lines[card.first])
    near, beyond = _head(card, reading)
    head = Span(reading.document.lines[card.start].start, card.address.start)
    roles = [
        m for m in reading.analysis.mentions(Use.INDICATOR, head) if not subject.ontology.properties[m.term].contact
    ]
    for group, factor in ((near, 1.0), (beyond, BEYOND_THE_NAME if near else LOWER_LINE)):
        if len(group) > 1 and (whole := _joined(group[0], group[1], subject)):
            yield replace(whole, belief=belief * factor)
            factor *= BROKEN_OFF
        for candidate in group:
            yield replace(candidate, belief=belief * factor, alone=len(near + beyond) == 1 and not roles)
            factor *= AFTER_A_PERSON if is_person(candidate.text, reading.scanner) else LOWER_LINE


def _head(card: Card, reading: Reading) -> tuple[list[Candidate], list[Candidate]]:
    """The names down to the address: those after the last heading that is a label, and those before it."""
    assert card.address
    document, end = reading.document, card.address.start
    near: list[Candidate] = []
    beyond: list[Candidate] = []
    for line in document.lines[card.start : document.line_at(end).index + 1]:
        shares_the_line = line.end > end
        start = line.start + line.text.rfind(": ", 0, max(0, end - line.start - 2)) + 1
        labels = [
            m for m in reading.analysis.mentions(Use.INDICATOR, line) if m.start == start and m.end < min(end, line.end)
        ]
        start = next((m.end for m in labels if reading.analysis.knowledge.ontology.properties[m.term].naming), start)
        stop = _ITEM_END.search(document.text, start + 2, end) if shares_the_line else None
        last = stop.start() if stop else min(line.end, end)
        candidate = _in_text(reading, start, _before_a_person(start, last, reading), "above_address")
        has_value = any(line.start <= value.start < min(line.end, end) for value in card.values)
        if has_value or not candidate.text:
            continue
        is_name = could_be_a_name(candidate.text, candidate.span, reading.analysis) and not _ends_in_a_label(
            line, reading
        )
        if is_name and len(candidate.text) <= MAX_NAME_LENGTH:
            if shares_the_line and stop:
                beyond, near = beyond + near, []
            if line.level and not any(c.span and document.line_at(c.span.start).level for c in near):
                beyond, near = beyond + near, []  # The first heading or bold line is where the card begins.
            (beyond if line.linked and not line.level else near).append(candidate)
        elif _is_a_label(line, reading):
            beyond, near = beyond + near, []
        else:
            near.append(replace(candidate, rule="in_statement"))
    return [c for c in near if c.rule == "above_address"] + [c for c in near if c.rule != "above_address"], beyond


def _before_a_person(start: int, end: int, reading: Reading) -> int:
    """In a line that runs on, a person with a role after the comma is no part of the name."""
    has_role = reading.analysis.mentions(Use.INDICATOR, Span(end, end + len(", x")))
    words = list(re.finditer(r"\s\S+", reading.document.text[start:end]))
    return start + words[-2].start() if has_role and len(words) > 2 and reading.document.text[end] == "," else end


def _is_a_label(line: Line, reading: Reading) -> bool:
    return (
        line.text.endswith(":") or bool(reading.analysis.mentions(Use.HEADING, line)) or _ends_in_a_label(line, reading)
    )


def _ends_in_a_label(line: Line, reading: Reading) -> bool:
    properties = reading.analysis.knowledge.ontology.properties
    return any(
        m.end == line.end and properties[m.term].contact
        for m in reading.analysis.mentions(Use.INDICATOR, line)
        if line.level
    )


def _joined(first: Candidate, second: Candidate, subject: Subject) -> Candidate | None:
    """Two lines are one name where one of them is none by itself, or where the site writes them as one elsewhere."""
    assert first.span
    assert second.span
    reading = first.reading
    if reading.document.text[first.span.end : second.span.start].strip(" -–\n") or second.rule != first.rule:
        return None
    if any(
        reading.scanner.in_text(name, first.text)
        for prop in subject.properties
        if prop.naming
        for name in prop.grammars
    ):
        return None
    whole = _in_text(reading, first.span.start, second.span.end, first.rule)
    formal = [
        v
        for prop in subject.properties
        if prop.naming
        for g in prop.grammars
        for v in reading.scanner.in_text(g, whole.text)
    ]
    needs_the_first = formal and (is_generic(second.text, reading) or second.text[0] in "&+")
    if is_generic(first.text, reading) or _OPEN_END.search(first.text) or needs_the_first:
        return whole
    elsewhere = formal and any(whole.text in other.document.text for other in subject.readings())
    return whole if elsewhere and not is_person(first.text, reading.scanner) else None


def _in_title(reading: Reading, subject: Subject) -> Iterator[Candidate]:
    title, at_home = reading.document.title, reading.number in subject.main_pages
    for start, end in segments(title):
        if plain(title[start:end]) in reading.site_name.shared:
            yield _in_text(reading, start, end, "shared_title")
        else:
            yield _in_text(reading, start, end, "title" if at_home else "named_concept")
    if reading.document.site_name:
        yield Candidate(reading, reading.document.site_name[:MAX_NAME_LENGTH], None, "site_name", 1)


def _in_lines(region: Region, subject: Subject) -> Iterator[Candidate]:
    reading, at_home = region.reading, region.reading.number in subject.main_pages
    for grammar in ("copyright", "greeting"):
        for value in reading.scanner.everywhere(grammar):
            line = reading.document.line_at(value.start)
            signed = line.zone is not Zone.MAIN or reading.kinds_at(line)[:1] == (terms.TEMPLATE,)
            if region.holds(line) and not is_third_partys(
                reading.analysis, reading.site_name, value.start, value.start
            ):
                own = signed or grammar == "greeting" or not region.cards or reading.site_name.host_share(line.text)
                yield _in_text(reading, value.start, value.end, grammar, 1 if own else AMID_CONTENT)
    if at_home and (first := next((ln for ln in reading.document.lines if ln.level == 1 and region.holds(ln)), None)):
        for start, end in segments(first.text):
            in_title = set(plain_words(first.text[start:end])) <= set(plain_words(reading.document.title))
            echoed = in_title and subject.ontology.has_labels(subject.concept.iri)
            yield _in_text(reading, first.start + start, first.start + end, "heading", ALSO_IN_A_TITLE if echoed else 1)
    for mention in reading.analysis.mentions(Use.CONCEPT):
        if subject.ontology.is_a(mention.term, subject.concept.iri):
            line = reading.document.line_at(mention.start)
            if line.zone in (Zone.MAIN, Zone.FOOTER) and region.holds(line):
                span = name_around(mention, reading.analysis).span
                yield _in_text(reading, span.start, span.end, "named_concept")


def _in_statements(region: Region, subject: Subject) -> Iterator[Candidate]:
    """Formal names away from the address: after their label or a statement of who runs the site, and in passing."""
    reading, firsts = region.reading, dict[Line, tuple[str, Value]]()
    for prop in subject.properties:
        for value in (v for grammar in prop.grammars if prop.naming for v in reading.scanner.everywhere(grammar)):
            firsts.setdefault(reading.document.line_at(value.start), (prop.iri, value))
    for rank, (line, (iri, value)) in enumerate(islice(firsts.items(), MAX_LINES_WITH_FORMAL_NAMES)):
        lead = Span(_line_before(line, reading).start if value.start == line.start else line.start, value.start)
        said = {m.term for use in (Use.INDICATOR, Use.CUE, Use.HEADING) for m in reading.analysis.mentions(use, lead)}
        foreign = terms.THIRD_PARTY in said or is_third_partys(
            reading.analysis, reading.site_name, value.start, value.end
        )
        if region.holds(line) and not foreign and terms.PRIVACY_NOTICE not in reading.kinds_at(line):
            announced = said & {iri, terms.OWN_PARTY} and line.end - lead.start <= 3 * MAX_NAME_LENGTH
            opens_the_notice = (
                not rank
                and line.opens
                and not line.level
                and value.end - value.start == len(line.text)
                and _above_all_cards(line, reading)
            )
            rule = "labelled_name" if announced or opens_the_notice else "in_statement"
            yield _in_text(reading, value.start, value.end, rule, subject.seat.belief(reading, line))


def _above_all_cards(line: Line, reading: Reading) -> bool:
    return terms.LEGAL_NOTICE in reading.kinds_at(line) and all(
        card.first >= line.index for card in reading.cards if card.first not in reading.template
    )


def _line_before(line: Line, reading: Reading) -> Line:
    above = reading.document.lines[max(line.index - 1, 0)]
    return above if above.index and (len(above.text) <= MAX_NAME_LENGTH or above.text.endswith(":")) else line
