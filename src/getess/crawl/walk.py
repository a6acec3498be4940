"""Fetch the pages of one site that promise most, within a budget of requests."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Protocol
from urllib.parse import urljoin, urlsplit

from getess.crawl.bounds import FORGOTTEN_SITE, Bounds
from getess.crawl.focus import Focus
from getess.crawl.frontier import MAX_SPLASH_LENGTH, Candidate, Frontier, Role
from getess.crawl.glance import Glance, digest, glance_at
from getess.crawl.options import Fetching
from getess.crawl.sitemaps import read_sitemap
from getess.crawl.walked import Found, Held, Likeness, Start, Walk, is_passing, is_withdrawn, page_of
from getess.errors import PageError
from getess.gather.kinds import HEAD_BYTES, is_content, looks_like_html
from getess.gather.page import Page
from getess.gather.urls import page_key, site_of, web_url
from getess.gather.web.answer import Answer, Failure, Validators
from getess.gather.web.manners import MayVisit

MAX_SITEMAPS = 3
MAX_GUESSES = 2
"""Links that promise nothing, tried where the chief kind of page was not found."""
MAX_SHELL_LENGTH = 100
MAX_FORWARDS = 3
MAX_QUICK_BYTES = 1_000_000
"""A larger page or a PDF may take seconds to parse, in which all other requests would stand still."""
MAX_UNANSWERED = 3
"""So many requests in a row, and the server is left in peace."""

_TELLING = (
    Failure.ROBOTS,
    Failure.BLOCKED,
    Failure.INVALID,
    Failure.NOTHING,
    Failure.TLS,
    Failure.TIMEOUT,
    Failure.DNS,
)
"""Of the failures of a bare domain's spellings, the earliest of these says most."""


class Web(Protocol):
    async def get(self, url: str, validators: Mapping[str, Validators], may_visit: MayVisit) -> Answer: ...
    async def get_plain(self, url: str, may_visit: MayVisit) -> Answer: ...
    async def sitemaps(self, url: str) -> list[str]: ...


