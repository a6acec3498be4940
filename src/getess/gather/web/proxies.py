"""The proxy that the environment names for a URL.

aiohttp's `trust_env` reads the same variables, but it also sends the passwords in ~/.netrc to sites.
"""

from contextlib import suppress
from urllib import request

from yarl import URL

from getess.gather.web.answer import Failure, FetchError


class Proxies:
    def __init__(self) -> None:
        self._variables = request.getproxies_environment()

    def proxy_for(self, url: URL) -> URL | None:
        text = self._variables.get(url.scheme)
        if not text or request.proxy_bypass_environment(f"{url.raw_host}:{url.port}", self._variables):  # type: ignore[attr-defined]
            return None
        with suppress(ValueError):
            proxy = URL(text if "://" in text else f"http://{text}")
            if proxy.scheme in ("http", "https") and proxy.raw_host:
                return proxy
        # The value is left out, since it may hold a password.
        raise FetchError(Failure.TIMEOUT, f"{url.scheme}_proxy is no HTTP proxy; write it like http://proxy:3128")
