"""What folders, bookmarks and SKOS have in common, and how it becomes a tree."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlsplit
from urllib.request import url2pathname

from getess.errors import GetessError
from getess.gather.capture import printable
from getess.gather.urls import web_url
from getess.knowledge.plural import counted
from getess.structure.text import one_line
from getess.topics.tree import OTHERS, ROOT, Topic, Tree, child_of

MAX_DEPTH = 32
UNNAMED = "unnamed"


@dataclass(slots=True)
class Branch:
    label: str
    sources: list[str] = field(default_factory=list)
    branches: list["Branch"] = field(default_factory=list)
    iri: str | None = None
    labels: tuple[tuple[str, str], ...] = ()

    def all_sources(self) -> Iterator[str]:
        yield from self.sources
        for branch in self.branches:
            yield from branch.all_sources()


def source_of(address: str) -> str | None:
    """The URL or the file that an address stands for. None for scripts, saved searches and a browser's own pages."""
    try:
        parts = urlsplit(address.strip())
        return url2pathname(parts.path) if parts.scheme == "file" else web_url(address.strip())
    except ValueError:
        return None


def check_depth(depth: int, where: object) -> None:
    if depth > MAX_DEPTH:
        raise GetessError(f"{where}: the topics are more than {MAX_DEPTH} levels deep. Make the tree flatter.")


def tree_of(root: Branch, warnings: list[str]) -> Tree:
    """Branches of one name in one place are one topic."""
    topics: dict[str, Topic] = {}
    counter_sources: list[tuple[str, str]] = []

    def add(branch: Branch, parent: str) -> None:
        label = name_of(branch.label)
        if label.upper() == OTHERS:
            counter_sources.extend((parent, source) for source in branch.all_sources())
            return
        path = child_of(parent, step_of(label))
        first = topics.get(path, Topic(path, label, (), branch.iri, branch.labels))
        sources = tuple(dict.fromkeys((*first.sources, *branch.sources)))
        topics[path] = Topic(path, first.label, sources, first.iri, first.labels)
        for child in branch.branches:
            add(child, path)

    for branch in root.branches:
        add(branch, ROOT)
    name = step_of(name_of(root.label))
    if root.sources:
        warnings = [*warnings, f"{name}: {counted(len(root.sources), 'example')} outside any topic left out."]
    ordered = tuple(topics[path] for path in sorted(topics))
    return Tree(name, ordered, tuple(dict.fromkeys(counter_sources)), tuple(map(printable, warnings)))


def name_of(label: str) -> str:
    return one_line(label) or UNNAMED


def step_of(label: str) -> str:
    return label.replace("/", "-")
