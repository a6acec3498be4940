"""Take turns at each site: one request at a time, a delay between two, and pauses before another try."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import count
from time import monotonic

from getess.gather.urls import site_of
from getess.gather.web.answer import Failure, FetchError
from getess.gather.web.body import Want
from getess.gather.web.headers import retry_after
from getess.gather.web.manners import MAX_RETRY_AFTER, Manners
from getess.gather.web.wire import Reply, Wire

REMEMBERED_SITES = 4096
"""Beyond these, a site is forgotten once nothing waits for it and its delay has passed."""
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)


@dataclass(slots=True)
class _Site:
    name: str
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)
    queue: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Requests wait out their delay in here, so that an asset can pass them."""
    users: int = 0
    delay: float = 0.0
    last_request: float = -math.inf
    paused_until: float = -math.inf

    def wait(self, delay: float) -> float:
        return max(self.last_request + delay, self.paused_until) - monotonic()

    def pause(self, seconds: float) -> None:
        self.paused_until = max(self.paused_until, monotonic() + seconds)


class Pace:
    def __init__(self, manners: Manners, wire: Wire) -> None:
        self._manners, self._wire = manners, wire
        self._sites: OrderedDict[str, _Site] = OrderedDict()
        self._closed: dict[str, tuple[Failure, str]] = {}

    async def get(self, url: str, want: Want, headers: Mapping[str, str], delay: float) -> Reply:
        """The last try's reply, whatever its status. Raises FetchError if there is none."""
        with self._site(site_of(url)) as site:
            for attempt in count():
                last = attempt >= self._manners.retries
                async with self._turn(site, delay):
                    try:
                        reply = await self._request(site, url, want, headers)
                        if reply.status not in _PASSING_STATUSES or not self._heed(site, reply) or last:
                            break
                    except FetchError as error:
                        # Silence is dear. robots.txt is the first request, so there it mostly means a dead host.
                        if last or not error.passing or (error.silent and (attempt or want is Want.ROBOTS)):
                            raise
                    site.pause(min(self._manners.delay * 2 ** (attempt + 1), MAX_RETRY_AFTER))
        return reply

    async def _request(self, site: _Site, url: str, want: Want, headers: Mapping[str, str]) -> Reply:
        reached = True
        try:
            return await self._wire.get(url, want, headers)
        except FetchError as error:
            reached = error.failure not in (Failure.DNS, Failure.BLOCKED, Failure.INVALID)
            raise
        finally:
            if reached:
                site.last_request = monotonic()

    def _heed(self, site: _Site, reply: Reply) -> bool:
        """Obeys Retry-After, and tells whether the site may be asked again."""
        seconds = retry_after(reply.headers.get("Retry-After"), reply.headers.get("Date")) or 0.0
        if seconds > MAX_RETRY_AFTER:
            failure = Failure.BLOCKED if reply.status == 429 else Failure.TIMEOUT
            detail = f"{site.name} answers {reply.status} and asks for a pause of {seconds:g} s; try again later"
            self._closed[site.name] = failure, detail
            return False
        site.pause(seconds)
        return True

    @asynccontextmanager
    async def _turn(self, site: _Site, delay: float) -> AsyncIterator[None]:
        site.delay = delay or site.delay
        async with site.queue if delay else nullcontext():
            while True:
                async with site.busy:
                    if site.name in self._closed:
                        raise FetchError(*self._closed[site.name])
                    if (wait := site.wait(delay)) <= 0:
                        yield
                        return
                await asyncio.sleep(wait)

    @contextmanager
    def _site(self, name: str) -> Iterator[_Site]:
        site = self._sites[name] = self._sites.get(name) or _Site(name)
        self._sites.move_to_end(name)
        site.users += 1
        while len(self._sites) > REMEMBERED_SITES:
            oldest = next(iter(self._sites.values()))
            if oldest.users or oldest.wait(oldest.delay) > 0:
                break
            del self._sites[oldest.name]
        try:
            yield site
        finally:
            site.users -= 1
