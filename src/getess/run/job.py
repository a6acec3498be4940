"""The work on one site. It runs in any process, and gives the same outcome in each."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from getess.abstracts.model import Defaults, Refusal, Site
from getess.errors import PageError
from getess.gather.capture import Capture, Problem
from getess.gather.kinds import may_be_cut_off
from getess.gather.page import Page
from getess.gather.urls import page_key
from getess.knowledge.plugins import PluginError
from getess.run.settings import Settings


@dataclass(frozen=True, slots=True)
class Job:
    site: str
    captures: tuple[Capture, ...]
    stored: tuple[Page, ...]
    settings: Settings
    defaults: tuple[Defaults, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    site: Site | None
    """None where no page could be read: then the store keeps what it has."""
    pages: tuple[Page, ...]
    """The pages to keep with the site, new and stored."""
    read: frozenset[str]
    """The `page_key` of each capture that was read."""
    problems: tuple[Problem, ...]


def run_job(job: Job, on_page: Callable[[], None] = lambda: None) -> Outcome:
    # These import the language libraries, which only a process that reads pages should pay for.
    from getess.abstracts.pipeline import extract_site
    from getess.knowledge.load import load_knowledge

    settings = job.settings
    knowledge = load_knowledge(settings.domains)
    ignore = [rule.selector for rule in settings.ignore if rule.applies_to(job.site)]

    def extract(pages: Iterable[Page]) -> Site:
        pages = _counted(pages, on_page)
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

    try:
        return _merge(job, extract)
    except PluginError as error:
        return skipped(job, str(error))
    except Exception as error:
        return skipped(job, f"an internal error, please report it: {type(error).__name__}: {error}")


def skipped(job: Job, cause: str) -> Outcome:
    return Outcome(None, (), frozenset(), (Problem(job.site, f"the site was skipped: {cause}"),))


def _merge(job: Job, extract: Callable[[Iterable[Page]], Site]) -> Outcome:
    given = {page_key(capture.url): capture for capture in job.captures}
    stored = {page_key(page.url): page for page in job.stored}
    if job.settings.replace:
        stored = {key: page for key, page in stored.items() if key in given}
    fresh: dict[str, Page] = {}
    causes: dict[str, str] = {}
    for key, capture in given.items():
        try:
            fresh[key] = capture.load()
        except PageError as error:
            causes[key] = str(error)

    site = None
    while fresh and not site:
        site = extract(_by_url(stored | fresh))
        for refusal in site.refused:
            key = page_key(refusal.url)
            causes.setdefault(key, refusal.cause)
            if fresh.pop(key, None) and key in stored:
                site = None  # Once more, with the stored version in the place of the refused one.

    problems = []
    for key, cause in sorted(causes.items()):
        kept = "; the stored version is kept" if key in stored else ""
        problems.append(Problem(given[key].label if key in given else stored[key].url, cause + kept))
    problems += [
        Problem(given[key].label, "may be truncated: it stops in the middle of its text; read as it stands")
        for key, page in fresh.items()
        if may_be_cut_off(page.body)
    ]
    if not (site and fresh):
        return Outcome(None, (), frozenset(), tuple(problems))
    refused = tuple(Refusal((given.get(key) or stored[key]).url, cause) for key, cause in sorted(causes.items()))
    return Outcome(replace(site, refused=refused), _by_url(stored | fresh), frozenset(fresh), tuple(problems))


def _by_url(pages: dict[str, Page]) -> tuple[Page, ...]:
    return tuple(sorted(pages.values(), key=lambda page: page.url))


def _counted(pages: Iterable[Page], on_page: Callable[[], None]) -> Iterator[Page]:
    for page in pages:
        yield page
        on_page()
