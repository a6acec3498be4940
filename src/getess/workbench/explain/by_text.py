"""Why some words of a page gave a fact, or none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.knowledge.ontology import Occurs, Use
from getess.language.analysis import Span
from getess.structure.document import Line, Zone
from getess.structure.template import line_key
from getess.workbench.explain.model import Decision, Explanation, Remark, Sighting, Weighing, walk
from getess.workbench.explain.narrow import narrowed, quoting
from getess.workbench.explain.places import Places
from getess.workbench.explain.recording import Recording, path_of
from getess.workbench.explain.wording import quoted

MAX_LINE_SHOWN = 100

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
    spots: dict[Evidence, Remark] = {}
    asked: list[Evidence] = []
    for reading in (reading for reading in site.pages if recording.page in (None, reading.document.url)):
        for match in pattern.finditer(reading.document.text):
            spot = _Spot(*_where_read(reading, Span(*match.span()), site.pages), site, recording)
            if spot.quote not in spots:
                reach = spot.reach(decided)
                spots[spot.quote] = spot.remark(has_decisions=bool(decided.at(reach)))
                asked.append(reach)
    places = Places((quote, quote) for quote in asked)

    def is_meant(evidence: Evidence) -> bool:
        is_hidden = evidence.start is None and recording.page in (None, evidence.url)
        return bool(pattern.search(evidence.quote) if is_hidden else places.at(evidence))

    select = quoting(is_meant)
    absent = {one.subject for one in site.unused if one.concept is not None or one.evidence[0].rule if select(one)}
    absent |= {subject for remark in spots.values() for subject in _unread_subjects(remark, site, recording)}

    def weighs(weighing: Weighing) -> bool:
        signs = (sign for points in weighing.points for sign in points.signs if sign.start is not None)
        is_lacking = not weighing.stands and not weighing.records and weighing.concept in absent
        return is_lacking or (not weighing.minor and any(map(is_meant, (*weighing.records, *signs))))

    result = narrowed(site, select, weighs)
    # The records of a list share one score, which makes none of them the thing in question.
    found = tuple(one for one in result.found if one.decisions or not one.weighings[0].records)
    remarks = tuple(spots.values()) or (_absence(words, is_elsewhere=bool(found or result.unused)),)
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


def _unread_subjects(remark: Remark, site: Explanation, recording: Recording) -> Iterator[str]:
    """The classes that were not found, and that the words could have said something about."""
    ontology, quote = recording.knowledge.ontology, remark.quote
    for sighting in _within(site.sightings[quote.url], quote) if quote else ():
        for concept in ontology.subjects:
            if sighting.kind == "concept":
                fits = ontology.is_a(sighting.term, concept.iri) or bool(ontology.path(concept.iri, sighting.term))
            else:
                prop = ontology.properties.get(sighting.term)
                fits = prop in ontology.properties_of(concept.iri) and not (prop and prop.contact)
            if fits:
                yield concept.iri


def _within(sightings: Sequence[Sighting], quote: Evidence) -> list[Sighting]:
    return [one for one in sightings if one.start < (quote.end or 0) and (quote.start or 0) < one.end]


class _Spot:
    """One place where the words stand."""

    def __init__(
        self, reading: Reading, span: Span, repeating: Reading | None, site: Explanation, recording: Recording
    ) -> None:
        self._reading, self._span, self._repeating = reading, span, repeating
        self._site, self._recording = site, recording
        self._line: Line = reading.document.line_at(span.start)
        self.quote = recording.quote(reading.document.url, span.start, span.end)
        self._sightings = _within(site.sightings[self.quote.url], self.quote)

    def reach(self, decided: Places[Decision]) -> Evidence:
        """The evidence for a value may leave out its label, so a label stands for the rest of its line."""
        if decided.at(self.quote) or not any(one.kind in ("label", "context") for one in self._sightings):
            return self.quote
        return self._recording.quote(self.quote.url, self._span.start, max(self._span.end, self._line.end))

    def remark(self, *, has_decisions: bool) -> Remark:
        text, line = self._reading.document.text, self._line
        details = [f"{quoted(text[one.start : one.end])} is {one.meaning}" for one in self._sightings]
        details += self._surroundings()
        details += () if has_decisions else self._why_idle()
        start = max(line.start, self._span.start - MAX_LINE_SHOWN // 2)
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
        else:
            yield "no reader made a claim of it"
        subjects = [concept.iri for concept in ontology.subjects if concept.occurs is not Occurs.AS_RECORDS]
        for term in dict.fromkeys(one.term for one in self._sightings if one.kind == "concept"):
            if not any(ontology.is_a(term, iri) or ontology.path(iri, term) for iri in subjects):
                yield f"no property leads from a subject to {vocabulary.located(term)}: give one this rdfs:range"
