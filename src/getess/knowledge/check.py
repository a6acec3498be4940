"""Mistakes in an ontology that would otherwise pass in silence, or fail only when a page is read."""

from collections import Counter
from collections.abc import Collection, Iterator

from rdflib import OWL, RDF, RDFS, Namespace

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.columns import unusable_columns
from getess.knowledge.findings import Finding, guess
from getess.knowledge.ontology import Ontology
from getess.knowledge.plugins import READERS, PluginError, load_plugin

GX = Namespace(terms.GX)
IMPORT_REMEDY = "Check its spelling, and name the built-in domain that has it with owl:imports or --domain."

_NAMING_CONTEXTS = ("excludedBy", "deniedBy", "requires", "unless", "onPage", "listedUnder", "under")
_NAMING_PROPERTIES = ("to", "derivedFrom", "fact", "yieldsTo", "anchor", "onDate", "suggestNamesAs")
_NAMING_CLASSES = ("labelsOf", "defaultFrom", "namesParts")


def find_mistakes(axioms: Axioms, ontology: Ontology) -> Iterator[Finding]:
    yield from _unknown_annotations(axioms)
    yield from _unknown_terms(axioms, ontology)
    yield from _misplaced(axioms, ontology)
    yield from _subjects(axioms, ontology)
    yield from unusable_columns(axioms, ontology)
    for owner, name in axioms.graph.subject_objects(GX.reader):
        try:
            load_plugin(READERS, str(name))
        except PluginError as error:
            message = f"{axioms.short(owner)} has a gx:reader that cannot be used."
            yield Finding("unknown", axioms.where(owner, GX.reader, name), message, str(error))


def unknown_grammars(axioms: Axioms, grammars: Collection[str]) -> Iterator[Finding]:
    for owner, name in axioms.graph.subject_objects(GX.grammar):
        if str(name) not in grammars:
            message = f'{axioms.short(owner)} uses the grammar "{name}", which does not exist.'
            remedy = guess(str(name), grammars, "Define it in the folder grammars/, and name the domain's folder.")
            yield Finding("unknown", axioms.where(owner, GX.grammar, name), message, remedy)


def _unknown_annotations(axioms: Axioms) -> Iterator[Finding]:
    declared = {str(iri).removeprefix(terms.GX) for iri in axioms.graph.subjects(RDF.type, OWL.AnnotationProperty)}
    for (_, predicate, _), position in axioms.positions.items():
        if str(predicate).startswith(terms.GX) and (name := str(predicate).removeprefix(terms.GX)) not in declared:
            remedy = guess(name, declared, "The manual's page on ontologies lists them all.")
            yield Finding("unknown", position, f"gx:{name} is no annotation.", remedy)


def _unknown_terms(axioms: Axioms, ontology: Ontology) -> Iterator[Finding]:
    graph = axioms.graph
    for annotations, known, kind in (
        (_NAMING_CONTEXTS, ontology.contexts, "gx:Context or gx:PageKind"),
        (_NAMING_PROPERTIES, ontology.properties, "property with an rdfs:domain"),
        (_NAMING_CLASSES, ontology.concepts, "class"),
    ):
        for annotation in annotations:
            for owner, target in graph.subject_objects(GX[annotation]):
                if str(target) not in known:
                    message = f"gx:{annotation} names {axioms.short(target)}, which is no {kind}."
                    remedy = guess(terms.local_name(str(target)), map(terms.local_name, known), "Declare it as one.")
                    yield Finding("unknown", axioms.where(owner, GX[annotation], target), message, remedy)
    for relation in (RDFS.subClassOf, RDFS.subPropertyOf):
        for owner, parent in graph.subject_objects(relation):
            if str(parent).startswith(terms.PROJECT) and (parent, None, None) not in graph:
                message = f"{axioms.short(parent)} is in none of the loaded domains."
                yield Finding("unknown", axioms.where(owner, relation, parent), message, IMPORT_REMEDY)


def _misplaced(axioms: Axioms, ontology: Ontology) -> Iterator[Finding]:
    for owner in axioms.graph.subjects(GX.headingWords):
        if str(owner) not in ontology.contexts:
            message = f"{axioms.short(owner)} has gx:headingWords, but is no gx:Context or gx:PageKind."
            yield Finding("misplaced", axioms.where(owner, GX.headingWords), message, "Declare it as one.")
    for owner in axioms.graph.subjects(GX.indicator):
        if str(owner) in ontology.concepts:
            message, remedy = f"{axioms.short(owner)} is a class.", "Give it gx:words, not gx:indicator."
            yield Finding("misplaced", axioms.where(owner, GX.indicator), message, remedy)
    for prop in ontology.properties.values():
        if not 0 <= prop.unlabelled <= 1:
            message = f"gx:unlabelled of {axioms.short(prop.iri)} must lie between 0 and 1."
            yield Finding("value", axioms.where(prop.iri, GX.unlabelled), message, "Try 0.7.")


def _subjects(axioms: Axioms, ontology: Ontology) -> Iterator[Finding]:
    names = Counter(terms.local_name(concept.iri).lower() for concept in ontology.subjects)
    for concept in ontology.subjects:
        position, name = axioms.where(concept.iri, GX.occurs), terms.local_name(concept.iri)
        anchor = ontology.properties.get(concept.anchor or "")
        if anchor and not anchor.grammars and terms.NAME not in (anchor.iri, *anchor.supers):
            message = f"The gx:anchor of {axioms.short(concept.iri)} has no gx:grammar."
            remedy = "Give it one. To find the records by their titles, leave gx:anchor out."
            yield Finding("unfillable", position, message, remedy)
        if names[name.lower()] > 1:
            message = f'Two classes with gx:occurs are called "{name}", so their things would share IRIs.'
            yield Finding("collision", position, message, "Rename one.")
