"""What holds for every route: who may ask, who may write, how much they may send, and what a browser may do."""

import re
from hmac import compare_digest
from ipaddress import ip_address

from fastapi import HTTPException, Response
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from getess.gather.page import MAX_PAGE_BYTES
from getess.web.errors import refusal
from getess.web.options import MEGABYTE, Options

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
ENDPOINT = "/sparql"
"""It takes POST, and cannot write."""
UPLOAD = "/api/extract/upload"

_MAX_QUERY_BYTES = MEGABYTE
_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[^:\[\]]+?)\.?)(?::\d*)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def has_token(headers: Headers, options: Options) -> bool:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and compare_digest(token.strip().encode(), options.token.encode())


def is_write(method: str, path: str) -> bool:
    return method not in SAFE_METHODS and path != ENDPOINT


class Guard:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        self._app, self._options = app, options

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        # A browser must not keep data that the store forgets.
        caching = b"no-cache" if scope["path"] == "/" or scope["path"].startswith("/static/") else b"no-store"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS, (b"cache-control", caching)]
            await send(message)

        most = {ENDPOINT: _MAX_QUERY_BYTES, UPLOAD: self._options.upload_bytes}.get(scope["path"], MAX_PAGE_BYTES)
        await (self._refusal(scope, most) or self._app)(scope, _limited(receive, most), send_guarded)

    def _refusal(self, scope: Scope, most: int) -> Response | None:
        headers, writes = Headers(scope=scope), is_write(scope["method"], scope["path"])
        if not self._is_own_host(host := headers.get("host", "").lower()):
            return refusal(403, f'This server is not known as "{host}". To use that name, start it with --allow-host.')
        if _is_foreign(headers):
            if writes:
                return refusal(403, "Another site cannot change anything here.")
            is_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
            if not is_link and headers.get("origin") not in self._options.allow_origins:
                return refusal(403, "Another site cannot read from this server, unless --allow-origin names it.")
        if writes and not has_token(headers, self._options):
            message = (
                'This needs the server\'s token. Open the address that "getess serve" printed, '
                'or send the header "Authorization: Bearer TOKEN".'
            )
            return refusal(401, message, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > most:
            return refusal(413, _too_large(most))
        return None

    def _is_own_host(self, header: str) -> bool:
        """Another site can point its own name at this machine, and then counts as the same origin."""
        if not (match := _HOST.fullmatch(header)):
            return False
        host = match["address"] or match["name"]
        if host == "localhost" or host in self._options.allow_hosts:
            return True
        try:
            return ip_address(host).is_loopback or self._options.is_public
        except ValueError:
            return False


def _is_foreign(headers: Headers) -> bool:
    """A browser sends it for a page of another origin. Other clients send neither header."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].lower().partition("://")[2] != headers["host"].lower()


def _limited(receive: Receive, most: int) -> Receive:
    """For a body that comes in chunks, and does not say how long it is."""
    left = most

    async def counted() -> Message:
        nonlocal left
        message = await receive()
        left -= len(message.get("body", b""))
        if left < 0:
            raise HTTPException(413, _too_large(most))
        return message

    return counted


def _too_large(most: int) -> str:
    return f"The request is larger than the limit of {most / MEGABYTE:.3g} MB."
