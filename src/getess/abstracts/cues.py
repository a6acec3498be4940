"""Weigh the cues for a class: whether a site presents such a thing at all, and of which subclass it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from urllib.parse import urlsplit

from getess.abstracts import trace
from getess.abstracts.markup import item_class
from getess.abstracts.model import Evidence
from getess.abstracts.resolve import Verdict, Verdicts
from getess.abstracts.sightings import Sighting, Sightings
from getess.abstracts.subject import Subject
from getess.abstracts.trace import Outcome, Tally
from getess.frozen import frozen
from getess.knowledge.ontology import Concept, Cue, Measure, Place

LABEL_WEIGHTS = {Place.NAME: 6.0, Place.TITLE: 1.5, Place.HOST: 1.5, Place.NAVIGATION: 0.5, Place.TEXT: 0.5}
"""What a label of a subclass counts for that subclass."""
MAX_LABELS_IN_TEXT = 3
MARKUP_WEIGHT = 3.0


@frozen
class Score:
    total: float
    evidence: tuple[Evidence, ...]


class Cues:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._sightings = subject, Sightings(subject)
        self._measured: dict[Measure, int] = {}

    def note_names(self, names: Iterable[Verdict]) -> None:
        for name in names:
            self._sightings.add(Place.NAME, str(name.value), replace(name.evidence[0], rule="cue"))

    def could_exist(self) -> bool:
        """Whether the threshold can still be reached, before the costly readers have run."""
        concept = self._subject.concept
        to_come = sum(cue.weight * cue.most for cue in concept.cues if self._is_open(cue) and cue.weight > 0)
        return self.existence({}).total + to_come >= concept.threshold

    def existence(self, verdicts: Verdicts) -> Score:
        concept = self._subject.concept
        return _score(concept, [*self._weighed(concept, verdicts), *self._declared(concept)])

    def note_existence(self, outcome: Outcome, verdicts: Verdicts) -> None:
        if trace.is_on():
            concept = self._subject.concept
            self._note(concept, outcome, self.existence(verdicts), verdicts, self._declared(concept))

    def best_subclass(self, verdicts: Verdicts) -> tuple[Concept, Score, float]:
        """The subclass with the highest score, and the score of the next best. One with labels needs a sign."""
        ontology, parent = self._subject.ontology, self._subject.concept
        ranked, weighed = [], []
        for concept in ontology.subclasses(parent.iri):
            if concept.ancestors[1] == parent.iri:
                uncued = [*self._in_labels(concept), *self._in_markup(concept)]
                found = [*self._weighed(concept, verdicts), *uncued]
                score = _score(concept, found)
                weighed.append((concept, score, uncued))
                if score.total > concept.threshold and (found or not ontology.has_labels(concept.iri)):
                    ranked.append((concept, score))
        ranked.sort(key=lambda pair: -pair[1].total)
        if trace.is_on():
            outcomes = {c.iri: Outcome.OUTSCORED if rank else Outcome.FOUND for rank, (c, _) in enumerate(ranked)}
            for concept, score, uncued in weighed:
                self._note(concept, outcomes.get(concept.iri, Outcome.TOO_LOW), score, verdicts, uncued)
        if not ranked:
            return parent, Score(0, ()), 0
        return *ranked[0], ranked[1][1].total if len(ranked) > 1 else 0

    def _note(
        self, concept: Concept, outcome: Outcome, score: Score, verdicts: Verdicts, uncued: list[Evidence]
    ) -> None:
        tallies = []
        for cue in concept.cues:
            signs = tuple(self._counted(cue, verdicts))
            untried = outcome is Outcome.UNREAD and self._is_open(cue)
            tallies.append(Tally(cue, None if untried else cue.weight * len(signs), signs))
        tallies += [Tally(None, sign.weight, (sign,)) for sign in uncued]
        trace.note(trace.Scored(concept.iri, outcome, score.total, tuple(tallies), self._subject.node))

    def _is_open(self, cue: Cue) -> bool:
        """Only the readers can tell."""
        return bool(cue.fact or (cue.places == {Place.NAME} and self._sighted(cue)))

    def _declared(self, concept: Concept) -> list[Evidence]:
        return [replace(sign, weight=max(sign.weight, concept.threshold)) for sign in self._in_markup(concept)]

    def _weighed(self, concept: Concept, verdicts: Verdicts) -> Iterator[Evidence]:
        for cue in concept.cues:
            if cue.measure or cue.fact or self._sighted(cue):
                yield from self._counted(cue, verdicts)

    def _counted(self, cue: Cue, verdicts: Verdicts) -> Iterator[Evidence]:
        return (replace(sign, weight=cue.weight) for sign in islice(self._signs(cue, verdicts), cue.most))

    def _in_labels(self, concept: Concept) -> Iterator[Evidence]:
        sightings = self._sightings.of_labels(concept.iri)
        for place, weight in LABEL_WEIGHTS.items() if sightings else ():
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
            if (measured := self._measured.get(cue.measure)) is None:
                measured = self._measured[cue.measure] = self._measure(cue.measure)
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
