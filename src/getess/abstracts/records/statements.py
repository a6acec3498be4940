"""What a record says, before it is known which thing it speaks of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from zoneinfo import ZoneInfo

from getess.abstracts.model import Evidence, Ref
from getess.abstracts.reading import Reading
from getess.frozen import frozen
from getess.knowledge.ontology import Option, Property
from getess.language.values.value import Parsed, Scalar


@frozen
class Statement:
    prop: Property
    value: Scalar | Ref
    evidence: Evidence
    fields: Mapping[str, Scalar] = field(default_factory=dict)
    qualifiers: tuple[Statement, ...] = ()
    labelled: bool = False

    @property
    def position(self) -> int:
        return self.evidence.start or 0


@dataclass(eq=False)
class Draft:
    """One thing as one record or embedded object gives it."""

    reading: Reading
    anchor: Statement
    title: Statement
    statements: list[Statement]
    address: tuple[Parsed, Evidence] | None = None
    link: tuple[str, Evidence] | None = None
    """The URL of its own page."""
    listed: object = None
    """Equal for the drafts of one list. Those are different things, unless they say the same."""
    zone: ZoneInfo | None = None
    """That of its place, where markup names one abroad."""

    @property
    def is_markup(self) -> bool:
        return self.anchor.evidence.origin == "markup"

    def best(self, prop: Property | None) -> Statement | None:
        found = [statement for statement in self.statements if statement.prop is prop]
        return max(found, key=lambda statement: statement.evidence.weight, default=None)


def option_value(option: Option, written: str) -> Scalar | Ref:
    if option.kind == "flag":
        return option.value == "true"
    return Ref(option.value or "") if option.kind == "term" else option.value or written
