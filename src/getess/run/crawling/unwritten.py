"""The sites and notes of a crawl that wait to be written. Until then, they stand in for what the store has."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from getess.abstracts.model import Site
from getess.gather.capture import HeldCapture
from getess.gather.page import Page
from getess.gather.urls import page_key
from getess.knowledge.domains import find_domains
from getess.run.crew import Crew
from getess.run.job import Job
from getess.run.sinks import BATCH_BYTES, BATCH_SITES
from getess.run.workers.pool import read_again
from getess.store.corrections.as_read import site_as_read
from getess.store.embedded import EmbeddedStore, SiteUpdate
from getess.store.ledger import Entry

BATCH_SECONDS = 30
"""So that a long crawl's facts appear while it runs."""


@dataclass(frozen=True, slots=True)
class _Waiting:
    job: Job | None
    update: SiteUpdate | None
    """None removes the site."""
    base: Sequence[Page]
    """What the store had when the site was read."""


class Unwritten:
    def __init__(self, store: EmbeddedStore, domains: Sequence[str], crew: Crew) -> None:
        self._store, self._domains, self._crew = store, find_domains(domains), crew
        self._clear()

    def holds(self, site: str) -> bool:
        return site in self._sites

    def pages(self, site: str) -> Sequence[Page]:
        if waiting := self._sites.get(site):
            return waiting.update.pages if waiting.update else ()
        return self._store.pages(site)

    def site(self, name: str) -> Site | None:
        """As it was read: a user's correction is no change of the site."""
        if waiting := self._sites.get(name):
            return waiting.update.site if waiting.update else None
        snapshot = self._store.snapshot()
        return site_as_read(snapshot.database, name) if snapshot.has(name) else None

    def put(self, name: str, update: SiteUpdate | None, job: Job | None = None) -> None:
        base = self._sites[name].base if name in self._sites else job.stored if job else ()
        self._sites[name] = _Waiting(job, update, base)
        self._bytes += sum(len(page.body) for page in update.pages) if update else 0

    def note(self, *entries: Entry) -> None:
        self._entries += entries

    @property
    def is_ripe(self) -> bool:
        is_old = time.monotonic() - self._since >= BATCH_SECONDS
        return is_old or len(self._sites) >= BATCH_SITES or self._bytes >= BATCH_BYTES

    def write(self) -> list[str]:
        """Gives the sites that the store refused as forgotten."""
        refused = []
        if self._sites or self._entries:
            with self._store.locked():
                updates = {name: self._up_to_date(name, waiting) for name, waiting in self._sites.items()}
                removed = [name for name, update in updates.items() if not update]
                kept = filter(None, updates.values())
                refused = self._store.write(kept, self._domains, entries=self._entries, removed=removed)
        self._clear()
        return refused

    def _up_to_date(self, name: str, waiting: _Waiting) -> SiteUpdate | None:
        """`extract` may have given the site pages meanwhile."""
        if not (waiting.job and waiting.update):
            return waiting.update
        if not (added := [page for page in self._store.pages(name) if page not in waiting.base]):
            return waiting.update
        pages = {page_key(page.url): page for page in (*waiting.update.pages, *added)}
        outcome = read_again(replace(waiting.job, captures=tuple(map(HeldCapture.of, pages.values()))), self._crew)
        return SiteUpdate(outcome.site, outcome.pages) if outcome.site else waiting.update

    def _clear(self) -> None:
        self._sites: dict[str, _Waiting] = {}
        self._entries: list[Entry] = []
        self._bytes, self._since = 0, time.monotonic()
