"""Index the sources, work through their sites, and hand the results on."""

import os
from collections import deque
from collections.abc import Iterator, Sequence

from getess.gather.capture import Problem
from getess.gather.sources import Index, index_sources
from getess.run.job import Job, Outcome
from getess.run.report import Listener, Report
from getess.run.scratch import scratch_folder
from getess.run.settings import Settings
from getess.run.sinks import Declined, Kept, SiteList, StoreWriter
from getess.run.workers.pool import Readers, hire


def run(
    sources: Sequence[str | os.PathLike[str]],
    settings: Settings,
    sink: SiteList | StoreWriter,
    listener: Listener,
) -> Report:
    problems: list[Problem] = []
    read: dict[str, frozenset[str]] = {}

    def report(found: Sequence[Problem]) -> None:
        problems.extend(found)
        for problem in found:
            listener.problem(problem)

    def stored_url(site: str) -> str | None:
        return next((page.url for page in sink.stored(site)), None)

    with scratch_folder() as scratch, hire(settings.crew, listener) as readers:
        index = index_sources(
            sources,
            scratch,
            base_url=settings.base_url,
            as_of=settings.as_of,
            stored_url=stored_url,
            fetch=settings.fetch,
        )
        report([*index.problems, *_idle_rules(index, settings)])
        with sink.filling(listener, sum(map(len, index.sites.values()))):
            for job, outcome in _work(index, settings, sink, readers, listener):
                report(outcome.problems)
                if outcome.site:
                    read[job.site] = outcome.read
                    sink.add(job, outcome)
    sites = {name: kept for name, kept in sink.results.items() if isinstance(kept, Kept)}
    declined = {name: why for name, why in sink.results.items() if isinstance(why, Declined)}
    report([Problem(name, why.cause) for name, why in declined.items()])
    served = {site: keys for site, keys in read.items() if site not in declined or not declined[site].is_failure}
    pages = sum(len(read[site]) for site in sites)
    new_names = {name for kept in sites.values() for name in kept.new_names}
    names_file = settings.names_file
    return Report(
        sites=tuple(sites),
        pages=pages,
        refused=sum(map(len, index.sites.values())) - pages,
        abstracts=sum(kept.abstracts for kept in sites.values()),
        problems=tuple(problems),
        unread_sources=tuple(
            source
            for source, some in index.offered.items()
            if not any(key in served.get(site, ()) for site, key in some)
        ),
        added_names=names_file.add(new_names) if sites and names_file and names_file.growing else (),
    )


def _work(
    index: Index, settings: Settings, sink: SiteList | StoreWriter, readers: Readers, listener: Listener
) -> Iterator[tuple[Job, Outcome]]:
    total, done = sum(map(len, index.sites.values())), 0
    jobs = (
        Job(site, captures, sink.stored(site), settings, sink.defaults(site)) for site, captures in index.sites.items()
    )
    shares = deque(map(len, index.sites.values()))

    def on_page(pages: int) -> None:
        # Stored pages are read again too, and must not drive the count past this site's share.
        listener.progress(done + min(pages, shares[0]), total)

    listener.progress(done, total)
    for job, outcome in readers.run(jobs, on_page):
        done += shares.popleft()
        listener.progress(done, total)
        yield job, outcome


def _idle_rules(index: Index, settings: Settings) -> list[Problem]:
    return [
        Problem(rule.host, f'no such site among the sources, so "{rule.selector}" is ignored nowhere')
        for rule in settings.ignore
        if rule.host and index.sites and not any(map(rule.applies_to, index.sites))
    ]
