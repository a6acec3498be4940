"""Which pages of a site link to which."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from urllib.parse import unquote, urlsplit

import networkx as nx

from getess.structure.document import Document

MAX_OUTLINKS = 500

_IMPLIED_NAMES, _IMPLIED_ENDING = ("index", "default"), re.compile(r"[sx]?html?|php\d?|aspx?")
_PLAIN_URL = re.compile(r"https?://([a-zA-Z0-9.:-]*+)(/[^?#\s]*+)?(?:\?([^#\s]*+))?")
"""It is split five times as fast as by `urlsplit`."""
_TRACKING = re.compile(
    r"(?:utm_\w+|(?:pk|mtm)_(?:campaign|kwd|keyword|source|medium|content)|(?:fb|g|d|ms)clid|mc_[ce]id|_g[al]|igshid"
    r"|(?:php)?sessid|jsessionid|cfid|cftoken)=.*"
    r"|(?:sid|session(?:_?id)?)=[a-z\d]{24,}",  # A short one may be the number of a talk.
    re.IGNORECASE,
)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^?/]*", re.IGNORECASE)


class SiteLinks:
    """Pages are numbered as the documents are. An edge has `texts`, and `frame` where no click is needed."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._exact = {_address(document.url): index for index, document in enumerate(documents)}
        self._loose = {_loosely(address): index for address, index in reversed(self._exact.items())}
        self._resolved: dict[str, int | None] = {}
        self.graph: nx.DiGraph[int] = nx.DiGraph()
        self.graph.add_nodes_from(range(len(documents)))
        for source, document in enumerate(documents if len(documents) > 1 else ()):
            for link in document.links:
                if (target := self.page(link.url)) not in (None, source):
                    if not self.graph.has_edge(source, target):
                        self.graph.add_edge(source, target, texts=set(), frame=False)
                    edge = self.graph.get_edge_data(source, target)
                    edge["texts"].add(link.text)
                    edge["frame"] |= link.frame

    def page(self, url: str) -> int | None:
        """`/x`, `/x/`, `/x.html` and `/x/index.html` lead to whichever exists."""
        if url not in self._resolved:
            address = _address(url)
            self._resolved[url] = self._exact[address] if address in self._exact else self._loose.get(_loosely(address))
        return self._resolved[url]

    def texts_to(self, page: int) -> set[str]:
        return {text for link in self.graph.pred[page].values() for text in link["texts"]}

    def framed_by(self, page: int) -> list[int]:
        return [target for target, link in self.graph.succ[page].items() if link["frame"]]


@lru_cache(maxsize=1024)
def bare_path(url: str) -> str:
    """The path without what a server adds by itself: '/de/index.html' gives '/de'."""
    return _loosely(_address(url))[1]


@lru_cache(maxsize=1024)
def page_key(url: str) -> tuple[str, str, str]:
    """Host, path and query, equal for the URLs that lead to one page."""
    return _loosely(_address(url))


def link_key(url: str) -> str:
    """Equal for the URLs that lead to one page. It is a digest, since a URL may name a person or a forgotten site."""
    return blake2b("\0".join(page_key(url)).encode(errors="surrogatepass"), digest_size=10).hexdigest()


def outlinks(document: Document) -> tuple[str, ...]:
    """The `link_key` of each page on another host that the document links to."""
    root, host = "/".join(document.url.split("/", 3)[:3]) + "/", _address(document.url)[0]
    urls = dict.fromkeys(link.url for link in document.links if not link.url.startswith((root, "file:")))
    return tuple(sorted({link_key(url) for url in islice(urls, MAX_OUTLINKS) if _is_elsewhere(url, host)}))


def _is_elsewhere(url: str, host: str) -> bool:
    try:
        return _address(url)[0] != host
    except ValueError:
        return False


def without_tracking(url: str) -> str:
    """Without the parameters that name a visitor's session or a campaign."""
    if "=" not in url:
        return url
    path, _, query = _SESSION_IN_PATH.sub("", url).partition("?")
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.fullmatch(pair))
    return f"{path}?{kept}" if kept else path


@lru_cache(maxsize=1024)
def _address(url: str) -> tuple[str, str, str]:
    url = without_tracking(url)
    host, path, query = plain.groups("") if (plain := _PLAIN_URL.fullmatch(url)) else urlsplit(url)[1:4]
    if "%" in url:
        path, query = unquote(path), unquote(query)
    return host.lower().removeprefix("www."), path, query


def _loosely(address: tuple[str, str, str]) -> tuple[str, str, str]:
    host, path, query = address
    path = path.lower().rstrip("/")
    stem, dot, ending = path.rpartition(".")
    path = stem if dot and _IMPLIED_ENDING.fullmatch(ending) else path
    folder, _, name = path.rpartition("/")
    return host, folder if name in _IMPLIED_NAMES else path, query
