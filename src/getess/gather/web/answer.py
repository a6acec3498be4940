"""What came of asking for a URL."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

FORBIDDEN = "robots.txt forbids it"


class Failure(StrEnum):
    """Why there is no page. The values are those of the column `outcome` in the view `inputs`."""

    INVALID = "invalid"
    """The URL, or one that it redirects to, is no http or https URL."""
    DNS = "dns"
    TLS = "tls"
    ROBOTS = "robots"
    """robots.txt forbids it, or answers with a server error."""
    BLOCKED = "blocked"
    """By the server (401, 403, 429, 451), or by getess: a private address, or a host that is out of bounds."""
    TIMEOUT = "timeout"
    """No usable answer: none in time, a refused or broken connection, a damaged body, or a server error."""
    NOTHING = "nothing found"
    """Any other status, such as 404; no document; one past a limit; endless redirects."""


@dataclass(frozen=True, slots=True)
class Validators:
    etag: str | None = None
    last_modified: str | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    url: str
    """The last one that was asked for or refused, as `web_url` writes it."""
    fetched_at: datetime
    status: int | None = None
    """Without a failure it is 200 or 203, or 304 with no body."""
    body: bytes = b""
    """Without its Content-Encoding. A gzip file, such as a sitemap, stays one."""
    content_type: str | None = None
    validators: Validators = Validators()
    robots_tags: frozenset[str] = frozenset()
    """What X-Robots-Tag says to all robots or to getess, in lower case: "noindex", "nofollow", "none"."""
    redirects: tuple[str, ...] = ()
    """The URLs that were asked for before `url`."""
    failure: Failure | None = None
    detail: str = ""
    """The failure's cause, for people."""

    @property
    def is_gone(self) -> bool:
        return self.status in (404, 410)

    @property
    def is_forbidden(self) -> bool:
        """By a rule of robots.txt, and not just because that could not be read."""
        return self.detail == FORBIDDEN


class FetchError(Exception):
    """Ends a request inside this package. `Fetcher.fetch` turns it into an Answer."""

    def __init__(self, failure: Failure, detail: str, *, passing: bool = False, silent: bool = False) -> None:
        super().__init__(detail)
        self.failure, self.detail = failure, detail
        self.passing = passing
        """Another try may succeed."""
        self.silent = silent
        """The host took no connection, or let the time run out."""
