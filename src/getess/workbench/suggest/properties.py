"""The likeliest property of a label: by its values, its spelling, and the company that known labels keep."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import log

from rapidfuzz import fuzz

from getess.knowledge.ontology import Ontology, Use
from getess.knowledge.spelling import plain
from getess.workbench.suggest.labels import Example
from getess.workbench.suggest.tally import Candidate

MIN_SHARED_LETTERS, MIN_SHARED_LETTERS_ALONE = 3, 5
"""With a value that fits, and where the spelling is all there is to go by."""
MIN_LIKENESS = 0.75
LIKENESS_WEIGHT = 6
MIN_VOTES = 0.3
"""On average over its sites, a label's values must fit a property so well, unless the spelling speaks for it."""
SMOOTHING = 4
"""So many imagined examples of every property behave like those of all properties together."""
UNLABELLED_WEIGHT = 1
MAX_GAP = 1.5
"""A rival whose score is within this of the best is named too."""


class PropertyGuesser:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self._indicators: dict[str, list[str]] = defaultdict(list)
        for word in ontology.words:
            if word.use is Use.INDICATOR:
                self._indicators[word.term].append(plain(word.text))
        self._examples: Counter[str] = Counter()
        self._features: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))

    def learn_site(self, examples: Iterable[Example]) -> None:
        """A site is one example of each property, so that a long list does not outweigh all others."""
        distinct = sorted(set(examples), key=lambda example: (example.property, sorted(example.features)))
        counts = Counter(example.property for example in distinct)
        self._examples.update(counts.keys())
        for example in distinct:
            for feature in example.features:
                self._features[feature][example.property] += 1 / counts[example.property]

    def guess(self, label: Candidate) -> list[str]:
        """The best, then its close rivals. Nothing for a label that only by chance stood before a value."""
        text, scores = plain(label.spelling[0]), {}
        for iri, votes in label.votes.items():
            fits = votes / label.sites >= MIN_VOTES
            alike = [likeness for known in self._indicators[iri] if (likeness := _likeness(text, known, fits=fits))]
            if alike or fits:
                spelling = LIKENESS_WEIGHT * max(alike, default=0) + log(1 + len(alike))
                scores[iri] = log(votes) + spelling + self._prior(iri) + self._company(label, iri)
        ranked = sorted(scores, key=lambda iri: (-round(scores[iri], 6), iri))
        return [iri for iri in ranked if scores[ranked[0]] - scores[iri] <= MAX_GAP]

    def _prior(self, iri: str) -> float:
        """A property with many labels is likely to have one more, and so is one that takes values without any."""
        takers = [prop for prop in self._ontology.properties.values() if iri in (prop.iri, *prop.routes.values())]
        usual = UNLABELLED_WEIGHT * max(prop.unlabelled for prop in takers)
        return (log(1 + len(self._indicators[iri])) + log(1 + self._examples[iri])) / 2 + usual

    def _company(self, label: Candidate, iri: str) -> float:
        """Naive Bayes: how much more often the property's known labels have these features than any label has."""
        score = 0.0
        for feature, count in sorted(label.features.items()):
            if seen := self._features.get(feature):
                overall = sum(seen.values()) / self._examples.total()
                here = (seen.get(iri, 0) + SMOOTHING * overall) / (self._examples[iri] + SMOOTHING)
                score += count / label.sites * log(here / overall)
        return score


def _likeness(text: str, known: str, *, fits: bool) -> float:
    """0, or from MIN_LIKENESS to 1: for a compound, an inflected form or an abbreviation of a known label."""
    shorter, longer = sorted((text, known), key=len)
    if len(shorter) < (MIN_SHARED_LETTERS if fits else MIN_SHARED_LETTERS_ALONE):
        return 0
    if longer.endswith(shorter) or longer.startswith(shorter):
        return MIN_LIKENESS + (1 - MIN_LIKENESS) * len(shorter) / len(longer)
    return fuzz.ratio(text, known, score_cutoff=100 * MIN_LIKENESS) / 100 if fits else 0
