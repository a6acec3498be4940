"""Equivalences to terms of a built-in domain that is not loaded. They are sound OWL, and give no fact."""

from collections.abc import Iterator

from rdflib import OWL

from getess.knowledge import terms
from getess.knowledge.compile import Compiled
from getess.knowledge.domains import ONTOLOGY_FOLDER, built_in_domains, ontology_files_in
from getess.knowledge.equivalence import EQUIVALENCES
from getess.knowledge.findings import Finding
from getess.knowledge.ontology_files import read_ontology_file
from getess.knowledge.reach import reachable_classes


def unloaded_equivalents(compiled: Compiled) -> Iterator[Finding]:
    """A term that the user's own subjects give a use may well be meant only for markup and for the results."""
    axioms, ontology = compiled.written, compiled.ontology
    reachable = set(reachable_classes(ontology))
    classes = {iri for iri, concept in ontology.concepts.items() if reachable.intersection(concept.ancestors)}
    classes |= {parent for iri in reachable for parent in ontology.concepts[iri].ancestors}
    used = classes | {prop.iri for iri in reachable for prop in ontology.properties_of(iri)}
    used |= {alias for iri in used for alias in ontology.aliases.get(iri, ())}
    for (subject, predicate, value), position in axioms.own.items():
        for term in (subject, value) if predicate in EQUIVALENCES else ():
            # In the project's own namespaces, an unknown term is reported wherever it stands.
            is_idle = term not in axioms.shipped_terms and str(term) not in used
            if is_idle and not str(term).startswith(terms.PROJECT) and (name := _defined_by(str(term))):
                message = f"{axioms.short(term)} is defined by the built-in domain {name}, which is not loaded."
                remedy = f"Import it: <> {axioms.short(OWL.imports)} <{terms.PROJECT}{name}> ."
                yield Finding("unknown", position, message, remedy, "warning")


def _defined_by(iri: str) -> str | None:
    for name in built_in_domains():
        files = map(read_ontology_file, ontology_files_in(ONTOLOGY_FOLDER / name))
        if any(str(subject) == iri for file in files for subject, _, _ in file.lines):
            return name
    return None
