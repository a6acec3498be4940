"""Cookies for one chain of redirects.

Some sites set a cookie and redirect to the same page. Keeping cookies for longer would make a page depend on what
was fetched before it, such as the switch to another language.
"""

from contextlib import suppress
from http.cookies import CookieError

from aiohttp import CookieJar
from yarl import URL

from getess.gather.web.headers import plain
from getess.gather.web.wire import Reply


class Cookies:
    def __init__(self) -> None:
        self._jar: CookieJar | None = None

    def keep(self, url: str, reply: Reply) -> None:
        if lines := [line for line in reply.headers.getall("Set-Cookie", ()) if plain(line)]:
            if self._jar is None:
                self._jar = CookieJar(unsafe=True, quote_cookie=False)  # "Unsafe" admits hosts that are IP addresses.
            with suppress(CookieError, ValueError):
                self._jar.update_cookies_from_headers(lines, URL(url, encoded=True))

    def header(self, url: str) -> dict[str, str]:
        if self._jar is None:
            return {}
        with suppress(CookieError, ValueError):
            cookies = self._jar.filter_cookies(URL(url, encoded=True)).values()
            if text := plain("; ".join(f"{cookie.key}={cookie.coded_value}" for cookie in cookies)):
                return {"Cookie": text}
        return {}
