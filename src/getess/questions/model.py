"""The answer to a question, as all fronts give it."""

from dataclasses import dataclass

from getess.store.query import Cell


@dataclass(frozen=True, slots=True)
class Phrase:
    """A part of the question, and how it was understood. Offsets are code points."""

    text: str
    start: int
    end: int
    meaning: str


@dataclass(frozen=True, slots=True)
class Unknown:
    """A word that was not understood, or a name that the store lacks while it has a similar one."""

    text: str
    start: int
    end: int
    suggestion: str | None
    question: str | None
    """With the suggestion in its place."""


@dataclass(frozen=True, slots=True)
class Relaxation:
    drop: str
    rows: int
    question: str


@dataclass(frozen=True, slots=True)
class Answer:
    question: str
    language: str
    phrases: tuple[Phrase, ...] = ()
    unknown: tuple[Unknown, ...] = ()
    notes: tuple[str, ...] = ()
    sparql: str | None = None
    """None if nothing was understood."""
    columns: tuple[str, ...] = ()
    rows: tuple[dict[str, Cell], ...] = ()
    total: int = 0
    """The number of rows before any limit that the caller set."""
    count: int | None = None
    """The answer to 'how many'."""
    verdict: bool | None = None
    """The answer to a question for yes or no. False means that the store does not say so."""
    relaxations: tuple[Relaxation, ...] = ()
