"""How pages stand: their topics and authority in a snapshot, and what users made of them."""

import threading
from array import array
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import cast
from uuid import uuid4

from pyoxigraph import DefaultGraph, Literal, NamedNode, QuerySolutions

from getess.abstracts.model import Filing
from getess.search.documents import key
from getess.search.editions import digest
from getess.search.ranking import Ranking
from getess.store import vocabulary as v
from getess.store.nodes import tree_node
from getess.store.snapshot import Snapshot
from getess.store.topics.feedback import Feedback, Rating
from getess.store.topics.rdf import read_trees
from getess.topics.tree import OTHERS

REMEMBERED_PAGES = 50_000


class Standing:
    """Of one snapshot."""

    def __init__(self, snapshot: Snapshot, folder: Path | None) -> None:
        """The folder is that for derived data."""
        self._database, self._folder = snapshot.database, folder
        self._number = int(snapshot.path.name) if snapshot.path else 0
        self.trees = {tree.iri: tree.name for tree in read_trees(self._database)}
        self._pages: dict[NamedNode, tuple[tuple[Filing, ...], float]] = {}
        self._rankings: dict[str, Ranking] = {}
        self._turn = threading.Lock()

    def of(self, page: NamedNode) -> tuple[tuple[Filing, ...], float]:
        """Its topics and its authority."""
        if not self.trees:
            return (), 0.0
        if (known := self._pages.get(page)) is None:
            if len(self._pages) >= REMEMBERED_PAGES:
                self._pages.clear()
            filings = map(self._filing, self._objects(page, v.CLASSIFICATION))
            authority = max(map(float, self._objects(page, v.AUTHORITY)), default=0.0)
            known = self._pages[page] = tuple(sorted(filings, key=lambda filing: filing.tree)), authority
        return known

    def ranking(self, order: str, tree: str | None) -> Ranking:
        """By authority, or by the confidence in a tree. Without one, the best of each page counts."""
        if order == "authority":
            pattern = f"?page {v.AUTHORITY} ?value"
        else:  # How surely a page belongs to no topic counts for nothing.
            pattern = f"?page {v.CLASSIFICATION} ?filing . ?filing {v.CONFIDENCE} ?value"
            pattern += f" ; {v.TREE} {tree_node(tree)}" if tree and len(self.trees) > 1 else ""
            pattern += f' MINUS {{ ?filing {v.TOPIC_PATH} "{OTHERS}" }}'
        with self._turn:
            if pattern not in self._rankings:
                self._rankings[pattern] = Ranking("node", self._kept(pattern))
            return self._rankings[pattern]

    def _kept(self, pattern: str) -> Sequence[int]:
        """Reading the values of all pages takes seconds in a large store, so the next process finds the order."""
        file = self._folder / f"order-{digest(pattern)}" if self._folder else None
        with suppress(OSError, ValueError):
            kept = array("q", file.read_bytes() if file else b"")
            if kept[:2].tolist() == [self._number, len(kept) - 2]:
                return kept[2:]
        rows = cast(QuerySolutions, self._database.query(f"SELECT ?page ?value {{ {pattern} }}"))
        keys = [page for _, page in sorted((-float(row[1].value), key(row[0].value)) for row in rows)]
        if file:
            with suppress(OSError):
                (draft := file.with_name(uuid4().hex)).write_bytes(array("q", [self._number, len(keys), *keys]))
                draft.replace(file)
        return keys

    def _filing(self, node: str) -> Filing:
        quads = self._database.quads_for_pattern(NamedNode(node), None, None, DefaultGraph())
        said = {quad.predicate: _value(quad.object) for quad in quads}
        return Filing(self.trees.get(said[v.TREE], ""), said[v.TOPIC_PATH], float(said[v.CONFIDENCE]))

    def _objects(self, subject: NamedNode, predicate: NamedNode) -> list[str]:
        quads = self._database.quads_for_pattern(subject, predicate, None, DefaultGraph())
        return [_value(quad.object) for quad in quads]


@dataclass(frozen=True)
class Opinions:
    version: Hashable
    ratings: Mapping[str, Rating]
    visits: Mapping[str, int]

    @classmethod
    def newest(cls, feedback: Feedback, known: "Opinions | None") -> "Opinions":
        version = feedback.version()
        return known if known and known.version == version else cls(version, feedback.ratings(), feedback.visits())

    @cached_property
    def by_rating(self) -> Ranking:
        of = self.ratings
        return Ranking("url", map(key, sorted(of, key=lambda url: (-of[url].mean, -of[url].count, url))))

    @cached_property
    def by_visits(self) -> Ranking:
        return Ranking("url", map(key, sorted(self.visits, key=lambda url: (-self.visits[url], url))))


def _value(term: object) -> str:
    return term.value if isinstance(term, NamedNode | Literal) else ""
