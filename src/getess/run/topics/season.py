"""One run of a focused crawl: its two phases, its batches and its retrainings."""

import asyncio
from collections import Counter
from collections.abc import Collection
from contextlib import aclosing, closing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urljoin

from getess.crawl.bounds import Bounds
from getess.crawl.focus import Focus
from getess.crawl.topical.frontier import Frontier
from getess.crawl.topical.gatherer import Gatherer, Visited
from getess.crawl.topical.reach import Drop, Reach
from getess.gather.capture import Problem
from getess.gather.urls import site_of
from getess.gather.web.fetcher import Fetcher
from getess.knowledge.load import load_knowledge
from getess.knowledge.plural import counted
from getess.run.crawling.recipe import Recipe
from getess.run.report import Listener
from getess.run.topics.barn import Barn
from getess.run.topics.judge import TopicJudge
from getess.store.blocklist import Blocklist
from getess.store.embedded import EmbeddedStore
from getess.store.search import Passage, search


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


class Season:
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
