"""A subject: a thing that heads an abstract, with the regions of the site that speak of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from getess.abstracts.claims import Node
from getess.abstracts.reading import Reading, Region
from getess.abstracts.seat import Seat
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Ontology, Property
from getess.structure.document import Item, Line


@dataclass(frozen=True, eq=False)
class Subject:
    concept: Concept
    node: Node
    knowledge: Knowledge
    regions: Sequence[Region]
    items: Sequence[tuple[Reading, Item]]
    """The embedded objects that describe it."""
    main_pages: frozenset[int]
    entries: Sequence[tuple[Reading, Line]] = ()
    """The lines that name it in a list of its kind."""
    listed: bool = False
    """It is one of several, and not what the site as a whole is about."""

    @property
    def ontology(self) -> Ontology:
        return self.knowledge.ontology

    @property
    def properties(self) -> tuple[Property, ...]:
        return self.ontology.properties_of(self.concept.iri)

    @cached_property
    def seat(self) -> Seat:
        return Seat(self.concept, self.regions, self.items, listed=self.listed)

    def readings(self) -> Iterator[Reading]:
        return iter({region.reading: None for region in self.regions})
