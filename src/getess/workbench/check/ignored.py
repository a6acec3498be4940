"""Axioms and annotations that are well-formed, and still do nothing for extraction."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.check import GX
from getess.knowledge.compile import Compiled
from getess.knowledge.domains import built_in_domains
from getess.knowledge.equivalence import equivalent_groups
from getess.knowledge.findings import Finding, Position, guess
from getess.knowledge.ontology_files import Triple
from getess.knowledge.turtle import OntologyReader, upper_limits

_NO_INFERENCE = "No fact is inferred from it. Keep it for other tools, or ask for what follows in SPARQL."
_NOT_REQUIRED = "A thing exists by its cues; to require a value, use gx:cue [ gx:fact ... ] with gx:threshold."
_QUALIFIED = "Only a limit on all values of a property counts: use owl:maxCardinality."
_REMEDIES: dict[Node, str] = {
    **dict.fromkeys((OWL.inverseOf, OWL.propertyChainAxiom, OWL.sameAs, OWL.complementOf, OWL.hasSelf), _NO_INFERENCE),
    **dict.fromkeys((OWL.TransitiveProperty, OWL.SymmetricProperty, OWL.ReflexiveProperty), _NO_INFERENCE),
    **dict.fromkeys((OWL.hasValue, OWL.disjointUnionOf, OWL.withRestrictions), _NO_INFERENCE),
    **dict.fromkeys((OWL.minCardinality, OWL.minQualifiedCardinality, OWL.someValuesFrom), _NOT_REQUIRED),
    **dict.fromkeys((OWL.maxQualifiedCardinality, OWL.qualifiedCardinality), _QUALIFIED),
    **dict.fromkeys((OWL.oneOf, OWL.NamedIndividual), "To have such values found, make them subclasses or gx:option."),
    **dict.fromkeys((SKOS.broader, SKOS.narrower, SKOS.Concept), "Only classes are found: use rdfs:subClassOf."),
    **dict.fromkeys((SKOS.exactMatch, SKOS.closeMatch), "Use owl:equivalentClass or owl:equivalentProperty."),
    OWL.InverseFunctionalProperty: "To say which records are one thing, use owl:hasKey.",
    OWL.allValuesFrom: "Give the property an rdfs:range.",
    SKOS.hiddenLabel: "Use skos:altLabel or gx:words.",
    **dict.fromkeys(
        (URIRef(terms.SCHEMA + "domainIncludes"), URIRef(terms.SCHEMA + "rangeIncludes")),
        "Use rdfs:domain and rdfs:range.",
    ),
}
_FOR_THE_REASONER = (
    *(OWL.disjointWith, OWL.AllDisjointClasses, OWL.propertyDisjointWith, OWL.AllDisjointProperties),
    *(OWL.differentFrom, OWL.AllDifferent, OWL.AsymmetricProperty, OWL.IrreflexiveProperty),
)
_WORDS = (GX.words, GX.ambiguousWords, GX.notWords, GX.indicator, GX.headingWords)
_ONE_VALUE = (GX.occurs, GX.anchor, GX.threshold, GX.bias, GX.weight, GX.unlabelled, GX.field, GX.reach, RDFS.range)


def ignored_axioms(compiled: Compiled) -> Iterator[Finding]:
    """Once for each kind of axiom in a file."""
    axioms = compiled.written
    groups: dict[tuple[Node, object], list[tuple[Node, Position]]] = defaultdict(list)
    for (subject, predicate, value), position in axioms.own.items():
        term = value if predicate == RDF.type else predicate
        if (term in _REMEDIES or term in _FOR_THE_REASONER) and term not in upper_limits(axioms.graph, subject):
            groups[term, position.path].append((subject, position))
    for (term, _), ((subject, position), *more) in groups.items():
        said = f"{axioms.short(term)} on {axioms.short(subject)}" + (f" (and {len(more)} more)" if more else "")
        if term in _REMEDIES:
            yield Finding("ignored", position, f"{said} is ignored.", _REMEDIES[term], "warning")
        else:
            yield Finding(
                "ignored", position, f"{said} is ignored in extraction.", "It serves the check of consistency.", "note"
            )
    for position, iri in (missing for domain in compiled.domains for missing in domain.missing_imports):
        remedy = "getess fetches nothing: save that ontology beside this file, or import its file as <name.ttl>."
        if iri.startswith(terms.PROJECT):
            names = built_in_domains()
            remedy = guess(iri.removeprefix(terms.PROJECT), names, f"The built-in domains are: {', '.join(names)}.")
        yield Finding(
            "ignored", position, f"The import of <{iri}> is ignored: no local file has it.", remedy, "warning"
        )
    loaded = {path.resolve() for domain in compiled.domains for path in domain.ontologies}
    yield from (why for domain in compiled.domains for path, why in domain.strays if path.resolve() not in loaded)
    yield from _read_otherwise(axioms)


def _read_otherwise(axioms: Axioms) -> Iterator[Finding]:
    for group in equivalent_groups(axioms):
        if len(shipped := [term for term in group if term in axioms.shipped_terms]) > 1:
            message = f"The built-in {' and '.join(map(axioms.short, shipped))} are made equivalent, and stay apart."
            remedy = "To gather both under one term, make it their superclass or superproperty."
            position = next(at for triple, at in axioms.own.items() if shipped[-1] in triple)
            yield Finding("ignored", position, message, remedy, "warning")
    for (subject, predicate, value), position in axioms.own.items():
        is_a_union = predicate == RDFS.range and (value, OWL.unionOf, None) in axioms.graph
        if is_a_union and all(isinstance(one, BNode) for one in axioms.graph.objects(subject, predicate)):
            message = f"The union in the range of {axioms.short(subject)} is ignored."
            remedy = "Give its members a common superclass, and name that as a range too."
            yield Finding("ignored", position, message, remedy, "warning")
        if predicate == RDFS.domain and value in list(axioms.graph.objects(subject, predicate))[1:2]:
            message = f"{axioms.short(subject)} has several domains. getess reads any of them, OWL all at once."
            yield Finding("ignored", position, message, "For other tools, write one owl:unionOf.", "note")


def ignored_annotations(compiled: Compiled) -> Iterator[Finding]:
    """The ontology is read once more, to see which annotations the engine never asks for."""
    axioms, ontology = Axioms(compiled.axioms.positions, compiled.axioms.prefixes), compiled.ontology
    axioms.graph = asked = _Watched(
        compiled.axioms.graph.store, compiled.axioms.graph.identifier, bind_namespaces="none"
    )
    OntologyReader(axioms).ontology({})
    wanted, refused = set(asked.pairs), {finding.position for finding in compiled.mistakes}
    # Merging equivalent terms adds annotations of its own.
    written = {(predicate, position) for (_, predicate, _), position in compiled.written.own.items()}
    for triple, position in axioms.own.items():
        subject, predicate, _ = triple
        is_ours = str(predicate).startswith(terms.GX) and (predicate, RDF.type, OWL.AnnotationProperty) in axioms.graph
        if position in refused or (predicate, position) not in written or not (is_ours or predicate == RDFS.range):
            continue
        on = f"{axioms.short(predicate)} on {axioms.short(subject)}"
        if predicate == GX.words and str(subject) in ontology.properties:
            yield Finding("ignored", position, f"{on} is ignored: it is a property.", "Use gx:indicator.", "warning")
        elif is_ours and ((subject, predicate) not in wanted or _is_stray(triple, compiled)):
            remedy = (
                "See which kind of term takes it; a class needs rdfs:subClassOf or owl:Class, a property rdfs:domain."
            )
            yield Finding("ignored", position, f"{on} is ignored: it means nothing there.", remedy, "warning")
        elif fault := _wrong_value(triple, compiled.axioms.graph):
            yield Finding("value", position, f"{on} {fault[0]}", fault[1], "warning")


def _is_stray(triple: Triple, compiled: Compiled) -> bool:
    """Words are read from any term, and then stand for nothing."""
    name, ontology = str(triple[0]), compiled.ontology
    is_known = name in ontology.concepts or name in ontology.properties or name in ontology.contexts
    return triple[1] in _WORDS and not is_known and (None, GX.cue | GX.option, triple[0]) not in compiled.axioms.graph


def _wrong_value(triple: Triple, graph: Graph) -> tuple[str, str] | None:
    subject, predicate, value = triple
    if predicate in _WORDS and not isinstance(value, Literal):
        return "is no text.", "Put the words in quotation marks."
    if predicate in _WORDS and ";" in str(value):
        return "has a semicolon, which is taken for part of a word.", "Put commas between the words."
    values = sorted((one for one in graph.objects(subject, predicate) if not isinstance(one, BNode)), key=str)
    if predicate in _ONE_VALUE and len(values) > 1:
        return f'has {len(values)} values, and only "{terms.local_name(str(values[0]))}" counts.', "Keep one."
    is_a_flag = any(other == Literal(True) for other in graph.objects(None, predicate)) and predicate != GX.value
    if is_a_flag and str(value) not in ("true", "false"):
        return f'is "{value}", which counts as false.', "Write true."
    return None


class _Watched(Graph):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.pairs: list[tuple[Node | None, object]] = []

    def triples(self, triple: Any) -> Any:
        self.pairs.append(triple[:2])
        return super().triples(triple)
