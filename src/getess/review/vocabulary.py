"""The ontology's terms, as a reviewer names them and is shown them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from getess.abstracts.claims import words_of
from getess.errors import GetessError
from getess.knowledge import terms
from getess.knowledge.findings import suggest
from getess.knowledge.load import Knowledge, load_knowledge
from getess.knowledge.ontology import Concept, Property, Use
from getess.knowledge.spelling import plain
from getess.store.catalogue import built_in, domains_to_use
from getess.store.exclusions import short_name
from getess.store.snapshot import Snapshot

_NAMING = (Use.CONCEPT, Use.AMBIGUOUS, Use.INDICATOR)


def label_of(iri: str) -> str:
    return "class" if iri == terms.TYPE else re.sub(r"(?<=[A-Z])(?=[A-Z][a-z])", " ", words_of(iri)).lower()


class Vocabulary:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.ontology = knowledge, knowledge.ontology
        self.prefixes: Mapping[str, str] = {**knowledge.prefixes, **built_in().prefixes}
        self._main = {alias: iri for iri, aliases in self.ontology.aliases.items() for alias in aliases}

    def name(self, iri: str) -> str:
        return short_name(iri, self.prefixes)

    def label(self, iri: str, language: str | None = "en") -> str:
        labels = self.ontology.concepts[iri].labels if iri in self.ontology.concepts else {}
        return labels.get(language) or labels.get("en") or next(iter(labels.values()), label_of(iri))

    def expanded(self, name: str) -> str:
        """A prefixed name as an IRI, and an equivalent term as the one that the engine uses."""
        prefix, colon, rest = (name := name.strip().strip("<>")).partition(":")
        iri = self.prefixes[prefix] + rest if colon and prefix in self.prefixes else name
        return self._main.get(iri, iri)

    def find(self, name: str, among: Collection[str]) -> str | None:
        """By its IRI, its prefixed name or its local name. Raises GetessError where that leaves a choice."""
        if (iri := self.expanded(name)) in among:
            return iri
        found = sorted(iri for iri in among if plain(terms.local_name(iri)) == plain(name))
        if len(found) > 1:
            raise GetessError(f'"{name}" can mean {" or ".join(map(self.name, found))}. Write one of these.')
        return found[0] if found else None

    def concept(self, iri: str) -> Concept:
        if iri not in self.ontology.concepts:
            raise GetessError(f"None of the domains has the class {self.name(iri)}. Name its domain with --domain.")
        return self.ontology.concepts[iri]

    def property_of(self, concepts: Iterable[str], name: str) -> Property | None:
        """None for the class, of which the code is only another name."""
        own = {prop.iri: prop for concept in concepts for prop in self.ontology.properties_of(concept)}
        found = self.find(name, own) or self.find(name, (terms.TYPE, terms.KIND))
        if found is None and name != label_of(terms.TYPE):
            known = [self.name(iri) if ":" in name else terms.local_name(iri) for iri in own]
            advice = suggest(name, known) or f" It can take: {', '.join(sorted(map(self.name, own)))}."
            raise GetessError(f'This thing cannot take the property "{name}".{advice}')
        return own.get(found or "")

    def family(self, concept: str) -> list[str]:
        """The classes that a thing of this one could have instead, the widest first."""
        ancestors, ranges = self.concept(concept).ancestors, {prop.range for prop in self.ontology.properties.values()}
        subjects = (iri for iri in ancestors if self.ontology.concepts[iri].occurs)
        root = next(subjects, None) or next((iri for iri in reversed(ancestors) if iri in ranges), concept)
        own = self.ontology.concepts[root]
        # A venue is a place, and does not become a subject by being corrected.
        others = {c.iri for c in self.ontology.subjects if c is not own}
        return [root, *(c.iri for c in self.ontology.subclasses(root) if others.isdisjoint(c.ancestors))]

    def with_aliases(self, iris: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(one for iri in iris for one in (iri, *self.ontology.aliases.get(iri, ()))))

    def wider(self, prop: Property) -> list[str]:
        return [iri for iri in prop.supers if iri in self.ontology.properties]

    def narrower(self, prop: str) -> list[str]:
        return [other.iri for other in self.ontology.properties.values() if prop in other.supers]

    def implied(self, prop: Property) -> tuple[str, ...]:
        """It and all that get a copy of its values."""
        return self.with_aliases((prop.iri, *self.wider(prop)))

    @cached_property
    def suggested_for(self) -> dict[str, Property]:
        """By the property that takes the suggestions."""
        return {prop.doubtful: prop for prop in self.ontology.properties.values() if prop.doubtful}

    @cached_property
    def words(self) -> dict[str, list[str]]:
        """Those that name a class or an option, or label a property."""
        found = defaultdict(list)
        for word in self.ontology.words:
            if word.use in _NAMING or (word.term in self._options and word.use is not Use.BLOCKER):
                found[word.term].append(word.text)
        return {term: list(dict.fromkeys(texts)) for term, texts in found.items()}

    @cached_property
    def _options(self) -> set[str]:
        return {option.id for prop in self.ontology.properties.values() for option in prop.options}


def vocabulary_for(snapshot: Snapshot, domains: Sequence[str]) -> tuple[Vocabulary, list[str]]:
    """Of the domains given, or else of those that the store was written with. With warnings for any that are gone."""
    names, warnings = domains_to_use(snapshot.domains, domains)
    return Vocabulary(load_knowledge(names)), warnings
