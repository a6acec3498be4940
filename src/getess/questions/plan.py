"""What a question means: a class, conditions on its things, and what is asked of them."""

from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from typing import TypeAlias

from getess.knowledge.asking import AskedKind
from getess.knowledge.ontology import Option
from getess.questions.shapes import Route, Shape
from getess.questions.texts import Fit


@dataclass(frozen=True, slots=True)
class IsA:
    concept: str
    kind: AskedKind | None = None


@dataclass(frozen=True, slots=True)
class HasPart:
    routes: tuple[Route, ...]
    concept: str


@dataclass(frozen=True, slots=True)
class HasAny:
    routes: tuple[Route, ...]


@dataclass(frozen=True, slots=True)
class HasOption:
    route: Route
    option: Option


@dataclass(frozen=True, slots=True)
class Match:
    route: Route
    values: tuple[str, ...]
    words: tuple[str, ...] = ()
    """Patterns that a value must all have. They stand in for values that are too many to list."""


@dataclass(frozen=True, slots=True)
class HasText:
    """One of the matches holds."""

    text: str
    matches: tuple[Match, ...]
    fit: Fit
    """NONE where the store lacks the text."""
    is_a_name: bool = False
    """It names a thing or a person, not a place or a sort."""


@dataclass(frozen=True, slots=True)
class OnSite:
    site: str


@dataclass(frozen=True, slots=True)
class InCountry:
    route: Route
    code: str


@dataclass(frozen=True, slots=True)
class InDays:
    """Both ends count. What lasts several days needs one of them in between."""

    first: date | None
    last: date | None


Bound: TypeAlias = tuple[str, Decimal | time]
"""An operator of SPARQL, and the value on its right."""


@dataclass(frozen=True, slots=True)
class Compare:
    """Of an amount of money, another number or a time of day."""

    routes: tuple[Route, ...]
    bounds: tuple[Bound, ...]
    currency: str | None = None
    or_unknown: bool = False


Test: TypeAlias = IsA | HasPart | HasAny | HasOption | HasText | OnSite | InCountry | InDays | Compare


@dataclass(slots=True)
class Condition:
    """One of its tests holds, or none if it is negated. The offsets are those of its phrase in the question."""

    start: int
    end: int
    tests: list[Test]
    negated: bool = False

    @property
    def plain(self) -> Test | None:
        """Its test, if that simply has to hold."""
        return self.tests[0] if len(self.tests) == 1 and not self.negated else None


@dataclass(frozen=True, slots=True)
class Order:
    routes: tuple[Route, ...]
    descending: bool


@dataclass(slots=True)
class Plan:
    shape: Shape
    today: date
    conditions: list[Condition] = field(default_factory=list)
    asked: list[Route] = field(default_factory=list)
    asks_source: bool = False
    order: Order | None = None
    limit: int | None = None
    counts: bool = False
    is_yes_or_no: bool = False
    remarks: list[tuple[int, int, str]] = field(default_factory=list)
    """The phrases that are no conditions, each with its meaning."""
    unknown: list[tuple[int, int]] = field(default_factory=list)
    shows_hidden: bool = False
    """Things count whatever their values of a property with `gx:unlessAsked`."""

    @property
    def tests(self) -> list[Test]:
        return [test for condition in self.conditions for test in condition.tests]
