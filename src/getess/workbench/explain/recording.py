"""Extract one site as `extract` does, and keep the trace."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from getess.abstracts import trace
from getess.abstracts.model import Evidence, Site
from getess.abstracts.reading import Reading
from getess.errors import GetessError
from getess.gather.capture import Capture, Problem
from getess.gather.sources import Index, index_sources
from getess.gather.urls import site_spellings
from getess.knowledge.findings import guess
from getess.knowledge.load import Knowledge, load_knowledge
from getess.run.job import Job, run_job
from getess.run.settings import Settings
from getess.structure.links import bare_path
from getess.workbench.explain.wording import Vocabulary, listed

MAX_CHOICES = 8


@dataclass(frozen=True, eq=False)
class Recording:
    site: Site
    trace: trace.Trace
    knowledge: Knowledge
    page: str | None = None
    """The URL of the one page that was asked about."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.knowledge)

    @cached_property
    def readings(self) -> dict[str, Reading]:
        return {reading.document.url: reading for reading in self.trace.readings}

    def quote(self, url: str, start: int, end: int) -> Evidence:
        """Words that no rule made a claim of."""
        return self.readings[url].evidence(start, end, "", 0)


def record(
    source: str, settings: Settings, report: Callable[[Problem], None], *, site: str | None, page: str | None
) -> Recording:
    """The whole site is read even for one `page`, because the other pages take part in the decisions."""
    knowledge = load_knowledge(settings.domains)
    with tempfile.TemporaryDirectory(prefix="getess-") as scratch:
        index = index_sources(
            [source], Path(scratch), base_url=settings.base_url, as_of=settings.as_of, fetch=settings.fetch
        )
        for problem in index.problems:
            report(problem)
        names = _sites(index, site)
        chosen = _page([capture for name in names for capture in index.sites[name]], page) if page else None
        if not chosen and len(names) > 1:
            raise GetessError(f"{source} holds {len(names)} sites. Choose one with --site: {_choices(names)}.")
        name = chosen.site if chosen else names[0]
        with trace.recording() as traced:
            outcome = run_job(Job(name, index.sites[name], (), settings))
    for problem in outcome.problems:
        report(problem)
    if not outcome.site:
        raise GetessError("No page could be read.")
    if chosen and all(summary.url != chosen.url for summary in outcome.site.pages):
        raise GetessError(f"{chosen.label} could not be read.")
    return Recording(outcome.site, traced, knowledge, chosen.url if chosen else None)


def path_of(url: str) -> str:
    """How a page is called within its site."""
    parts = urlsplit(url)
    return unquote(parts.path or "/") + (f"?{parts.query}" if parts.query else "")


def _sites(index: Index, wanted: str | None) -> list[str]:
    if not index.sites:
        raise GetessError("No page could be read.")
    names = [name for name in index.sites if wanted is None or name in site_spellings(wanted)]
    if not names:
        raise GetessError(f'There is no site "{wanted}". Choose one of: {_choices(index.sites)}.')
    return names


def _page(captures: Sequence[Capture], wanted: str) -> Capture:
    path = "/" + wanted.removeprefix("./").lstrip("/")
    ways: list[Callable[[Capture], bool]] = [
        lambda capture: wanted in (capture.url, capture.label) or path == path_of(capture.url),
        lambda capture: capture.site in site_spellings(wanted) and _is_at(capture, wanted),
        lambda capture: _is_at(capture, "//site" + path),
        lambda capture: capture.label.endswith(path) or path_of(capture.url).endswith(path),
    ]
    found = next(filter(None, ([capture for capture in captures if way(capture)] for way in ways)), [])
    if len(found) > 1:
        raise GetessError(f'"{wanted}" fits several pages. Choose one of: {_choices(c.url for c in found)}.')
    if not found:
        paths = list(dict.fromkeys(path_of(capture.url) for capture in captures))
        raise GetessError(f'There is no page "{wanted}". {guess(path, paths, f"Choose one of: {_choices(paths)}.")}')
    return found[0]


def _is_at(capture: Capture, url: str) -> bool:
    """'/x', '/x/' and '/x/index.html' are one page."""
    try:
        return (bare_path(capture.url), urlsplit(capture.url).query) == (bare_path(url), urlsplit(url).query)
    except ValueError:
        return False


def _choices(names: Iterable[str]) -> str:
    return listed(names, MAX_CHOICES)
