"""Where the sites of a run go."""

from dataclasses import replace

from getess.abstracts.model import Site
from getess.gather.page import Page
from getess.knowledge.domains import find_domains
from getess.run.job import Job, Outcome, run_job
from getess.store.embedded import EmbeddedStore, SiteUpdate

# Each write makes a snapshot, which is cheap per batch and not per site. A batch's pages wait in memory.
BATCH_SITES = 200
BATCH_BYTES = 64 * 1024 * 1024


class SiteList:
    def __init__(self) -> None:
        self.sites: list[Site] = []

    def stored(self, site: str) -> tuple[Page, ...]:
        return ()

    def add(self, job: Job, outcome: Outcome) -> None:
        if outcome.site:
            self.sites.append(outcome.site)

    def flush(self) -> None:
        pass


class StoreWriter:
    def __init__(self, store: EmbeddedStore, *, keep_pages: bool = True) -> None:
        """A store that is printed and then dropped need not keep pages."""
        self._store = store
        self._keep_pages = keep_pages
        self._batch: list[tuple[Job, Outcome]] = []
        self._bytes = 0

    def stored(self, site: str) -> tuple[Page, ...]:
        return tuple(self._store.pages(site))

    def add(self, job: Job, outcome: Outcome) -> None:
        self._batch.append((job, outcome))
        self._bytes += sum(len(page.body) for page in outcome.pages)
        if len(self._batch) >= BATCH_SITES or self._bytes >= BATCH_BYTES:
            self.flush()

    def flush(self) -> None:
        batch, self._batch, self._bytes = self._batch, [], 0
        if not batch:
            return
        with self._store.locked():
            outcomes = [self._up_to_date(job, outcome) for job, outcome in batch]
            updates = [SiteUpdate(new.site, new.pages if self._keep_pages else ()) for new in outcomes if new.site]
            self._store.write(updates, find_domains(batch[0][0].settings.domains))

    def _up_to_date(self, job: Job, outcome: Outcome) -> Outcome:
        """The lock is not held while pages are read, so another writer may have changed the site meanwhile."""
        stored = self.stored(job.site)
        return outcome if stored == job.stored else run_job(replace(job, stored=stored))
