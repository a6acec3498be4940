"""Weigh the cues for a class: whether a site presents such a thing at all, and of which subclass it is."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from getess.abstracts.markup import item_class
from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.abstracts.resolve import Verdicts
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Cue, Measure, Place, Use
from getess.language.mentions import Mention, find_mentions
from getess.structure.document import Zone

LABEL_WEIGHTS = {Place.NAME: 6.0, Place.TITLE: 1.5, Place.HOST: 1.5, Place.NAVIGATION: 0.5, Place.TEXT: 0.5}
"""What a label of a subclass counts for that subclass."""
MAX_LABELS = 3
MARKUP_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class _Hit:
    place: Place
    word: str
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Score:
    total: float
    evidence: tuple[Evidence, ...]


class Cues:
    def __init__(self, subject: Subject, names: Sequence[tuple[str, Evidence]]) -> None:
        self._subject, self._names = subject, names

    def could_exist(self) -> bool:
        """Whether the threshold can still be reached, before the costly readers have run."""
        concept = self._subject.concept
        unknown = sum(
            cue.weight * cue.most for cue in concept.cues if cue.weight > 0 and (cue.fact or cue.places == {Place.NAME})
        )
        return self.score(concept, {}).total + unknown >= concept.threshold

    def score(self, concept: Concept, verdicts: Verdicts) -> Score:
        found = [
            replace(e, weight=cue.weight) for cue in concept.cues for e in list(self._signs(cue, verdicts))[: cue.most]
        ]
        for reading, item in self._subject.items:
            if concept.threshold and item_class(item, concept, self._subject.ontology):
                found.append(reading.hidden_evidence(" ".join(item.types), "markup", "markup", MARKUP_WEIGHT))
                break
        return Score(concept.bias + sum(evidence.weight for evidence in found), tuple(found))

    def best_subclass(self, verdicts: Verdicts) -> tuple[Concept, Score, float]:
        """The subclass with the highest score, and the score of the next best."""
        subject = self._subject
        options = [c for c in subject.ontology.subclasses(subject.concept.iri) if c.ancestors[1] == subject.concept.iri]
        scores = [(self._with_labels(concept, self.score(concept, verdicts)), concept) for concept in options]
        able = [
            (s, c)
            for s, c in scores
            if s.total > c.threshold and (s.evidence or not subject.ontology.has_labels(c.iri))
        ]
        ranked = sorted(able, key=lambda pair: -pair[0].total)
        if not ranked:
            return subject.concept, Score(0, ()), 0
        return ranked[0][1], ranked[0][0], ranked[1][0].total if len(ranked) > 1 else 0

    def _with_labels(self, concept: Concept, score: Score) -> Score:
        found = list(score.evidence)
        for place, weight in LABEL_WEIGHTS.items():
            hits = [hit for hit in self._labels(concept.iri) if hit.place is place]
            found += [replace(hit.evidence, weight=weight) for hit in hits[: MAX_LABELS if place is Place.TEXT else 1]]
        for reading, item in self._subject.items:
            if item_class(item, self._subject.concept, self._subject.ontology) == concept.iri:
                found.append(reading.hidden_evidence(" ".join(item.types), "markup", "markup", MARKUP_WEIGHT))
                break
        return Score(concept.bias + sum(evidence.weight for evidence in found), tuple(found))

    def _labels(self, concept: str) -> list[_Hit]:
        ontology = self._subject.ontology
        return [
            hit
            for term, hits in self._hits.items()
            if term in ontology.concepts and ontology.is_a(term, concept)
            for hit in hits
        ]

    def _signs(self, cue: Cue, verdicts: Verdicts) -> Iterator[Evidence]:
        if cue.measure:
            measured = self._measure(cue.measure)
            if cue.at_least <= measured <= cue.at_most:
                yield next(self._subject.readings()).hidden_evidence(
                    f"{cue.measure.value} {measured}", "cue", "inference", 0
                )
        elif cue.fact:
            facts = (v for found in verdicts.values() for v in found if v.accepted and v.property == cue.fact)
            yield from (replace(v.evidence[0], rule="cue") for v in facts if not cue.values or v.value in cue.values)
        else:
            hits = self._labels(cue.labels_of) if cue.labels_of else self._hits.get(cue.id, [])
            yield from {hit.word: hit.evidence for hit in reversed(hits) if hit.place in cue.places}.values()

    def _measure(self, measure: Measure) -> int:
        documents = [reading.document for reading in self._subject.readings()]
        if measure is Measure.PAGES:
            return len(documents)
        if measure is Measure.WORDS:
            return sum(document.text.count(" ") + len(document.lines) for document in documents)
        return len(
            {
                link.url
                for document in documents
                for link in document.links
                if link.url.split("/")[2:3] == document.url.split("/")[2:3]
            }
        )

    @cached_property
    def _hits(self) -> dict[str, list[_Hit]]:
        subject, hits = self._subject, defaultdict[str, list[_Hit]](list)
        apart = [(Place.NAME, text, evidence) for text, evidence in self._names]
        for reading in list(subject.readings())[:1] if not subject.listed else ():
            host = reading.site_name.host.rpartition(".")[0].replace(".", " ")
            apart.append(
                (Place.HOST, host.title(), reading.hidden_evidence(reading.site_name.host, "cue", "inference", 0))
            )
        for place, text, evidence in apart:
            for mention in find_mentions(text, None, subject.knowledge):
                if mention.use in (Use.CONCEPT, Use.CUE):
                    hits[mention.term].append(_Hit(place, mention.label, replace(evidence, rule="cue")))
        for reading, name in subject.entries:  # Under 'Hotels', a name without a label is that of a hotel.
            for heading in list(reading.document.headings(reading.document.line_at(name.start)))[:2]:
                for mention in reading.analysis.mentions(Use.CONCEPT, heading):
                    evidence = reading.evidence(mention.start, mention.end, "cue", 0)
                    hits[mention.term].append(_Hit(Place.NAVIGATION, mention.label, evidence))
        for region in subject.regions:
            analysis = region.reading.analysis
            for mention in (*analysis.mentions(Use.CONCEPT, region.extent), *analysis.mentions(Use.CUE, region.extent)):
                holds = mention.term not in subject.ontology.contexts and region.holds(
                    analysis.document.line_at(mention.start)
                )
                if holds and (where := self._place(mention, region.reading)):
                    evidence = region.reading.evidence(mention.start, mention.end, "cue", 0)
                    hits[mention.term].append(_Hit(where, mention.label, evidence))
        return hits

    def _place(self, mention: Mention, reading: Reading) -> Place | None:
        line = reading.document.line_at(mention.start)
        sections = reading.contexts.of_section(line)
        if line.zone is Zone.TITLE or line.level == 1:
            shared = reading.site_name.in_titles(line.text) if line.zone is Zone.TITLE else False
            if shared or reading.number in self._subject.main_pages:
                return Place.TITLE
        if line.zone is Zone.NAVIGATION:
            return Place.NAVIGATION
        unread = terms.PRIVACY_NOTICE in sections or self._subject.concept.conditions.excluded_by.intersection(sections)
        return None if unread else Place.TEXT
