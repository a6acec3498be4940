"""Weigh the cues for a class: whether a site presents such a thing at all, and of which subclass it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from urllib.parse import urlsplit

from getess.abstracts.markup import item_class
from getess.abstracts.model import Evidence
from getess.abstracts.resolve import Verdict, Verdicts
from getess.abstracts.sightings import Sighting, Sightings
from getess.abstracts.subject import Subject
from getess.knowledge.ontology import Concept, Cue, Measure, Place

LABEL_WEIGHTS = {Place.NAME: 6.0, Place.TITLE: 1.5, Place.HOST: 1.5, Place.NAVIGATION: 0.5, Place.TEXT: 0.5}
"""What a label of a subclass counts for that subclass."""
MAX_LABELS_IN_TEXT = 3
MARKUP_WEIGHT = 3.0


@dataclass(frozen=True, slots=True)
class Score:
    total: float
    evidence: tuple[Evidence, ...]


class Cues:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._sightings = subject, Sightings(subject)

    def note_names(self, names: Iterable[Verdict]) -> None:
        for name in names:
            self._sightings.add(Place.NAME, str(name.value), replace(name.evidence[0], rule="cue"))

    def could_exist(self) -> bool:
        """Whether the threshold can still be reached, before the costly readers have run."""
        concept = self._subject.concept
        open_cues = [c for c in concept.cues if c.fact or (c.places == {Place.NAME} and self._sighted(c))]
        to_come = sum(cue.weight * cue.most for cue in open_cues if cue.weight > 0)
        return self.existence({}).total + to_come >= concept.threshold

    def existence(self, verdicts: Verdicts) -> Score:
        concept = self._subject.concept
        declared = [replace(sign, weight=max(sign.weight, concept.threshold)) for sign in self._in_markup(concept)]
        return _score(concept, [*self._weighed(concept, verdicts), *declared])

    def best_subclass(self, verdicts: Verdicts) -> tuple[Concept, Score, float]:
        """The subclass with the highest score, and the score of the next best. One with labels needs a sign."""
        ontology, parent = self._subject.ontology, self._subject.concept
        ranked = []
        for concept in ontology.subclasses(parent.iri):
            if concept.ancestors[1] == parent.iri:
                found = [*self._weighed(concept, verdicts), *self._in_labels(concept), *self._in_markup(concept)]
                score = _score(concept, found)
                if score.total > concept.threshold and (found or not ontology.has_labels(concept.iri)):
                    ranked.append((concept, score))
        ranked.sort(key=lambda pair: -pair[1].total)
        if not ranked:
            return parent, Score(0, ()), 0
        return *ranked[0], ranked[1][1].total if len(ranked) > 1 else 0

    def _weighed(self, concept: Concept, verdicts: Verdicts) -> Iterator[Evidence]:
        for cue in concept.cues:
            yield from (replace(sign, weight=cue.weight) for sign in islice(self._signs(cue, verdicts), cue.most))

    def _in_labels(self, concept: Concept) -> Iterator[Evidence]:
        sightings = self._sightings.of_labels(concept.iri)
        for place, weight in LABEL_WEIGHTS.items():
            there = [sighting for sighting in sightings if sighting.place is place]
            yield from (
                replace(s.evidence, weight=weight) for s in there[: MAX_LABELS_IN_TEXT if place is Place.TEXT else 1]
            )

    def _in_markup(self, concept: Concept) -> list[Evidence]:
        return [
            reading.hidden_evidence(" ".join(item.types), "markup", "markup", MARKUP_WEIGHT)
            for reading, item in self._subject.items
            if item_class(item, concept, self._subject.ontology)
        ][:1]

    def _sighted(self, cue: Cue) -> list[Sighting]:
        return self._sightings.of_labels(cue.labels_of) if cue.labels_of else self._sightings.of_cue(cue.id)

    def _signs(self, cue: Cue, verdicts: Verdicts) -> Iterator[Evidence]:
        if cue.measure:
            measured = self._measure(cue.measure)
            for reading in islice(self._subject.readings(), int(cue.at_least <= measured <= cue.at_most)):
                yield reading.hidden_evidence(f"{cue.measure.value} {measured}", "cue", "inference", 0)
        elif cue.fact:
            facts = (v for found in verdicts.values() for v in found if v.accepted and v.property == cue.fact)
            yield from (replace(v.evidence[0], rule="cue") for v in facts if not cue.values or v.value in cue.values)
        else:
            yield from {s.word: s.evidence for s in reversed(self._sighted(cue)) if s.place in cue.places}.values()

    def _measure(self, measure: Measure) -> int:
        documents = [reading.document for reading in self._subject.readings()]
        if measure is Measure.PAGES:
            return len(documents)
        if measure is Measure.WORDS:
            return sum(document.text.count(" ") + len(document.lines) for document in documents)
        roots = tuple({f"{parts.scheme}://{parts.netloc}/" for parts in (urlsplit(d.url) for d in documents)})
        return len({link.url for document in documents for link in document.links if link.url.startswith(roots)})


def _score(concept: Concept, signs: list[Evidence]) -> Score:
    return Score(round(concept.bias + sum(sign.weight for sign in signs), 6), tuple(signs))
