"""What the engine says about a site: its pages, its things, and the evidence for every fact."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from typing import Literal, TypeAlias

Origin: TypeAlias = Literal["text", "attribute", "markup", "inference", "user"]
Role: TypeAlias = Literal["overview", "main", "sub"]


@dataclass(frozen=True, slots=True, order=True)
class Ref:
    """A value that is an IRI: another thing of the site, or a term of the ontology."""

    iri: str


Value: TypeAlias = str | bool | int | Decimal | date | datetime | time | Ref
"""A `datetime` has a time zone, and keeps its offset from UTC in a store. A `time` has none."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One reason to believe a fact."""

    url: str
    rule: str
    quote: str
    origin: Origin
    weight: float
    start: int | None = None
    """Code points into the page's text, so that `text[start:end] == quote`. None where the quote is not in the text."""
    end: int | None = None
    note: str | None = None
    """A reason in words, where the quote does not speak for itself: how a value was inferred, or why it is none."""


@dataclass(frozen=True, slots=True)
class Fact:
    property: str
    value: Value
    confidence: float
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Thing:
    """A node of an abstract: a hotel, its address, one of its rooms."""

    iri: str
    classes: tuple[str, ...]
    """The most specific class first, then all its superclasses."""
    facts: tuple[Fact, ...]
    """The most specific class is among them, as `rdf:type`, with its evidence."""
    rejected: tuple[Fact, ...] = ()
    """Values that were claimed and lost. They are evidence, not facts."""


@dataclass(frozen=True, slots=True, order=True)
class Filing:
    """Where a page belongs in one tree of topics."""

    tree: str
    topic: str
    """Its path within the tree, or "OTHERS"."""
    confidence: float


@dataclass(frozen=True, slots=True)
class PageSummary:
    url: str
    fetched_at: datetime
    title: str
    language: str | None
    text: str
    """The normalised text that offsets point into."""
    classes: tuple[str, ...]
    """The topmost concepts of the ontology that the page mentions."""
    keywords: tuple[str, ...]
    """All concepts that the page mentions."""
    role: Role
    links: tuple[str, ...]
    """The pages of the same site that this one links to or frames."""
    programme: bool = False
    """Whether the page lists what the site has coming up."""
    modified_at: datetime | None = None
    """When it last changed, where it or its server says so."""
    content_spans: tuple[tuple[int, int], ...] = ()
    """The parts of the text that are no menu, footer or banner."""
    link_key: str = ""
    outlinks: tuple[str, ...] = ()
    """The `link_key` of each page on another host that this one links to."""
    topics: tuple[Filing, ...] = ()
    """One for each tree of its store. Like the two scores of HITS, they are the store's to give."""
    authority: float = 0.0
    hub: float = 0.0

    @property
    def content(self) -> str:
        return "\n".join(self.text[start:end] for start, end in self.content_spans).strip() or self.text


@dataclass(frozen=True, slots=True)
class Refusal:
    """A page that could not be read."""

    url: str
    cause: str


@dataclass(frozen=True, slots=True)
class Defaults:
    """A row of the user's list. The ontology's `gx:column` says which of its cells fill which properties."""

    path: str
    """It speaks for the things on pages whose paths begin so; for all if this is empty."""
    source_url: str
    """An IRI for the row, which its evidence gives in the place of a page's."""
    columns: tuple[tuple[str, str], ...]
    """Each cell with its header."""


@dataclass(frozen=True, slots=True)
class Site:
    name: str
    pages: tuple[PageSummary, ...]
    things: tuple[Thing, ...]
    abstracts: tuple[str, ...]
    """The IRIs of the things that head an abstract. Every other is reached from one of them, maybe by two ways."""
    refused: tuple[Refusal, ...] = ()
    dropped: tuple[Evidence, ...] = ()
    """What was seen and made no fact, for the reason in its note."""
    new_names: tuple[str, ...] = ()
    """Names that are sure enough to join the user's list of known ones, and are not on it yet."""
