"""A class that occurs as records, with its properties sorted by how a record gives them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from getess.knowledge import terms
from getess.knowledge.lexicon import Lexicon
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Option, Property, Word

CONTACT_TYPES = ("email", "phone")


@dataclass(frozen=True, eq=False)
class Kind:
    concept: Concept
    knowledge: Knowledge
    anchor: Property
    """It is the title, where the class names no other."""
    title: Property
    valued: tuple[Property, ...]
    """Their values, such as times and amounts, are found anywhere in a line."""
    worded: tuple[Property, ...]
    """Their values, such as a place's name, fill a field."""
    states: dict[str, tuple[Property, Option]]
    """The options of the class's own properties, by their ids."""
    qualifiers: dict[str, tuple[Property, Option]]
    """Those of the properties of its values."""
    place: Property | None
    """It leads to something with an address."""
    names: Property | None
    link: Property | None

    def type_of(self, prop: Property) -> str:
        return _type_of(prop, self.knowledge)

    @property
    def is_titled(self) -> bool:
        """Its records are found by their titles."""
        return self.anchor is self.title

    @cached_property
    def is_timed(self) -> bool:
        """Its things take place. Other things are told apart, divided and described by other signs."""
        return self.is_dated or (self.start_time is not None and self.type_of(self.anchor) == "text")

    @cached_property
    def is_dated(self) -> bool:
        return self.type_of(self.anchor) == "date"

    @property
    def is_keyed_by_anchor(self) -> bool:
        """Things of one title differ by their anchors, unless `owl:hasKey` leaves that out."""
        return not self.is_titled and (not self.concept.key or self.anchor.iri in self.concept.key)

    @cached_property
    def further_key(self) -> list[Property]:
        """What `owl:hasKey` names beside the title and the anchor."""
        return [prop for prop in (*self.valued, *self.worded) if prop.iri in self.concept.key]

    @cached_property
    def foreign(self) -> frozenset[str]:
        """The properties of other classes, whose labels must not hide its own."""
        ontology = self.knowledge.ontology
        return frozenset(ontology.properties).difference(prop.iri for prop in ontology.properties_of(self.concept.iri))

    @cached_property
    def rivals(self) -> set[str]:
        """The other properties whose values look like the anchor's: a deposit beside a price."""
        return {prop.iri for prop in self.by_type.get(self.type_of(self.anchor), ()) if not prop.derived_from}

    @cached_property
    def start_time(self) -> Property | None:
        """The property of a time without a label. Each of its values makes a thing of its own."""
        times = (prop for prop in self.valued if prop.unlabelled and self.type_of(prop) == "time")
        return None if self.is_titled else next(times, None)

    @cached_property
    def by_type(self) -> dict[str, list[Property]]:
        """The valued properties, by their type of value."""
        return {name: [p for p in self.valued if self.type_of(p) == name] for name in map(self.type_of, self.valued)}

    @cached_property
    def grammars_by_type(self) -> dict[str, list[str]]:
        return {name: [*dict.fromkeys(g for p in props for g in p.grammars)] for name, props in self.by_type.items()}

    @cached_property
    def lendable(self) -> list[Property]:
        """What a record may take from around it."""
        return [*dict.fromkeys((*self.valued, *(prop for prop, _ in self.states.values())))]

    @cached_property
    def state_words(self) -> list[Word]:
        return [word for word in self.knowledge.ontology.words if word.term in self.states]

    @cached_property
    def state_lexicon(self) -> Lexicon:
        return Lexicon(self.state_words)

    @cached_property
    def has_marks(self) -> bool:
        """The ontology has a symbol, or letters in brackets, for one of its states."""
        return any(not word.text.strip("*")[:1].isalnum() or "_" in word.text for word in self.state_words)

    @cached_property
    def labels_by_type(self) -> dict[str, set[str]]:
        """The terms whose words say something about a value: properties, options, and contexts that rule it out."""
        found: dict[str, set[str]] = {name: set() for name in self.by_type}
        for prop in self.valued:
            parts = self.knowledge.ontology.properties_of(prop.range) if prop.range else ()
            options = (option.id for part in parts for option in part.options)
            found[self.type_of(prop)].update((prop.iri, *options, *prop.conditions.excluded_by))
        return found

    def is_a_placeholder(self, text: str) -> bool:
        return bool(self.knowledge.grammars["placeholder"].find(text))

    def derived(self, prop: Property, field: str) -> Property | None:
        return next((other for other in self.knowledge.ontology.derived_from(prop.iri) if other.field == field), None)


@lru_cache(maxsize=1024)
def _type_of(prop: Property, knowledge: Knowledge) -> str:
    """A text grammar beside another reads what stands for such a value: 'on request'."""
    types = (knowledge.grammars[name].type for name in prop.grammars)
    return next((name for name in types if name != "text"), "text")


@lru_cache(maxsize=32)
def kind_of(iri: str, knowledge: Knowledge) -> Kind:
    ontology = knowledge.ontology
    concept, own = ontology.concepts[iri], ontology.properties_of(iri)
    titles = [prop for prop in own if terms.NAME in prop.supers]
    name = ontology.properties[terms.NAME]
    title = min(titles, key=lambda prop: (prop.iri != concept.anchor, terms.THING in prop.domains), default=name)
    anchor = title if concept.anchor in (None, terms.NAME) else ontology.properties[concept.anchor or ""]
    rest = [prop for prop in own if prop not in (anchor, name, *titles)]
    valued = [prop for prop in rest if _type_of(prop, knowledge) != "text"]
    worded = [p for p in rest if p not in valued and not (p.options or p.detail_link or p.derived_from)]
    parts = [part for prop in (anchor, *valued) if prop.range for part in ontology.properties_of(prop.range)]
    return Kind(
        concept=concept,
        knowledge=knowledge,
        anchor=anchor,
        title=title,
        valued=tuple(valued),
        worded=tuple(worded),
        states={option.id: (prop, option) for prop in rest for option in prop.options},
        qualifiers={option.id: (part, option) for part in parts for option in part.options},
        place=next((p for p in worded if p.range and ontology.is_a(p.range, terms.PLACE)), None),
        names=next((prop for prop in worded if prop.doubtful), None),
        link=next((prop for prop in rest if prop.detail_link), None),
    )
