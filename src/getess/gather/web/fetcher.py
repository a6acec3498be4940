"""Fetch a URL: follow its redirects, and hold each hop to the bounds, to robots.txt and to the site's pace."""

from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import UTC, datetime
from http.client import responses
from typing import Self

from aiohttp.abc import AbstractResolver

from getess.gather.urls import site_of, web_url
from getess.gather.web.answer import Answer, Failure, FetchError, Validators
from getess.gather.web.body import PAGE_STATUSES, Want
from getess.gather.web.cookies import Cookies
from getess.gather.web.headers import conditions, plain, printable, redirect_target, robots_tags
from getess.gather.web.manners import MAX_REDIRECTS, Manners, MayVisit
from getess.gather.web.pace import Pace
from getess.gather.web.resolver import SystemResolver
from getess.gather.web.robots import Robots
from getess.gather.web.wire import MAX_OPEN_REQUESTS, Reply, Wire

_BLOCKING_STATUSES = (401, 403, 429, 451)


def default_resolver() -> AbstractResolver:
    return SystemResolver(MAX_OPEN_REQUESTS)


class Fetcher:
    """Use it with `async with`. Any number of tasks may share one."""

    def __init__(self, manners: Manners, resolver: AbstractResolver | None = None) -> None:
        self._manners, self._resolver = manners, resolver

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            if (resolver := self._resolver) is None:
                resolver = default_resolver()
                stack.push_async_callback(resolver.close)
            wire = Wire(self._manners, resolver)
            stack.push_async_callback(wire.close)
            self._pace = Pace(self._manners, wire)
            self._robots = Robots(self._pace)
            self._open = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()

    async def fetch(
        self,
        url: str,
        *,
        validators: Mapping[str, Validators] | None = None,
        may_visit: MayVisit | None = None,
        asset: bool = False,
    ) -> Answer:
        """Whatever the URL, a server or the network does comes back as an Answer.

        An asset is a script, a style sheet or data that a page loads: it may have any type and waits for no delay.
        """
        try:
            chain = [web_url(url)]
        except ValueError:
            return Answer(printable(url), datetime.now(UTC), failure=Failure.INVALID, detail="not an http or https URL")
        try:
            answer = await self._follow(chain, validators or {}, may_visit or (lambda _: None), asset)
        except FetchError as error:
            answer = Answer(chain[-1], datetime.now(UTC), failure=error.failure, detail=error.detail)
        return replace(answer, redirects=tuple(chain[:-1]))

    async def sitemaps(self, url: str, *, may_visit: MayVisit | None = None) -> list[str]:
        """The sitemaps that robots.txt names. Without `may_visit`, no other site is contacted for it."""
        try:
            url = web_url(url)
        except ValueError:
            return []
        may_visit = may_visit or (lambda other: None if site_of(other) == site_of(url) else "it is another site")
        if may_visit(url):
            return []
        return (await self._robots.rules(url, may_visit, self._manners.delay)).sitemaps(url)

    async def _follow(
        self, chain: list[str], validators: Mapping[str, Validators], may_visit: MayVisit, asset: bool
    ) -> Answer:
        """Adds each hop to the chain."""
        cookies = Cookies()
        asked: set[tuple[str, ...]] = set()
        while True:
            url = chain[-1]
            delay = await self._admit(url, may_visit, asset)
            known, cookie = validators.get(url) or Validators(), cookies.header(url)
            asked.add((url, *cookie.values()))
            reply = await self._pace.get(url, Want.ASSET if asset else Want.DOCUMENT, conditions(known) | cookie, delay)
            if not reply.location:
                return _answer(url, reply, known)
            cookies.keep(url, reply)
            try:
                target = redirect_target(url, reply.location)
            except ValueError:
                detail = f"redirects to {printable(reply.location)[:80]}, which is not an http or https URL"
                raise FetchError(Failure.INVALID, detail) from None
            if (target, *cookies.header(target).values()) in asked:
                raise FetchError(Failure.NOTHING, "redirects in a circle")
            if len(chain) > MAX_REDIRECTS:
                raise FetchError(Failure.NOTHING, f"more than {MAX_REDIRECTS} redirects")
            chain.append(target)

    async def _admit(self, url: str, may_visit: MayVisit, asset: bool) -> float:
        """The delay to keep before this URL. Raises FetchError if it may not be fetched."""
        if reason := may_visit(url):
            raise FetchError(Failure.BLOCKED, reason)
        rules = await self._robots.rules(url, may_visit, 0.0 if asset else self._manners.delay)
        rules.check(url)
        return 0.0 if asset else rules.delay(self._manners.delay)


def _answer(url: str, reply: Reply, known: Validators) -> Answer:
    status, headers, now = reply.status, reply.headers, datetime.now(UTC)
    unchanged = status == 304 and bool(conditions(known))
    if status not in PAGE_STATUSES and not unchanged:
        detail = f"the server answers {status} {responses.get(status, '')}".strip()
        if pause := plain(headers.get("Retry-After")):
            detail += f" (Retry-After: {pause[:40]})"
        return Answer(url, now, status, failure=_failure(status), detail=detail)
    kept = known if unchanged else Validators()
    return Answer(
        url,
        now,
        status,
        reply.body,
        printable(headers.get("Content-Type", "")) or None,
        Validators(plain(headers.get("ETag")) or kept.etag, plain(headers.get("Last-Modified")) or kept.last_modified),
        robots_tags(headers.getall("X-Robots-Tag", ())),
    )


def _failure(status: int) -> Failure:
    if status in _BLOCKING_STATUSES:
        return Failure.BLOCKED
    return Failure.TIMEOUT if status >= 500 or status == 408 else Failure.NOTHING
