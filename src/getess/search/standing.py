"""How pages stand: their topics and authority in a snapshot, and what users made of them."""

import threading
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property

from pyoxigraph import DefaultGraph, Literal, NamedNode, Store

from getess.abstracts.model import Filing
from getess.search.documents import key
from getess.search.ranking import Ranking
from getess.store import vocabulary as v
from getess.store.topics.feedback import Feedback, Rating
from getess.store.topics.rdf import read_trees
from getess.topics.tree import OTHERS

REMEMBERED_PAGES = 50_000


class Standing:
    """Of one snapshot."""

    def __init__(self, database: Store) -> None:
        self._database = database
        self.trees = {tree.iri: tree.name for tree in read_trees(database)}
        self._pages: dict[NamedNode, tuple[tuple[Filing, ...], float]] = {}
        self._rankings: dict[tuple[str, str | None], Ranking] = {}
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
        name = (order, tree if order == "confidence" else None)
        with self._turn:
            if name not in self._rankings:
                values = self._confidences(tree) if order == "confidence" else self._numbers(v.AUTHORITY)
                best = sorted(values, key=lambda page: (-values[page], page))
                self._rankings[name] = Ranking("node", (key(page) for page in best if values[page]))
            return self._rankings[name]

    def _confidences(self, tree: str | None) -> dict[str, float]:
        """Without a tree, the best of each page. How surely a page belongs to no topic counts for nothing."""
        confidences, paths = self._numbers(v.CONFIDENCE), self._values(v.TOPIC_PATH)
        trees = self._values(v.TREE) if tree and len(self.trees) > 1 else {}
        best: dict[str, float] = {}
        for quad in self._database.quads_for_pattern(None, v.CLASSIFICATION, None, DefaultGraph()):
            page, filing = _value(quad.subject), _value(quad.object)
            if paths[filing] != OTHERS and (not trees or self.trees.get(trees[filing]) == tree):
                best[page] = max(best.get(page, 0.0), confidences[filing])
        return best

    def _filing(self, node: str) -> Filing:
        quads = self._database.quads_for_pattern(NamedNode(node), None, None, DefaultGraph())
        said = {quad.predicate: _value(quad.object) for quad in quads}
        return Filing(self.trees.get(said[v.TREE], ""), said[v.TOPIC_PATH], float(said[v.CONFIDENCE]))

    def _objects(self, subject: NamedNode, predicate: NamedNode) -> list[str]:
        quads = self._database.quads_for_pattern(subject, predicate, None, DefaultGraph())
        return [_value(quad.object) for quad in quads]

    def _values(self, predicate: NamedNode) -> dict[str, str]:
        quads = self._database.quads_for_pattern(None, predicate, None, DefaultGraph())
        return {_value(quad.subject): _value(quad.object) for quad in quads}

    def _numbers(self, predicate: NamedNode) -> dict[str, float]:
        return {node: float(number) for node, number in self._values(predicate).items()}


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
