"""Work through some visits: walk them, read what changed, and write it in batches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from filelock import FileLock, Timeout

from getess.abstracts.model import Defaults
from getess.crawl.focus import Focus
from getess.crawl.journal import Journal
from getess.crawl.spider import Spider
from getess.crawl.walk import Held, Start
from getess.gather.capture import Problem
from getess.knowledge.load import load_knowledge
from getess.run.crawling.batch import Batch
from getess.run.crawling.defaults import defaults_of
from getess.run.crawling.keeper import Keeper, Tally
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.register import Register
from getess.run.crawling.report import CrawlReport, InputReport
from getess.run.crawling.visits import FORGOTTEN, Visit, read_visits, visit_node
from getess.run.report import Listener
from getess.run.workers import Workers
from getess.store import vocabulary as v
from getess.store.embedded import EmbeddedStore
from getess.store.errors import StoreError
from getess.store.ledger import Entry

_LOCK, _JOURNAL = "crawl.lock", "journal"
_PATIENCE = 1.0
"""Seconds between two looks at a batch while no site comes in."""


@contextmanager
def only_crawler(store: EmbeddedStore) -> Iterator[None]:
    """Two would ask the same hosts at once, and take each other for a run that was killed."""
    with ExitStack() as stack:
        try:
            if store.path:
                stack.enter_context(FileLock(store.path / _LOCK, blocking=False))
        except Timeout:
            raise StoreError(f"Another crawl or refresh is writing to {store.path}. Wait for it to end.") from None
        yield


class Session:
    def __init__(self, store: EmbeddedStore, listener: Listener, *, workers: int, accept_collapse: bool) -> None:
        self.store, self._listener, self.workers, self._accept_collapse = store, listener, workers, accept_collapse
        self.register = Register(read_visits(store.snapshot().database).values())
        self._started, self.tally = datetime.now(UTC).replace(microsecond=0), Tally()
        self._problems: list[Problem] = []
        self._is_resumed = any(visit.is_due for visit in self.register.by_key.values())
        self._done = self._total = 0

    def begin(self, visits: Sequence[Visit], entries: Sequence[Entry] = ()) -> None:
        """Once this is written, no input can vanish, and a later run knows what is left to do."""
        for visit in visits:
            self.register.put(replace(visit, is_due=True))
        due = [self.register.by_key[visit.start.key].entry() for visit in visits]
        if due or entries:
            self._forget(self.store.write((), (), entries=[*entries, *due]))

    def work(self, visits: Sequence[Visit], options: Mapping[str, Any], named: Collection[str]) -> None:
        """The options hold for this run, over those that each visit remembers."""
        by_recipe: dict[Recipe, list[Visit]] = defaultdict(list)
        visits = [visit for visit in visits if visit.start.key in self.register.by_key]
        for visit in visits:
            by_recipe[visit.recipe].append(visit)
        self.expect(len(visits))
        journal = Journal(self.store.path and self.store.path / _JOURNAL, resume=self._is_resumed)
        with closing(journal):
            for recipe, some in by_recipe.items():
                self._work(some, recipe.with_options(options), journal, named)
        journal.remove()

    def _work(self, visits: Sequence[Visit], recipe: Recipe, journal: Journal, named: Collection[str]) -> None:
        settings = recipe.settings()
        batch, groups = Batch(self.store, settings.domains), defaultdict[str, list[Start]](list)
        for visit in visits:  # The spelling that answered last time is tried first.
            urls = tuple(sorted(visit.start.urls, key=lambda url: url != visit.entered_by))
            groups[visit.start.site].append(replace(visit.start, urls=urls))
        keeper = Keeper(
            self.register,
            batch,
            recipe,
            settings,
            defaults=self.defaults,
            as_stored=self.store.policy().apply,
            report=self.problem,
            accept_collapse=self._accept_collapse,
            tally=self.tally,
        )
        focus, unwritten = Focus(load_knowledge(settings.domains)), list[str]()
        spider = Spider(list(groups.values()), focus, recipe.fetching, journal, named_sites=named, held=self._held)
        with spider, closing(self.hire(len(groups))) as workers:
            while spider.left:
                walked = spider.take(_PATIENCE)
                self.advance(sum(map(len, walked)))
                walked = [[pair for pair in group if pair[0].key in self.register.by_key] for group in walked]
                keeper.keep(walked, workers.run)
                unwritten += (keys := [start.key for group in walked for start, _ in group])
                self._announce(keys)
                if batch.is_ripe or not spider.left:
                    self._forget(batch.write())
                    journal.drop(unwritten)
                    unwritten.clear()

    def _forget(self, refused: Iterable[str]) -> None:
        for site in refused:
            self.problem(Problem(site, "not stored: it is forgotten, or names someone who is"))
            for visit in (*self.register.of_site(site), *self.register.aliases_of(site)):
                self.register.by_key.pop(visit.start.key)

    def _announce(self, keys: Sequence[str]) -> None:
        for visit in map(self.register.by_key.__getitem__, keys):
            if visit.flag or not visit.was_reached:
                self._listener.problem(Problem(visit.start.site, f"{visit.flag or visit.outcome}: {visit.detail}"))

    def hire(self, sites: int) -> Workers:
        count = min(self.workers, sites)
        return Workers(count if count > 1 else 0)

    def expect(self, sites: int) -> None:
        self._total = sites
        self.advance(0)

    def advance(self, sites: int) -> None:
        self._done += sites
        self._listener.sites(self._done, self._total)

    def _held(self, start: Start) -> dict[str, Held]:
        visit = self.register.by_key.get(start.key)
        known = {page.url: page.validators for page in visit.pages} if visit and not visit.alias_of else {}
        pages = self.store.pages(visit.site) if visit and known else ()
        return {page.url: Held(page, known[page.url]) for page in pages if page.url in known}

    def defaults(self, visits: Iterable[Visit]) -> tuple[Defaults, ...]:
        return defaults_of(self.store.snapshot().database, (visit_node(visit.start) for visit in visits))

    def problem(self, problem: Problem) -> None:
        self._problems.append(problem)
        self._listener.problem(problem)

    def report(self, inputs: Iterable[Entry]) -> CrawlReport:
        visits = {visit_node(visit.start).value: visit for visit in self.register.by_key.values()}
        return CrawlReport(
            started_at=self._started,
            finished_at=datetime.now(UTC).replace(microsecond=0),
            inputs=tuple(_reported(entry, visits.get(entry.text(v.INPUT_VISIT) or "")) for entry in inputs),
            requests=self.tally.requests,
            pages_read=self.tally.pages_read,
            sites_rebuilt=tuple(sorted(set(self.tally.rebuilt))),
            changes=self.tally.changes,
            problems=tuple(self._problems),
        )


def _reported(entry: Entry, visit: Visit | None) -> InputReport:
    line, outcome = entry.text(v.INPUT_LINE), entry.text(v.OUTCOME) or FORGOTTEN
    row = InputReport(entry.text(v.INPUT_TEXT), None, outcome, False, entry.text(v.NOTE))
    row = replace(row, list=entry.text(v.INPUT_LIST), line=int(line) if line else None)
    if not visit:
        return row
    said = replace(row, site=visit.shown_site, outcome=visit.outcome, reached=visit.was_reached)
    return replace(said, detail=visit.detail or None, flag=visit.flag, final_url=visit.final_url)
