"""Ask an OWL reasoner, HermiT through owlready2, whether the axioms contradict each other."""

import shutil
import warnings
from collections.abc import Iterator
from contextlib import redirect_stderr
from io import BytesIO, StringIO

from rdflib import OWL, RDF, RDFS, XSD, BNode, Graph, Literal, URIRef
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.findings import Finding
from getess.knowledge.ontology_files import has_invalid_iri

_REMEDY = "Look for superclasses that are disjoint, and for cardinalities or ranges that contradict each other."
_UNKNOWN_TO_HERMIT = (XSD.date, XSD.time, XSD.gYear, XSD.gYearMonth, XSD.duration, RDF.langString)
_CONFLICTING = (OWL.disjointWith, OWL.members, OWL.complementOf, OWL.differentFrom, OWL.Nothing)


def inconsistencies(axioms: Axioms) -> Iterator[Finding]:
    with redirect_stderr(StringIO()), warnings.catch_warnings(action="ignore"):
        import owlready2
    if not shutil.which(owlready2.JAVA_EXE):
        message = "OWL consistency was not checked, because Java is missing."
        yield Finding("skipped", None, message, "Install a Java runtime, or pass --no-reasoner.", "note")
        return
    world = owlready2.World()
    try:
        with redirect_stderr(StringIO()):
            data = BytesIO(_logic(axioms).serialize(format="nt", encoding="utf-8"))
            world.get_ontology(terms.PROJECT).load(fileobj=data, format="ntriples")
            owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
        empty = {URIRef(found.iri) for found in world.inconsistent_classes()} - {OWL.Nothing}
    except owlready2.OwlReadyInconsistentOntologyError:
        position = next((at for triple, at in axioms.own.items() if set(triple) & set(_CONFLICTING)), None)
        remedy = "Look for an individual in disjoint classes, or with more values than a cardinality allows."
        yield Finding("inconsistent", position, "The ontology is inconsistent.", remedy)
    except Exception as error:  # What owlready2 makes of an ontology outside OWL DL is no kind of its own.
        lines = [line.strip() for line in str(error).splitlines() if not line.startswith(("\tat ", "Java error"))]
        message = f"OWL consistency was not checked, because the reasoner failed: {' '.join(lines)[:300].rstrip('.')}."
        yield Finding("skipped", None, message, "Keep to OWL 2 DL, or pass --no-reasoner.", "warning")
    else:
        for node in sorted(empty):
            above = set(axioms.graph.transitive_objects(node, RDFS.subClassOf)) - {node}
            # Its subclasses only follow it.
            if not any(node not in axioms.graph.transitive_objects(other, RDFS.subClassOf) for other in above & empty):
                message = f"{axioms.short(node)} is inconsistent: by its axioms, nothing can be one."
                position = axioms.where(node)
                yield Finding("inconsistent", position if position in axioms.own.values() else None, message, _REMEDY)
    finally:
        world.close()


def _logic(axioms: Axioms) -> Graph:
    """Without imports, which owlready2 would fetch, and with the declarations that getess can do without."""
    graph = Graph()
    for triple in axioms.positions:
        subject, predicate, value = triple
        is_an_annotation = str(predicate).startswith(terms.GX) or predicate == OWL.imports or value == OWL.Ontology
        if not is_an_annotation and not has_invalid_iri(triple):
            graph.add((subject, predicate, _known_to_hermit(value)))
    for relation in (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith):
        for node in {node for pair in graph.subject_objects(relation) for node in pair}:
            is_a_restriction = isinstance(node, BNode) and (node, OWL.onProperty, None) in graph
            graph.add((node, RDF.type, OWL.Restriction if is_a_restriction else OWL.Class))
    for node in {*graph.subjects(RDFS.domain), *graph.objects(None, OWL.onProperty)}:
        if not set(graph.objects(node, RDF.type)) & {OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty}:
            to_things = any(not str(r).startswith((terms.XSD, terms.RDFS)) for r in graph.objects(node, RDFS.range))
            graph.add((node, RDF.type, OWL.ObjectProperty if to_things else OWL.DatatypeProperty))
    return graph


def _known_to_hermit(value: Node) -> Node:
    if isinstance(value, Literal):
        return Literal(str(value)) if value.datatype in _UNKNOWN_TO_HERMIT else value
    return RDFS.Literal if value in _UNKNOWN_TO_HERMIT else value
