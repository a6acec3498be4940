"""What a user said about a thing, and what that does to its facts."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeAlias

from pyoxigraph import NamedNode

from getess.abstracts.model import Evidence, Fact, Ref, Value
from getess.store.ledger import entry_node

RULE = "correction"

Action: TypeAlias = Literal["confirm", "correct", "reject", "add"]
Status: TypeAlias = Literal["applied", "changed", "lost"]
Role: TypeAlias = Literal["key", "exact", "sign", "hint", "via"]
Said: TypeAlias = str | Ref
"""A value in words that outlast the IRIs of parts; or a term of the ontology."""


@dataclass(frozen=True, slots=True)
class Mark:
    """A value by which a thing is known again when its IRI has changed. `locate` says what each role does."""

    role: Role
    property: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Target:
    path: str
    """What follows the IRI of its owner, or else that of its site."""
    concept: str
    marks: tuple[Mark, ...] = ()
    owner: Target | None = None

    @property
    def line(self) -> tuple[Target, ...]:
        """Its owners, the outermost first, and itself."""
        return (*self.owner.line, self) if self.owner else (self,)

    @property
    def whole_path(self) -> str:
        return "/".join(target.path for target in self.line)


@dataclass(frozen=True, slots=True)
class Part:
    """A thing that a value stands for, such as an address. It is made where the site has none like it."""

    classes: tuple[str, ...]
    facts: tuple[tuple[str, Value | Part], ...]
    path: str = ""
    under: Literal["site", "head", "owner"] = "owner"


@dataclass(frozen=True, slots=True)
class Calendar:
    """The properties of a thing whose values hang on its date."""

    day: str
    last_day: tuple[str, ...]
    times: tuple[str, ...]
    ends: tuple[str, ...]
    zones: tuple[str, ...]
    usual_zone: str


@dataclass(frozen=True, slots=True)
class Effect:
    """All that the ontology has to say about one correction, so that it holds whichever domains a later run has."""

    new: Value | Part | None = None
    """The value that is to hold. A moment is given by its clock."""
    writes: tuple[str, ...] = ()
    """The properties that get it: its own first, then the equivalent and wider ones."""
    strikes: tuple[str, ...] = ()
    """Those that lose the value which was judged wrong."""
    copies: tuple[str, ...] = ()
    """The wider ones. They lose it too, where it is only a copy."""
    siblings: tuple[str, ...] = ()
    """Others that give the wider ones a copy."""
    displaces: tuple[str, ...] = ()
    """Those that the new value makes needless."""
    limits: tuple[tuple[str, int], ...] = ()
    derived: tuple[str, ...] = ()
    """Those whose values were taken from the old value, and go with it."""
    further: tuple[tuple[str, Value], ...] = ()
    """What is taken from the new one."""
    wholes: tuple[str, ...] = ()
    """Where the property rolls up: those that lead from a whole to its parts."""
    calendar: Calendar | None = None
    withholds_facts: bool = False

    @property
    def is_single(self) -> bool:
        return any(limit == 1 for _, limit in self.limits)


@dataclass(frozen=True, slots=True)
class Record:
    """One correction, as a store keeps it."""

    site: str
    target: Target
    action: Action
    property_: str | None
    """None where the whole thing is judged."""
    value: Said | None
    """The value that was judged; None for one that is added."""
    new: Said | None
    made_at: datetime
    effect: Effect = Effect()
    seen: tuple[str, ...] = ()
    """Digests of what the pages said for the property when the user decided."""
    thing: str | None = None
    """Where the last write found it. This and the next two are set by each write."""
    name: str = ""
    news: tuple[Fact, ...] = ()
    """What the pages have come to say since."""

    @property
    def matter(self) -> tuple[str | None, Said | None]:
        """A thing has one correction for each."""
        return self.property_, self.new if self.value is None else self.value

    @property
    def node(self) -> NamedNode:
        """The path alone does not tell the thing: a later reading may give it to another."""
        marks = (mark for target in self.target.line for mark in target.marks if mark.role in ("key", "exact", "hint"))
        telling = sorted((mark.role, mark.property, mark.text) for mark in marks)
        return entry_node("correction", self.site, self.target.whole_path, telling, *self.matter)

    @property
    def id(self) -> str:
        return self.node.value.rpartition("-")[2]

    @property
    def status(self) -> Status:
        return "lost" if self.thing is None else "changed" if self.news else "applied"


def is_the_users(fact: Fact) -> bool:
    return any(map(is_a_correction, fact.evidence))


def is_borrowed(fact: Fact) -> bool:
    """By `gx:defaultFrom`."""
    return all(evidence.origin == "inference" and evidence.rule == "default" for evidence in fact.evidence)


def is_a_correction(evidence: Evidence) -> bool:
    return evidence.origin == "user" and evidence.rule == RULE


def properties_in(value: Value | Part | None) -> set[str]:
    """With the classes of its parts."""
    if not isinstance(value, Part):
        return set()
    return set(value.classes).union(*({prop, *properties_in(inner)} for prop, inner in value.facts))
