"""The URLs in a sitemap (sitemaps.org): XML, gzipped XML, or plain text."""

from contextlib import suppress
from dataclasses import dataclass

from lxml import etree

from getess.errors import PageError
from getess.gather.kinds import GZIP_MAGIC
from getess.gather.payload import decode_body
from getess.gather.urls import web_url

MAX_URLS = 10_000


@dataclass(frozen=True, slots=True)
class Sitemap:
    pages: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """Of an index: further sitemaps."""


def read_sitemap(body: bytes) -> Sitemap:
    """What cannot be read holds no URLs."""
    try:
        coding = "gzip" if body.startswith(GZIP_MAGIC) else ""
        body = decode_body(body, transfer_encoding="", content_encoding=coding, content_length="").strip()
        if body.startswith(b"http"):
            return Sitemap(_urls(body.decode(errors="replace").split()))
        root = etree.fromstring(body, etree.XMLParser(resolve_entities=False, recover=True))
    except (PageError, etree.XMLSyntaxError):
        return Sitemap()
    if root is None:
        return Sitemap()
    pages, parts = ([loc.text or "" for loc in root.iterfind(f"{{*}}{tag}/{{*}}loc")] for tag in ("url", "sitemap"))
    return Sitemap(_urls(pages), _urls(parts))


def _urls(texts: list[str]) -> tuple[str, ...]:
    urls = []
    for text in sorted(texts, key=len)[:MAX_URLS]:  # A site's main pages have its shortest URLs.
        with suppress(ValueError):
            urls.append(web_url(text.strip()))
    return tuple(urls)
