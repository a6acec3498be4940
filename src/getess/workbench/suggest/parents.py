"""The likeliest parent class of a word: the narrowest that holds most of the concepts beside it."""

from collections import defaultdict

from getess.knowledge.ontology import Ontology
from getess.workbench.suggest.tally import Candidate

MIN_SHARE = 0.6


class ParentGuesser:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        ranges = {prop.range for prop in ontology.properties.values() if prop.range and not prop.grammars}
        self._roots = ranges | {concept.iri for concept in ontology.subjects}

    def guess(self, word: Candidate) -> list[str]:
        """The best, then the class that most neighbours have as their parent, if that is another."""
        above, direct = defaultdict[str, float](float), defaultdict[str, float](float)
        for concept, votes in sorted(word.votes.items()):
            parents = self._parents(concept)
            direct[parents[0]] += votes
            for parent in parents:
                above[parent] += votes
        enough = MIN_SHARE * max(above.values())
        depth = {iri: len(self._ontology.concepts[iri].ancestors) for iri, votes in above.items() if votes >= enough}
        best = max(depth, key=lambda iri: (self._family_votes(iri, above), depth[iri], above[iri]))
        return list(dict.fromkeys((best, max(direct, key=direct.__getitem__))))

    def _family_votes(self, iri: str, above: dict[str, float]) -> float:
        return max(above.get(ancestor, 0) for ancestor in self._ontology.concepts[iri].ancestors)

    def _parents(self, concept: str) -> list[str]:
        """Nearest first, as far up as a subclass still yields facts. A class at that top is its own parent."""
        concepts = self._ontology.concepts
        above = concepts[concept].ancestors[1:]
        useful = [iri for iri in above if not self._roots.isdisjoint(concepts[iri].ancestors)]
        return useful or ([concept] if concept in self._roots else list(above[:1] or [concept]))
