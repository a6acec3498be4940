"""The ontology as the engine uses it: concepts, properties and contexts with their annotations."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Literal

import networkx as nx

from getess.knowledge import terms
from getess.knowledge.asking import Asking
from getess.knowledge.gathering import LinkRule


class Use(StrEnum):
    """What a word does for its term."""

    CONCEPT = "concept"
    AMBIGUOUS = "ambiguous"
    INDICATOR = "indicator"
    CUE = "cue"
    HEADING = "heading"
    BLOCKER = "blocker"


class Reach(Enum):
    """How far a context extends from the word that signals it. The values are the names in the core ontology."""

    NEXT_WORDS = "NextWords"
    FOLLOWING = "Following"
    CLAUSE = "Clause"
    REST = "RestOfSentence"
    SENTENCE = "Sentence"
    LABEL = "Label"
    CARD = "Card"


class Occurs(Enum):
    ONCE_PER_SITE = "OncePerSite"
    ONCE_OR_LISTED = "OnceOrListed"
    AS_RECORDS = "AsRecords"


class Place(StrEnum):
    """Where on a site a cue counts."""

    NAME = "InName"
    TITLE = "InTitle"
    HOST = "InHost"
    NAVIGATION = "InNavigation"
    TEXT = "InText"


class Measure(StrEnum):
    PAGES = "PageCount"
    WORDS = "WordCount"
    LINKS = "InternalLinkCount"
    RECORDS = "RecordCount"
    OWN_PAGE = "OwnPage"
    UPCOMING = "UpcomingShare"
    YEARLESS = "YearlessShare"
    WEEKDAYS = "WeekdayShare"
    NEWEST_FIRST = "NewestFirstShare"


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    language: str | None
    term: str
    use: Use


@dataclass(frozen=True, slots=True)
class Context:
    iri: str
    reach: Reach
    unless: frozenset[str]
    grammars: tuple[str, ...]
    page_kind: bool


@dataclass(frozen=True, slots=True)
class Conditions:
    """The contexts that a mention must avoid or stand in."""

    excluded_by: frozenset[str] = frozenset()
    denied_by: frozenset[str] = frozenset()
    requires: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Cue:
    """A weighted sign for a class: words, the labels of a class, a fact, or a measure of the site."""

    id: str
    weight: float
    most: int
    places: frozenset[Place]
    labels_of: str | None
    fact: str | None
    values: frozenset[str]
    measure: Measure | None
    at_least: float
    at_most: float
    under: frozenset[str]
    """For records: the contexts that count where they stand in one."""
    grammars: tuple[str, ...]
    """For records: the grammars that count where their titles match one."""


@dataclass(frozen=True, slots=True)
class Column:
    """A column in the user's list of sites that gives a default."""

    headers: tuple[str, ...]
    chain: tuple[str, ...]
    """The properties that lead from a subject to the value."""


@dataclass(frozen=True, slots=True)
class Concept:
    iri: str
    ancestors: tuple[str, ...]
    """Itself, then its superclasses, nearest first."""
    labels: Mapping[str | None, str]
    codes: tuple[str, ...]
    key: tuple[str, ...]
    conditions: Conditions
    occurs: Occurs | None
    listed_under: frozenset[str]
    """The contexts whose headings announce a list of such things."""
    cues: tuple[Cue, ...]
    threshold: float
    bias: float
    trust: Mapping[str, float]
    """How far facts are believed on each kind of page."""
    decided_on: Mapping[str, frozenset[str]]
    """For some properties, the kinds of page whose values shut out all others."""
    markup_types: frozenset[str]
    markup_members: tuple[str, ...]
    """For records: the keys by which an item in markup is only a group of others."""
    max_counts: Mapping[str, int]
    withholds_facts: bool
    anchor: str | None
    """For records: the property of which each has a value. Without one, they are found by their titles."""
    columns: tuple[Column, ...]
    link_rules: tuple[LinkRule, ...]
    parked: bool
    """A site whose subject is of this class is no real one."""


@dataclass(frozen=True, slots=True)
class Option:
    """Words that set a qualifier; without a value, the page's own words are the value."""

    id: str
    value: str | None
    kind: Literal["text", "term", "flag"] = "text"
    grammars: tuple[str, ...] = ()
    superseded: bool = False
    """A record in this state has made way for a later one."""


