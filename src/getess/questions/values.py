"""The texts that a store holds. After a write, only the sites that it touched are read again."""

import json
import threading
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any
from weakref import ref

from pyoxigraph import QueryResultsFormat, QuerySolutions, Store

from getess.knowledge import terms
from getess.questions.shapes import OPERATOR, Route, Shape
from getess.questions.texts import Texts
from getess.store.from_rdf import stored_facts
from getess.store.query import Table
from getess.store.snapshot import Snapshot
from getess.store.stamps import Stamps, site_stamps, unchanged
from getess.store.vocabulary import SITE, WEB_SITE

MAX_CHANGED_SHARE = 0.5
"""Where more of the sites have changed, reading all anew is quicker than copying those."""


@dataclass(frozen=True, slots=True)
class _Read:
    by_site: Mapping[str, Sequence[str]]
    texts: Texts


@dataclass(frozen=True, slots=True)
class _Shelf:
    read: dict[str, _Read] = field(default_factory=dict)
    """By the pattern that finds them."""
    lock: threading.Lock = field(default_factory=threading.Lock)


class StoredValues:
    """Of one snapshot. A property's values are read when a question first needs them, and then kept."""

    _JOIN = "LATERAL"

    def __init__(self, database: Store, shelf: _Shelf | None = None) -> None:
        self._database, self._shelf = database, shelf or _Shelf()
        self._is_kept = shelf is not None

    def of(self, concept: str, route: Route) -> Texts:
        first, *rest = (f"<{step.iri}>" for step in route.steps)
        if rest:  # Many events share a venue, which is looked up once.
            return self._texts(
                f"{{ SELECT DISTINCT ?node {{ [] {first} ?node }} }} {self._JOIN} {{ ?node {'/'.join(rest)} ?text }}"
            )
        # The class costs a look-up for each value. Only a name needs it, which pages and parts have too.
        of_class = f"a <{OPERATOR if route.by_operator else concept}> ;" if route.last.iri == terms.NAME else ""
        return self._texts(f"?node {of_class} {first} ?text")

    def all_of(self, shape: Shape) -> Iterator[Texts]:
        return (self.of(shape.concept.iri, route) for route in shape.texts)

    def has(self, concept: str) -> bool:
        return bool(self._database.query(f"ASK {{ ?thing a <{concept}> }}"))

    def sites(self) -> Texts:
        return self._texts(f"?node a {WEB_SITE} ; {SITE} ?text")

    def _texts(self, pattern: str) -> Texts:
        if pattern not in (read := self._shelf.read):
            with self._shelf.lock:
                if pattern not in read:
                    read[pattern] = self._values(pattern)
        return read[pattern].texts

    def _values(self, pattern: str) -> _Read:
        if self._is_kept:  # Looking up each value's site doubles the time.
            return _Read(by_site := _by_site(self._database, pattern), Texts(_all(by_site)))
        rows = _rows(self._database, f"SELECT DISTINCT ?text {{ {pattern} }}")
        return _Read({}, Texts(row["text"]["value"] for row in rows))


class _AskedValues(StoredValues):
    """Those of a service, which knows only SPARQL 1.1."""

    _JOIN = ""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot.database)
        self._snapshot = snapshot

    def has(self, concept: str) -> bool:
        return bool(self._snapshot.query(f"ASK {{ ?thing a <{concept}> }}"))

    def _values(self, pattern: str) -> _Read:
        found = self._snapshot.query(f"SELECT DISTINCT (STR(?text) AS ?plain) {{ {pattern} }}")
        assert isinstance(found, Table)
        return _Read({}, Texts(str(row["plain"]) for row in found.rows))


def values_of(snapshot: Snapshot) -> StoredValues:
    return _AskedValues(snapshot) if snapshot.is_remote else StoredValues(snapshot.database)


class KeptValues:
    """Those of one store, from snapshot to snapshot. It holds no snapshot, whose files would then stay on the disk."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._snapshot: ref[Snapshot] | None = None
        self._stamps: Stamps = {}
        self._shelf = _Shelf()

    def of(self, snapshot: Snapshot) -> StoredValues:
        if snapshot.is_remote:  # Nothing tells what has changed there.
            return values_of(snapshot)
        with self._lock:
            if not self._snapshot or self._snapshot() is not snapshot:
                stamps = site_stamps(snapshot)
                read, same = dict(self._shelf.read), unchanged(self._stamps, stamps)
                self._shelf = _Shelf(_carried_over(read, same, stamps, snapshot.database))
                self._snapshot, self._stamps = ref(snapshot), stamps
            return StoredValues(snapshot.database, self._shelf)


def _carried_over(
    read: Mapping[str, _Read], same: set[str], sites: Collection[str], database: Store
) -> dict[str, _Read]:
    changed = [site for site in sites if site not in same]
    if not read or len(changed) > MAX_CHANGED_SHARE * len(sites):
        return {}
    # Sites share no things, so a pattern finds in this copy what it would find for them in the whole.
    (part := Store()).extend(quad for site in changed for quad in stored_facts(database, site))

    def renewed(pattern: str, old: _Read) -> _Read:
        new, gone = _by_site(part, pattern), old.by_site.keys() - same
        if not (new or gone):
            return old
        by_site = {site: texts for site, texts in old.by_site.items() if site in same} | new
        values = _all(by_site)
        is_the_same = len(values) == len(old.texts.values) and values.issuperset(old.texts.values)
        return _Read(by_site, old.texts if is_the_same else Texts(values))

    return {pattern: renewed(pattern, old) for pattern, old in read.items()}


def _by_site(database: Store, pattern: str) -> dict[str, Sequence[str]]:
    by_site = defaultdict(list)
    for row in _rows(database, f"SELECT DISTINCT ?site ?text {{ {{ {pattern} }} LATERAL {{ ?node {SITE} ?site }} }}"):
        by_site[row["site"]["value"]].append(row["text"]["value"])
    return dict(by_site)


def _rows(database: Store, select: str) -> Any:
    found = database.query(select)
    assert isinstance(found, QuerySolutions)
    # Serialising lets other threads run meanwhile, and is faster than making an object of each value.
    return json.loads(found.serialize(format=QueryResultsFormat.JSON) or b"")["results"]["bindings"]


def _all(by_site: Mapping[str, Sequence[str]]) -> set[str]:
    return set(chain.from_iterable(by_site.values()))
