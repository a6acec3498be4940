"""URLs that are valid IRIs, and the sites they belong to."""

import hashlib
import os
import re
import unicodedata
from functools import cache
from pathlib import PurePath
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from w3lib.url import safe_url_string

from getess.errors import GetessError

if TYPE_CHECKING:
    from tldextract import TLDExtract

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|\[[0-9a-f:.]+\]")
_LONE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")
_PLAIN_IN_PATH = "/!$&'()*+,;=:@"
_FOLDER_NAME = re.compile(r"(?P<host>[\w-]+(?:\.[\w-]+)+|localhost)(?:[:+](?P<port>\d{1,5}))?")


def web_url(url: str) -> str:
    """The URL as a valid IRI, without credentials, default port or fragment. Raises ValueError if there is none."""
    parts = urlsplit(safe_url_string(url))
    host = (parts.hostname or "").rstrip(".")
    host = f"[{host}]" if ":" in host else host
    if parts.scheme not in _DEFAULT_PORTS or not _HOST.fullmatch(host):
        raise ValueError("not an http or https URL")
    port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
    rest = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    return f"{parts.scheme}://{host}{port}{_escape(rest)}"


def typed_url(text: str) -> str:
    """A URL as a user types it, with or without its scheme."""
    try:
        return web_url(text if "://" in text else f"https://{text.strip()}")
    except ValueError:
        raise GetessError(f'"{text}" is not a web address. Write it like https://www.example.org/.') from None


def site_of(url: str) -> str:
    return urlsplit(url).netloc.removeprefix("www.")


def site_spellings(name: str) -> set[str]:
    """The sites a user may mean: a local one of just this name, or the host in any spelling."""
    try:
        return {name, site_of(typed_url(name))}
    except GetessError:
        return {name}


def page_key(url: str) -> str:
    """What tells the pages of one site apart: neither the scheme nor `www.` does."""
    parts = urlsplit(url)
    host = "" if parts.scheme == "file" else parts.netloc.removeprefix("www.")  # It may have a page on a subdomain.
    return f"{host}{parts.path}?{parts.query}"


def registered_domain(site: str) -> str:
    """'example.co.uk' for 'legal.example.co.uk:8080'; empty for an address."""
    parts = _public_suffixes()(site, include_psl_private_domains=True)
    return f"{parts.domain}.{parts.suffix}" if parts.domain and parts.suffix else ""


def file_url(root: str, path: PurePath) -> str:
    """The URL of a file below a root that ends in a slash. wget saves `page.php?id=3` under just that name."""
    name, _, query = _bytes(path.name).partition(b"?")
    url = root + quote(b"/".join([*map(_bytes, path.parent.parts), name]), _PLAIN_IN_PATH)
    return f"{url}?{_escape(query)}" if query else url


def host_root(folder_name: str) -> str | None:
    """The root URL for a folder that is named for a host; `jquery.fancybox` and `index.php` are not."""
    match = _FOLDER_NAME.fullmatch(unicodedata.normalize("NFC", folder_name))
    if not match:
        return None
    parts = _public_suffixes()(match["host"])
    if not ((parts.domain and parts.suffix) or parts.ipv4 or match["host"] == "localhost"):
        return None
    try:
        return web_url(f"https://{match['host']}:{match['port'] or 443}/")
    except ValueError:
        return None


def local_name(file_name: str) -> str:
    """A file's name as the name of a site."""
    name = _bytes(file_name).decode(errors="replace")
    return "".join(c if c.isprintable() else "\ufffd" for c in name) or "local"


def local_root(name: str, identity: bytes) -> str:
    """A root for pages without a URL, against which `b.html` and `/b.html` both resolve.

    The digest tells sources of the same name apart, also between runs, and keeps the user's paths out of the data.
    """
    label = re.sub(r"[^a-z0-9]+", "-", name.lower())[:40].strip("-") or "local"
    return f"file://{label}-{hashlib.sha256(identity).hexdigest()[:8]}/"


def local_mark(url: str) -> str | None:
    """The digest in a local page's URL."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("-")[2] if parts.scheme == "file" else None


def _escape(text: str | bytes) -> str:
    return _LONE_PERCENT.sub("%25", quote(text, _PLAIN_IN_PATH + "?%"))


def _bytes(name: str) -> bytes:
    # macOS decomposes the umlauts in file names; links have them composed.
    return os.fsencode(name) if not name.isprintable() else unicodedata.normalize("NFC", name).encode()


@cache
def _public_suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    # With no URLs it uses the list that it ships, and stays off the network.
    return TLDExtract(cache_dir=None, suffix_list_urls=(), extra_suffixes=("example", "test", "local", "localhost"))
