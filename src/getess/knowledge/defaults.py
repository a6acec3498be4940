"""What holds for a property where its ontology does not say."""

from collections.abc import Iterable, Sequence

from rdflib import OWL, RDF, RDFS, SKOS, XSD, Graph, Namespace
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.ontology import Property

GX = Namespace(terms.GX)
LABELS = (SKOS.prefLabel, SKOS.altLabel, RDFS.label)
_FILLED_OTHERWISE = (GX.field, GX.option, GX.derivedFrom, GX.detailLink, GX.reader, GX.qualifier)


class PropertyDefaults:
    def __init__(self, graph: Graph, record_classes: Iterable[str]) -> None:
        """`record_classes` are those that occur as records, and their superclasses."""
        self._graph, self._of_records = graph, frozenset(record_classes)

    def element_names(self, node: Node, labels: Sequence[str]) -> list[str]:
        """Its local name and its labels, if anything says that pages give it."""
        is_sought = labels or (node, GX.indicator, None) in self._graph or (None, GX.anchor, node) in self._graph
        return [terms.local_name(str(node)), *labels] if is_sought else []

    def grammars(self, node: Node, owners: frozenset[str], datatype: Node, *, unsearched: bool) -> list[Node]:
        """Those of its datatype, for a property that has labels and nothing else. A record's text needs none."""
        graph = self._graph
        said = set(graph.predicates(node)) - (set(LABELS) if unsearched else set())
        is_bare = said & {GX.indicator, GX.unlabelled, *LABELS} and said.isdisjoint(_FILLED_OTHERWISE)
        found = list(graph.objects(datatype, GX.grammar))
        is_text = found == list(graph.objects(XSD.string, GX.grammar))
        is_a_field = is_text and (owners & self._of_records or terms.THING in owners)
        is_a_relation = (node, RDF.type, OWL.ObjectProperty) in graph
        is_wanted = is_bare or (None, GX.anchor, node) in graph
        return found if is_wanted and not is_a_field and not is_a_relation else []

    def takes_labels_as_indicators(self, prop: Property) -> bool:
        """It has any use for an indicator."""
        return bool(prop.grammars or (prop.domains & self._of_records and not prop.options))
