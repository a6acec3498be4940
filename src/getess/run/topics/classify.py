"""File documents in the trees of a store, without storing them."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from getess.crawl.options import Fetching
from getess.errors import PageError
from getess.gather.capture import Capture, HeldCapture, Problem, printable
from getess.gather.page import Page
from getess.gather.sources import index_sources
from getess.gather.urls import page_key
from getess.run.report import Listener
from getess.run.topics.choice import trained, tree_names
from getess.store.embedded import EmbeddedStore
from getess.store.query import Cell, Table
from getess.structure.links import link_key
from getess.topics.bags import bag_of
from getess.topics.text import is_text_file, text_of

_COLUMNS = ("url", "topic", "confidence", "tree", "source")


@dataclass(frozen=True, slots=True)
class Classified:
    table: Table
    """A row for each document and tree."""
    problems: tuple[Problem, ...]
    unread_sources: tuple[str, ...]


def classify(
    store: EmbeddedStore,
    sources: Sequence[str | os.PathLike[str]],
    listener: Listener,
    fetching: Fetching,
    *,
    tree: str | None = None,
    others: bool = True,
    base_url: str | None = None,
) -> Classified:
    """A URL stands for that one page."""
    trees = [trained(store, name) for name in tree_names(store, tree)]
    rows, read = list[dict[str, Cell]](), set[tuple[str, str]]()

    def fetch(urls: Sequence[str]) -> dict[str, list[Capture | Problem]]:
        from getess.crawl.topical.single import fetch_pages

        pages = fetch_pages(urls, fetching, store.is_forgotten).items()
        return {url: [HeldCapture.of(page) if isinstance(page, Page) else Problem(url, page)] for url, page in pages}

    with tempfile.TemporaryDirectory(prefix="getess-") as scratch:
        index = index_sources(sources, Path(scratch), base_url=base_url, fetch=fetch, also=_is_a_text)
        problems, captures = [*index.problems], [one for some in index.sites.values() for one in some]
        for done, capture in enumerate(captures):
            listener.progress(done, len(captures))
            try:
                bag = bag_of(text_of(capture.load()))
            except PageError as error:
                problems.append(Problem(capture.label, str(error)))
                continue
            read.add((capture.site, page_key(capture.url)))
            for filing in filter(None, (one.file(bag, link_key(capture.url), others=others) for one in trees)):
                cells = (capture.url, filing.topic, filing.confidence, filing.tree, printable(capture.label))
                rows.append(dict(zip(_COLUMNS, cells, strict=True)))
    for problem in problems:
        listener.problem(problem)
    unread = tuple(source for source, pages in index.offered.items() if read.isdisjoint(pages))
    return Classified(Table(_COLUMNS, tuple(rows)), tuple(problems), unread)


def _is_a_text(path: Path) -> bool:
    return is_text_file(path) and path.name != "robots.txt"
