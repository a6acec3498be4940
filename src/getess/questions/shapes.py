"""What can be asked about the things of a class: the routes from one of them to its values."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from getess.knowledge import terms
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Concept, Occurs, Property, Use
from getess.knowledge.value_types import fields_of, grammars_of
from getess.questions.words import Role, Wording

MAX_STEPS = 3
OPERATOR, SITE = terms.GX + "Operator", terms.GX + "site"
# Fields of the core's types of value.
TOWN, POSTAL_CODE, COUNTRY, STREET = "city", "postal_code", "country", "street"
AMOUNTS, CURRENCY = ("amount", "low", "high"), "currency"

_WORD_START = re.compile(r"(?<=[a-zäöüß])(?=[A-ZÄÖÜ])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})|[\W_]+")
_WORDY_FIELDS = ("name", TOWN, STREET)
_ADDRESS_ORDER: dict[str | None, int] = {STREET: 1, "box": 2, POSTAL_CODE: 3, TOWN: 4, COUNTRY: 5}
_PLACE_GRAMMARS = ("place_name", "town")


class Holds(Enum):
    """What a route ends in."""

    TEXT = auto()
    """Words, of which a question may give only some."""
    CODE = auto()
    """Text that counts only as a whole."""
    PHONE = auto()
    NUMBER = auto()
    MONEY = auto()
    DATE = auto()
    TIME = auto()
    HOURS = auto()
    OPTION = auto()
    NODE = auto()
    OTHER = auto()


_BY_TYPE = {"money": Holds.MONEY, "phone": Holds.PHONE, "opening_hours": Holds.HOURS}
_BY_DATATYPE: dict[str | None, Holds] = {
    **{"integer": Holds.NUMBER, "decimal": Holds.NUMBER, "number": Holds.NUMBER, "date": Holds.DATE},
    **{"time": Holds.TIME, "dateTime": Holds.TIME, "boolean": Holds.OPTION, "flag": Holds.OPTION},
}
"""Also by the type of a grammar, or the field of a value."""


@dataclass(frozen=True, slots=True)
class Route:
    steps: tuple[Property, ...]
    holds: Holds
    owner: str
    """The class that has the last step."""
    by_operator: bool = False
    """It starts at the operator of the thing's site."""

    @property
    def last(self) -> Property:
        return self.steps[-1]

    @property
    def is_a_name(self) -> bool:
        return self.last.iri == terms.NAME or self.last.naming

    @property
    def is_direct(self) -> bool:
        return len(self.steps) == 1 and not self.by_operator

    @property
    def is_own_name(self) -> bool:
        return self.is_a_name and self.is_direct

    @property
    def label(self) -> str:
        """'managing director' for the name of one, and 'city' for that of an address."""
        if self.last.field and self.last.field in _ADDRESS_ORDER:
            return self.last.field.replace("_", " ")
        if self.is_a_name and len(self.steps) == 1:
            return "operator" if self.by_operator else "name"
        is_a_field = len(self.steps) > 1 and self.last.field and not self.last.derived_from
        return words_of(self.steps[-2 if is_a_field else -1].iri)

    def begins_with(self, other: "Route") -> bool:
        return self.by_operator == other.by_operator and self.steps[: len(other.steps)] == other.steps


def words_of(iri: str) -> str:
    return _WORD_START.sub(" ", terms.local_name(iri)).lower().strip() or "value"


