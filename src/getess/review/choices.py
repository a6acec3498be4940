"""What a form can offer: the properties that a thing can take, and the terms that can get a label."""

from dataclasses import dataclass
from typing import Literal

from getess.knowledge import terms
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import plain
from getess.review.values import example_of
from getess.review.vocabulary import Vocabulary, label_of
from getess.store.exclusions import Cover

MAX_SHOWN_WORDS = 8


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str


@dataclass(frozen=True, slots=True)
class Field:
    property: str
    label: str
    single: bool
    example: str | None
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    name: str
    label: str
    kind: Literal["class", "property"]
    words: tuple[str, ...]


def fields_of(concept: str, vocabulary: Vocabulary, excluded: Cover) -> list[Field]:
    ontology, family = vocabulary.ontology, vocabulary.family(concept)
    fields = [
        Field(
            prop.iri,
            label_of(prop.iri),
            ontology.max_count(concept, prop) == 1,
            example_of(prop, vocabulary),
            _choices(prop, vocabulary),
        )
        for prop in ontology.properties_of(concept)
        if prop.iri not in excluded.properties | excluded.wholes
    ]
    if len(family) > 1:
        fields.append(Field(terms.TYPE, label_of(terms.TYPE), True, None, _classes(family, vocabulary)))
    return sorted(fields, key=lambda field: field.label)


def find_terms(text: str, vocabulary: Vocabulary, limit: int) -> list[Term]:
    """Those with a name or word like the text: equal, then beginning with it, then holding it."""
    sought, found = plain(text), []
    for iri, kind in labelled_terms(vocabulary).items():
        words = vocabulary.words.get(iri, [])
        spellings = [plain(one) for one in (vocabulary.label(iri), terms.local_name(iri), vocabulary.name(iri), *words)]
        if ranks := [
            (one != sought, not one.startswith(sought), n) for n, one in enumerate(spellings) if sought in one
        ]:
            shown = sorted(words, key=lambda word: (sought not in plain(word), not word[0].isalnum()))[:MAX_SHOWN_WORDS]
            found.append((min(ranks), Term(iri, vocabulary.name(iri), vocabulary.label(iri), kind, tuple(shown))))
    return [term for _, term in sorted(found, key=lambda pair: (pair[0], pair[1].label, pair[1].term))[:limit]]


def labelled_terms(vocabulary: Vocabulary) -> dict[str, Literal["class", "property"]]:
    """Without the properties that no label leads to, such as a field of another's value."""
    ontology = vocabulary.ontology
    properties = (
        p.iri
        for p in ontology.properties.values()
        if p.domains and (p.grammars or p.iri in vocabulary.words or p.datatype)
    )
    return {**dict.fromkeys(ontology.concepts, "class"), **dict.fromkeys(properties, "property")}


def _choices(prop: Property, vocabulary: Vocabulary) -> tuple[Choice, ...]:
    if prop.range and not prop.grammars and vocabulary.ontology.has_labels(prop.range):
        return _classes([concept.iri for concept in vocabulary.ontology.subclasses(prop.range)], vocabulary)
    if prop.datatype == terms.XSD + "boolean":
        return Choice("true", "yes"), Choice("false", "no")
    values = [option.value for option in prop.options]
    return tuple(Choice(value, label_of(value).replace("_", " ")) for value in values if value) if all(values) else ()


def _classes(iris: list[str], vocabulary: Vocabulary) -> tuple[Choice, ...]:
    choices = (Choice(vocabulary.name(iri), vocabulary.label(iri)) for iri in iris)
    return tuple(sorted(choices, key=lambda choice: choice.label.casefold()))
