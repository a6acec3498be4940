"""What getess says in HTTP headers, and what it reads from them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from urllib.parse import quote, urljoin

from getess.gather.urls import web_url
from getess.gather.web.answer import Validators
from getess.gather.web.manners import ROBOT_NAME

ACCEPT_DOCUMENTS = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"

_DOCUMENT_TYPE = re.compile(
    r"text/(?:html|plain|xml)|(?:application|binary)/(?:xml|[\w.-]+\+xml|(?:x-)?(?:pdf|gzip)|octet-stream)"
)
_RULES_WITH_VALUES = ("unavailable_after", "max-snippet", "max-image-preview", "max-video-preview")
_ROBOT_PREFIX = re.compile(r"([a-z][\w-]*)\s*:\s*(.*)")
# aiohttp gives each byte that is not UTF-8 as a lone surrogate.
_RAW_BYTES = re.compile("[\udc80-\udcff]+")


def user_agent(contact: str | None) -> str:
    product = f"{ROBOT_NAME}/{version('getess')}"
    return f"{product} (+{quote(contact, '%/:?#[]@!$&*+,;=<> ', errors='replace')})" if contact else product


def conditions(validators: Validators) -> dict[str, str]:
    headers = {"If-None-Match": validators.etag, "If-Modified-Since": validators.last_modified}
    return {name: text for name, value in headers.items() if (text := plain(value))}


def plain(value: str | None) -> str | None:
    """The value, if it can be stored and sent back as it is."""
    return value if value and value.isascii() and value.isprintable() else None


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)


def is_document(content_type: str | None) -> bool:
    kind = re.split(r"[;,\s]", (content_type or "").strip().lower(), maxsplit=1)[0]
    return "/" not in kind or bool(_DOCUMENT_TYPE.fullmatch(kind))


def redirect_target(url: str, location: str) -> str:
    """Raises ValueError if it is no http or https URL."""
    return web_url(urljoin(url, _RAW_BYTES.sub(lambda raw: quote(raw[0], errors="surrogateescape"), location)))


def retry_after(value: str | None, date: str | None) -> float | None:
    """In seconds. A date counts from the server's own Date, because its clock may be wrong."""
    if value and re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", value.strip()):
        return float(value)
    until = _moment(value)
    return max(0.0, (until - (_moment(date) or datetime.now(UTC))).total_seconds()) if until else None


def robots_tags(values: Iterable[str]) -> frozenset[str]:
    """In `noarchive, otherbot: noindex, nofollow` a robot's name holds for the rest of that header."""
    tags = set()
    for value in values:
        meant = True
        for rule in map(str.strip, printable(value).lower().split(",")):
            if (named := _ROBOT_PREFIX.fullmatch(rule)) and named[1] not in _RULES_WITH_VALUES:
                meant, rule = named[1] in (ROBOT_NAME, "robots"), named[2]
            if meant and re.fullmatch(r"[a-z ]+", rule):
                tags.update(rule.split())
    return frozenset(tags)


def _moment(text: str | None) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text or "")
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
