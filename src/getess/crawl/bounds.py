"""Which URLs belong to a walk."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from getess.gather.urls import registered_domain, site_of

_NO_DOCUMENT = re.compile(
    r"\.(?:jpe?g|png|gif|webp|avif|svg|ico|bmp|tiff?|mp[34]|m4[av]|ogg|wav|avi|mov|webm|zip|gz|rar|7z|exe|dmg|apk|iso"
    r"|css|js|json|woff2?|ttf|ics|vcf|docx?|xlsx?|pptx?|od[tsp]|rtf|swf)$",
    re.IGNORECASE,
)
_REPEATING = re.compile(r"((?:/[^/]+){1,3})\1\1")
MAX_URL_LENGTH = 500
FORGOTTEN_SITE = "it leads to a site that was forgotten"


@dataclass(frozen=True, slots=True)
class Bounds:
    named_sites: Collection[str] | None
    """The only ones that may be contacted; None for any."""
    is_forgotten: Callable[[str], bool]
    path: str = ""
    site: str | None = None
    """Known once the first page is reached."""

    def refusal(self, url: str, *, subdomains: bool = False) -> str | None:
        """Why the URL is out of bounds, if it is."""
        site, path = site_of(url), unquote(urlsplit(url).path)
        if reason := self.refusal_of_host(url):
            return reason
        if self.site not in (None, site) and not (subdomains and self._is_kin(site)):
            return f"it leads to another site, {site}"
        if path != "/robots.txt" and not f"{path}/".startswith(unquote(self.path)):
            return f"it leads out of {self.path}, to {path}"
        return None

    def refusal_of_host(self, url: str) -> str | None:
        if (site := site_of(url)) != self.site and self.is_forgotten(site):
            return FORGOTTEN_SITE
        if self.named_sites is not None and site not in self.named_sites:
            return f"it leads to {site}, and --same-host allows only the hosts that were named"
        return None

    def _is_kin(self, site: str) -> bool:
        domain = registered_domain(site)
        return bool(domain) and domain == registered_domain(self.site or "")


def may_be_a_page(url: str) -> bool:
    """It is no asset, and no path that a faulty relative link makes longer with each page."""
    path = urlsplit(url).path
    return len(url) <= MAX_URL_LENGTH and not _NO_DOCUMENT.search(path) and not _REPEATING.search(path)
