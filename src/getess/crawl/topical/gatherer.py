"""Fetch the best links of many hosts at once, judge their pages, and add what those link to."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Protocol

from getess.crawl.bounds import FORGOTTEN_SITE, Bounds, may_be_a_page
from getess.crawl.focus import Focus
from getess.crawl.topical.frontier import Frontier, Link, host_of
from getess.crawl.topical.reach import LEARNING_DEPTH, LEARNING_SHARE, Drop, Reach
from getess.crawl.topical.sighting import Sighting, sight
from getess.crawl.walk import MAX_QUICK_BYTES, MAX_UNANSWERED
from getess.crawl.walked import is_passing, page_of
from getess.gather.page import Page
from getess.gather.urls import site_of, web_url
from getess.gather.web.answer import Answer, Failure
from getess.gather.web.fetcher import Fetcher

FAIR_PRIORITY = 0.25
"""Just because its host is idle, no link is taken with less than this share of the best one's priority, or of 1."""
START_PRIORITY = 1e9
TRUST_IN_A_START = 0.5
"""A starting page is often a list of links with no topic of its own. They count as those of a page barely accepted."""
TUNNEL_PRIORITY = 0.2
"""That of a rejected page's links, unless it came nearer. It falls with each further step."""
LINK_TEXT_WEIGHT = 10.0
"""A link whose text is surely on topic counts so many times as much, and one surely of another topic so much less."""
MAX_LINK_TEXTS = 50
"""Of one page. Each takes about as long to judge as a page does."""

_SEEN, _SPENT = "it leads to a page that was seen", "the requests are spent"


@dataclass(frozen=True, slots=True)
class Judgement:
    topics: tuple[tuple[str, str], ...]
    """Those that are sought and take the page, each after its tree. Without any, it is rejected."""
    promise: float
    """The confidence; for a rejected page, how near it came."""
    fits_none: bool = False
    """No other topic takes it either."""


@dataclass(frozen=True, slots=True)
class Visited:
    link: Link
    page: Page | None = None
    judgement: Judgement | None = None
    trouble: str = ""
    """Why there is no page."""


class Judge(Protocol):
    def page(self, url: str, text: str) -> Judgement: ...

    def link(self, text: str) -> float:
        """From -1 for a text that is surely of another topic to 1 for one that is surely of a sought one."""


