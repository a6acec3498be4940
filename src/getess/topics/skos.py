"""The concept schemes of a SKOS file as trees."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import networkx as nx
from rdflib import DC, DCTERMS, FOAF, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef
from rdflib.term import Node

from getess.errors import GetessError
from getess.knowledge.ontology_files import has_invalid_iri, read_ontology_file
from getess.knowledge.terms import local_name
from getess.topics.outline import Branch, check_depth, name_of, source_of, step_of
from getess.topics.words import LANGUAGES

_SCHEMAS = (Namespace("https://schema.org/"), Namespace("http://schema.org/"))
_TO_EXAMPLE = (SKOS.example, FOAF.page, FOAF.isPrimaryTopicOf, RDFS.seeAlso, *(one.subjectOf for one in _SCHEMAS))
_FROM_EXAMPLE = (DCTERMS.subject, DC.subject, FOAF.topic, FOAF.primaryTopic, *(one.about for one in _SCHEMAS))
_LABELS = (SKOS.prefLabel, RDFS.label, DCTERMS.title, DC.title)


def read_skos(path: Path, warnings: list[str]) -> list[Branch]:
    graph = Graph()
    for triple in read_ontology_file(path).lines:
        graph.add(triple)
    parents = _parents(graph, path, warnings)
    if not parents:
        raise GetessError(f"{path}: it holds no skos:Concept, so the tree is empty. Add a concept for each topic.")
    branches = {concept: _branch(graph, concept, path) for concept in parents}
    # Concepts of one label in one place stay apart.
    places = {one: (parents[one] or tuple(_schemes(graph, one)), step_of(branches[one].label)) for one in parents}
    taken = Counter(places.values())
    schemes: dict[Node | None, Branch] = {}
    for concept, branch in branches.items():
        if taken[places[concept]] > 1:
            branch.label += f" ({local_name(str(concept))})"
        if (parent := parents[concept]) is not None:
            branches[parent].branches.append(branch)
            continue
        for scheme in _schemes(graph, concept):
            label = _label(graph, scheme) if scheme else path.stem
            schemes.setdefault(scheme, Branch(label)).branches.append(branch)
    return sorted(schemes.values(), key=lambda root: root.label)


def _parents(graph: Graph, path: Path, warnings: list[str]) -> dict[Node, Node | None]:
    """Each concept with the one under which it is filed."""
    upwards: nx.DiGraph[Node] = nx.DiGraph()
    tops = (*graph.objects(None, SKOS.hasTopConcept), *graph.subjects(SKOS.topConceptOf))
    upwards.add_nodes_from(sorted({*graph.subjects(RDF.type, SKOS.Concept), *tops}, key=str))
    upwards.add_edges_from(sorted(graph.subject_objects(SKOS.broader | ~SKOS.narrower), key=str))
    if not nx.is_directed_acyclic_graph(upwards):
        circle = [_label(graph, edge[0]) for edge in nx.find_cycle(upwards)]
        raise GetessError(
            f"{path}: skos:broader leads in a circle: {' > '.join([*circle, circle[0]])}. Remove one of these steps."
        )
    parents: dict[Node, Node | None] = {}
    depths: dict[Node, int] = {}
    for concept in reversed(list(nx.topological_sort(upwards))):
        # The deepest first, since a file may also state the parent's parent.
        above = sorted(upwards[concept], key=lambda parent: (-depths[parent], _label(graph, parent), str(parent)))
        parents[concept], depths[concept] = (above[0], depths[above[0]] + 1) if above else (None, 1)
        check_depth(depths[concept], path)
        if rivals := [_label(graph, other) for other in above[1:] if not nx.has_path(upwards, above[0], other)]:
            warnings.append(
                f'{path}: "{_label(graph, concept)}" has several broader concepts. It is filed under '
                f'"{_label(graph, above[0])}", and not under "{", ".join(rivals)}".'
            )
    return {concept: parents[concept] for concept in sorted(parents, key=str)}


def _schemes(graph: Graph, top: Node) -> list[Node | None]:
    own = set(graph.objects(top, SKOS.topConceptOf | ~SKOS.hasTopConcept | SKOS.inScheme))
    declared = set(graph.subjects(RDF.type, SKOS.ConceptScheme))
    return [*sorted(own or (declared if len(declared) == 1 else ()), key=str)] or [None]


def _branch(graph: Graph, concept: Node, path: Path) -> Branch:
    labels = {(text.language, name_of(text)) for text in _texts(graph, concept) if text.language}
    is_named = isinstance(concept, URIRef) and not (concept.startswith("file:") or has_invalid_iri((concept,) * 3))
    sources = sorted(set(_sources(graph, concept, path)))
    return Branch(_label(graph, concept), sources, [], str(concept) if is_named else None, tuple(sorted(labels)))


def _sources(graph: Graph, concept: Node, path: Path) -> Iterator[str]:
    nodes = [node for link in _TO_EXAMPLE for node in graph.objects(concept, link)]
    for node in nodes + [node for link in _FROM_EXAMPLE for node in graph.subjects(link, concept)]:
        if isinstance(node, URIRef | Literal) and (node, RDF.type, SKOS.Concept) not in graph:
            if source := source_of(str(node)):
                yield source
            elif isinstance(node, Literal) and os.path.isfile(file := path.resolve().parent / str(node)):  # noqa: PTH113
                yield str(file)  # Any other text is a note for people, and may be too long for `Path.is_file`.


def _texts(graph: Graph, node: Node) -> list[Literal]:
    found = ([text for text in graph.objects(node, link) if isinstance(text, Literal)] for link in _LABELS)
    return next(filter(None, found), [])


def _label(graph: Graph, node: Node) -> str:
    order = ("", *LANGUAGES)

    def rank(text: Literal) -> tuple[int, str, str]:
        language = (text.language or "").lower().partition("-")[0]
        return order.index(language) if language in order else len(order), language, str(text)

    unlabelled = local_name(str(node).rstrip("/#")) if isinstance(node, URIRef) else ""
    return name_of(min(texts, key=rank) if (texts := _texts(graph, node)) else unlabelled)
