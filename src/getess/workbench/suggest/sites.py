"""The documents of the sources, one site at a time."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from getess.errors import PageError
from getess.gather.capture import Problem
from getess.gather.sources import index_sources
from getess.gather.urls import page_key
from getess.knowledge.plugins import PluginError
from getess.run.report import Listener, Report
from getess.run.settings import Settings
from getess.structure.build import read_document
from getess.structure.document import Document


def read_sites(
    sources: Sequence[str], settings: Settings, take: Callable[[str, Sequence[Document]], None], listener: Listener
) -> Report:
    """A page or a site that fails is reported, and the others are still read."""
    problems: list[Problem] = []
    read: set[tuple[str, str]] = set()

    def report(problem: Problem) -> None:
        problems.append(problem)
        listener.problem(problem)

    with tempfile.TemporaryDirectory(prefix="getess-") as scratch:
        index = index_sources(
            sources, Path(scratch), base_url=settings.base_url, as_of=settings.as_of, fetch=settings.fetch
        )
        for problem in index.problems:
            report(problem)
        total, done = sum(map(len, index.sites.values())), 0
        for site, captures in index.sites.items():
            ignore = [rule.selector for rule in settings.ignore if rule.applies_to(site)]
            documents: dict[str, Document] = {}
            try:
                for capture in captures:
                    try:
                        document = read_document(capture.load(), ignore, table_model=settings.table_model)
                        documents[page_key(capture.url)] = document
                    except PageError as error:
                        report(Problem(capture.label, str(error)))
                if documents:
                    take(site, list(documents.values()))
                read.update((site, key) for key in documents)
            except Exception as error:
                report(Problem(site, f"the site was skipped: {_cause(error)}"))
            done += len(captures)
            listener.progress(done, total)
    return Report(
        sites=tuple(sorted({site for site, _ in read})),
        pages=len(read),
        refused=total - len(read),
        abstracts=0,
        problems=tuple(problems),
        unread_sources=tuple(source for source, pages in index.offered.items() if read.isdisjoint(pages)),
    )


def _cause(error: Exception) -> str:
    if isinstance(error, PluginError):
        return str(error)
    return f"an internal error, please report it: {type(error).__name__}: {error}"