class Walker:
    def __init__(self, web: Web, focus: Focus, fetching: Fetching, bounds: Bounds, held: Mapping[str, Held]) -> None:
        self._web, self._focus, self._fetching, self._held = web, focus, fetching, held
        self._bounds = bounds
        self._validators = {url: one.validators for url, one in held.items()}
        self._requests, self._unanswered, self._contents = 1, 0, set[str]()

    async def walk(self, start: Start, turn: Callable[[str], Awaitable[object]]) -> Walk:
        """`turn` is awaited with the site's name, once that is known."""
        bounds = replace(self._bounds, path=start.path)
        url, answer, glance = await self._enter(start, bounds)
        if FORGOTTEN_SITE in answer.detail:  # Its name must not come back into the store.
            answer = Answer(url, answer.fetched_at, failure=Failure.BLOCKED, detail=FORGOTTEN_SITE)
        walk = Walk(replace(answer, body=b""), url, requests=self._requests)
        if not glance:
            return walk
        bounds = replace(bounds, site=site_of(answer.url))
        await turn(site_of(answer.url))
        frontier = Frontier(self._focus, bounds)
        frontier.mark([url])
        self._take(Candidate(answer.url, Role.ENTRANCE), answer, glance, walk, frontier, bounds)
        frontier.add_home(urljoin(answer.url, start.path or "/"))
        await self._follow(walk, frontier, bounds, any_link=False)
        await self._search(walk, frontier, bounds)
        await self._follow(walk, frontier, bounds, any_link=self._fetching.all_links)
        walk.beyond_budget = frontier.promising if self._requests >= self._fetching.max_requests else 0
        await self._look_back(walk, frontier, bounds)
        walk.is_a_shell = len(self._contents) == 1 and glance.has_scripts and glance.length < MAX_SHELL_LENGTH
        walk.is_a_shell &= not self._fetching.render
        targets = Counter(lead.url.partition("//")[2].partition("/")[0] for lead in glance.leads)
        walk.points_to = max(targets, key=targets.__getitem__, default="").lower().removeprefix("www.")
        walk.is_cut_short |= self._unanswered >= MAX_UNANSWERED
        walk.requests = self._requests
        return walk

    async def _enter(self, start: Start, bounds: Bounds) -> tuple[str, Answer, Glance | None]:
        failed = []
        for spelling in start.urls:
            home = urljoin(spelling, start.path or "/")
            url = home if urlsplit(spelling)[2:4] == ("/", "") else spelling
            answer, glance = await self._get(url, bounds.refusal)
            if answer.is_gone and url != home:  # The page may have moved.
                answer, glance = await self._get(home, bounds.refusal)
            for _ in range(MAX_FORWARDS):
                if glance and (target := _forwarded_to(answer.url, glance)):
                    answer, glance = await self._get(target, bounds.refusal)
            if glance or answer.failure in (Failure.ROBOTS, Failure.BLOCKED):  # Another spelling is no way round a no.
                return spelling, answer, glance
            failed.append((spelling, answer, glance))
        return min(failed, key=lambda one: _TELLING.index(one[1].failure or Failure.NOTHING))

    async def _follow(self, walk: Walk, frontier: Frontier, bounds: Bounds, *, any_link: bool) -> None:
        while self._has_budget and (candidate := frontier.pop(any_link=any_link)):
            await self._visit(candidate, walk, frontier, bounds)

    async def _visit(self, candidate: Candidate, walk: Walk, frontier: Frontier, bounds: Bounds) -> None:
        subdomains = bool(candidate.rule and candidate.rule.subdomains)
        answer, glance = await self._get(candidate.url, partial(bounds.refusal, subdomains=subdomains))
        self._take(candidate, answer, glance, walk, frontier, bounds)

    async def _look_back(self, walk: Walk, frontier: Frontier, bounds: Bounds) -> None:
        """A cancelled show leaves the list, and only its own page says so."""
        linked = len(walk.pages)
        for url in self._held:
            if self._has_budget and not frontier.has_seen(url) and not bounds.refusal(url):
                await self._visit(Candidate(url), walk, frontier, bounds)
        walk.pages, walk.unlinked = walk.pages[:linked], walk.pages[linked:]

    async def _search(self, walk: Walk, frontier: Frontier, bounds: Bounds) -> None:
        """For what the links did not lead to: in the sitemaps, and then behind a few links that promise nothing."""

        def lacks_the_chief() -> bool:
            return bool(self._focus.chief and not frontier.has_found(self._focus.chief))

        sitemaps = [url for url in await self._web.sitemaps(walk.entrance.url) if not bounds.refusal_of_host(url)]
        if not sitemaps and not bounds.path and (lacks_the_chief() or self._fetching.all_links):
            sitemaps = [urljoin(walk.entrance.url, "/sitemap.xml")]
        for _ in range(MAX_SITEMAPS):
            if sitemaps and self._has_budget:
                sitemaps.sort(key=lambda url: "page" not in url.rpartition("/")[2])  # Before those of posts or goods.
                answer = await self._web.get_plain(sitemaps.pop(0), replace(bounds, path="").refusal)
                self._count(answer)
                walk.is_cut_short |= answer.failure is Failure.TIMEOUT
                sitemap = read_sitemap(answer.body)
                frontier.add_unlinked(sitemap.pages)
                sitemaps += sitemap.parts
        await self._follow(walk, frontier, bounds, any_link=False)
        for _ in range(MAX_GUESSES):
            if lacks_the_chief() and self._has_budget and (candidate := frontier.pop(any_link=True)):
                await self._visit(candidate, walk, frontier, bounds)
                await self._follow(walk, frontier, bounds, any_link=False)

    def _take(
        self,
        candidate: Candidate,
        answer: Answer,
        glance: Glance | None,
        walk: Walk,
        frontier: Frontier,
        bounds: Bounds,
    ) -> None:
        asked = (*answer.redirects, answer.url)
        frontier.mark(asked)
        walk.forbidden += answer.is_forbidden
        if is_withdrawn(answer):
            walk.gone.update(map(page_key, asked))
        self._note(answer, walk)
        if not glance or glance.content in self._contents:
            frontier.visited(candidate, None, follow=False)
            return
        self._contents.add(glance.content)
        tags = glance.robots_tags | answer.robots_tags
        frontier.visited(candidate, glance, follow=tags.isdisjoint(("nofollow", "none")))
        if not (tags.isdisjoint(("noindex", "none")) or self._fetching.read_noindex):
            walk.unindexed += 1
            walk.gone.add(page_key(answer.url))
        elif glance.lines or glance.leads or glance.title or glance.has_scripts:
            kind = repr(candidate.rule) if candidate.rule and candidate.role is not Role.NEXT else ""
            likeness = Likeness(glance.content, glance.title and digest(glance.title), kind and digest(kind))
            page = replace(self._page(answer), site=bounds.site or "")
            validators = self._validators[answer.url] if answer.status == 304 else answer.validators
            walk.pages.append(Found(page, validators, glance.checksum, likeness, answer.redirects))

    async def _get(self, url: str, may_visit: MayVisit) -> tuple[Answer, Glance | None]:
        answer = await self._web.get(url, self._validators, may_visit)
        self._count(answer)
        if answer.failure:
            return answer, None
        page = self._page(answer)
        if not (looks_like_html(head := page.body[:HEAD_BYTES]) or is_content(head, page.content_type, page.url)):
            return replace(answer, failure=Failure.NOTHING, detail="it is no page"), None
        is_quick = "html" in (page.content_type or "") and len(page.body) <= MAX_QUICK_BYTES
        try:
            glance = glance_at(page) if is_quick else await asyncio.to_thread(glance_at, page)
        except PageError as error:
            return replace(answer, failure=Failure.NOTHING, detail=f"the page cannot be read: {error}"), None
        if status := self._focus.real_status(glance.title, glance.heading):
            failure = Failure.TIMEOUT if status >= 500 else Failure.NOTHING
            return replace(answer, status=status, failure=failure, detail="the server sends an error page"), None
        return answer, glance

    def _page(self, answer: Answer) -> Page:
        if answer.status == 304 and answer.url in self._held:
            return self._held[answer.url].page
        return page_of(answer)

    def _count(self, answer: Answer) -> None:
        was_refused = answer.status is None and answer.failure in (Failure.ROBOTS, Failure.BLOCKED, Failure.DNS)
        self._requests += len(answer.redirects) + (not was_refused)

    def _note(self, answer: Answer, walk: Walk) -> None:
        if is_passing(answer):
            walk.unanswered.add(page_key(answer.url))
        self._unanswered = self._unanswered + 1 if is_passing(answer) else 0

    @property
    def _has_budget(self) -> bool:
        return self._requests < self._fetching.max_requests and self._unanswered < MAX_UNANSWERED


def _forwarded_to(url: str, glance: Glance) -> str | None:
    """A domain that only frames another, or refreshes to it, is a redirect by other means."""
    shown = {
        lead.url
        for lead in glance.leads
        if lead.is_shown or (lead.is_inset and not (glance.lines or glance.has_scripts))
    }
    try:
        target = web_url(shown.pop()) if len(shown) == 1 and glance.length <= MAX_SPLASH_LENGTH else None
    except ValueError:
        return None
    return target if target and site_of(target) != site_of(url) else None
