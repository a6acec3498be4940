"""Look up single things and facts. Reading their whole site would take a hundred times as long."""

from collections.abc import Iterator, Mapping

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store

from getess.abstracts.model import Fact, Thing
from getess.store import vocabulary as v
from getess.store.from_rdf import read_fact
from getess.store.nodes import iri, site_node, string, value_of


class StoredThings(Mapping[str, Thing]):
    """Those of one site, with their most specific class, and without evidence."""

    def __init__(self, database: Store, site: str) -> None:
        self._database, self._site, self.graph = database, site, site_node(site)
        self._things: dict[str, Thing] = {}

    def __getitem__(self, name: str) -> Thing:
        if name not in self._things:
            if not (classes := self._objects(node := iri(name), v.MOST_SPECIFIC_CLASS, self.graph)):
                raise KeyError(name)
            quads = self._database.quads_for_pattern(node, None, None, DefaultGraph())
            said = ((q.predicate, q.object) for q in quads if q.predicate not in (v.TYPE, v.SITE))
            facts = (Fact(p.value, value_of(o), 1.0, ()) for p, o in said if isinstance(o, NamedNode | Literal))
            self._things[name] = Thing(name, (classes[0].value,), tuple(facts))
        return self._things[name]

    def __iter__(self) -> Iterator[str]:
        quads = self._database.quads_for_pattern(None, v.MOST_SPECIFIC_CLASS, None, self.graph)
        return (quad.subject.value for quad in quads if isinstance(quad.subject, NamedNode))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def is_a_head(self, name: str) -> bool:
        return Quad(self.graph, v.ABSTRACT, iri(name)) in self._database

    def fact(self, statement: NamedNode) -> Fact:
        return read_fact(self._database, statement, self.graph)

    def facts(self, name: str, prop: str) -> list[Fact]:
        """Those that hold, with their evidence."""
        nodes = (quad.subject for quad in self._database.quads_for_pattern(None, v.SUBJECT, iri(name), self.graph))
        own = (
            n
            for n in nodes
            if isinstance(n, NamedNode) and Quad(n, v.PREDICATE, iri(prop), self.graph) in self._database
        )
        return [self.fact(node) for node in own if not self._objects(node, v.REJECTED, self.graph)]

    def page_text(self, url: str) -> str:
        for quad in self._database.quads_for_pattern(None, v.URL, iri(url), DefaultGraph()):
            if isinstance(quad.subject, NamedNode) and Quad(quad.subject, v.SITE, string(self._site)) in self._database:
                return "".join(text.value for text in self._objects(quad.subject, v.PAGE_TEXT, self.graph))
        return ""

    def _objects(self, subject: NamedNode, predicate: NamedNode, graph: NamedNode) -> list[NamedNode | Literal]:
        quads = self._database.quads_for_pattern(subject, predicate, None, graph)
        return [quad.object for quad in quads if isinstance(quad.object, NamedNode | Literal)]
