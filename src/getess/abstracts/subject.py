"""A subject: a thing that heads an abstract, with the regions of the site that speak of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from getess.abstracts.claims import Node
from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading, Region
from getess.abstracts.seat import Seat
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Ontology, Property
from getess.language.analysis import Span
from getess.structure.document import Item


@dataclass(frozen=True, eq=False)
class Subject:
    concept: Concept
    node: Node
    knowledge: Knowledge
    regions: Sequence[Region]
    items: Sequence[tuple[Reading, Item]]
    """The embedded objects that describe it."""
    main_pages: frozenset[int]
    entries: Sequence[tuple[Reading, Span]] = ()
    """The words that name it in a list of its kind."""
    listed: bool = False
    """It is one of several, and not what the site as a whole is about."""

    @cached_property
    def ontology(self) -> Ontology:
        return self.knowledge.ontology

    @cached_property
    def properties(self) -> tuple[Property, ...]:
        return self.ontology.properties_of(self.concept.iri)

    @cached_property
    def attached_properties(self) -> list[Property]:
        return self.ontology.attached_properties(self.concept.iri)

    @cached_property
    def valued_properties(self) -> list[Property]:
        """Those that labels and bare values fill. Names, the seat and the values of parts have readers of their own."""
        attached, grammars = self.attached_properties, self.knowledge.grammars
        return [
            prop
            for prop in self.properties
            if prop.grammars
            and not prop.naming
            and prop not in attached
            and grammars[prop.grammars[0]].type != "address"
        ]

    @cached_property
    def seat(self) -> Seat:
        return Seat(self.concept, self.regions, self.items, listed=self.listed)

    def is_decisive(self, prop: str, evidence: Evidence) -> bool:
        """It stands in the body of the kind of page that has the last word on the property."""
        kinds = self.concept.decided_on.get(prop)
        if not kinds or evidence.start is None or evidence.origin != "text" or self.listed:
            return False
        reading = self._by_url[evidence.url]
        return bool(kinds.intersection(reading.kinds_at(reading.document.line_at(evidence.start))))

    @cached_property
    def _by_url(self) -> dict[str, Reading]:
        return {reading.document.url: reading for reading in self.readings()}

    def readings(self) -> Iterator[Reading]:
        return iter({region.reading: None for region in self.regions})
