"""The options of a crawl that say how far it goes and how it asks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_network

from getess.errors import GetessError
from getess.gather.web.manners import Manners
from getess.store.durations import format_duration, parse_duration

_MANNERS = Manners()


@dataclass(frozen=True, slots=True)
class Fetching:
    """Each field is named for its option on the command line. A store remembers them, so they are plain data."""

    same_host: bool = False
    max_requests: int = 30
    all_links: bool = False
    read_noindex: bool = False
    render: bool = False
    delay: float = _MANNERS.delay
    timeout: float = _MANNERS.timeout
    contact: str | None = None
    allow_networks: tuple[str, ...] = ()
    refresh_after: str = "0"
    expire_after: str = "14d"

    def __post_init__(self) -> None:
        """Raises GetessError for one that cannot be used."""
        networks = [self.allow_networks] if isinstance(self.allow_networks, str) else self.allow_networks
        object.__setattr__(self, "allow_networks", tuple(map(_network, networks)))
        for name in ("refresh_after", "expire_after"):
            given = getattr(self, name)
            duration = given if isinstance(given, timedelta) else parse_duration(given)
            object.__setattr__(self, name, format_duration(duration))
        if self.max_requests < 2:
            raise GetessError("A site needs at least 2 requests: one for robots.txt, and one for a page.")
        if not (0 <= self.delay < math.inf and 0 < self.timeout < math.inf):
            raise GetessError("The delay must be 0 seconds or more, and the timeout more than 0.")
        if self.contact and not (self.contact.isascii() and self.contact.isprintable()):
            raise GetessError("The contact must be a URL or an e-mail address, in ASCII.")

    def manners(self, named_sites: Iterable[str]) -> Manners:
        return Manners(
            delay=self.delay,
            timeout=self.timeout,
            contact=self.contact,
            named_sites=frozenset(named_sites),
            allowed_networks=self.allow_networks,
        )


def _network(text: str) -> str:
    try:
        return str(ip_network(text.strip(), strict=False))
    except ValueError:
        raise GetessError(f'"{text}" is not a network. Write it like 192.168.0.0/16.') from None
