"""Terms that are nearly those of OWL, of the core or of a built-in domain, and so mean nothing."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from enum import Enum

from rdflib import OWL, RDF, RDFS, SDO, SKOS, XSD, URIRef

from getess.knowledge import terms
from getess.knowledge.check import IMPORT_REMEDY
from getess.knowledge.compile import Compiled
from getess.knowledge.findings import Finding, guess
from getess.knowledge.ontology import Measure, Occurs, Place, Reach
from getess.knowledge.ontology_files import has_invalid_iri

MIN_LIKENESS = 0.8
"""For a term that may well be meant as it stands, another must be nearly the same to be suggested."""

_STANDARDS = {
    str(vocabulary): {terms.local_name(iri) for iri in dir(vocabulary)} for vocabulary in (OWL, RDF, RDFS, SKOS, XSD)
}
_CHOICES: tuple[type[Enum], ...] = (Measure, Occurs, Place, Reach)


def misspelt_terms(compiled: Compiled) -> Iterator[Finding]:
    axioms = compiled.written
    refused = {finding.position for finding in compiled.mistakes}
    shipped = {str(node) for triple in axioms.positions if triple not in axioms.own for node in triple}
    shipped |= {terms.GX + choice.value for choices in _CHOICES for choice in choices}
    seen: set[URIRef] = set()
    for triple, position in axioms.own.items():
        if has_invalid_iri(triple):
            message = "An IRI holds a space or another character that IRIs cannot have."
            yield Finding("syntax", position, message, "Leave it out, or write a space as %20.")
        for node in (node for node in triple if isinstance(node, URIRef) and node not in seen):
            seen.add(node)
            is_an_import = triple[1] == OWL.imports
            if str(node) not in shipped and position not in refused and not is_an_import:
                for message, remedy in _doubts(str(node), shipped, is_a_predicate=node == triple[1]):
                    yield Finding("unknown", position, f"{axioms.short(node)} {message}", remedy, "warning")


def misspelt_parents(compiled: Compiled) -> Iterator[Finding]:
    """A superclass or superproperty need not be declared, so a slip makes a new one, to which nothing leads."""
    axioms, ontology = compiled.axioms, compiled.ontology
    for (_, predicate, parent), position in axioms.own.items():
        if predicate not in (RDFS.subClassOf, RDFS.subPropertyOf) or str(parent).startswith(terms.PROJECT):
            continue
        is_known = (parent, None, None) in axioms.graph or len(set(axioms.graph.predicates(None, parent))) > 1
        if isinstance(parent, URIRef) and not is_known and parent not in dir(SDO):
            kin = ontology.concepts if predicate == RDFS.subClassOf else ontology.properties
            if meant := nearly(str(parent), kin):
                message = f"Nothing declares or uses {axioms.short(parent)}."
                yield Finding("unknown", position, message, f'Did you mean "{meant}"?', "warning")


def nearly(iri: str, known: Iterable[str]) -> str | None:
    """The local name of another term in its namespace that is spelt almost alike."""
    name = terms.local_name(iri)
    names = (terms.local_name(other) for other in known if other != iri and other.startswith(iri.removesuffix(name)))
    return next(iter(get_close_matches(name, list(names), n=1, cutoff=MIN_LIKENESS)), None)


def _doubts(iri: str, shipped: set[str], *, is_a_predicate: bool) -> Iterator[tuple[str, str]]:
    name = terms.local_name(iri)
    namespace = iri.removesuffix(name)
    if namespace in _STANDARDS:
        if name not in _STANDARDS[namespace] and not name.startswith("_"):
            yield "is no term of its vocabulary, and has no effect.", guess(name, _STANDARDS[namespace], "Delete it.")
    elif is_a_predicate and terms.GX + name in shipped:
        yield "is not in getess's namespace, and has no effect.", f"Write gx:{name}, with @prefix gx: <{terms.GX}> ."
    elif iri.startswith(terms.PROJECT):
        neighbours = [terms.local_name(other) for other in shipped if other.startswith(namespace)]
        yield "is in none of the loaded domains.", guess(name, neighbours, IMPORT_REMEDY)
    elif (twin := iri.replace("http://", "https://", 1)) in shipped:
        yield f"is another term than the built-in <{twin}>.", "Write https, or declare the two equivalent."
