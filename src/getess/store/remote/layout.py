"""The graphs that a store has in a service, and the updates that change them.

The target graph may hold other people's triples, even about getess's things. So each site's facts are kept in a
graph of their own too, which says exactly what to delete from the target when the site is replaced.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Literal as Choice
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, serialize

from getess.knowledge.terms import DEFAULT_BASE_IRI, PROJECT
from getess.store import vocabulary as v
from getess.store.nodes import site_node
from getess.store.remote.address import DEFAULT_GRAPH, UNNAMED

FORMAT_VERSION = 1
FORMAT, STORE_ID, SALT, DIGEST, RULE = (
    NamedNode(f"{PROJECT}service#{name}") for name in ("format", "id", "salt", "digest", "rule")
)
Kind = Choice["site", "tree"]

_ESCAPE = re.compile(r"\\(?:\\([uU])|.)")


@dataclass(frozen=True, slots=True)
class Part:
    """What is replaced in one request: a site, or a tree of topics. The triples are lines of N-Triples."""

    kind: Kind
    name: str
    facts: str
    evidence: str = ""

    @property
    def digest(self) -> str | None:
        """None for one that does not exist."""
        lines = sorted(self.facts.split("\n")) + sorted(self.evidence.split("\n"))
        return digest_of("\n".join(lines)) if self.facts else None


@dataclass(frozen=True)
class Layout:
    graph: str

    @cached_property
    def _own(self) -> str:
        """The names of its other graphs begin so."""
        return f"{PROJECT + 'default-graph' if self.graph == UNNAMED else self.graph}/getess/"

    @cached_property
    def _sites(self) -> str:
        """In a folder a site's node names its evidence. Two stores in one service must not share that graph."""
        return DEFAULT_BASE_IRI if self.graph == DEFAULT_GRAPH else self._own + "sites/"

    @property
    def catalogue(self) -> NamedNode:
        return NamedNode(self._own + "catalogue")

    @property
    def ledger(self) -> NamedNode:
        return v.LEDGER if self.graph == DEFAULT_GRAPH else NamedNode(self._own + "ledger")

    def facts(self, kind: Kind, name: str) -> NamedNode:
        return NamedNode(f"{self._own}{kind}-facts/{quote(name, safe=':')}")

    def evidence(self, site: str) -> NamedNode:
        return NamedNode(self.outward(site_node(site).value))

    def outward(self, iri: str) -> str:
        """What the service calls a graph. Within triples nothing is renamed."""
        return self.ledger.value if iri == v.LEDGER.value else _moved(iri, DEFAULT_BASE_IRI, self._sites)

    def in_target(self, pattern: str) -> str:
        return pattern if self.graph == UNNAMED else f"GRAPH <{self.graph}> {{ {pattern} }}"

    def publishing(self, facts: NamedNode) -> str:
        return f"INSERT {{ {self.in_target('?s ?p ?o')} }} WHERE {{ GRAPH {facts} {{ ?s ?p ?o }} }}"

    def founding(self, store_id: str, salt: str) -> str:
        """A service need not keep two that arrive at once apart."""
        graph = self.catalogue
        said = f"{FORMAT} {FORMAT_VERSION} ; {STORE_ID} {Literal(store_id)} ; {SALT} {Literal(salt)}"
        return (
            f"INSERT {{ GRAPH {graph} {{ {graph} {said} }} }}\n"
            f"WHERE {{ FILTER NOT EXISTS {{ GRAPH {graph} {{ {graph} {FORMAT} ?any }} }} }}"
        )

    def replacing(self, part: Part, digest: str | None) -> str:
        """An empty part is removed."""
        facts, catalogue = self.facts(part.kind, part.name), self.catalogue
        graphs = {facts: part.facts} | ({self.evidence(part.name): part.evidence} if part.kind == "site" else {})
        steps = [
            f"DELETE WHERE {{ GRAPH {catalogue} {{ {facts} ?p ?o }} }}",
            f"DELETE {{ {self.in_target('?s ?p ?o')} }} WHERE {{ GRAPH {facts} {{ ?s ?p ?o }} }}",
            *(f"DROP SILENT GRAPH {graph}" for graph in graphs),
        ]
        if digest:
            # Listed last: in a service without transactions, a site that arrived in part then counts as absent.
            listing = f"{facts} {name_term(part.kind)} {Literal(part.name)} .\n{facts} {DIGEST} {Literal(digest)} .\n"
            steps += [_inserting(graph, lines) for graph, lines in graphs.items() if lines]
            steps += [self.publishing(facts), _inserting(catalogue, listing)]
        return " ;\n".join(steps)

    def replacing_nodes(self, graph: NamedNode, nodes: Mapping[str, str]) -> str:
        """In the ledger or the catalogue: all that is said of each node."""
        values, said = " ".join(str(NamedNode(node)) for node in nodes), f"GRAPH {graph} {{ ?s ?p ?o }}"
        deleting, lines = f"DELETE {{ {said} }} WHERE {{ VALUES ?s {{ {values} }} {said} }}", "".join(nodes.values())
        return f"{deleting} ;\n{_inserting(graph, lines)}" if lines else deleting


def _inserting(graph: NamedNode, lines: str) -> str:
    return f"INSERT DATA {{ GRAPH {graph} {{\n{inert(lines)}}} }}"


def name_term(kind: Kind) -> NamedNode:
    return NamedNode(f"{PROJECT}service#{kind}")


def lines_of(quads: Iterable[Quad]) -> str:
    return (serialize((quad.triple for quad in quads), format=RdfFormat.N_TRIPLES) or b"").decode()


def digest_of(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def inert(text: str) -> str:
    r"""SPARQL reads \u0022 as a quote before it parses, even after a backslash. So that "u" is itself escaped."""
    if "\\\\" not in text:
        return text
    return _ESCAPE.sub(lambda escape: f"\\\\\\U{ord(escape[1]):08X}" if escape[1] else escape[0], text)


def _moved(iri: str, old: str, new: str) -> str:
    """Only a site's own node."""
    name = iri.removeprefix(old)
    return new + name if name != iri and re.fullmatch(r"[^/#]+", name) else iri
