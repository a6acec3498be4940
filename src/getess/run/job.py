"""The work on one site. It runs in any process, and gives the same outcome in each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from getess.abstracts.model import Defaults, Refusal, Site
from getess.errors import PageError
from getess.gather.attention import followed_by
from getess.gather.capture import Capture, HeldCapture, LoadedOnDemand, Problem
from getess.gather.kinds import may_be_cut_off
from getess.gather.page import Page
from getess.gather.urls import page_key
from getess.knowledge.plugins import PluginError
from getess.run.gauge import Gauge, Stage
from getess.run.settings import Settings

if TYPE_CHECKING:
    from getess.knowledge.load import Knowledge

HELD_BYTES = 32 * 1024 * 1024
"""The pages of a larger site are not kept in memory, but loaded once more when they are stored."""


@dataclass(frozen=True, slots=True)
class Job:
    site: str
    captures: tuple[Capture, ...]
    stored: tuple[Page, ...]
    settings: Settings
    defaults: tuple[Defaults, ...] = ()
    given_up: Mapping[str, str] = field(default_factory=dict)
    """Why a capture is not to be read, by its `page_key`."""
    stored_given_up: Mapping[str, str] = field(default_factory=dict)

    def without_settings(self) -> dict[str, Any]:
        """To send it. The settings can be large, and are sent once."""
        return {one.name: getattr(self, one.name) for one in fields(self) if one.name != "settings"}

    def urls(self) -> list[str]:
        return [capture.url for capture in self.captures] + [page.url for page in self.stored]

    def given(self) -> dict[str, Capture]:
        return {page_key(capture.url): capture for capture in self.captures}

    def staying(self) -> dict[str, Page]:
        """The stored pages that remain unless a capture takes their place."""
        stored = {page_key(page.url): page for page in self.stored}
        return {key: stored[key] for key in self.given() if key in stored} if self.settings.replace else stored


@dataclass(frozen=True, slots=True)
class Outcome:
    site: Site | None
    """None where no page could be read: then the store keeps what it has."""
    pages: Sequence[Page]
    """The pages to keep with the site, new and stored."""
    read: frozenset[str]
    """The `page_key` of each capture that was read."""
    problems: tuple[Problem, ...]


@dataclass(frozen=True, slots=True)
class Mishap:
    """An attempt at a job that came to no end."""

    cause: str
    stage: Stage
    url: str | None
    """The page that was worked on last."""
    proof: int = 1
    """How often it must happen there before it is held against a page."""


def try_job(job: Job, knowledge: "Knowledge", gauge: Gauge) -> Outcome | Mishap:
    # This imports the language libraries, which only a process that reads pages should pay for.
    from getess.abstracts.pipeline import extract_site

    settings = job.settings
    ignore = [rule.selector for rule in settings.ignore if rule.applies_to(job.site)]

    def extract(pages: Iterable[Page]) -> Site:
        return extract_site(
            job.site,
            pages,
            knowledge,
            base_iri=settings.base_iri,
            ignore=ignore,
            names=settings.names,
            table_model=settings.table_model,
            defaults=job.defaults,
        )

    gauge.reset(urls := job.urls())
    try:
        with followed_by(gauge.turn_to):
            return _Merger(job, gauge).outcome(extract)
    except Exception as error:
        if isinstance(error, MemoryError) or isinstance(error.__cause__, MemoryError):
            return Mishap("it took all the memory that was to be had", gauge.stage, gauge.url(urls))
        if isinstance(error, PluginError):
            return skipped(job, str(error))
        cause = f"an internal error, please report it: {type(error).__name__}: {error}"
        return Mishap(cause, gauge.stage, gauge.url(urls))


def run_job(job: Job, on_page: Callable[[int], None] = lambda done: None) -> Outcome:
    """In this process, and so without limits. `on_page` hears how many pages are read."""
    from getess.knowledge.load import load_knowledge
    from getess.run.blame import persevere

    class Telling(Gauge):
        def count_page(self) -> None:
            super().count_page()
            on_page(self.pages_done)

    knowledge = load_knowledge(job.settings.domains)
    return persevere(job, lambda job: try_job(job, knowledge, Telling()))


def skipped(job: Job, cause: str) -> Outcome:
    return Outcome(None, (), frozenset(), (Problem(job.site, f"the site was skipped: {cause}"),))


def pages_to_keep(job: Job, fresh: Mapping[str, Capture]) -> Sequence[Page]:
    """These captures, and the stored pages that they do not replace."""
    kept: dict[str, Capture] = {key: HeldCapture.of(page) for key, page in job.staying().items()}
    captures = sorted({**kept, **fresh}.values(), key=lambda capture: capture.url)
    held = tuple(capture.page for capture in captures if isinstance(capture, HeldCapture))
    return held if len(held) == len(captures) else LoadedOnDemand(tuple(captures))


class _Merger:
    def __init__(self, job: Job, gauge: Gauge) -> None:
        self._job, self._gauge = job, gauge
        self._given, self._stored = job.given(), job.staying()
        self._causes = {**job.stored_given_up, **job.given_up}
        self._fresh = {key: capture for key, capture in self._given.items() if key not in job.given_up}
        self._cut_off: set[str] = set()
        self._bytes = 0

    def outcome(self, extract: Callable[[Iterable[Page]], Site]) -> Outcome:
        given, stored, fresh, causes = self._given, self._stored, self._fresh, self._causes
        site = None
        while fresh and not site:
            site = extract(self._pages())
            for refusal in site.refused:
                key = page_key(refusal.url)
                causes.setdefault(key, refusal.cause)
                if fresh.pop(key, None) and key in stored:
                    site = None  # Once more, with the stored version in the place of the refused one.
        self._gauge.enter(Stage.SITE)

        problems = []
        for key, cause in sorted(causes.items()):
            is_kept = key in stored and not (site and fresh and key in self._job.stored_given_up)
            label = given[key].label if key in given else stored[key].url
            problems.append(Problem(label, cause + "; the stored version is kept" * is_kept))
        problems += [
            Problem(given[key].label, "may be truncated: it stops in the middle of its text; read as it stands")
            for key in fresh
            if key in self._cut_off
        ]
        if not (site and fresh):
            return Outcome(None, (), frozenset(), tuple(problems))
        refused = tuple(Refusal((given.get(key) or stored[key]).url, cause) for key, cause in sorted(causes.items()))
        pages = pages_to_keep(self._job, fresh)
        return Outcome(replace(site, refused=refused), pages, frozenset(fresh), tuple(problems))

    def _pages(self) -> Iterator[Page]:
        urls = {key: one.url for some in (self._stored, self._fresh) for key, one in some.items()}
        for key in sorted(urls, key=urls.__getitem__):
            self._gauge.enter(Stage.PAGE, urls[key])
            if page := self._loaded(key) or (key not in self._job.stored_given_up and self._stored.get(key)):
                yield page
            self._gauge.count_page()
        self._gauge.enter(Stage.SITE)

    def _loaded(self, key: str) -> Page | None:
        if not (capture := self._fresh.get(key)):
            return None
        try:
            page = capture.load()
        except PageError as error:
            self._causes[key] = str(error)
            del self._fresh[key]
            return None
        if may_be_cut_off(page.body):
            self._cut_off.add(key)
        self._bytes += len(page.body)
        if self._bytes <= HELD_BYTES or isinstance(capture, HeldCapture):
            self._fresh[key] = HeldCapture.of(page)
        return page