class Shape:
    """Of a class that heads abstracts."""

    def __init__(self, concept: Concept, knowledge: Knowledge, wording: Wording) -> None:
        self.concept, self.ontology, self.grammars = concept, knowledge.ontology, knowledge.grammars
        self.is_listed = concept.occurs is Occurs.AS_RECORDS
        self._wording = wording
        self.routes = list(self._walk((), concept.iri))
        self.borrowed: list[Route] = []
        """What only its site's operator has."""
        if concept.iri != OPERATOR:
            own = {route.steps[0] for route in self.routes if not route.is_own_name}
            of_operator = (replace(route, by_operator=True) for route in self._walk((), OPERATOR))
            self.borrowed = [route for route in of_operator if route.steps[0] not in own]

    def _walk(self, steps: tuple[Property, ...], owner: str) -> Iterator[Route]:
        classes = (owner, *(concept.iri for concept in self.ontology.subclasses(owner)))
        for prop in dict.fromkeys(prop for iri in classes for prop in self.ontology.properties_of(iri)):
            if prop not in steps and terms.NAME not in prop.supers and (not steps or self._goes_on(steps[-1], prop)):
                yield Route((*steps, prop), self._holds(prop), owner)
                if prop.range in self.ontology.concepts and len(steps) + 1 < MAX_STEPS:
                    yield from self._walk((*steps, prop), prop.range or "")

    def _goes_on(self, before: Property, prop: Property) -> bool:
        """A node that a grammar made has only the fields of its value, and a place an address too."""
        if prop.rolls_up:  # The whole has it too, by a shorter route.
            return False
        if not (grammars := grammars_of(before, self.grammars)) or prop.qualifies:
            return not prop.contact
        if prop.iri == terms.NAME:
            return any(grammar.type in ("text", "person") for grammar in grammars)
        if prop.iri == terms.ADDRESS:
            return self.ontology.is_a(before.range or "", terms.PLACE)
        is_a_field = prop.field and not prop.derived_from
        return bool(is_a_field) and any(prop.field in (fields_of(grammar) or ()) for grammar in grammars)

    def _holds(self, prop: Property) -> Holds:
        types = {grammar.type for grammar in grammars_of(prop, self.grammars)}
        if special := next((holds for name, holds in _BY_TYPE.items() if name in types), None):
            return special
        if prop.range:
            return Holds.NODE
        if prop.options:
            return Holds.OPTION if all(option.value for option in prop.options) else Holds.TEXT
        for name in (terms.local_name(prop.datatype or ""), *sorted(types), prop.field):
            if name in _BY_DATATYPE:
                return _BY_DATATYPE[name]
        if source := prop.field == "until" and self.ontology.properties.get(prop.derived_from or ""):
            return self._holds(source)
        is_doubtful = any(other.doubtful == prop.iri for other in self.ontology.properties.values())
        if prop.detail_link or is_doubtful or prop.field in (CURRENCY, "zone", "title"):
            return Holds.OTHER
        is_wordy = prop.field in _WORDY_FIELDS if prop.field else types <= {"text", "person"}
        return Holds.TEXT if is_wordy else Holds.CODE

    def holding(self, holds: Holds) -> list[Route]:
        return [route for route in self.routes if route.holds is holds]

    def below(self, route: Route) -> list[Route]:
        """Those that go one step further."""
        longer = (other for other in (*self.routes, *self.borrowed) if len(other.steps) == len(route.steps) + 1)
        return [other for other in longer if other.begins_with(route)]

    def to_property(self, iri: str) -> list[Route]:
        """A field of an address is that of the seat, not that of a post office box."""
        routes = _shortest(route for route in (*self.routes, *self.borrowed) if route.last.iri == iri)
        return [route for route in routes if route in self.places] or routes

    def to_class(self, iri: str) -> list[Route]:
        """To the parts of this class."""
        nodes = (route for route in self.holding(Holds.NODE) if self.ontology.is_a(iri, route.last.range))
        return _shortest(route for route in nodes if not route.last.grammars)

    @cached_property
    def money(self) -> list[Route]:
        """The routes of the property that a price means: the anchor, or else the one that needs a label least."""
        routes = self.holding(Holds.MONEY)
        best = max(routes, key=lambda one: (one.last.iri == self.concept.anchor, one.last.unlabelled), default=None)
        return [route for route in routes if best and route.last is best.last]

    def label_of(self, route: Route) -> str:
        """An amount is a price if pages call it that. A salary is none."""
        return "price" if route in self.money and route.last.iri in self._labelled(Role.COST) else route.label

    def _labelled(self, role: Role) -> set[str]:
        """The properties that pages label with a function word of this role."""
        return self._by_role.get(role, set())

    @cached_property
    def _by_role(self) -> dict[Role | None, set[str]]:
        own = {step.iri for route in self.routes for step in route.steps}
        found: dict[Role | None, set[str]] = {}
        for word in self.ontology.words:
            if word.term in own and word.use is Use.INDICATOR and word.text.isalpha():
                found.setdefault(self._wording.role_of(word.text), set()).add(word.term)
        return found

    @cached_property
    def day(self) -> Route | None:
        return self._main(Holds.DATE)

    @cached_property
    def clock(self) -> Route | None:
        return self._main(Holds.TIME)

    def _main(self, holds: Holds) -> Route | None:
        routes = (route for route in self.holding(holds) if len(route.steps) == 1 and not route.last.derived_from)
        return max(routes, key=lambda one: (one.last.iri == self.concept.anchor, one.last.unlabelled), default=None)

    @property
    def is_dated(self) -> bool:
        return self.day is not None and self.day.last.iri == self.concept.anchor

    def end_of(self, day: Route) -> Route | None:
        return next((route for route in self.holding(Holds.DATE) if route.last.derived_from == day.last.iri), None)

    @cached_property
    def when(self) -> list[Route]:
        if self.day:
            return [route for route in (self.day, self.end_of(self.day), self.clock) if route]
        rules = (route for route in self.routes if self.clock and route.last.iri == self.concept.anchor)
        return [*rules, self.clock] if self.clock else self.holding(Holds.HOURS)

    @cached_property
    def places(self) -> list[Route]:
        """The routes to texts that say where a thing is. One that has none is where its site's operator is."""
        labelled = self._labelled(Role.WHERE)

        def is_a_place(route: Route) -> bool:
            if route.holds not in (Holds.TEXT, Holds.CODE) or any(step.part_of for step in route.steps):
                return False
            is_marked = any(step.iri == terms.ADDRESS or step.iri in labelled for step in route.steps)
            is_named = len(route.steps) > 1 and route.is_a_name and self.ontology.is_a(route.owner, terms.PLACE)
            return is_marked or is_named or any(name in _PLACE_GRAMMARS for name in route.last.grammars)

        return as_addressed(list(filter(is_a_place, self.routes)) or filter(is_a_place, self.borrowed))

    @cached_property
    def towns(self) -> list[Route]:
        towns = [route for route in self.places if route.last.field == TOWN]
        return towns or [route for route in self.places if not route.last.field]

    def address_field(self, field: str) -> list[Route]:
        return _shortest(
            route
            for route in (*self.routes, *self.borrowed)
            if route.last.field == field and any(step.iri == terms.ADDRESS for step in route.steps)
        )

    @cached_property
    def texts(self) -> list[Route]:
        """The routes whose values a question may name. Parts without a key are named by their class's label."""

        def is_free(route: Route) -> bool:
            if route.holds not in (Holds.TEXT, Holds.CODE):
                return False
            return len(route.steps) == 1 or bool(route.steps[-2].grammars or self.ontology.concepts[route.owner].key)

        borrowed = (route for route in self.borrowed if self.is_listed and (route.is_a_name or route in self.places))
        return [*filter(is_free, self.routes), *(r for r in borrowed if len(r.steps) == 1 or r in self.places)]


def as_addressed(routes: Iterable[Route]) -> list[Route]:
    """In the order in which an address is written."""
    return sorted(routes, key=lambda route: _ADDRESS_ORDER.get(route.last.field, 0))


def _shortest(routes: Iterable[Route]) -> list[Route]:
    found = list(routes)
    least = min(((route.by_operator, len(route.steps)) for route in found), default=None)
    return [route for route in found if (route.by_operator, len(route.steps)) == least]
