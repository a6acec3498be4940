"""Mistakes in `gx:column`, which says what a column in the user's list of sites fills."""

from collections.abc import Iterator

from rdflib import URIRef

from getess.knowledge import terms
from getess.knowledge.axioms import Axioms
from getess.knowledge.findings import Finding, guess
from getess.knowledge.ontology import Column, Concept, Ontology


def unusable_columns(axioms: Axioms, ontology: Ontology) -> Iterator[Finding]:
    for concept in ontology.concepts.values():
        for column in concept.columns:
            if why := _why_not(column, concept, axioms, ontology):
                message = f"A gx:column of {axioms.short(concept.iri)} {why[0]}"
                yield Finding("unfillable", axioms.where(concept.iri, URIRef(terms.GX + "column")), message, why[1])


def _why_not(column: Column, concept: Concept, axioms: Axioms, ontology: Ontology) -> tuple[str, str] | None:
    """The cause and the remedy."""
    if not (column.headers and column.chain):
        return "lacks gx:header or gx:fills.", 'Write it like [ gx:header "Phone" ; gx:fills schema:telephone ].'
    lineage = (*map(ontology.concepts.__getitem__, concept.ancestors), *ontology.subclasses(concept.iri))
    if not any(other.occurs for other in lineage):
        return "is on a class that is no subject.", "Put it on one with gx:occurs, and list the properties from there."
    owner: str | None = concept.iri
    for iri in column.chain:
        if owner is None:
            return f"goes on to {axioms.short(iri)} after a plain value.", "Write a chain as a list, in brackets."
        own = {prop.iri: prop for prop in ontology.properties_of(owner)}
        if iri not in own:
            remedy = guess(terms.local_name(iri), map(terms.local_name, own), "Look at its rdfs:domain.")
            return f"fills {axioms.short(iri)}, which is no property of {axioms.short(owner)}.", remedy
        owner = own[iri].range
    last = ontology.properties[column.chain[-1]]
    if last.range:
        return f"ends at {axioms.short(last.iri)}, a thing.", "Add a property of it, such as schema:name, in a list."
    if last.options or last.on_date:
        return f"fills {axioms.short(last.iri)}, which has gx:option or gx:onDate.", "No cell can give it: remove it."
    return None
