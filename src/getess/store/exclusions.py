"""From the name of a property or class to all the terms that excluding it covers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING

from getess.errors import GetessError
from getess.knowledge.domains import Domain, find_domains
from getess.knowledge.findings import suggest
from getess.knowledge.terms import NAME, SCHEMA, local_name

if TYPE_CHECKING:
    from getess.knowledge.ontology import Ontology

PERSON = SCHEMA + "Person"


@dataclass(frozen=True, slots=True)
class Cover:
    """A store remembers it, so that it holds whichever domains a later run has."""

    properties: frozenset[str] = frozenset()
    classes: frozenset[str] = frozenset()
    supers: frozenset[str] = frozenset()
    """The properties that get a copy of an excluded value."""
    wholes: frozenset[str] = frozenset()
    """The properties and classes whose things the history may describe by an excluded value."""

    def __or__(self, other: "Cover") -> "Cover":
        return Cover(*(mine | theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


def ontologies_of(domains: Sequence[Domain], *, built_in: bool = False) -> list["Ontology"]:
    """With `built_in` also that of all built-in domains, from which a store may have facts."""
    from getess.knowledge.load import knowledge_of  # It imports rdflib, which a query need not wait for.

    sets = dict.fromkeys([tuple(domains), find_domains() if built_in else ()])
    return [knowledge_of(chosen).ontology for chosen in sets if chosen]


def all_terms(ontologies: Iterable["Ontology"]) -> set[str]:
    return {term for one in ontologies for term in _with_aliases([*one.properties, *one.concepts], one)}


def find_term(name: str, terms: Iterable[str], prefixes: Mapping[str, str]) -> str:
    """By its IRI, its prefixed name or its local name."""
    spellings = {iri: {iri, f"<{iri}>", local_name(iri), *_prefixed(iri, prefixes)} for iri in terms}
    for fold in (str, str.casefold):
        found = [iri for iri, names in spellings.items() if fold(name.strip()) in map(fold, names)]
        if len(found) > 1:
            choices = ", ".join(sorted(short_name(iri, prefixes) for iri in found))
            raise GetessError(f'"{name}" can mean several terms. Choose from: {choices}.')
        if found:
            return found[0]
    known = [short_name(iri, prefixes) if ":" in name else local_name(iri) for iri in spellings]
    advice = suggest(name, known) or " Write it like schema:email, or schema:Person for all people."
    raise GetessError(f'There is no property or class "{name}".{advice}')


def short_name(iri: str, prefixes: Mapping[str, str]) -> str:
    return min(_prefixed(iri, prefixes), key=len, default=iri)


def cover_of(term: str, ontology: "Ontology") -> Cover:
    named = {term} | {iri for iri, aliases in ontology.aliases.items() if term in aliases}
    classes = {iri for iri, concept in ontology.concepts.items() if named.intersection(concept.ancestors)}
    found = [
        prop
        for iri, prop in ontology.properties.items()
        if named.intersection((iri, *prop.supers)) or prop.range in classes
    ]
    properties = {prop.iri for prop in found} | {prop.doubtful for prop in found if prop.doubtful}
    supers = {iri for prop in found for iri in prop.supers} - properties
    # A thing goes by its name, a record by its anchor too, and one without a name by its fields.
    owners = {iri for prop in found if prop.field for iri in prop.domains} - {PERSON}
    wholes = {iri for iri, concept in ontology.concepts.items() if NAME in properties or concept.anchor in properties}
    wholes |= {
        iri
        for iri, prop in ontology.properties.items()
        if prop.range and (NAME in properties or owners.intersection(ontology.concepts[prop.range].ancestors))
    }
    return Cover(*(_with_aliases(terms, ontology) for terms in (properties, classes, supers, wholes)))


def _with_aliases(terms: Iterable[str], ontology: "Ontology") -> frozenset[str]:
    return frozenset(name for iri in terms for name in (iri, *ontology.aliases.get(iri, ())))


def _prefixed(iri: str, prefixes: Mapping[str, str]) -> list[str]:
    return [f"{name}:{iri.removeprefix(space)}" for name, space in prefixes.items() if iri.startswith(space)]