@dataclass(frozen=True, slots=True, eq=False)
class Property:
    iri: str
    domains: frozenset[str]
    range: str | None
    supers: tuple[str, ...]
    functional: bool
    grammars: tuple[str, ...]
    unlabelled: float
    field: str | None
    derived_from: str | None
    options: tuple[Option, ...]
    routes: Mapping[str, str]
    conditions: Conditions
    contact: bool
    naming: bool
    from_heading: bool
    """Its label in a heading speaks for the whole section. In a record, the section's heading is its value."""
    part_of: bool
    rolls_up: bool
    qualifies: bool
    default_from: str | None
    yields_to: frozenset[str]
    """The properties that make this one needless for a value that they have too."""
    markup_keys: tuple[str, ...]
    names_parts: str | None
    """The class of the parts that a header or heading names by words that the ontology lacks."""
    element_names: frozenset[str]
    """Words that, among the class names of an element in a record, say that it holds the value."""
    inherited: bool
    """A record without a value takes that of its heading, or the only one that the page states outside all records."""
    on_date: str | None
    """The property whose date makes a moment of this one's time of day."""
    detail_link: bool
    doubtful: str | None
    """For a list of names: the property that takes the doubtful ones."""
    readers: tuple[str, ...]
    """Those of other packages."""
    datatype: str | None
    """Its range, where that is no class."""

    @property
    def own_grammars(self) -> list[str]:
        """Without those that only catch another property's value under this one's label."""
        return [name for name in self.grammars if name not in self.routes]


@dataclass(frozen=True)
class Ontology:
    concepts: Mapping[str, Concept]
    properties: Mapping[str, Property]
    contexts: Mapping[str, Context]
    words: tuple[Word, ...]
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The terms that are equivalent to a class or a property. Only the results use them."""
    asking: Asking = field(default_factory=Asking)
    _subclasses: dict[str, list[Concept]] = field(default_factory=dict, repr=False)
    _attached: dict[str, list[Property]] = field(default_factory=dict, repr=False)
    _paths: dict[tuple[str, str], tuple[Property, ...]] = field(default_factory=dict, repr=False)

    def is_a(self, concept: str, other: str | None) -> bool:
        return other in self.concepts[concept].ancestors

    def properties_of(self, concept: str) -> tuple[Property, ...]:
        return self._properties_by_concept[concept]

    def subclasses(self, concept: str) -> list[Concept]:
        if concept not in self._subclasses:
            self._subclasses[concept] = [other for other in self.concepts.values() if concept in other.ancestors[1:]]
        return self._subclasses[concept]

    def has_labels(self, concept: str) -> bool:
        return concept in self._labelled

    def derived_from(self, prop: str) -> list[Property]:
        return self._derived.get(prop, [])

    def attached_properties(self, subject: str) -> list[Property]:
        """The properties that a grammar fills on the parts of a subject; without labels, maybe on the subject too."""
        if subject not in self._attached:
            self._attached[subject] = [
                prop
                for prop in self.properties.values()
                if prop.grammars and (prop.unlabelled or prop not in self.properties_of(subject))
                if not prop.detail_link and any(self.path(subject, domain) for domain in prop.domains - {terms.THING})
            ]
        return self._attached[subject]

    def max_count(self, concept: str, prop: Property) -> int | None:
        return 1 if prop.functional else self.concepts[concept].max_counts.get(prop.iri)

    def path(self, source: str, target: str) -> tuple[Property, ...]:
        """The shortest chain of properties from one concept to another; empty where there is none."""
        if (source, target) not in self._paths:
            self._paths[source, target] = self._shortest_path(source, target)
        return self._paths[source, target]

    @cached_property
    def subjects(self) -> tuple[Concept, ...]:
        """The classes that head abstracts. Those that others take defaults from come first."""
        lenders = {prop.default_from for prop in self.properties.values()}
        found = [concept for concept in self.concepts.values() if concept.occurs]
        return tuple(sorted(found, key=lambda concept: (concept.iri not in lenders, concept.iri)))

    @cached_property
    def _derived(self) -> dict[str | None, list[Property]]:
        found: dict[str | None, list[Property]] = {}
        for prop in self.properties.values():
            found.setdefault(prop.derived_from, []).append(prop)
        return found

    @cached_property
    def _labelled(self) -> frozenset[str]:
        named = {word.term for word in self.words if word.use is Use.CONCEPT and word.term in self.concepts}
        return frozenset(ancestor for term in named for ancestor in self.concepts[term].ancestors)

    @cached_property
    def _properties_by_concept(self) -> dict[str, tuple[Property, ...]]:
        return {
            iri: tuple(prop for prop in self.properties.values() if prop.domains & {*concept.ancestors, terms.THING})
            for iri, concept in self.concepts.items()
        }

    @cached_property
    def _relations(self) -> nx.DiGraph[str]:
        """Concepts joined by the properties that relate mentions; those that a grammar fills relate values."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_nodes_from(self.concepts)
        for iri in self.concepts:
            for prop in self.properties_of(iri):
                if prop.range and not prop.grammars and not prop.qualifies:
                    graph.add_edge(iri, prop.range, property=prop)
        return graph

    def _shortest_path(self, source: str, target: str) -> tuple[Property, ...]:
        routes = nx.single_source_shortest_path(self._relations, source)
        ending = [routes[iri] for iri in self.concepts[target].ancestors if len(routes.get(iri, ())) > 1]
        if not ending:
            return ()
        shortest: list[str] = min(ending, key=len)
        return tuple(self._relations.edges[edge]["property"] for edge in pairwise(shortest))
