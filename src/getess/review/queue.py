"""The review queue of a whole store. A site is searched again only when it has been written."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import chain
from threading import RLock
from typing import get_args
from weakref import ref

from getess.abstracts.model import Evidence, Fact, Ref
from getess.errors import GetessError
from getess.knowledge.load import Knowledge
from getess.review.doubts import Found, Kind, doubts_in
from getess.review.stored import StoredThings
from getess.review.vocabulary import Vocabulary
from getess.store.corrections.wording import said, text_of
from getess.store.embedded import EmbeddedStore
from getess.store.snapshot import Snapshot
from getess.store.stamps import Stamps, site_stamps, unchanged

CONTEXT = 100
"""Characters on either side of a quote."""
MAX_EVIDENCE = 3
KINDS: tuple[Kind, ...] = get_args(Kind)

_REASONS: dict[str, str] = {
    "changed": "The pages say something new since this was decided.",
    "conflict": "The pages also say something else, almost as surely.",
    "doubtful": "The evidence is weak.",
    "suggested": "This may be a name, but too little says so.",
}


@dataclass(frozen=True, slots=True)
class Quoted(Evidence):
    before: str = ""
    after: str = ""


@dataclass(frozen=True, slots=True)
class Candidate:
    value: str
    """How a correction names it."""
    text: str
    confidence: float
    evidence: tuple[Quoted, ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    kind: Kind
    site: str
    thing: str
    name: str
    class_: str
    property: str | None
    """None where it is doubtful that there is such a thing."""
    reason: str
    value: Candidate | None
    rivals: tuple[Candidate, ...]


@dataclass(frozen=True, slots=True)
class Doubts:
    items: tuple[Doubt, ...]
    total: int
    counts: dict[Kind, int]
    """In the chosen sites."""
    sites: dict[str, int]
    """Of the chosen kind, the largest first."""


class Queue:
    def __init__(self, store: EmbeddedStore) -> None:
        self._store, self._lock = store, RLock()
        self._sites: dict[str, list[Found]] = {}
        self._stamps: Stamps = {}
        self._ranked: list[Found] | None = None
        # Weak, since a snapshot that is held keeps its files on the disk.
        self._snapshot: ref[Snapshot] | None = None
        self._knowledge: Knowledge | None = None

    def page(
        self,
        vocabulary: Vocabulary,
        *,
        kind: str | None = None,
        sites: Sequence[str] = (),
        offset: int = 0,
        limit: int | None = None,
    ) -> Doubts:
        if kind not in (None, *KINDS):
            raise GetessError(f'There is no kind "{kind}". Choose from: {", ".join(KINDS)}.')
        with self._lock:
            snapshot = self._store.snapshot()
            chosen = set(snapshot.select(sites)) if sites else None
            ranked = self._current(snapshot, vocabulary)
        in_sites = [found for found in ranked if chosen is None or found.site in chosen]
        wanted = [found for found in in_sites if kind in (None, found.kind)]
        shown, counts = wanted[offset:][:limit], Counter(found.kind for found in in_sites)
        things = {site: StoredThings(snapshot.database, site) for site in {found.site for found in shown}}
        by_site = Counter(found.site for found in ranked if kind in (None, found.kind))
        items = tuple(_doubt(found, things[found.site]) for found in shown)
        return Doubts(items, len(wanted), {one: counts[one] for one in KINDS}, dict(by_site.most_common()))

    @contextmanager
    def correcting(self, site: str) -> Iterator[None]:
        """Around a write that touches one site, so that the others are kept even where they have no stamp."""
        with self._store.locked(), self._lock:
            was_current = self._is_of(self._store.snapshot())
            yield
            if was_current:
                self._sites.pop(site, None)
                self._snapshot, self._ranked = ref(self._store.snapshot()), None

    def _is_of(self, snapshot: Snapshot) -> bool:
        return self._snapshot is not None and self._snapshot() is snapshot

    def _current(self, snapshot: Snapshot, vocabulary: Vocabulary) -> list[Found]:
        if self._knowledge != vocabulary.knowledge:
            self._sites, self._ranked, self._knowledge = {}, None, vocabulary.knowledge
        if self._ranked is None or not self._is_of(snapshot):
            stamps = site_stamps(snapshot)
            fresh = self._sites.keys() & (stamps if self._is_of(snapshot) else unchanged(self._stamps, stamps))
            self._sites = {
                site: self._sites[site] if site in fresh else doubts_in(snapshot.database, site, vocabulary)
                for site in stamps
            }
            self._ranked = sorted(chain.from_iterable(self._sites.values()), key=lambda found: -found.use)
            self._snapshot, self._stamps = ref(snapshot), stamps
        return self._ranked


def _doubt(found: Found, things: StoredThings) -> Doubt:
    def quoted(evidence: Evidence) -> Quoted:
        start, end = evidence.start or 0, evidence.end or 0
        text = things.page_text(evidence.url) if end else ""
        return Quoted(**asdict(evidence), before=text[max(start - CONTEXT, 0) : start], after=text[end : end + CONTEXT])

    def candidate(fact: Fact) -> Candidate:
        words, text = said(fact.value, things), text_of(fact.value if found.property_ else Ref(found.thing), things)
        value = words.iri if isinstance(words, Ref) else words
        return Candidate(value, text, fact.confidence, tuple(map(quoted, fact.evidence[:MAX_EVIDENCE])))

    return Doubt(
        kind=found.kind,
        site=found.site,
        thing=found.thing,
        name=text_of(Ref(found.thing), things),
        class_=things[found.thing].classes[0],
        property=found.property_,
        reason=_REASONS[found.kind],
        value=candidate(found.fact) if found.fact else None,
        rivals=tuple(map(candidate, found.rivals)),
    )
