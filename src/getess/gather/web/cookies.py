"""Cookies for one chain of redirects.

Some sites set a cookie and redirect to the same page. Keeping cookies for longer would make a page depend on what
was fetched before it, such as the switch to another language.
"""

from http.client import HTTPMessage, HTTPResponse
from http.cookiejar import CookieJar  # aiohttp's own jar changes the quoting of values.
from io import BytesIO
from typing import cast
from urllib.request import Request
from urllib.response import addinfourl

from getess.gather.web.headers import plain
from getess.gather.web.wire import Reply

_MAX_COOKIE_BYTES = 4096


class Cookies:
    def __init__(self) -> None:
        self._jar = CookieJar()

    def keep(self, url: str, reply: Reply) -> None:
        headers = HTTPMessage()
        for line in reply.headers.getall("Set-Cookie", ()):
            if plain(line) and len(line) <= _MAX_COOKIE_BYTES:
                headers["Set-Cookie"] = line
        self._jar.extract_cookies(cast(HTTPResponse, addinfourl(BytesIO(), headers, url)), Request(url))

    def header(self, url: str) -> dict[str, str]:
        if not self._jar:
            return {}
        request = Request(url)
        self._jar.add_cookie_header(request)
        return dict(request.header_items())
