"""Annotations that the engine reads, and that the way in which their class occurs leaves without effect."""

from collections.abc import Iterator

from rdflib import OWL, RDF
from rdflib.term import Node

from getess.knowledge import terms
from getess.knowledge.check import GX
from getess.knowledge.compile import Compiled
from getess.knowledge.findings import Finding
from getess.knowledge.ontology import Measure, Occurs, Ontology, Use
from getess.knowledge.reach import runs_readers

_OF_CLASSES = (GX.anchor, GX.markupMembers)
_OF_PROPERTIES = (GX.elementName, GX.inherited, GX.detailLink, GX.onDate, GX.suggestNamesAs)
_SITE_MEASURES = {GX[measure.value] for measure in (Measure.PAGES, Measure.WORDS, Measure.LINKS)}
_SIGNS_IN_RECORDS = (GX.under, GX.grammar)
_SIGNS_ON_SITES = (GX.labelsOf, GX.where, GX.maxSigns)
_SIGNS = (GX.words, GX.labelsOf, GX.fact, GX.measure, *_SIGNS_IN_RECORDS)

_Why = tuple[str, str]
"""The cause and the remedy."""
_ONLY_RECORDS = ("it serves only records.", "Delete it, or let the class occur gx:AsRecords.")


def idle_annotations(compiled: Compiled) -> Iterator[Finding]:
    axioms, refused = compiled.axioms, {finding.position for finding in compiled.mistakes}
    for (subject, predicate, value), position in axioms.own.items():
        if position not in refused and (why := _why_idle(subject, predicate, value, compiled)):
            message = f"{axioms.short(predicate)} on {axioms.short(subject)} is ignored: {why[0]}"
            yield Finding("ignored", position, message, why[1], "warning")


def _why_idle(subject: Node, predicate: Node, value: Node, compiled: Compiled) -> _Why | None:
    graph, ontology = compiled.axioms.graph, compiled.ontology
    if predicate in _OF_CLASSES and _are_records(str(subject), ontology) is False:
        return _ONLY_RECORDS
    if predicate in _OF_PROPERTIES and (prop := ontology.properties.get(str(subject))):
        return _ONLY_RECORDS if {_are_records(iri, ontology) for iri in prop.domains} == {False} else None
    if predicate == GX.reader and (prop := ontology.properties.get(str(subject))) and not runs_readers(prop, ontology):
        return "readers run only for the properties of subjects.", "Make a class with gx:occurs its rdfs:domain."
    if predicate == GX.cue and not any((value, sign, None) in graph for sign in _SIGNS):
        return "it names no sign.", "Give it gx:words, gx:fact or another sign."
    if predicate == GX.option and (value, GX.words | GX.grammar, None) not in graph:
        return "it has no words.", "Give it gx:words."
    if predicate == OWL.hasKey and value != RDF.nil and (value, RDF.first, None) not in graph:
        return "it is no list.", "Put the properties in round brackets: owl:hasKey (schema:name)."
    if (owner := next(graph.subjects(GX.cue, subject), None)) is not None:
        return _in_a_cue(predicate, value, _are_records(str(owner), ontology), compiled)
    return None


def _in_a_cue(predicate: Node, value: Node, are_records: bool | None, compiled: Compiled) -> _Why | None:
    is_of_sites = value in _SITE_MEASURES if predicate == GX.measure else predicate in _SIGNS_ON_SITES
    if are_records and is_of_sites:
        return "it does not serve records.", "Their cues take gx:words, gx:under, gx:fact, gx:grammar, gx:RecordCount."
    if are_records is False and not is_of_sites and predicate in (GX.measure, *_SIGNS_IN_RECORDS):
        return _ONLY_RECORDS[0], "Use gx:words or gx:labelsOf, with gx:where."
    if predicate == GX.under and str(value) != terms.HOME_PAGE and not _has_heading_words(value, compiled.ontology):
        return f"no heading opens {compiled.axioms.short(value)}.", "Give that context gx:headingWords."
    return None


def _has_heading_words(context: Node, ontology: Ontology) -> bool:
    return any(word.term == str(context) and word.use is Use.HEADING for word in ontology.words)


def _are_records(iri: str, ontology: Ontology) -> bool | None:
    """By the subjects above and below a class; None where there is none."""
    kin = (one for one in ontology.subjects if iri in one.ancestors or iri in _below(one.iri, ontology))
    found = {one.occurs is Occurs.AS_RECORDS for one in kin}
    return found.pop() if len(found) == 1 else None


def _below(iri: str, ontology: Ontology) -> set[str]:
    return {concept.iri for concept in ontology.subclasses(iri)}
