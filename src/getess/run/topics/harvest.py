"""A focused crawl into a store: learn on the starting hosts, retrain, harvest, and read the sites that were found."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import aclosing, closing
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urljoin

from getess.crawl.bounds import Bounds
from getess.crawl.focus import Focus
from getess.crawl.glance import digest
from getess.crawl.lists import row_of
from getess.crawl.rows import Row
from getess.crawl.topical.frontier import Frontier
from getess.crawl.topical.gatherer import Gatherer, Visited
from getess.crawl.topical.loop import run_apart
from getess.crawl.topical.reach import Drop, Reach
from getess.crawl.topical.single import sites_named
from getess.errors import GetessError
from getess.gather.capture import Problem
from getess.gather.urls import site_of
from getess.gather.web.fetcher import Fetcher
from getess.knowledge.load import load_knowledge
from getess.knowledge.plural import counted
from getess.run.crawling.crawl import crawl
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.session import only_crawler
from getess.run.crawling.visits import read_visits
from getess.run.report import Listener
from getess.run.topics.barn import Barn
from getess.run.topics.choice import find_topics
from getess.run.topics.judge import TopicJudge
from getess.store.blocklist import Blocklist
from getess.store.embedded import EmbeddedStore
from getess.store.folder import JOURNAL
from getess.store.search import Passage, search
from getess.store.topics.feedback import Proposal


@dataclass(frozen=True, slots=True)
class Harvest:
    requests: int
    fetched: int
    """The pages that were classified."""
    on_topic: int
    stored: int
    """With the rejected pages that are kept."""
    topics: dict[str, int]
    """The pages on topic, by TREE/PATH."""
    dropped: dict[str, int]
    """URLs, by reason."""
    waiting: int
    """The links that another run would go on with."""
    retrainings: int
    extracted_sites: tuple[str, ...]
    problems: tuple[Problem, ...]


def harvest(
    store: EmbeddedStore,
    rows: Sequence[Row],
    recipe: Recipe,
    reach: Reach,
    listener: Listener,
    *,
    topics: Sequence[str] = (),
    extract: bool = False,
    restart: bool = False,
    workers: int = 1,
) -> Harvest:
    """Without rows it starts at the examples. Proposed pages are starts either way."""
    sought = find_topics(store, topics)
    judge = TopicJudge(store, sought)
    urls = [row.urls[0] for row in rows if row.urls]
    for row in (row for row in rows if not row.urls):
        listener.problem(Problem(row.text, f"invalid: {row.fault}"))
    if rows and not urls:
        raise GetessError("None of the starting points is a web address.")
    given = [] if urls else judge.examples()
    # Anyone who can use the page may have proposed a URL, so it opens no private address.
    named = sites_named([*urls, *(url for url, is_named in judge.examples() if is_named)])
    proposed = {one.id: one.url for one in store.feedback.proposals() if one.url and _is_a_start(one, judge)}
    starts = [*urls, *(url for url, _ in given), *proposed.values()]
    path = store.path and store.path / JOURNAL / f"frontier-{digest(*map('/'.join, sought))}.sqlite"
    if not starts and (restart or not (path and path.exists())):
        raise GetessError("There is nowhere to start: no example of these topics is a web page. Give some URLs.")
    with only_crawler(store):
        barn = Barn(store, recipe, workers, judge.trees, reach.keep_others)
        run = _Run(store, judge, barn, recipe, reach, listener, set(proposed.values()))
        done, homes = run_apart(lambda: run.work(path, starts, named, resume=not restart))
    for one in store.feedback.proposals():  # One that names a topic still waits for somebody to accept that.
        if one.id in proposed and not one.topic and one.url in run.reached:
            store.feedback.dismiss(one.id)
    return _extracted(done, store, homes, named, recipe, listener, workers) if extract else done


def _is_a_start(proposal: Proposal, judge: TopicJudge) -> bool:
    tree, topic = proposal.tree, proposal.topic
    return proposal.kind == "page" and (not (tree and topic) or judge.is_sought(tree, topic))


class _Run:
    def __init__(
        self,
        store: EmbeddedStore,
        judge: TopicJudge,
        barn: Barn,
        recipe: Recipe,
        reach: Reach,
        listener: Listener,
        proposed: Collection[str],
    ) -> None:
        self._store, self._judge, self._recipe, self._reach, self._listener = store, judge, recipe, reach, listener
        self._barn, self._proposed = barn, proposed
        self.reached: set[str] = set()
        """The proposed pages that were fetched."""
        self._blocklist, self._purged = store.blocklist(), Blocklist()
        self._problems: list[Problem] = []
        self._fetched = self._on_topic = self._retrainings = self._told = 0

    async def work(
        self, path: Path | None, starts: Collection[str], named: Collection[str], *, resume: bool
    ) -> tuple[Harvest, list[str]]:
        """With the home pages of the sites that have pages on topic."""
        fetching = self._recipe.fetching
        bounds = Bounds(named if fetching.same_host else None, lambda site: self._blocklist.has_site(site))
        focus = Focus(load_knowledge(self._recipe.domains))
        with closing(frontier := Frontier(path, resume=resume)):
            async with Fetcher(fetching.manners(named)) as fetcher:
                gatherer = Gatherer(
                    fetcher,
                    frontier,
                    self._judge,
                    self._reach,
                    bounds=bounds,
                    focus=focus,
                    read_noindex=fetching.read_noindex,
                )
                gatherer.start_at(starts, again=self._proposed)
                await self._phase(gatherer, frontier, learning=True)
                if self._on_topic or self._store.feedback.reports():
                    await self._retrain(self._judge.trees)
                frontier.end_learning()
                await self._phase(gatherer, frontier, learning=False)
            return self._report(gatherer, frontier), frontier.fruitful()

    async def _phase(self, gatherer: Gatherer, frontier: Frontier, *, learning: bool) -> None:
        async with aclosing(gatherer.gather(learning=learning)) as visits:
            async for visited in visits:
                self._note(visited, frontier)
                self._listener.requests(gatherer.requests, self._reach.max_requests, self._on_topic)
                if (full := [] if learning else self._judge.full_trees()) or self._barn.is_ripe:
                    await self._write(gatherer, frontier)
                    await self._retrain(full)
        await self._write(gatherer, frontier)

    def _note(self, visited: Visited, frontier: Frontier) -> None:
        if not (visited.page and visited.judgement):
            if not visited.link.depth:
                self._problem(Problem(visited.link.url, visited.trouble))
            return
        self._fetched += 1
        if is_proposed := visited.link.url in self._proposed:
            self.reached.add(visited.link.url)
        self._barn.offer(visited.page, visited.judgement, is_wanted=is_proposed)
        if visited.judgement.topics:
            self._on_topic += 1
            self._judge.found.update(visited.judgement.topics)
            frontier.note_find(urljoin(visited.page.url, "/"))

    async def _write(self, gatherer: Gatherer, frontier: Frontier) -> None:
        """The pages first, so that a kill in between only means that they are fetched again."""
        for problem in await asyncio.to_thread(self._barn.write):
            self._problem(problem)
        gatherer.dropped[Drop.FRONTIER_FULL] += frontier.trim()
        with self._store.locked():  # `forget` deletes the frontier, and what it forgot must not come back with this.
            if (blocklist := self._store.blocklist()) != self._purged:
                frontier.purge(lambda url: _is_forgotten(url, blocklist))
            self._blocklist = self._purged = blocklist
            frontier.save()
        if gatherer.requests > self._told:
            self._listener.remark(f"{counted(gatherer.requests, 'request')}, {self._on_topic:,} on topic.")
            self._told = gatherer.requests

    async def _retrain(self, names: Collection[str]) -> None:
        for name in list(names):
            done = await asyncio.to_thread(self._judge.retrain, name)
            self._retrainings += 1
            self._listener.remark(f'Retrained "{name}" with {counted(done.archetypes, "archetype")}.')

    def _problem(self, problem: Problem) -> None:
        if problem not in self._problems:
            self._problems.append(problem)
            self._listener.problem(problem)

    def _report(self, gatherer: Gatherer, frontier: Frontier) -> Harvest:
        waiting, held = frontier.left(self._reach.tunnel)
        dropped: Counter[str] = gatherer.dropped + held
        return Harvest(
            requests=gatherer.requests,
            fetched=self._fetched,
            on_topic=self._on_topic,
            stored=len(self._barn.stored),
            topics={"/".join(topic): size for topic, size in sorted(self._judge.found.items())},
            dropped={str(reason): size for reason, size in dropped.most_common()},
            waiting=waiting,
            retrainings=self._retrainings,
            extracted_sites=(),
            problems=tuple(self._problems),
        )


def _is_forgotten(url: str, blocklist: Blocklist) -> bool:
    return blocklist.has_site(site_of(url)) or any(search([Passage("crawl", url, unquote(url))], blocklist))


def _extracted(
    done: Harvest,
    store: EmbeddedStore,
    homes: Sequence[str],
    named: Collection[str],
    recipe: Recipe,
    listener: Listener,
    workers: int,
) -> Harvest:
    """A site that was crawled before is left to `refresh`."""
    snapshot = store.snapshot()
    visits = [visit for visit in read_visits(snapshot.database).values() if not visit.due_since]
    crawled = {name for visit in visits for name in (visit.site, visit.start.site)}
    new = {site: home for home in homes if (site := site_of(home)) not in crawled and snapshot.has(site)}
    for by_link in (False, True):
        if rows := [row_of(home) for site, home in new.items() if (site not in named) == by_link]:
            report = crawl(rows, store, replace(recipe, by_link=by_link), listener, workers=workers)
            sites = tuple(sorted({*done.extracted_sites, *report.sites_rebuilt}))
            done = replace(done, extracted_sites=sites, problems=done.problems + report.problems)
    return done
