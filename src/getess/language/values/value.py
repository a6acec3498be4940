"""A value found in a text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from datetime import date, time
from decimal import Decimal
from typing import TypeAlias

from getess.frozen import frozen
from getess.knowledge.grammar import Grammars

Scalar: TypeAlias = str | bool | int | Decimal | date | time
"""A `date` may be a `datetime`, which then has a zone."""


@frozen
class Parsed:
    """What a match means."""

    value: Scalar
    fields: Mapping[str, Scalar] = field(default_factory=dict)
    variant: str | None = None
    """Lets the ontology route the value to another property: a phone number is `mobile` or `fixed`."""
    weight: float = 1.0
    key: str | None = None
    """Equal for spellings of one value, where their letters and digits are not."""


@frozen
class Value:
    start: int
    end: int
    grammar: str
    parsed: Parsed
    weight: float


@frozen
class Scope:
    """What a kind of value may consult beside its match."""

    grammars: Grammars
    region: str | None
    """The ISO code of the country that the site is in."""
    before: str = ""
    """The text shortly before the match."""
    today: date | None = None
    """The day on which the page was fetched."""
