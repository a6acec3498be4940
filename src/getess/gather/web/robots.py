"""robots.txt, as RFC 9309 has it."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from protego import Protego
from w3lib.encoding import html_to_unicode

from getess.gather.web.answer import FORBIDDEN, Failure, FetchError
from getess.gather.web.body import MAX_ROBOTS_BYTES, Want
from getess.gather.web.cookies import Cookies
from getess.gather.web.headers import redirect_target
from getess.gather.web.manners import MAX_CRAWL_DELAY, ROBOT_NAME, MayVisit
from getess.gather.web.pace import Pace
from getess.gather.web.wire import Reply

MAX_ROBOTS_REDIRECTS = 5
RULES_SECONDS = 24 * 60 * 60
FAILURE_SECONDS = 10 * 60
CACHE_BYTES = 16 * 1024 * 1024
"""Of robots.txt as it was sent. The rules that were used longest ago make room."""
_ENTRY_BYTES = 4096
"""What an origin counts for besides its file."""


@dataclass(frozen=True, slots=True)
class Rules:
    expires: float
    parsed: Protego | None = None
    size: int = 0
    refusal: tuple[Failure, str] | None = None
    """Why nothing may be fetched."""
    beyond: str | None = None
    """Where a redirect was not followed. Another caller may be allowed to go there."""

    def check(self, url: str) -> None:
        if self.refusal:
            raise FetchError(*self.refusal)
        if self.parsed and not self.parsed.can_fetch(url, ROBOT_NAME):
            raise FetchError(Failure.ROBOTS, FORBIDDEN)

    def delay(self, least: float) -> float:
        asked = (self.parsed and self.parsed.crawl_delay(ROBOT_NAME)) or 0.0
        if asked > max(least, MAX_CRAWL_DELAY):
            detail = f"robots.txt asks for {asked:g} s between requests; use --delay {asked:g} to wait that long"
            raise FetchError(Failure.ROBOTS, detail)
        return max(asked, least)

    def sitemaps(self, url: str) -> list[str]:
        found = []
        for line in self.parsed.sitemaps if self.parsed else ():
            with suppress(ValueError):
                found.append(redirect_target(_robots_url(url), line))
        return list(dict.fromkeys(found))


class Robots:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._cache: OrderedDict[str, Rules] = OrderedDict()
        self._cached_bytes = 0
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def rules(self, url: str, may_visit: MayVisit, delay: float) -> Rules:
        url = _robots_url(url)
        if rules := self._recall(url, may_visit):
            return rules
        lock = self._loading.setdefault(url, asyncio.Lock())
        async with lock:
            if rules := self._recall(url, may_visit):
                return rules
            chain = [url]
            rules = await self._load(chain, may_visit, delay)
            # Most chains lead from http to https or to www, where the pages will lead too.
            for hop in chain:
                if hop == _robots_url(hop):
                    self._remember(hop, rules)
            return rules

    async def _load(self, chain: list[str], may_visit: MayVisit, delay: float) -> Rules:
        """Adds to the chain the URLs that the rules hold for as well."""
        cookies = Cookies()
        for _ in range(MAX_ROBOTS_REDIRECTS + 1):
            url = chain[-1]
            # The first host is known to be within bounds, also where those are a path that robots.txt is not in.
            if urlsplit(url).netloc != urlsplit(chain[0]).netloc and (reason := may_visit(url)):
                return _out_of_bounds(Rules(monotonic() + FAILURE_SECONDS, beyond=chain.pop()), reason)
            if known := self._recall(url, may_visit):
                return known
            try:
                reply = await self._pace.get(url, Want.ROBOTS, cookies.header(url), delay)
            except FetchError as error:
                if error.failure is Failure.NOTHING:
                    return _refuse(Failure.ROBOTS, f"robots.txt is {error.detail}")
                return _refuse(error.failure, error.detail)
            if not reply.location:
                return _parse(reply)
            cookies.keep(url, reply)
            try:
                chain.append(redirect_target(url, reply.location))
            except ValueError:
                break
        # Redirects that lead nowhere count as a missing file. From a later hop they might have led somewhere.
        del chain[1:]
        return Rules(monotonic() + RULES_SECONDS)

    def _recall(self, url: str, may_visit: MayVisit) -> Rules | None:
        rules = self._cache.get(url)
        if not rules or rules.expires <= monotonic():
            return None
        self._cache.move_to_end(url)
        if rules.beyond:
            return _out_of_bounds(rules, reason) if (reason := may_visit(rules.beyond)) else None
        return rules

    def _remember(self, url: str, rules: Rules) -> None:
        if old := self._cache.pop(url, None):
            self._cached_bytes -= old.size + _ENTRY_BYTES
        self._cache[url] = rules
        self._cached_bytes += rules.size + _ENTRY_BYTES
        while self._cached_bytes > CACHE_BYTES:
            self._cached_bytes -= self._cache.popitem(last=False)[1].size + _ENTRY_BYTES


def _robots_url(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/robots.txt"


def _parse(reply: Reply) -> Rules:
    if reply.status >= 500:
        return _refuse(Failure.ROBOTS, f"robots.txt answers {reply.status}, which forbids all pages for now")
    body = reply.body[:MAX_ROBOTS_BYTES]
    _, text = html_to_unicode("text/plain; charset=utf-8", body)
    if len(reply.body) > MAX_ROBOTS_BYTES:
        text = text[: max(text.rfind("\n"), text.rfind("\r"), 0)]  # Half a rule says something else than the whole.
    return Rules(monotonic() + RULES_SECONDS, Protego.parse(text) if text else None, len(body))


def _refuse(failure: Failure, detail: str) -> Rules:
    return Rules(monotonic() + FAILURE_SECONDS, refusal=(failure, detail))


def _out_of_bounds(rules: Rules, reason: str) -> Rules:
    return replace(rules, refusal=(Failure.BLOCKED, f"robots.txt redirects to {rules.beyond}: {reason}"))
