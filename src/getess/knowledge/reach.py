"""The classes that things can have: subjects, and whatever their properties lead to."""

from getess.knowledge.ontology import Ontology, Property


def reachable_classes(ontology: Ontology) -> list[str]:
    """Those whose properties are read. A subject's subclass only classifies it, so its own properties are not."""
    found = [concept.iri for concept in ontology.subjects]
    for iri in found:
        for prop in ontology.properties_of(iri):
            kinds = [prop.range, *(sub.iri for sub in ontology.subclasses(prop.range))] if prop.range else []
            found += [kind for kind in kinds if kind not in found]
    return found


def runs_readers(prop: Property, ontology: Ontology) -> bool:
    """A reader of another package gets the text of a subject. A part has none of its own."""
    return any(prop in ontology.properties_of(concept.iri) for concept in ontology.subjects)
