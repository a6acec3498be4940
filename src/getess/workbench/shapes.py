"""SHACL shapes that follow from an ontology: what every export of its facts must satisfy."""

from collections.abc import Iterator, Sequence
from itertools import chain
from urllib.parse import quote

from rdflib import RDF, SH, XSD, BNode, Graph, Literal, Namespace, URIRef
from rdflib.collection import Collection
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.compile import Compiled
from getess.knowledge.ontology import Concept, Occurs, Option, Property
from getess.knowledge.reach import reachable_classes
from getess.knowledge.value_types import datatypes_of, grammars_of

SHAPES = Namespace(terms.PROJECT + "shapes#")

_PATTERNS = {"phone": r"^\+[1-9][0-9]{3,19}$", "email": r"^[^@\s]+@[^@\s]+$"}

_Constraint = tuple[URIRef, Node]


def derive_shapes(compiled: Compiled) -> Graph:
    return _Shapes(compiled).graph


class _Shapes:
    """A thing has all its superclasses as types, so a shape has only what its class adds, and needs no inference."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled, self._ontology = compiled, compiled.ontology
        self.graph = Graph(bind_namespaces="core")
        for prefix, namespace in {**compiled.written.prefixes, "sh": str(SH), "shape": str(SHAPES)}.items():
            self.graph.bind(prefix, namespace)
        ontology = self._ontology
        lines = (ontology.concepts[reached].ancestors for reached in reachable_classes(ontology))
        for iri in dict.fromkeys(chain.from_iterable(lines)):
            self._add_class(ontology.concepts[iri])

    def _add_class(self, concept: Concept) -> None:
        is_a_root = len(concept.ancestors) == 1
        shape = SHAPES[quote(self._compiled.written.short(concept.iri).replace(":", "-"), safe="")]
        properties = [
            (iri, list(self._constraints(concept, prop)))
            for prop in self._ontology.properties_of(concept.iri)
            if self._is_said_here(concept, prop)
            for iri in self._spellings(prop.iri)
        ]
        if is_a_root:
            once: list[_Constraint] = [(SH.minCount, Literal(1)), (SH.maxCount, Literal(1)), (SH.datatype, XSD.string)]
            properties.append((URIRef(terms.GX + "site"), once))
        for iri, constraints in (pair for pair in properties if pair[1]):
            self.graph.add((shape, SH.property, self._node([(SH.path, iri), *constraints])))
        if (shape, SH.property, None) in self.graph:
            self.graph.add((shape, RDF.type, SH.NodeShape))
            for iri in self._spellings(concept.iri):
                self.graph.add((shape, SH.targetClass, iri))

    def _is_said_here(self, concept: Concept, prop: Property) -> bool:
        inherited = [self._ontology.concepts[iri] for iri in concept.ancestors[1:]]
        is_limited_here = prop.iri in concept.max_counts and all(
            concept.max_counts[prop.iri] != parent.max_counts.get(prop.iri) for parent in inherited
        )
        is_its_own = concept.iri in prop.domains or (terms.THING in prop.domains and not inherited)
        return is_its_own or is_limited_here or self._is_required(concept, prop)

    def _is_required(self, concept: Concept, prop: Property) -> bool:
        is_in_the_key = prop.iri == concept.anchor and prop.iri in concept.key
        return concept.occurs is Occurs.AS_RECORDS and (prop.iri == terms.NAME or is_in_the_key)

    def _constraints(self, concept: Concept, prop: Property) -> Iterator[_Constraint]:
        ontology, grammars = self._ontology, self._compiled.grammars
        if self._is_required(concept, prop):
            yield SH.minCount, Literal(1)
        # The values of its sub-properties are its own too, whatever their number and kind.
        family = [p for p in ontology.properties_of(concept.iri) if p is prop or prop.iri in p.supers]
        if (most := ontology.max_count(concept.iri, prop)) is not None and (len(family) == 1 or prop.iri == terms.NAME):
            yield SH.maxCount, Literal(most)
        if prop.range and all(other.range == prop.range for other in family) and not prop.options:
            yield SH["class"], URIRef(prop.range)
        elif len(family) == 1 and prop.options and all(option.value for option in prop.options):
            yield SH["in"], self._list(list(dict.fromkeys(map(_value, prop.options))))
        elif prop.iri == terms.NAME:
            yield SH.datatype, XSD.string
        elif all(given := [datatypes_of(other, ontology, grammars) for other in family]):
            names = sorted(set().union(*given))
            if len(names) == 1:
                yield SH.datatype, XSD[names[0]]
            else:
                yield SH["or"], self._list([self._node([(SH.datatype, XSD[name])]) for name in names])
            types = {grammar.type for other in family for grammar in grammars_of(other, grammars)}
            if len(types) == 1 and (pattern := _PATTERNS.get(types.pop())):
                yield SH.pattern, Literal(pattern)

    def _spellings(self, iri: str) -> list[URIRef]:
        return [URIRef(one) for one in (iri, *self._ontology.aliases.get(iri, ()))]

    def _node(self, constraints: Sequence[_Constraint]) -> BNode:
        node = BNode()
        for predicate, value in constraints:
            self.graph.add((node, predicate, value))
        return node

    def _list(self, members: list[Node]) -> Node:
        return Collection(self.graph, BNode(), members).uri


def _value(option: Option) -> Node:
    if option.kind == "term":
        return URIRef(option.value or "")
    return Literal(option.value == "true" if option.kind == "flag" else option.value)
