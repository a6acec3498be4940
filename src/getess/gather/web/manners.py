"""How the web is asked: what a user can set, and the limits."""

from collections.abc import Callable
from dataclasses import dataclass

ROBOT_NAME = "getess"
MAX_REDIRECTS = 10
MAX_CRAWL_DELAY = 60.0
"""Seconds. A site that asks for more is left alone, unless the user's own delay is as long."""
MAX_RETRY_AFTER = 120.0
"""Seconds. A site that asks for a longer pause gets no further request."""

MayVisit = Callable[[str], str | None]
"""Gives the reason why a URL is out of bounds, or None."""


@dataclass(frozen=True, slots=True)
class Manners:
    delay: float = 1.0
    """Seconds between two requests to one site; a longer Crawl-delay wins."""
    timeout: float = 30.0
    """Seconds for one request, from its start to its last byte."""
    retries: int = 2
    contact: str | None = None
    """A URL or e-mail address for the user agent."""
    named_sites: frozenset[str] = frozenset()
    """As `site_of` writes them. The user named these, so they may have private addresses."""
    allowed_networks: tuple[str, ...] = ()
    """Private ones, such as "127.0.0.0/8", that any link may lead to."""
