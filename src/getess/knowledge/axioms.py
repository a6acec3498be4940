"""The statements of several ontology files as one graph, in which each can be traced to its file and line."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property

from rdflib import BNode, Graph, URIRef
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.domains import is_shipped
from getess.knowledge.findings import Position
from getess.knowledge.ontology_files import OntologyFile, Triple


class Axioms:
    def __init__(self, positions: Mapping[Triple, Position], prefixes: Mapping[str, str]) -> None:
        self.positions, self.prefixes = positions, prefixes

    @classmethod
    def of(cls, files: Iterable[OntologyFile]) -> "Axioms":
        """Where two files say the same, or give one prefix two meanings, the earlier one holds."""
        positions: dict[Triple, Position] = {}
        prefixes: dict[str, str] = {}
        seen: set[Hashable] = set()
        for file in files:
            prefixes = {**file.prefixes, **prefixes}
            nested = list(_nested(file))
            repeated = {triple for content, triples in nested if content in seen for triple in triples}
            seen.update(content for content, _ in nested)
            for triple, line in file.lines.items():
                if triple not in repeated:
                    positions.setdefault(triple, Position(file.path, line))
        return cls(positions, prefixes)

    @cached_property
    def graph(self) -> Graph:
        graph = Graph(bind_namespaces="none")
        for prefix, namespace in self.prefixes.items():
            graph.bind(prefix, namespace, override=False)
        for triple in self.positions:
            graph.add(triple)
        return graph

    @cached_property
    def own(self) -> dict[Triple, Position]:
        """The statements in the user's files."""
        shipped = {path for path in {at.path for at in self.positions.values()} if is_shipped(path)}
        return {triple: at for triple, at in self.positions.items() if at.path not in shipped}

    @cached_property
    def shipped_terms(self) -> frozenset[Node]:
        return frozenset(triple[0] for triple in self.positions if triple not in self.own)

    def where(
        self, subject: Node | str | None, predicate: Node | None = None, value: Node | None = None
    ) -> Position | None:
        """Of the first such statement, in the user's files if they have one."""
        node = subject if subject is None or isinstance(subject, Node) else self.node(subject)
        found = list(self.graph.triples((node, predicate, value)))
        places = [self.own[triple] for triple in found if triple in self.own] or map(self.positions.__getitem__, found)
        return min(places, key=lambda at: (at.line or 0, at.path), default=None)

    def node(self, name: str) -> Node:
        """For an IRI, or the id of a cue or an option."""
        return URIRef(name) if ":" in name else BNode(name)

    def short(self, node: Node | str) -> str:
        """As a user would write it. A node without a name goes by the term that it belongs to."""
        node = node if isinstance(node, Node) else self.node(node)
        seen = set()
        while isinstance(node, BNode) and node not in seen:
            seen.add(node)
            node = next(self.graph.subjects(None, node), node)
        if isinstance(node, BNode):
            return "[ ... ]"
        if not isinstance(node, URIRef):
            return f'"{node}"'
        namespace, name = node.removesuffix(terms.local_name(node)), terms.local_name(node)
        known = {"gx": terms.GX, "owl": terms.OWL, "rdfs": terms.RDFS, **self.prefixes}
        prefix = max((prefix for prefix, iri in known.items() if iri == namespace), key=bool, default=None)
        return f"<{node}>" if prefix is None else f"{prefix}:{name}"


def _nested(file: OntologyFile) -> Iterator[tuple[Hashable, list[Triple]]]:
    """Each cue, option or other node without a name: what it says, and its statements. A copy would count twice."""
    inner: dict[Node, list[Triple]] = defaultdict(list)
    for triple in (triple for triple in file.lines if isinstance(triple[0], BNode)):
        inner[triple[0]].append(triple)
    for outer in (triple for triple in file.lines if triple[2] in inner and triple[0] not in inner):
        triples, entered = [outer], set[Node]()
        for _, _, node in triples:
            triples += inner[node] if node in inner and node not in entered else ()
            entered.add(node)
        yield (outer[0], *sorted((str(p), "" if o in inner else repr(o)) for _, p, o in triples)), triples