class Gatherer:
    def __init__(
        self,
        fetcher: Fetcher,
        frontier: Frontier,
        judge: Judge,
        reach: Reach,
        *,
        bounds: Bounds,
        focus: Focus,
        read_noindex: bool = False,
    ) -> None:
        self._fetcher, self._frontier, self._judge, self._reach = fetcher, frontier, judge, reach
        self._bounds, self._focus, self._read_noindex = bounds, focus, read_noindex
        self._origins, self._starting_sites, self._left = set[str](), set[str](), set[int]()
        self._asked, self._unanswered = Counter[str](), Counter[str]()
        self._in_menus, self._again = set[tuple[int, int]](), set[str]()
        self.requests = 0
        """With redirects and those for robots.txt, and without retries."""
        self.dropped = Counter[str]()

    def start_at(self, urls: Collection[str], *, again: Collection[str] = ()) -> None:
        """`again` are those of them that are fetched even if an earlier run has seen them."""
        self._again.update(again)
        self._frontier.reopen(again)
        self._starting_sites.update(map(site_of, urls))
        allowed = filter(None, map(self._within_bounds, dict.fromkeys(urls)))
        self._frontier.add(Link(url, host_of(url), START_PRIORITY, 0, 0, True) for url in allowed)

    async def gather(self, *, learning: bool) -> AsyncGenerator[Visited, None]:
        """One phase. The frontier never counts a link as done before it was given out here."""
        busy: dict[asyncio.Task[tuple[Answer, Sighting | Drop | Failure]], Link] = {}
        try:
            while True:
                while len(busy) < self._reach.hosts_at_once and (link := self._next(busy.values(), learning)):
                    busy[asyncio.create_task(self._fetch(link))] = link
                if not busy:
                    return
                await asyncio.wait(busy, return_when=asyncio.FIRST_COMPLETED)
                for task in [task for task in busy if task.done()]:
                    yield self._take(busy.pop(task), *task.result())
        finally:
            for task in busy:
                task.cancel()
            await asyncio.gather(*busy, return_exceptions=True)

    def _next(self, busy: Collection[Link], learning: bool) -> Link | None:
        """Pays for the link. A poor one waits for the good ones, also for those of busy hosts."""
        find = partial(self._frontier.best, learning=learning, max_tunnel=self._reach.tunnel)
        best, hosts = find(), [one.host for one in busy]
        if not (best and (link := find(without=hosts, least=FAIR_PRIORITY * min(best.priority, 1)))):
            return None
        has_learned = learning and self.requests >= LEARNING_SHARE * self._reach.max_requests
        if (has_learned and link.depth) or not self._pay(link.url):
            return None
        self._asked[link.host] += 1
        return link

    def _pay(self, url: str) -> bool:
        if self.requests + (cost := self._cost(url)) > self._reach.max_requests:
            return False
        self.requests += cost
        self._origins.add(_origin(url))
        return True

    def _cost(self, url: str) -> int:
        """The first page of a host takes a request for robots.txt too."""
        return 1 + (_origin(url) not in self._origins)

    async def _fetch(self, link: Link) -> tuple[Answer, Sighting | Drop | Failure]:
        def refusal(url: str) -> str | None:
            if (reason := self._bounds.refusal_of_host(url)) or url == link.url or url.endswith("/robots.txt"):
                return reason
            return _SEEN if self._frontier.is_done(url) else None if self._pay(url) else _SPENT

        answer = await self._fetcher.fetch(link.url, may_visit=refusal)
        if answer.failure:
            return answer, answer.failure
        page = page_of(answer)
        is_quick = "html" in (page.content_type or "") and len(page.body) <= MAX_QUICK_BYTES
        return answer, sight(page, self._focus) if is_quick else await asyncio.to_thread(sight, page, self._focus)

    def _take(self, link: Link, answer: Answer, seen: Sighting | Drop | Failure) -> Visited:
        if answer.detail == _SPENT:
            self._frontier.hold(link.host, Drop.HOST_LIMIT)
            return Visited(link, trouble=_SPENT)
        self._account(link, answer)
        if isinstance(seen, Sighting) and not (self._frontier.is_new(seen.content) or link.url in self._again):
            seen = Drop.DUPLICATE
        if not isinstance(seen, Sighting):
            reason = {_SEEN: Drop.DUPLICATE, FORGOTTEN_SITE: Drop.FORGOTTEN}.get(answer.detail, seen)
            self.dropped[reason] += 1
            is_telling = isinstance(reason, Failure) and answer.detail
            return Visited(link, trouble=f"{reason}: {answer.detail}" if is_telling else reason)
        judgement, tags = self._judge.page(answer.url, seen.text), seen.robots_tags | answer.robots_tags
        if not link.depth:
            self._starting_sites.add(seen.page.site)
        if tags.isdisjoint(("nofollow", "none")):
            self._frontier.add(self._leads(link, seen, judgement))
        else:
            for url in seen.links:
                self._leave(url, Drop.NOFOLLOW)
        if not (self._read_noindex or tags.isdisjoint(("noindex", "none"))):
            self.dropped[Drop.NOINDEX] += 1
            return Visited(link, trouble=Drop.NOINDEX)
        return Visited(link, seen.page, judgement)

    def _account(self, link: Link, answer: Answer) -> None:
        was_refused = answer.status is None and answer.failure in (Failure.ROBOTS, Failure.BLOCKED, Failure.DNS)
        if was_refused and answer.detail != _SEEN and not self._bounds.refusal_of_host(answer.url):
            self.requests -= 1  # It was paid for, and not sent.
        if is_passing(answer):
            self._frontier.postpone(link.url)
        else:
            self._frontier.done([link.url, *answer.redirects, *([] if answer.failure else [answer.url])])
        self._unanswered[link.host] = self._unanswered[link.host] + 1 if is_passing(answer) else 0
        if self._unanswered[link.host] >= MAX_UNANSWERED:
            self._frontier.hold(link.host, Drop.HOST_SILENT)
        elif self._asked[link.host] >= self._reach.per_host:
            self._frontier.hold(link.host, Drop.HOST_LIMIT)

    def _leads(self, link: Link, seen: Sighting, judgement: Judgement) -> Iterator[Link]:
        if not link.depth:
            priority, tunnel = max(judgement.promise, TRUST_IN_A_START), 0
        elif judgement.topics:
            priority, tunnel = judgement.promise, 0
        else:
            priority, tunnel = max(judgement.promise, TUNNEL_PRIORITY / (link.tunnel + 1)), link.tunnel + 1

        def lead(url: str, priority: float, tunnel: int) -> Link:
            learning = link.learning and link.depth < LEARNING_DEPTH and site_of(url) in self._starting_sites
            return Link(url, host_of(url), priority / self._cost(url), link.depth + 1, tunnel, learning)

        # A frameset says nothing itself, so it is no step into a tunnel.
        for frame in filter(None, map(self._within_bounds, seen.shown)):
            yield lead(frame, min(link.priority, 1.0), link.tunnel)
        # A menu stands on every page of its site, and says no more for that.
        repeated = {url for url in seen.menu if (hash(url), tunnel) in self._in_menus}
        self._in_menus.update((hash(url), tunnel) for url in seen.menu)
        fresh = ((written, text) for written, text in seen.links.items() if written not in repeated)
        urls = {url: text for written, text in fresh if (url := self._within_bounds(written))}
        told = (url for url, text in urls.items() if text and not self._frontier.is_done(url))
        hints = {url: self._judge.link(urls[url]) for url in islice(told, MAX_LINK_TEXTS)}
        yield from (lead(url, priority * LINK_TEXT_WEIGHT ** hints.get(url, 0), tunnel) for url in urls)

    def _within_bounds(self, written: str) -> str | None:
        try:
            url = web_url(written)
        except ValueError:
            self._leave(written, Failure.INVALID)
            return None
        if refusal := self._bounds.refusal_of_host(url):
            self._leave(url, Drop.FORGOTTEN if refusal == FORGOTTEN_SITE else Drop.OTHER_HOST)
        elif not may_be_a_page(url):
            self._leave(url, Drop.NO_PAGE)
        else:
            return url
        return None

    def _leave(self, url: str, reason: Drop | Failure) -> None:
        self.dropped[reason] += hash(url) not in self._left
        self._left.add(hash(url))


def _origin(url: str) -> str:
    return url[: url.index("/", len("https://"))]
