"""A tree of topics, and the texts from which it is learned."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from getess.topics.bags import Bag

OTHERS = "OTHERS"
"""The class for what fits none of the topics of a level, and the name of a folder of counter-examples."""
ROOT = ""


@dataclass(frozen=True, slots=True)
class Topic:
    path: str
    """The steps below the root of its tree, joined by slashes."""
    label: str
    sources: tuple[str, ...] = ()
    """Its own examples, as absolute paths of files or as URLs."""
    iri: str | None = None
    labels: tuple[tuple[str, str], ...] = ()
    """Pairs of a language and a text."""

    @property
    def parent(self) -> str:
        return parent_of(self.path)


@dataclass(frozen=True, slots=True)
class Tree:
    name: str
    topics: tuple[Topic, ...]
    """Sorted by path, so parents come first."""
    counter_sources: tuple[tuple[str, str], ...] = ()
    """The path of a topic or of the root, and an example of what fits none of its subtopics."""
    warnings: tuple[str, ...] = ()

    @property
    def filed(self) -> list[tuple[str, str]]:
        """Each source, after the topic or class OTHERS of which it is an example."""
        own = [(topic.path, source) for topic in self.topics for source in topic.sources]
        return own + [(child_of(path, OTHERS), source) for path, source in self.counter_sources]

    @property
    def urls(self) -> list[str]:
        return list(dict.fromkeys(source for _, source in self.filed if is_url(source)))


@dataclass(frozen=True, slots=True)
class Example:
    source: str
    topic: str
    """A path. That of a counter-example ends in OTHERS."""
    text: "str | Bag"
    belongs: bool = True
    """False for a report that the page is not of this topic."""
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Candidate:
    """A page that nobody has filed."""

    source: str
    text: "str | Bag"
    authority: float = 0.0


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def child_of(path: str, step: str) -> str:
    return f"{path}/{step}" if path else step


def lineage(path: str) -> Iterator[str]:
    """A path and those above it, without the root."""
    while path:
        yield path
        path = parent_of(path)


def is_within(path: str, ancestor: str) -> bool:
    return not ancestor or path == ancestor or path.startswith(f"{ancestor}/")


def is_others(path: str) -> bool:
    return path.rpartition("/")[2] == OTHERS


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))
