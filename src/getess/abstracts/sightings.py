"""Where on a site the words stand that are cues for a subject's class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.abstracts.subject import Subject
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Place, Use
from getess.language.mentions import Mention, find_mentions
from getess.structure.document import Line, Zone

MAX_SIGHTINGS = 3
"""Of one word in one kind of place; further ones change no score."""
HEADINGS_ABOVE_AN_ENTRY = 2


@frozen
class Sighting:
    place: Place
    word: str
    evidence: Evidence


class Sightings:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._wanted = _terms_that_count(subject.concept.iri, subject.knowledge)
        self._by_term: dict[str, list[Sighting]] = defaultdict(list)
        for reading in list(subject.readings())[:1] if not subject.listed else ():
            host = reading.site_name.host
            words = host.rpartition(".")[0].replace(".", " ").title()
            self.add(Place.HOST, words, reading.hidden_evidence(host, "cue", "inference", 0))
        counts: dict[tuple[str, str, Place], int] = defaultdict(int)
        for reading, mention, place in self._in_pages():
            counts[mention.term, mention.label, place] += 1
            if counts[mention.term, mention.label, place] <= MAX_SIGHTINGS:
                evidence = reading.evidence(mention.start, mention.end, "cue", 0)
                self._by_term[mention.term].append(Sighting(place, mention.label, evidence))

    def add(self, place: Place, text: str, evidence: Evidence) -> None:
        """The words of a text that is not a page's own, such as the name that was settled on."""
        for mention in find_mentions(text, None, self._subject.knowledge):
            if mention.use in (Use.CONCEPT, Use.CUE):
                self._by_term[mention.term].append(Sighting(place, mention.label, evidence))

    def of_cue(self, cue: str) -> list[Sighting]:
        return self._by_term.get(cue, [])

    def of_labels(self, concept: str) -> list[Sighting]:
        """Those of the class and of its subclasses."""
        kinds = sorted(_labelled_as(concept, self._subject.knowledge).intersection(self._by_term))
        return [sighting for term in kinds for sighting in self._by_term[term]]

    def _in_pages(self) -> Iterator[tuple[Reading, Mention, Place]]:
        for reading, name in self._subject.entries:  # Under 'Hotels', an entry without a label is a hotel.
            headings = list(reading.document.headings(reading.document.line_at(name.start)))[:HEADINGS_ABOVE_AN_ENTRY]
            for heading in headings if not self._has_a_label() else ():
                labels = self._only_wanted(reading.analysis.mentions(Use.CONCEPT, heading))
                yield from ((reading, label, Place.NAVIGATION) for label in labels)
        for region in self._subject.regions:
            reading = region.reading
            for use in (Use.CONCEPT, Use.CUE):
                for mention in self._only_wanted(reading.analysis.mentions(use, region.extent)):
                    line = reading.document.line_at(mention.start)
                    if region.holds(line) and (place := self._place(line, reading)):
                        yield reading, mention, place

    def _has_a_label(self) -> bool:
        subject = self._subject
        mentions = (
            m for region in subject.regions for m in region.reading.analysis.mentions(Use.CONCEPT, region.extent)
        )
        return any(subject.ontology.is_a(mention.term, subject.concept.iri) for mention in mentions)

    def _only_wanted(self, mentions: Iterable[Mention]) -> list[Mention]:
        return [mention for mention in mentions if mention.term in self._wanted]

    def _place(self, line: Line, reading: Reading) -> Place | None:
        is_title = line.zone is Zone.TITLE
        if (is_title or line.level == 1) and reading.number in self._subject.main_pages:
            return Place.TITLE
        if is_title and reading.site_name.in_titles(line.text):
            return Place.TITLE
        if line.zone is Zone.NAVIGATION:
            return Place.NAVIGATION
        unread = {terms.PRIVACY_NOTICE, *self._subject.concept.conditions.excluded_by}
        return None if unread.intersection(reading.contexts.of_section(line)) else Place.TEXT


@lru_cache(maxsize=64)
def _terms_that_count(iri: str, knowledge: Knowledge) -> frozenset[str]:
    ontology = knowledge.ontology
    cues = [cue for concept in (ontology.concepts[iri], *ontology.subclasses(iri)) for cue in concept.cues]
    named = {iri, *(cue.labels_of for cue in cues if cue.labels_of)}
    labelled = (concept.iri for concept in ontology.concepts.values() if named.intersection(concept.ancestors))
    return frozenset((*(cue.id for cue in cues), *labelled))


@lru_cache(maxsize=1024)
def _labelled_as(concept: str, knowledge: Knowledge) -> frozenset[str]:
    return frozenset((concept, *(one.iri for one in knowledge.ontology.subclasses(concept))))
