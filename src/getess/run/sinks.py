"""Where the sites of a run go."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from getess.abstracts.model import Defaults, Site
from getess.gather.page import Page
from getess.gather.urls import page_key
from getess.knowledge.domains import Domain, find_domains
from getess.knowledge.plural import counted
from getess.run.crawling.defaults import site_defaults
from getess.run.job import Job, Outcome
from getess.run.report import Listener
from getess.run.workers.pool import read_again
from getess.store.batch import Part
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.policy import Policy

# Each write makes a snapshot, which is cheap per batch and not per site. A batch's pages wait in memory.
BATCH_SITES, BATCH_PAGES = 200, 450
BATCH_BYTES = 64 * 1024 * 1024
# Nothing is read while the last batch is written, so in a short run that must be a small share of all.
_FEWEST_BATCHES, _FEWEST_PAGES = 12, 250

_FORGOTTEN = "not stored: it was forgotten, or names someone who was. See getess forget --allow"


@dataclass(frozen=True, slots=True)
class Kept:
    """What is left of a site under the policy."""

    abstracts: int
    new_names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Declined:
    """A site that was read and is not stored."""

    cause: str
    is_failure: bool
    """False where the user asked for it."""


class SiteList:
    def __init__(self, policy: Policy) -> None:
        self.sites: list[Site] = []
        self.results: dict[str, Kept | Declined] = {}
        self._policy = policy

    def stored(self, site: str) -> tuple[Page, ...]:
        return ()

    def defaults(self, site: str) -> tuple[Defaults, ...]:
        return ()

    def add(self, job: Job, outcome: Outcome) -> None:
        if outcome.site:
            self.sites.append(site := self._policy.apply(outcome.site))
            self.results[job.site] = Kept(len(site.abstracts), site.new_names)

    def flush(self) -> None:
        pass

    @contextmanager
    def filling(self, listener: Listener, pages: int = 0) -> Iterator[None]:
        yield


class StoreWriter:
    def __init__(self, store: EmbeddedStore, *, keep_pages: bool = True) -> None:
        """A store that is printed and then dropped need not keep pages."""
        self.results: dict[str, Kept | Declined] = {}
        """Of the sites that were flushed, in the order in which they were added."""
        self._store = store
        self._keep_pages = keep_pages
        self._batch: list[tuple[Job, Outcome]] = []
        self._bytes, self._most_pages = 0, math.inf
        self._early_domains: Sequence[Domain] = ()
        """Those of the writes that still wait for their last."""

    def stored(self, site: str) -> tuple[Page, ...]:
        return tuple(self._store.pages(site))

    def defaults(self, site: str) -> tuple[Defaults, ...]:
        return site_defaults(self._store.snapshot().database, site)

    def add(self, job: Job, outcome: Outcome) -> None:
        self._batch.append((job, outcome))
        is_held = isinstance(outcome.pages, tuple)  # Otherwise the site is too large for that, and a batch by itself.
        self._bytes += sum(len(page.body) for page in outcome.pages) if is_held else BATCH_BYTES
        is_alone = job.settings.crew.workers == 1  # Then nothing is read during any write, and fewer cost less.
        pages = sum(len(waiting.read) for _, waiting in self._batch)
        has_its_share = pages >= BATCH_PAGES or (not is_alone and pages >= self._most_pages)
        if len(self._batch) >= BATCH_SITES or self._bytes >= BATCH_BYTES or has_its_share:
            self._write("early")

    def flush(self) -> None:
        if self._batch or self._early_domains:
            self._write("last" if self._early_domains else "only")

    @contextmanager
    def filling(self, listener: Listener, pages: int = 0) -> Iterator[None]:
        """What is added in this block, about so many pages, is written at its end, also where Ctrl-C ends it."""
        self._most_pages = max(pages / _FEWEST_BATCHES, _FEWEST_PAGES)
        try:
            yield
            self.flush()
        except KeyboardInterrupt:
            if self._batch and self._store.path:
                listener.remark(f"Storing {counted(len(self._batch), 'finished site')}. Ctrl-C again stops at once.")
                self._write("early" if self._early_domains else "only")
            raise

    def _write(self, part: Part) -> None:
        batch, updates = self._batch, []
        domains = find_domains(batch[0][0].settings.domains) if batch else self._early_domains
        with self._store.locked():
            policy = self._store.policy().covering(domains)
            for job, outcome in (self._up_to_date(*pair) for pair in batch):
                if not outcome.site:
                    continue
                site = policy.apply(outcome.site)
                self.results[job.site] = self._loss(job, outcome.site, site) or Kept(
                    len(site.abstracts), site.new_names
                )
                if isinstance(self.results[job.site], Kept):
                    # As it was read: the store must see whom it names.
                    updates.append(SiteUpdate(outcome.site, outcome.pages if self._keep_pages else ()))
            for name in self._store.write(updates, domains, part=part):
                self.results[name] = Declined(_FORGOTTEN, is_failure=False)
            self._batch, self._bytes, self._early_domains = [], 0, domains if part == "early" else ()

    def _up_to_date(self, job: Job, outcome: Outcome) -> tuple[Job, Outcome]:
        """The lock is not held while pages are read, so another writer may have changed the site meanwhile."""
        now = replace(job, stored=self.stored(job.site))
        is_current = now.stored == job.stored or now.stored == tuple(outcome.pages)
        return now, outcome if is_current else read_again(now, job.settings.crew)

    def _loss(self, job: Job, read: Site, kept: Site) -> Declined | None:
        """Without its pages, a stored site cannot be merged anew: the facts from those not given would go."""
        if job.stored or job.settings.replace or not (before := self._store.page_urls(job.site)):
            return None
        missing = set(map(page_key, before)) - {page_key(page.url) for page in (*read.pages, *kept.pages)}
        if not missing:
            return None
        cause = (
            f"not stored: the store has facts from {len(missing):,} more of its pages, and has not kept the pages. "
            "Give all its pages, or drop those facts with --replace"
        )
        return Declined(cause, is_failure=True)
