"""The review queue of a whole store. A site is searched again only when it has been written."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from threading import RLock
from typing import get_args
from weakref import ref

from getess.abstracts.model import Evidence, Fact, Ref
from getess.errors import GetessError
from getess.review.doubts import Found, Kind, doubts_in
from getess.review.stored import StoredThings
from getess.review.vocabulary import Vocabulary
from getess.store import vocabulary as v
from getess.store.corrections.wording import said, text_of
from getess.store.embedded import EmbeddedStore
from getess.store.nodes import site_node
from getess.store.snapshot import Snapshot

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
        self._sites: dict[str, tuple[Hashable, list[Found]]] = {}
        self._ranked: list[Found] | None = None
        # Weak, since a snapshot that is held keeps its files on the disk.
        self._snapshot: ref[Snapshot] | None = None
        self._setting: object = None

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
        if self._setting != (setting := (vocabulary.knowledge, self._store.policy())):
            self._sites, self._ranked, self._setting = {}, None, setting
        if self._ranked is None or not self._is_of(snapshot):
            kept, self._sites = self._sites, {}
            for site in snapshot.site_names():
                stamp = _stamp(snapshot, site)
                is_fresh = site in kept and (self._is_of(snapshot) or (stamp is not None and kept[site][0] == stamp))
                self._sites[site] = kept[site] if is_fresh else (stamp, doubts_in(snapshot.database, site, vocabulary))
            every = (found for _, own in self._sites.values() for found in own)
            self._ranked, self._snapshot = sorted(every, key=lambda found: -found.use), ref(snapshot)
        return self._ranked


def _stamp(snapshot: Snapshot, site: str) -> Hashable:
    """A site's archive is named for the write that read it. None where pages are not kept."""
    database, node = snapshot.database, site_node(site)
    if not (archives := tuple(quad.object for quad in database.quads_for_pattern(node, v.ARCHIVE, None, v.ARCHIVES))):
        return None
    corrections = (quad.subject for quad in database.quads_for_pattern(None, v.CORRECTS, node, v.LEDGER))
    states = (quad.object for one in corrections for quad in database.quads_for_pattern(one, v.STATE, None, v.LEDGER))
    return archives, hash(frozenset(states))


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
