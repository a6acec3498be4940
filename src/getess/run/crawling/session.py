"""Work through some visits: walk them, read what changed, and write it in batches."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from filelock import FileLock, Timeout

from getess.crawl.focus import Focus
from getess.crawl.journal import MAX_AGE, Journal
from getess.crawl.spider import SITES_AT_ONCE, Spider, Walked
from getess.crawl.walked import Held, Start
from getess.errors import GetessError
from getess.gather.capture import Problem
from getess.gather.urls import site_of
from getess.knowledge.load import load_knowledge
from getess.run.crawling.aliases import is_orphaned
from getess.run.crawling.keeper import Keeper, Tally
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.register import Register
from getess.run.crawling.report import CrawlReport, InputReport
from getess.run.crawling.visits import INCOMPLETE, Visit, read_visits, visit_node
from getess.run.crew import Crew
from getess.run.report import Listener
from getess.run.workers.pool import Readers, hire
from getess.store import vocabulary as v
from getess.store.embedded import EmbeddedStore
from getess.store.errors import StoreError
from getess.store.folder import JOURNAL
from getess.store.forgetting import FORGOTTEN
from getess.store.ledger import Entry

_LOCK = "crawl.lock"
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
    def __init__(self, store: EmbeddedStore, listener: Listener, *, crew: Crew, accept_collapse: bool) -> None:
        self.store, self._listener, self._accept_collapse = store, listener, accept_collapse
        self.crew = replace(crew, apart=True)
        self.register = Register(read_visits(store.snapshot().database).values())
        self._started, self.tally = datetime.now(UTC), Tally()
        self._problems: list[Problem] = []
        self._is_resumed = any(visit.due_since for visit in self.register.by_key.values())
        self._done = self._total = 0

    def left_undone(self, visits: Sequence[Visit]) -> list[Visit]:
        """All of them, but for those that a recent run finished before it was cut off."""
        starts = [datetime.fromisoformat(visit.due_since) for visit in visits if visit.due_since]
        if not (recent := [start for start in starts if self._started - start < MAX_AGE]):
            return list(visits)
        since = min(recent).isoformat()
        return [visit for visit in visits if visit.due_since or (visit.attempted_at or "") < since]

    def begin(self, visits: Sequence[Visit], entries: Sequence[Entry] = ()) -> None:
        """Once this is written, no input can vanish, and a later run knows what is left to do."""
        recent = (self._started - MAX_AGE).isoformat()
        since = min((one.due_since for one in visits if (one.due_since or "") > recent), default=None, key=str)
        due = [replace(visit, due_since=since or self._started.isoformat()) for visit in visits]
        for visit in due:
            self.register.put(visit)
        if due or entries:
            self._forget(self.store.write((), (), entries=[*entries, *(visit.entry() for visit in due)]))

    def work(self, visits: Sequence[Visit], options: Mapping[str, Any], named: Collection[str]) -> None:
        """The options hold for this run, over those that each visit remembers."""
        keys = [visit.start.key for visit in visits]
        # Where pages may be kept only for a time, none must be left behind by a run that is never resumed.
        folder = self.store.path / JOURNAL if self.store.path and not self.store.policy().limits_pages else None
        with closing(Journal(folder, resume=self._is_resumed)) as journal:
            self._work(self._known(keys), options, journal, named)
            # An alias that was walked before its site changed has only now lost it.
            self._work([one for one in self._known(keys) if is_orphaned(one, self.register)], options, journal, named)
        journal.remove()

    def flag(self, faults: Sequence[tuple[Visit, GetessError]]) -> None:
        """These visits cannot be made."""
        flagged = [replace(visit, flag=INCOMPLETE, detail=str(fault)) for visit, fault in faults]
        for visit in flagged:
            self.register.put(visit)
        if flagged:
            self.store.write((), (), entries=[visit.entry() for visit in flagged])
            self._announce([visit.start.key for visit in flagged])

    def _known(self, keys: Iterable[str]) -> list[Visit]:
        return [self.register.by_key[key] for key in keys if key in self.register.by_key]

    def _work(
        self, visits: Sequence[Visit], options: Mapping[str, Any], journal: Journal, named: Collection[str]
    ) -> None:
        by_recipe: dict[Recipe, dict[str, list[Start]]] = defaultdict(lambda: defaultdict(list))
        for visit in visits:  # The spelling that answered last time is tried first.
            urls = tuple(sorted(visit.start.urls, key=lambda url: url != visit.entered_by))
            by_recipe[visit.recipe][visit.start.site].append(replace(visit.start, urls=urls))
        self.expect(len(visits))
        for remembered, groups in by_recipe.items():
            recipe = remembered.with_options(options)
            keeper = Keeper(
                self.store,
                self.register,
                recipe,
                self.crew,
                report=self.problem,
                accept_collapse=self._accept_collapse,
                tally=self.tally,
            )
            spider = Spider(
                list(groups.values()),
                Focus(load_knowledge(recipe.domains)),
                recipe.fetching,
                journal,
                named_sites=named,
                held=self._held,
                is_forgotten=self.store.is_forgotten,
            )
            with self.hire() as workers, spider:
                while spider.left:
                    journal.drop(self._batch(spider, keeper, workers))

    def _batch(self, spider: Spider, keeper: Keeper, workers: Readers) -> list[str]:
        """Writes once, and gives the keys of the starts that it wrote."""
        keys: list[str] = []
        later: Walked = []

        def keep(walks: Walked) -> None:
            walks = [(start, walk) for start, walk in walks if start.key in self.register.by_key]
            keeper.keep(walks, workers.run)
            keys.extend(taken := [start.key for start, _ in walks])
            self._announce(taken)

        while spider.left:
            walks, now = [pair for walked in spider.take(_PATIENCE) for pair in walked], Walked()
            for start, walk in walks:  # A site that many rows lead to is not read again for each of them.
                (later if keeper.unwritten.holds(site_of(walk.entrance.url)) else now).append((start, walk))
            keep(now)
            self.advance(len(walks))
            if keeper.unwritten.is_ripe or len(later) >= SITES_AT_ONCE:
                break
        keep(later)
        self._forget(keeper.unwritten.write())
        return keys

    def _forget(self, refused: Iterable[str]) -> None:
        for site in refused:
            self.problem(Problem(site, "not stored: it is forgotten, or names someone who is"))
            for visit in (*self.register.of_site(site), *self.register.aliases_of(site)):
                self.register.remove(visit)

    def _announce(self, keys: Sequence[str]) -> None:
        for visit in map(self.register.by_key.__getitem__, keys):
            if visit.flag or not visit.was_reached:
                label = visit.flag if visit.was_reached else visit.outcome
                self._listener.problem(Problem(visit.start.site, f"{label}: {visit.detail}"))

    def hire(self) -> closing[Readers]:
        return hire(self.crew, self._listener)

    def expect(self, sites: int) -> None:
        self._total += sites
        self.advance(0)

    def advance(self, sites: int) -> None:
        self._done += sites
        self._listener.sites(self._done, self._total)

    def _held(self, start: Start) -> dict[str, Held]:
        visit = self.register.by_key.get(start.key)
        known = {page.url: page.validators for page in visit.pages} if visit and not visit.alias_of else {}
        pages = self.store.pages(visit.site) if visit and known else ()
        return {page.url: Held(page, known[page.url]) for page in pages if page.url in known}

    def problem(self, problem: Problem) -> None:
        self._problems.append(problem)
        self._listener.problem(problem)

    def report(self, inputs: Iterable[Entry]) -> CrawlReport:
        visits = {visit_node(visit.start).value: visit for visit in self.register.by_key.values()}
        return CrawlReport(
            started_at=self._started.replace(microsecond=0),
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
