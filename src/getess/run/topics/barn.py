"""The pages that a focused crawl keeps. They wait here, and then join their sites like any other page."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from getess.crawl.topical.gatherer import Judgement
from getess.gather.capture import HeldCapture, Problem
from getess.gather.page import Page
from getess.gather.urls import page_key
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.register import Register
from getess.run.crawling.unwritten import BATCH_SECONDS
from getess.run.crawling.visits import read_visits
from getess.run.crew import Crew
from getess.run.job import Job
from getess.run.settings import Settings
from getess.run.sinks import BATCH_BYTES, Declined, StoreWriter
from getess.run.workers.pool import Readers
from getess.store.embedded import EmbeddedStore
from getess.store.topics.links import pages_at
from getess.store.topics.rdf import topic_sizes
from getess.topics.tree import OTHERS

BATCH_PAGES = 500
OTHERS_OF_A_SITE = 0.1
"""Its share of the rejected pages that are kept. One site's pages would only propose that site as a topic."""


class Barn:
    def __init__(
        self, store: EmbeddedStore, recipe: Recipe, crew: Crew, readers: Readers, trees: Iterable[str], keep_others: int
    ) -> None:
        self._store, self._recipe, self._crew, self._readers = store, recipe, crew, readers
        self._settings: dict[Recipe, Settings] = {}
        snapshot = store.snapshot()
        sizes = topic_sizes(snapshot.database)
        self._register = Register(read_visits(snapshot.database).values())
        self._room = keep_others - min(sizes[tree, OTHERS] for tree in trees)
        self._others, self._others_of_a_site = Counter[str](), keep_others * OTHERS_OF_A_SITE
        self._waiting: defaultdict[str, list[Page]] = defaultdict(list)
        self._unarchived: dict[str, list[Page]] = {}
        self._since = time.monotonic()
        self.stored: set[str] = set()
        """The URLs of the pages that were written."""

    def offer(self, page: Page, judgement: Judgement, *, is_wanted: bool) -> None:
        """A page that the store has is brought up to date, whatever its topic is now."""
        snapshot = self._store.snapshot()
        if not (is_wanted or judgement.topics or pages_at(snapshot.database, page.url)):
            has_room = self._others.total() < self._room and self._others[page.site] < self._others_of_a_site
            if not (judgement.fits_none and has_room):
                return
            self._others[page.site] += 1
        self._waiting[page.site].append(page)

    @property
    def is_ripe(self) -> bool:
        sizes = [len(page.body) for pages in self._waiting.values() for page in pages]
        return time.monotonic() - self._since >= BATCH_SECONDS or len(sizes) >= BATCH_PAGES or sum(sizes) >= BATCH_BYTES

    def write(self) -> list[Problem]:
        waiting, self._waiting = self._waiting, defaultdict(list)
        writer, problems, read = StoreWriter(self._store), list[Problem](), dict[str, list[str]]()
        jobs = (self._job(site, pages, writer) for site, pages in waiting.items())
        for job, outcome in self._readers.run(jobs):
            problems += outcome.problems
            read[job.site] = [page.url for page in waiting[job.site] if page_key(page.url) in outcome.read]
            writer.add(job, outcome)
        writer.flush()
        for site, result in writer.results.items():
            if isinstance(result, Declined):
                problems.append(Problem(site, result.cause))
            else:
                self.stored.update(read[site])
        self._since = time.monotonic()
        return problems

    def _job(self, site: str, pages: list[Page], writer: StoreWriter) -> Job:
        """A site that `crawl` gave is read as it was then, or it would lose the facts of its domains."""
        visits = self._register.of_site(site)
        recipe = visits[-1].recipe if visits and not self._recipe.domains else self._recipe
        if self._store.policy().limits_pages:  # The store may not give back what an earlier batch wrote.
            self._unarchived[site] = pages = [*self._unarchived.get(site, ()), *pages]
        if not (settings := self._settings.get(recipe)):
            settings = self._settings[recipe] = replace(recipe.settings(), replace=False, crew=self._crew)
        return Job(site, tuple(map(HeldCapture.of, pages)), writer.stored(site), settings, writer.defaults(site))
