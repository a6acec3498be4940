"""An explanation, ready to be shown in any format. Terms are IRIs; all other strings are for people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading


class Status(Enum):
    WON = "won"
    LOST = "lost"
    PASSED = "passed"
    UNKNOWN = "unknown"


@dataclass(frozen=True, eq=False)
class Decision:
    """What became of one value, or of some words."""

    status: Status
    terms: tuple[str, ...]
    """The property or class; several where the words might have given any of them."""
    value: str
    evidence: tuple[Evidence, ...]
    confidence: float | None = None
    reason: str = ""
    remedy: str = ""
    subject: str | None = None
    """The class of the abstract that it was made for."""
    concept: str | None = None
    """The class of a value that is a thing."""
    because: tuple[str, ...] = ()
    """The contexts that decided it."""
    by: str | None = None
    """The words that did, where the reader noted them."""
    parts: tuple[Decision, ...] = ()
    """The decisions on that thing. Things that share it share these objects."""
    minor: bool = False
    """Shown only to whoever asks about its term or its words."""


@dataclass(frozen=True, slots=True)
class Points:
    """What one cue gave; None where it was not tried."""

    points: float | None
    cue: str
    signs: tuple[Evidence, ...] = ()
    position: str = ""


@dataclass(frozen=True, eq=False)
class Weighing:
    """The score of a class, for the site or for some records."""

    concept: str
    stands: bool
    summary: str
    total: float = 0
    points: tuple[Points, ...] = ()
    records: tuple[Evidence, ...] = ()
    remedy: str = ""
    minor: bool = False

    @property
    def has_signs(self) -> bool:
        return any(one.signs and (one.points or 0) > 0 for one in self.points)


@dataclass(frozen=True, eq=False)
class Found:
    """A thing that heads an abstract."""

    concept: str
    name: str
    weighings: tuple[Weighing, ...]
    decisions: tuple[Decision, ...]


@dataclass(frozen=True, slots=True)
class Remark:
    """A part of the answer to a question, with the lines below it."""

    text: str
    details: tuple[str, ...] = ()
    quote: Evidence | None = None


@dataclass(frozen=True, slots=True)
class Sighting:
    """Words that a lexicon or a grammar knows."""

    start: int
    end: int
    kind: Literal["concept", "label", "value", "context"]
    term: str
    """For a value, its grammar."""
    meaning: str
    only_in_records: bool = False


@dataclass(frozen=True)
class Explanation:
    site: str
    pages: Sequence[Reading]
    sightings: Mapping[str, Sequence[Sighting]]
    """By URL, in order of position."""
    found: tuple[Found, ...]
    missed: tuple[Weighing, ...]
    """The classes and records that gave no thing."""
    unused: tuple[Decision, ...]
    """Words that were passed over, claims on things that do not exist, and words that the ontology lacks."""
    remarks: tuple[Remark, ...] = ()
    is_focused: bool = False
    """It answers a question about a term or some words, so nothing in it is minor."""


def walk(decisions: Iterable[Decision]) -> Iterator[Decision]:
    """With all their parts, each once."""
    seen: set[Decision] = set()
    waiting = list(decisions)[::-1]
    while waiting:
        if (decision := waiting.pop()) not in seen:
            seen.add(decision)
            waiting += decision.parts[::-1]
            yield decision
