"""One HTTP request, within the limits on address, time and size."""

import asyncio
import ssl
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import aiohttp
from aiohttp.abc import AbstractResolver
from aiohttp.http import HttpProcessingError
from multidict import CIMultiDictProxy
from yarl import URL

from getess.gather.urls import site_of
from getess.gather.web.addresses import parse_networks
from getess.gather.web.answer import Failure, FetchError
from getess.gather.web.body import Response, Want, read_body
from getess.gather.web.causes import explain
from getess.gather.web.guard import Guard
from getess.gather.web.headers import ACCEPT_DOCUMENTS, user_agent
from getess.gather.web.manners import Manners
from getess.gather.web.proxies import Proxies

MAX_OPEN_REQUESTS = 256
_REDIRECT_STATUSES = (301, 302, 303, 307, 308)
_MAX_HEADER_BYTES = 64 * 1024
"""Real content security policies exceed aiohttp's 8 KB."""
_IDLE_SECONDS = 2.0
"""Long enough to span the usual delay, and short enough that finished sites do not use up the sockets."""
_OPEN_FILES = 8192


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: CIMultiDictProxy[str]
    body: bytes

    @property
    def location(self) -> str | None:
        return self.headers.get("Location") if self.status in _REDIRECT_STATUSES else None


class Wire:
    def __init__(self, manners: Manners, resolver: AbstractResolver) -> None:
        self._manners = manners
        self._guard = Guard(resolver, parse_networks(manners.allowed_networks))
        self._proxies = Proxies()
        self._slots = asyncio.Semaphore(MAX_OPEN_REQUESTS)
        # Two pools, so that a connection to a named site or to the proxy never serves a URL that needs the guard.
        agent = user_agent(manners.contact)
        self._guarded, self._trusted = _session(self._guard, agent), _session(resolver, agent)
        _allow_open_files()

    async def close(self) -> None:
        await self._guarded.close()
        await self._trusted.close()

    async def get(self, url: str, want: Want, headers: Mapping[str, str]) -> Reply:
        """Raises FetchError. Only the body of a success is read."""
        host, proxy = url, None
        try:
            target = URL(url, encoded=True)
            host, proxy = target.raw_host or "", self._proxies.proxy_for(target)
            async with self._slots, asyncio.timeout(self._manners.timeout):
                named = site_of(url) in self._manners.named_sites
                if not named:
                    await self._guard.check(host, target.port or 0, proxied=bool(proxy))
                async with (self._trusted if named or proxy else self._guarded).get(
                    target,
                    headers={"Accept": ACCEPT_DOCUMENTS if want is Want.DOCUMENT else "*/*", **headers},
                    allow_redirects=False,
                    proxy=proxy,
                    ssl=self._tls if proxy or target.scheme == "https" else True,
                ) as response:
                    if proxy and response.status == 407:
                        raise FetchError(Failure.TIMEOUT, f"the proxy answers 407 when asked for {host}")
                    return Reply(response.status, response.headers, await read_body(response, want))
        except TimeoutError:
            detail = f"no complete answer from {host} in {self._manners.timeout:g} s"
            raise FetchError(Failure.TIMEOUT, detail, passing=True, silent=True) from None
        except (aiohttp.ClientError, HttpProcessingError, OSError, RuntimeError, ValueError) as error:
            raise explain(error, host, proxied=bool(proxy)) from None

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Loading the certificates costs as much as a hundred requests."""
        context = ssl.create_default_context()
        context.set_alpn_protocols(["http/1.1"])
        return context


def _session(resolver: AbstractResolver, agent: str) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(
            resolver=resolver, use_dns_cache=False, limit=0, keepalive_timeout=_IDLE_SECONDS
        ),
        headers={"User-Agent": agent, "Accept-Encoding": "gzip, deflate, br"},
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        auto_decompress=False,
        response_class=Response,
        max_line_size=_MAX_HEADER_BYTES,
        max_field_size=_MAX_HEADER_BYTES,
    )


def _allow_open_files() -> None:
    """The usual soft limit, 256 on macOS and 1,024 on Linux, is too low for hundreds of sites at once."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
