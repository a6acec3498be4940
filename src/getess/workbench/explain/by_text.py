"""Why some words of a page gave a fact, or none."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import attrgetter

from getess.abstracts.model import Evidence
from getess.abstracts.reading import MAX_QUOTE_LENGTH, Reading
from getess.knowledge.ontology import Occurs, Use
from getess.language.analysis import Span
from getess.structure.document import Line, Zone
from getess.structure.template import line_key
from getess.workbench.explain.model import Decision, Explanation, Points, Remark, Status, Weighing, walk
from getess.workbench.explain.narrow import narrowed, quoting
from getess.workbench.explain.places import Places, overlap
from getess.workbench.explain.recording import Recording, path_of
from getess.workbench.explain.wording import quoted

MAX_LINE_SHOWN = 100
REACH = 120
"""Characters to either side of a label."""

_start = attrgetter("start")
_ZONES = {
    Zone.TITLE: "the page's title",
    Zone.NAVIGATION: "the navigation",
    Zone.FOOTER: "the footer",
    Zone.BANNER: "a banner, which is not read",
    Zone.CONTROL: "a form control",
    Zone.QUOTATION: "a quotation",
}


def about_words(site: Explanation, words: str, recording: Recording) -> Explanation:
    """`site` has all pages, because a line of the template is read on only one of them."""
    pattern = re.compile(r"\s+".join(map(re.escape, words.split())), re.IGNORECASE)
    decisions = [*walk(decision for one in site.found for decision in one.decisions), *site.unused]
    decided = Places((evidence, decision) for decision in decisions for evidence in decision.evidence)
    spots: dict[Evidence, _Spot] = {}
    for reading in (reading for reading in site.pages if recording.page in (None, reading.document.url)):
        for match in pattern.finditer(reading.document.text):
            spot = _Spot(*_where_read(reading, Span(*match.span()), site.pages), site, recording)
            spots.setdefault(spot.quote, spot)
    beside = {quote: list(spot.evidence_beside(decided)) for quote, spot in spots.items()}
    places, indirect = Places((quote, quote) for quote in spots), {pair for own in beside.values() for pair in own}

    def is_meant(evidence: Evidence) -> bool:
        is_hidden = evidence.start is None and recording.page in (None, evidence.url)
        return bool(pattern.search(evidence.quote) if is_hidden else places.at(evidence))

    def select(decision: Decision) -> Decision | None:
        return quoting(lambda evidence: is_meant(evidence) or (decision, evidence) in indirect)(decision)

    absent = {one.subject for one in site.unused if one.status is Status.LOST and select(one)}
    absent |= {subject for spot in spots.values() for subject in spot.subjects()}

    def is_a_sign(points: Points) -> bool:
        return any(is_meant(sign) for sign in points.signs if sign.start is not None)

    def weighs(weighing: Weighing) -> bool:
        is_lacking = not weighing.stands and not weighing.records and weighing.concept in absent
        is_touched = any(map(is_meant, weighing.records)) or any(map(is_a_sign, weighing.points))
        return is_lacking or (is_touched and not weighing.minor)

    result = narrowed(site, select, weighs)
    found = tuple(
        replace(one, weighings=tuple(replace(w, points=tuple(filter(is_a_sign, w.points))) for w in one.weighings))
        for one in result.found
        if one.decisions or not one.weighings[0].records  # A list's score is that of all its records.
    )
    rejected = Places((record, weighing) for weighing in result.missed for record in weighing.records)
    remarks = tuple(
        spot.remark(has_decisions=bool(decided.at(quote) or beside[quote]), is_rejected=bool(rejected.at(quote)))
        for quote, spot in spots.items()
    )
    remarks = remarks or (_absence(words, is_elsewhere=bool(found or result.unused)),)
    urls = {recording.page, *(quote.url for quote in spots)}
    pages = [reading for reading in site.pages if not recording.page or reading.document.url in urls]
    return replace(result, pages=pages, found=found, remarks=remarks, is_focused=True)


def _absence(words: str, *, is_elsewhere: bool) -> Remark:
    if is_elsewhere:
        return Remark(f"{quoted(words)} is not in the text, but in an attribute or in embedded markup.")
    hint = "Pictures, what scripts write and what --ignore leaves out are no part of it; --format html shows the rest."
    return Remark(f"{quoted(words)} is not in the text that getess reads.", (hint,))


def _where_read(reading: Reading, span: Span, pages: Sequence[Reading]) -> tuple[Reading, Span, Reading | None]:
    """The same words on the first page that has their line, with the page that repeats them."""
    line = reading.document.line_at(span.start)
    if line.index in reading.repeated:
        key = line_key(reading.document, line)
        for first in pages[: reading.number]:
            for twin in (first.document.lines[index] for index in sorted(first.template - first.repeated)):
                if twin.text == line.text and line_key(first.document, twin) == key:
                    shift = twin.start - line.start
                    return first, Span(span.start + shift, min(span.end + shift, len(first.document.text))), reading
    return reading, span, None


class _Spot:
    """One place where the words stand."""

    def __init__(
        self, reading: Reading, span: Span, repeating: Reading | None, site: Explanation, recording: Recording
    ) -> None:
        self._reading, self._span, self._repeating = reading, span, repeating
        self._recording, self._site = recording, site
        self._line: Line = reading.document.line_at(span.start)
        self.quote = recording.quote(reading.document.url, span.start, span.end)
        seen = site.sightings[self.quote.url]
        first, last = (bisect_left(seen, at, key=_start) for at in (span.start - MAX_QUOTE_LENGTH, span.end))
        self._sightings = [one for one in seen[first:last] if span.start < one.end]

    def evidence_beside(self, decided: Places[Decision]) -> Iterator[tuple[Decision, Evidence]]:
        """A label or a word of a context decides on a value in its line, whose evidence need not quote it."""
        start, end = (max(self._line.start, self._span.start - REACH), min(self._line.end, self._span.end + REACH))
        near, own = self._recording.quote(self.quote.url, start, end), {one.term for one in self._sightings}
        labelled = {one.term for one in self._sightings if one.kind == "label"}
        words = {self._reading.document.text[one.start : one.end] for one in self._sightings}
        for decision in decided.at(near) if own else ():
            is_the_cause = own.intersection(decision.because) and (decision.by is None or decision.by in words)
            if is_the_cause or labelled.intersection(decision.terms):
                yield from ((decision, evidence) for evidence in decision.evidence if overlap(evidence, near))

    def subjects(self) -> Iterator[str]:
        """The classes that the words could say something about. Contact data fit nearly all, and so name none."""
        ontology = self._recording.knowledge.ontology
        for one, concept in product(self._sightings, ontology.subjects):
            if one.term in ontology.concepts:
                if ontology.is_a(one.term, concept.iri) or ontology.path(concept.iri, one.term):
                    yield concept.iri
            elif any(prop.iri == one.term and not prop.contact for prop in ontology.properties_of(concept.iri)):
                yield concept.iri

    def remark(self, *, has_decisions: bool, is_rejected: bool) -> Remark:
        text, line = self._reading.document.text, self._line
        details = [f"{quoted(text[one.start : one.end])} is {one.meaning}" for one in self._sightings]
        details += self._surroundings()
        if is_rejected:
            details.append("it stands in a record that gave no thing")
        if not has_decisions and not (is_rejected and not self._sightings):
            details += [*self._why_idle(), *self._beside_the_records()]
        start = max(line.start, min(self._span.start - MAX_LINE_SHOWN // 3, line.end + 1 - MAX_LINE_SHOWN))
        shown = ("…" if start > line.start else "") + text[start : max(line.end, self._span.end)]
        return Remark(f"In {quoted(shown, MAX_LINE_SHOWN)}", tuple(details), self.quote)

    def _surroundings(self) -> Iterator[str]:
        if self._line.zone in _ZONES:
            yield f"it stands in {_ZONES[self._line.zone]}"
        if self._repeating:
            path = path_of(self._repeating.document.url)
            yield f"{path} repeats the line as part of the site's template, which is read only here"
        if contexts := sorted(self._reading.contexts.at(self._span)):
            yield f"contexts: {self._recording.vocabulary.names(contexts, len(contexts))}"

    def _why_idle(self) -> Iterator[str]:
        vocabulary, ontology = self._recording.vocabulary, self._recording.knowledge.ontology
        ambiguous = self._reading.analysis.mentions(Use.AMBIGUOUS, self._span)
        if ambiguous and not self._sightings:
            term = vocabulary.located(ambiguous[0].term, "ambiguousWords")
            yield f"no claim: it is in gx:ambiguousWords of {term}, and no kindred concept stands beside it"
        elif not self._sightings:
            yield "no claim: the ontology does not know these words"
            yield "to change that, add them to gx:words of a class, or to gx:indicator of a property"
        elif any(one.kind != "context" for one in self._sightings):
            yield "no reader made a claim of it"
        subjects = [concept.iri for concept in ontology.subjects if concept.occurs is not Occurs.AS_RECORDS]
        for term in dict.fromkeys(one.term for one in self._sightings if one.kind == "concept"):
            if any(ontology.is_a(term, iri) or ontology.path(iri, term) for iri in subjects):
                continue
            if any(ontology.path(concept.iri, term) for concept in ontology.subjects):
                yield "the words of classes are not searched in records: list the values with gx:option instead"
            else:
                yield f"no property leads from a subject to {vocabulary.located(term)}: give one this rdfs:range"

    def _beside_the_records(self) -> Iterator[str]:
        """No further word helps where the line belongs to none of the page's records."""
        vocabulary, ontology = self._recording.vocabulary, self._recording.knowledge.ontology
        weighings = {id(weighing): weighing for one in self._site.found for weighing in one.weighings}.values()
        on_page = [(w.concept, record) for w in weighings for record in w.records if record.url == self.quote.url]
        if not any(overlap(record, self.quote) for _, record in on_page):
            for iri in dict.fromkeys(concept for concept, _ in on_page):
                anchor = ontology.concepts[iri].anchor
                needs = f", each of which needs a value of {vocabulary.name(anchor)}" if anchor else ""
                yield f"it stands outside the page's records of {vocabulary.name(iri)}{needs}"
