"""Sightings added up over sites, in bounded memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from getess.knowledge.spelling import plain
from getess.workbench.suggest.sighting import Quote, Sighting

MAX_CANDIDATES = 20_000
"""Beyond this the rarer half is forgotten. What many sites say comes back, with a count that is a little low."""
MAX_QUOTES = 2


@dataclass(slots=True)
class Candidate:
    """Each site has one voice in its counters, however often it repeats itself."""

    sites: int = 0
    places: int = 0
    strength: float = 0
    spellings: Counter[tuple[str, str | None]] = field(default_factory=Counter)
    votes: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    features: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    quotes: list[tuple[float, Quote]] = field(default_factory=list)

    @property
    def spelling(self) -> tuple[str, str | None]:
        """The commonest, with its language; in capitals only if there is no other."""
        return max(self.spellings, key=lambda pair: (not pair[0].isupper(), self.spellings[pair]))

    def add_site(self, sightings: Sequence[Sighting]) -> None:
        ranked = sorted(sightings, key=lambda sighting: -sighting.strength)
        self.sites += 1
        self.places += len(ranked)
        self.strength += ranked[0].strength
        self.spellings[ranked[0].text, ranked[0].language] += 1
        for sighting in ranked:
            for term, weight in sighting.votes.items():
                self.votes[term] += weight / len(ranked)
            for feature in sighting.features:
                self.features[feature] += 1 / len(ranked)
        # A second quote from one site gives way to any from another.
        self.quotes += [(one.strength - rank, one.quote) for rank, one in enumerate(ranked[:MAX_QUOTES])]
        self.quotes = sorted(self.quotes, key=lambda pair: -pair[0])[:MAX_QUOTES]


class Tally:
    def __init__(self) -> None:
        self._candidates: dict[str, Candidate] = {}

    def add_site(self, sightings: Iterable[Sighting]) -> None:
        """The same words in the same surroundings count once, also where too few pages repeat them for a template."""
        by_key: dict[str, dict[str, Sighting]] = defaultdict(dict)
        for sighting in sightings:
            by_key[plain(sighting.text)].setdefault(sighting.quote.text, sighting)
        for key, places in by_key.items():
            self._candidates.setdefault(key, Candidate()).add_site(list(places.values()))
        if len(self._candidates) > MAX_CANDIDATES:
            self._candidates = dict(sorted(self._candidates.items(), key=_rank)[: MAX_CANDIDATES // 2])

    def ranked(self) -> list[Candidate]:
        return [candidate for _, candidate in sorted(self._candidates.items(), key=_rank)]


def _rank(pair: tuple[str, Candidate]) -> tuple[int, float, int, str]:
    key, candidate = pair
    return -candidate.sites, -round(candidate.strength, 6), -candidate.places, key
