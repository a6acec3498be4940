"""A view for each of a user's classes that has none: a row per thing, a column per property."""

import re
from collections.abc import Collection, Iterator, Mapping

from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Property
from getess.knowledge.spelling import plain_words
from getess.knowledge.value_types import fields_of, grammars_of
from getess.store.query import named_terms


def default_views(
    knowledge: Knowledge, classes: Collection[str], views: Mapping[str, str], prefixes: Mapping[str, str]
) -> dict[str, str]:
    """For those `classes` that are subjects or have properties of their own, and that none of the `views` names."""
    ontology = knowledge.ontology
    covered = {iri for query in views.values() for iri in named_terms(query, prefixes).values()}
    found: dict[str, str] = {}
    for concept in ontology.concepts.values():
        is_a_subject = any(ontology.concepts[iri].occurs for iri in concept.ancestors)
        if is_a_subject or any(concept.iri in prop.domains for prop in ontology.properties.values()):
            for iri in (concept.iri, *ontology.aliases.get(concept.iri, ())):
                if iri in classes and iri not in covered:
                    found[_unused(_snake(iri), [*views, *found])] = _query(iri, concept, knowledge)
    return found


def _query(iri: str, concept: Concept, knowledge: Knowledge) -> str:
    paths, lists = {"site": "", "id": ""}, []
    properties = sorted(knowledge.ontology.properties_of(concept.iri), key=lambda prop: prop.iri != terms.NAME)
    for prop in (prop for prop in properties if terms.NAME not in prop.supers):
        for wanted, path in _columns(prop, knowledge, is_foreign=iri != concept.iri):
            paths[column := _unused(wanted, paths)] = path
            lists += [column] * (knowledge.ontology.max_count(concept.iri, prop) != 1)
    if any(subclass.codes for subclass in knowledge.ontology.subclasses(concept.iri)):
        paths[_unused("kind", paths)] = "gx:kind"
    if concept.occurs:
        paths[_unused("source_url", paths)] = "gx:source"
    patterns = "\n    UNION ".join(f"{{ ?id {path} ?{column} }}" for column, path in paths.items() if path)
    return (
        f"#+ key: site id\n#+ lists: {' '.join(lists)}\n"
        f"SELECT {' '.join(f'?{column}' for column in paths)}\n"
        f"WHERE {{\n  ?id a <{iri}> ; gx:site ?site .\n  OPTIONAL {{\n    {patterns}\n  }}\n}}\n"
    )


def _columns(prop: Property, knowledge: Knowledge, *, is_foreign: bool) -> Iterator[tuple[str, str]]:
    """A node is shown by its name, or by the fields of the value that it was made from."""
    ontology, aliases = knowledge.ontology, knowledge.ontology.aliases.get(prop.iri)
    name = _snake(aliases[0] if aliases and is_foreign else prop.iri)
    if not prop.range:
        yield name, f"<{prop.iri}>"
        return
    fields = {field for grammar in grammars_of(prop, knowledge.grammars) for field in fields_of(grammar) or ()}
    parts = [part for part in ontology.properties_of(prop.range) if part.field in fields]
    if not parts or any(part.iri == terms.NAME for part in parts):
        yield name, f"<{prop.iri}>/schema:name"
    else:
        yield from ((f"{name}_{_snake(part.field or '')}", f"<{prop.iri}>/<{part.iri}>") for part in parts)


def _snake(iri: str) -> str:
    """'boat_hire' for boats:BoatHire."""
    return "_".join(plain_words(re.sub(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])", " ", terms.local_name(iri)))) or "value"


def _unused(name: str, taken: Collection[str]) -> str:
    return next(one for one in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if one not in taken)
