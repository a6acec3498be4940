"""A view for each of a user's classes that has none: a row per thing, a column per property."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from rdflib import RDFS, SKOS, Literal

from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Property
from getess.knowledge.ontology_files import OntologyFile
from getess.knowledge.spelling import plain_words
from getess.knowledge.value_types import fields_taken
from getess.store.catalogue import DEFAULT_FOR

_OPAQUE = re.compile(r"^[A-Za-z]?\d+$|\d{5}|_\d{3,}$|[0-9a-f]{8}[_-][0-9a-f]{4}")
"""Local names that only number a term: P31, lib_0000012, and the UUIDs that Protégé makes."""
_WORD_START = re.compile(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")


def default_views(
    knowledge: Knowledge, classes: Collection[str], names: Collection[str], labels: Mapping[str, str]
) -> dict[str, str]:
    """For those `classes` that are subjects or have properties of their own. `names` are taken."""
    ontology = knowledge.ontology
    found: dict[str, str] = {}
    for concept in ontology.concepts.values():
        is_a_subject = any(ontology.concepts[iri].occurs for iri in concept.ancestors)
        if is_a_subject or any(concept.iri in prop.domains for prop in ontology.properties.values()):
            for iri in (concept.iri, *ontology.aliases.get(concept.iri, ())):
                if iri in classes:
                    found[_unused(_name(iri, labels), [*names, *found])] = _query(iri, concept, knowledge, labels)
    return found


def preferred_labels(files: Iterable[OntologyFile]) -> dict[str, str]:
    """One for each term: English or without a language if it has one, and then the preferred one."""
    ranked = (
        (label.language is not None and not label.language.startswith("en"), kind == RDFS.label, str(label), str(term))
        for file in files
        for term, kind, label in file.lines
        if kind in (SKOS.prefLabel, RDFS.label) and isinstance(label, Literal)
    )
    return {term: label for _, _, label, term in sorted(ranked, reverse=True)}


def _query(iri: str, concept: Concept, knowledge: Knowledge, labels: Mapping[str, str]) -> str:
    paths, lists = {"site": "", "id": ""}, []
    properties = sorted(knowledge.ontology.properties_of(concept.iri), key=lambda prop: prop.iri != terms.NAME)
    for prop in (prop for prop in properties if terms.NAME not in prop.supers):
        for wanted, path in _columns(prop, knowledge, labels, is_foreign=iri != concept.iri):
            paths[column := _unused(wanted, paths)] = path
            lists += [column] * (knowledge.ontology.max_count(concept.iri, prop) != 1)
    if any(subclass.codes for subclass in knowledge.ontology.subclasses(concept.iri)):
        paths[_unused("kind", paths)] = "gx:kind"
    if concept.occurs:
        paths[_unused("source_url", paths)] = "gx:source"
    patterns = "\n    UNION ".join(f"{{ ?id {path} ?{column} }}" for column, path in paths.items() if path)
    return (
        f"{DEFAULT_FOR}{iri}\n#+ key: site id\n#+ lists: {' '.join(lists)}\n"
        f"SELECT {' '.join(f'?{column}' for column in paths)}\n"
        f"WHERE {{\n  ?id a <{iri}> ; gx:site ?site .\n  OPTIONAL {{\n    {patterns}\n  }}\n}}\n"
    )


def _columns(
    prop: Property, knowledge: Knowledge, labels: Mapping[str, str], *, is_foreign: bool
) -> Iterator[tuple[str, str]]:
    """A node is shown by its name, or by the fields of the value that it was made from."""
    ontology, aliases = knowledge.ontology, knowledge.ontology.aliases.get(prop.iri)
    name = _name(aliases[0] if aliases and is_foreign else prop.iri, labels)
    if not prop.range:
        yield name, f"<{prop.iri}>"
        return
    fields = fields_taken(prop, ontology, knowledge.grammars)
    parts = [part for field in fields for part in ontology.properties_of(prop.range) if part.field == field]
    if not parts or any(part.iri == terms.NAME for part in parts):
        yield name, f"<{prop.iri}>/schema:name"
    else:
        yield from ((f"{name}_{_snake(part.field or '')}", f"<{prop.iri}>/<{part.iri}>") for part in parts)


def _name(iri: str, labels: Mapping[str, str]) -> str:
    name = terms.local_name(iri)
    return _snake(labels.get(iri, name) if _OPAQUE.search(name) else name)


def _snake(name: str) -> str:
    """'boat_hire' for BoatHire, 'vat_id_valid' for vatIDValid."""
    return "_".join(plain_words(_WORD_START.sub(" ", name))) or "value"


def _unused(name: str, taken: Collection[str]) -> str:
    return next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if one not in taken)
