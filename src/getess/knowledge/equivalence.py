"""Make one term of equivalent ones, so that all their words and annotations serve it. The others are its aliases."""

from collections.abc import Iterator, Mapping

import networkx as nx
from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.findings import Position
from getess.knowledge.ontology_files import Triple

EQUIVALENCES = (OWL.equivalentClass, OWL.equivalentProperty)

_OCCURS = URIRef(terms.GX + "occurs")
_MARKUP: dict[Node, URIRef] = {
    OWL.equivalentClass: URIRef(terms.GX + "markupType"),
    OWL.equivalentProperty: URIRef(terms.GX + "markupKey"),
}
_SHAPE = (RDFS.domain, RDFS.range, OWL.hasKey)
"""An alias changes none of these for built-in terms, whose views rely on them. The user's classes keep a property."""


def equivalent_groups(axioms: Axioms) -> list[list[Node]]:
    """Each begins with the term that stands for it: a built-in one, else a subject, else the first in order."""
    links: nx.Graph[Node] = nx.Graph()
    links.add_edges_from(
        (s, o) for s, p, o in axioms.own if p in EQUIVALENCES and isinstance(s, URIRef) and isinstance(o, URIRef)
    )

    def rank(term: Node) -> tuple[bool, bool, str]:
        return term not in axioms.shipped_terms, (term, _OCCURS, None) not in axioms.graph, str(term)

    groups = (sorted(group, key=rank) for group in nx.connected_components(links))
    return [group for group in groups if not any(str(term).startswith((terms.OWL, terms.XSD)) for term in group)]


def merge_equivalents(axioms: Axioms) -> tuple[Axioms, dict[str, tuple[str, ...]]]:
    """Two built-in terms never merge, for the engine and the views name them; each gets the aliases of their group."""
    if not any(p in (*EQUIVALENCES, OWL.unionOf, OWL.intersectionOf, OWL.onDatatype) for _, p, _ in axioms.own):
        return axioms, {}
    standing_for: dict[Node, Node] = {}
    aliases: dict[str, tuple[str, ...]] = {}
    for first, *rest in equivalent_groups(axioms):
        others = [term for term in rest if term not in axioms.shipped_terms]
        standing_for |= dict.fromkeys(others, first)
        aliases |= {str(term): tuple(map(str, others)) for term in (first, *rest) if term not in others}
    positions: dict[Triple, Position] = {}
    for triple, position in axioms.positions.items():
        for implied in _implied(triple, axioms.graph):
            for merged in _merged(implied, standing_for, axioms):
                positions.setdefault(merged, position)
    return Axioms(positions, axioms.prefixes), aliases


def _implied(triple: Triple, graph: Graph) -> Iterator[Triple]:
    """Itself, and the subclasses that follow from a class's definition as a union or an intersection."""
    subject, predicate, value = triple
    restricted = graph.value(value, OWL.onDatatype) if predicate == RDFS.range else None
    yield subject, predicate, value if restricted is None else restricted
    if predicate in (OWL.equivalentClass, RDFS.subClassOf) and isinstance(value, BNode):
        yield from ((subject, RDFS.subClassOf, part) for part in members(graph, value, OWL.intersectionOf))
    if predicate == OWL.equivalentClass and isinstance(value, BNode):
        yield from ((part, RDFS.subClassOf, subject) for part in members(graph, value, OWL.unionOf))
    if predicate == OWL.unionOf and isinstance(subject, URIRef):
        yield from ((part, RDFS.subClassOf, subject) for part in members(graph, subject, OWL.unionOf))


def members(graph: Graph, node: Node, relation: URIRef) -> list[Node]:
    """Of the list under a node. One that runs in a circle ends where it closes."""
    cells = [cell for head in graph.objects(node, relation) for cell in graph.transitive_objects(head, RDF.rest)]
    return [member for cell in cells for member in graph.objects(cell, RDF.first)]


def _merged(triple: Triple, standing_for: Mapping[Node, Node], axioms: Axioms) -> Iterator[Triple]:
    subject, predicate, value = triple
    term, graph = standing_for.get(subject, subject), axioms.graph
    if predicate in EQUIVALENCES and (subject in standing_for or value in standing_for):
        if predicate == OWL.equivalentClass:
            yield term, RDF.type, OWL.Class
        for name in (node for node in (subject, value) if "//schema.org/" in str(node)):
            is_a_class = predicate == OWL.equivalentClass
            yield term, _MARKUP[predicate], name if is_a_class else Literal(terms.local_name(str(name)))
        return
    if term != subject and predicate in _SHAPE and term in axioms.shipped_terms:
        # Where the built-in property only inherits a domain, a new one would take its place.
        if predicate == RDFS.domain and (term, RDFS.domain, None) in graph:
            owners = (standing_for.get(one, one) for one in members(graph, value, OWL.unionOf) or [value])
            own = (one for one in owners if one not in axioms.shipped_terms and one != OWL.Thing)
            yield from ((term, predicate, one) for one in own if not str(one).startswith(terms.SCHEMA))
        return
    if term != subject and predicate in (RDFS.label, SKOS.prefLabel) and isinstance(value, Literal):
        labels = graph.objects(term, RDFS.label | SKOS.prefLabel)
        is_named = any(isinstance(label, Literal) and label.language == value.language for label in labels)
        predicate = SKOS.altLabel if is_named else predicate
    yield term, predicate, standing_for.get(value, value)
