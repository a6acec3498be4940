"""What a search asks, and what it finds."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

from getess.abstracts.model import Filing
from getess.errors import GetessError

Order = Literal["relevance", "confidence", "authority", "rating", "visits", "date"]
ORDERS: tuple[str, ...] = get_args(Order)
MAX_LIMIT = 1000
MAX_WITHIN = 10


@dataclass(frozen=True, slots=True)
class Request:
    """Each field is named for its option on the command line."""

    words: str = ""
    tree: str | None = None
    topic: str | None = None
    within: tuple[str, ...] = ()
    site: str | None = None
    near: str | None = None
    like: str | None = None
    order: str = "relevance"
    limit: int = 10
    offset: int = 0

    def __post_init__(self) -> None:
        if self.order not in ORDERS:
            raise GetessError(f'There is no order "{self.order}". The orders are: {", ".join(ORDERS)}.')
        if not 0 <= self.limit <= MAX_LIMIT or self.offset < 0:
            raise GetessError(f"The limit must be from 0 to {MAX_LIMIT:,}, and the offset 0 or more.")
        if len(self.within) > MAX_WITHIN:
            raise GetessError(f"A search can lie within {MAX_WITHIN} others at most. Put their words into one.")


@dataclass(frozen=True, slots=True)
class Hit:
    url: str
    site: str
    title: str
    title_marks: tuple[tuple[int, int], ...]
    snippet: str
    marks: tuple[tuple[int, int], ...]
    """Where the words stand in the snippet: start and end, in code points."""
    language: str | None
    date: datetime
    """When the page last changed, if it says so; else when it was fetched."""
    topics: tuple[Filing, ...]
    """One for each tree."""
    authority: float
    rating: float | None
    ratings: int
    visits: int


@dataclass(frozen=True, slots=True)
class TopicCount:
    tree: str
    topic: str
    pages: int
    """With those of its subtopics."""


@dataclass(frozen=True, slots=True)
class Hits:
    total: int
    hits: tuple[Hit, ...]
    topics: tuple[TopicCount, ...]
    """Of all that were found, and not only of these."""
