"""How pages stand: their topics and authority in a snapshot, and what users made of them."""

import threading
from array import array
from collections.abc import Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, cast
from uuid import uuid4

from pyoxigraph import NamedNode, QuerySolutions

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


class Stand(NamedTuple):
    topics: tuple[Filing, ...] = ()
    authority: float = 0.0


class Standing:
    """Of one snapshot."""

    def __init__(self, snapshot: Snapshot, folder: Path | None) -> None:
        """The folder is that for derived data."""
        self._database, self._folder = snapshot.database, folder
        self._number = int(snapshot.path.name) if snapshot.path else 0
        self.trees = {tree.iri: tree.name for tree in read_trees(self._database)}
        self._pages: dict[NamedNode, Stand] = {}
        self._rankings: dict[str, Ranking] = {}
        self._turn = threading.Lock()

    def of(self, pages: Sequence[NamedNode]) -> list[Stand]:
        known = {page: stand for page in pages if (stand := self._pages.get(page))}
        if self.trees and (unknown := set(pages) - known.keys()):
            if len(self._pages) >= REMEMBERED_PAGES:
                self._pages.clear()
            known |= self._read(unknown)
            self._pages.update(known)
        return [known.get(page, Stand()) for page in pages]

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

    def _read(self, pages: Collection[NamedNode]) -> dict[NamedNode, Stand]:
        """In one query, since each call to the database makes a thread wait for its turn again."""
        query = f"""SELECT ?page ?number ?tree ?path {{ VALUES ?page {{ {" ".join(map(str, pages))} }} LATERAL {{
            {{ ?page {v.AUTHORITY} ?number }} UNION
            {{ ?page {v.CLASSIFICATION} ?it . ?it {v.TREE} ?tree ; {v.TOPIC_PATH} ?path ; {v.CONFIDENCE} ?number }}
        }} }}"""
        topics: dict[NamedNode, list[Filing]] = {page: [] for page in pages}
        authority = dict.fromkeys(pages, 0.0)
        for row in cast(QuerySolutions, self._database.query(query)):
            page, number, tree = row[0], float(row[1].value), row[2]
            if tree is None:
                authority[page] = number
            else:
                topics[page].append(Filing(self.trees.get(tree.value, ""), row[3].value, number))
        return {page: Stand(tuple(sorted(topics[page], key=attrgetter("tree"))), authority[page]) for page in pages}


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
