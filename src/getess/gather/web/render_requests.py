"""What a page in the browser asks for, answered by the fetcher or not at all."""

from __future__ import annotations

import asyncio
from collections import OrderedDict
from contextlib import suppress
from typing import TYPE_CHECKING

from w3lib.encoding import html_to_unicode

from getess.gather.urls import site_of
from getess.gather.web.answer import Answer
from getess.gather.web.fetcher import Fetcher
from getess.gather.web.manners import MayVisit

if TYPE_CHECKING:
    from playwright.async_api import Page, Route

MAX_REQUESTS = 150
MAX_ASSET_BYTES = 32 * 1024 * 1024
"""Of all that one page loads."""
MAX_REQUESTS_AT_ONCE = 4
MAX_CACHE_BYTES = 128 * 1024 * 1024
UTF8_HTML = "text/html; charset=utf-8"

_ENTRY_BYTES = 1024
_NEEDED = ("script", "stylesheet", "xhr", "fetch")
# No popups, downloads or dialogues, and no frames that start another program. Frames inherit this.
_SANDBOX = "sandbox allow-scripts allow-same-origin allow-forms"


class Assets:
    """The fetcher behind a cache, since the pages of a site load the same scripts and styles."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher, self._bytes = fetcher, 0
        self._cache: OrderedDict[tuple[str, str], Answer] = OrderedDict()

    async def get(self, site: str, url: str, may_visit: MayVisit | None) -> Answer:
        key = site, url
        if (kept := self._cache.get(key)) and not (may_visit and any(map(may_visit, (*kept.redirects, kept.url)))):
            self._cache.move_to_end(key)
            return kept
        answer = await self._fetcher.fetch(url, may_visit=may_visit, asset=True)
        if (not answer.failure or answer.is_gone) and key not in self._cache:
            self._cache[key] = answer
            self._bytes += _ENTRY_BYTES + len(answer.body)
        while self._bytes > MAX_CACHE_BYTES:
            self._bytes -= _ENTRY_BYTES + len(self._cache.popitem(last=False)[1].body)
        return answer


class Requests:
    """Those of one page."""

    def __init__(self, answer: Answer, assets: Assets, may_visit: MayVisit | None) -> None:
        self.url, self.count = answer.url, 0
        self.opened = asyncio.Event()
        self._answer, self._assets, self._may_visit = answer, assets, may_visit
        self._bytes, self._served, self._closed = 0, False, False
        self._slots = asyncio.Semaphore(MAX_REQUESTS_AT_ONCE)
        self._pending: set[asyncio.Task[Answer | None]] = set()

    @property
    def are_pending(self) -> bool:
        return bool(self._pending)

    async def take_over(self, page: Page) -> None:
        page.on("framenavigated", lambda _: self.opened.set())
        await page.context.route("**/*", self._route)

    def close(self) -> None:
        self._closed = True
        for task in self._pending:
            task.cancel()

    async def _route(self, route: Route) -> None:
        from playwright.async_api import Error

        request = route.request
        with suppress(Error):  # The page may be gone by now.
            if request.is_navigation_request():
                await self._navigate(route)
            elif request.method == "GET" and request.resource_type in _NEEDED and self.count < MAX_REQUESTS:
                await self._load(route)
            else:
                await route.abort()

    async def _navigate(self, route: Route) -> None:
        """Frames and further pages are the crawler's to fetch. "No content" makes a browser stay where it is."""
        if self._served:
            await route.fulfill(status=204)
        else:
            self._served = True
            _, html = html_to_unicode(self._answer.content_type, self._answer.body, url=self.url)
            headers = {"Content-Type": UTF8_HTML, "Content-Security-Policy": _SANDBOX}
            await route.fulfill(body=html.encode(errors="replace"), headers=headers)

    async def _load(self, route: Route) -> None:
        self.count += 1
        task = asyncio.create_task(self._fetch(route.request.url))
        self._pending.add(task)
        await asyncio.wait((task,))
        self._pending.remove(task)
        answer = None if task.cancelled() else task.result()
        if answer and (not answer.failure or answer.is_gone):
            await route.fulfill(status=answer.status, body=answer.body, content_type=answer.content_type)
        else:
            await route.abort()

    async def _fetch(self, url: str) -> Answer | None:
        async with self._slots:
            if self._closed or self._bytes >= MAX_ASSET_BYTES:
                return None
            answer = await self._assets.get(site_of(self.url), url, self._may_visit)
        self._bytes += len(answer.body)
        return answer if self._bytes <= MAX_ASSET_BYTES else None
