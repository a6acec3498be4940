"""How far a focused crawl goes, and why it leaves a URL."""

from dataclasses import dataclass
from enum import StrEnum

from getess.errors import GetessError

HOST_SHARE, MIN_PER_HOST = 0.2, 20
MIN_HOSTS_AT_ONCE, MAX_HOSTS_AT_ONCE, SHARE_AT_ONCE = 2, 64, 0.02
"""What is fetched at once is chosen before any of it is judged, so it is a small share of the requests."""
LEARNING_DEPTH = 3
LEARNING_SHARE = 0.25
"""Of the requests. The starting pages themselves may take more."""


@dataclass(frozen=True, slots=True)
class Reach:
    max_requests: int = 1000
    max_per_host: int | None = None
    tunnel: int = 2
    """So many rejected pages in a row still have their links followed."""
    keep_others: int = 200

    def __post_init__(self) -> None:
        if self.max_requests < 2:
            raise GetessError("A crawl needs at least 2 requests: one for robots.txt, and one for a page.")
        if self.max_per_host is not None and self.max_per_host < 1:
            raise GetessError("The number of pages for a host must be 1 or more.")
        if self.tunnel < 0 or self.keep_others < 0:
            raise GetessError("The depth of a tunnel and the number of rejected pages to keep must be 0 or more.")

    @property
    def per_host(self) -> int:
        return self.max_per_host or max(int(self.max_requests * HOST_SHARE), MIN_PER_HOST)

    @property
    def hosts_at_once(self) -> int:
        return min(max(int(self.max_requests * SHARE_AT_ONCE), MIN_HOSTS_AT_ONCE), MAX_HOSTS_AT_ONCE)


class Drop(StrEnum):
    """A request that fails counts under its `Failure`."""

    NO_PAGE = "no page"
    UNREADABLE = "unreadable"
    DUPLICATE = "duplicate"
    NOINDEX = "noindex"
    NOFOLLOW = "nofollow"
    FORGOTTEN = "forgotten"
    OTHER_HOST = "other host"
    HOST_LIMIT = "host limit"
    HOST_SILENT = "host silent"
    TUNNEL = "beyond the tunnel"
    FRONTIER_FULL = "frontier full"
