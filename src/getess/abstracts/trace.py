"""A record of the engine's decisions, for `getess explain`.

Code that decides against something says so here. While no trace is recorded, that costs one look-up; a note that
takes work to make stands behind `if trace.is_on():`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol, TypeAlias

if TYPE_CHECKING:
    from getess.abstracts.claims import Claim, Node
    from getess.abstracts.model import Evidence
    from getess.abstracts.reading import Reading
    from getess.abstracts.resolve import Verdict, Verdicts
    from getess.knowledge.ontology import Cue


class Stretch(Protocol):
    """A span, a mention, a value or a record."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Cause(Enum):
    """Why some words made no claim."""

    NO_ANCHOR = auto()
    OUTSIDE_THE_BODY = auto()
    RULED_OUT = auto()
    STRUCK = auto()
    IN_ANOTHER_RECORD = auto()
    UNTITLED = auto()
    VOID = auto()
    UNLABELLED = auto()
    AMID_A_SENTENCE = auto()
    NO_VALUE = auto()
    IN_A_MENU = auto()
    DOUBTFUL_FORM = auto()
    OTHER_LABEL = auto()
    IN_CONTEXT = auto()
    OUT_OF_CONTEXT = auto()
    THIRD_PARTY = auto()
    IN_A_STORY = auto()
    DISTRUSTED = auto()
    OTHER_ADDRESS = auto()
    NO_OWNER = auto()
    TRANSLATION = auto()
    UNLIKE_ITS_LIST = auto()
    DENIED = auto()
    """It makes a claim, but one that counts against."""
    NOT_THE_SEAT = auto()
    """It makes a claim, but one that is bound to lose."""


@dataclass(frozen=True, slots=True)
class Passed:
    """Words that were seen and passed over; without offsets, a whole page."""

    cause: Cause
    term: str
    """The class or property that they might have given."""
    url: str
    start: int | None = None
    end: int | None = None
    because: tuple[str, ...] = ()
    """The contexts or other terms that decided it."""
    by: tuple[int, int] | None = None
    """The words that decided it."""


@dataclass(frozen=True, slots=True)
class Tally:
    """What one cue gave."""

    cue: Cue | None
    """None for what counts without a cue: markup, and the labels of a subclass."""
    points: float | None
    """None where the score was settled before the cue could be tried."""
    signs: tuple[Evidence, ...] = ()


class Outcome(Enum):
    FOUND = auto()
    LISTED = auto()
    """It stands in a list of its kind, and needs no score."""
    TOO_LOW = auto()
    UNREAD = auto()
    """It could not have reached the threshold, so it was not read."""
    EXCLUDED = auto()
    DOUBTFUL = auto()
    """The page's own record scored too low, and can only add to a thing that another page gives."""
    OUTSCORED = auto()
    """Another subclass scored higher."""
    ONLY_LISTS = auto()
    """The site has the score from the things that it lists, and is none itself."""
    AMONG_THE_LISTED = auto()


@dataclass(frozen=True, slots=True)
class Scored:
    """A class, weighed for a subject or for some records of a page."""

    concept: str
    outcome: Outcome
    total: float
    tallies: tuple[Tally, ...]
    node: Node | None = None
    url: str | None = None
    records: tuple[tuple[int, int], ...] = ()
    contexts: frozenset[str] = frozenset()
    """Those that the records stand under."""


class Defeat(Enum):
    """Why a claimed value is no fact."""

    BEATEN = auto()
    OVERRULED = auto()
    WEAK = auto()
    DENIED = auto()
    YIELDED = auto()


@dataclass(frozen=True, slots=True)
class Lost:
    node: Node
    verdict: Verdict
    defeat: Defeat
    needed: float = 0
    """The confidence that it fell short of."""
    winners: tuple[Verdict, ...] = ()


@dataclass(frozen=True, slots=True)
class Resolution:
    claims: Sequence[Claim]
    verdicts: Verdicts
    lost: Sequence[Lost]


Note: TypeAlias = Passed | Scored


@dataclass
class Trace:
    notes: dict[Hashable, list[Note]] = field(default_factory=dict)
    """By the attempt that they belong to."""
    resolutions: dict[tuple[Node, ...], Resolution] = field(default_factory=dict)
    """The last for each set of roots."""
    further: dict[tuple[Evidence, ...], Sequence[Evidence]] = field(default_factory=dict)
    """For the evidence that a verdict keeps, the rest that it has no room for."""
    readings: Sequence[Reading] = ()
    site_iri: str = ""
    attempt: Hashable = None


_current: ContextVar[Trace | None] = ContextVar("trace", default=None)
is_on = _current.get
"""Gives the trace that is being recorded, or None."""


@contextmanager
def recording() -> Iterator[Trace]:
    token = _current.set(trace := Trace())
    try:
        yield trace
    finally:
        _current.reset(token)


def begin_site(readings: Sequence[Reading], site_iri: str) -> None:
    """A trace holds one site, the last."""
    if trace := _current.get():
        trace.notes, trace.resolutions, trace.further = {}, {}, {}
        trace.readings, trace.site_iri = readings, site_iri


def begin(attempt: Hashable) -> None:
    """The notes that follow belong to this attempt, and replace those of an earlier one of the same name."""
    if trace := _current.get():
        trace.attempt, trace.notes[attempt] = attempt, []


def note(decision: Note) -> None:
    if trace := _current.get():
        trace.notes.setdefault(trace.attempt, []).append(decision)


def overrule(subject: Node, outcome: Outcome) -> None:
    """A subject that was found does not stand after all."""
    if trace := _current.get():
        scores = (one for one in trace.notes[subject] if isinstance(one, Scored) and one.concept == subject.concept)
        trace.notes[subject] = [replace(one, outcome=outcome) for one in scores]


def passed(
    cause: Cause, term: str, url: str, words: Stretch, because: Iterable[str] = (), by: Stretch | None = None
) -> None:
    if _current.get():
        deciding = (by.start, by.end) if by else None
        note(Passed(cause, term, url, words.start, words.end, tuple(sorted(because)), deciding))
