"""Web addresses as people write them, and the URLs at which to try them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from unicodedata import normalize
from urllib.parse import urlsplit

from getess.gather.urls import host_root, web_url

MAX_ADDRESS_LENGTH = 2000

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_LINKS = (
    re.compile(r'(?i)=\s*HYPERLINK\s*\(\s*"([^"]*)".*'),
    re.compile(r'="([^"]*)"'),
    re.compile(r'(?:[-*+]\s+|\d+\.\s+)?\[[^\]]*\]\(\s*((?:[^\s()]|\([^\s()]*\))+)(?:\s+"[^"]*")?\s*\).*'),
    re.compile(r"""(?i)<a\s(?>[^>]*?href=["']([^"']*)["']).*"""),
    re.compile(r"[^#]*#(https?://[^#]+)#"),  # Access saves a link so.
)
_OPENING = "<(\"'`*„“‚‘«»"
_CLOSING = ">\"'`*“”‘’«».,;:!?"
_SCHEME = re.compile(r"(?i)(https?)(?::/{0,3}|//|:\\\\)(?=[\w\[])")
_OTHER_SCHEME = re.compile(r"(?i)[a-z][a-z0-9+-]*://|(?:mailto|tel|javascript|data|file):")
_DOMAIN = re.compile(r"(?:[a-z0-9_][a-z0-9_-]{0,62}\.)+(?:[a-z]{2,63}|xn--[a-z0-9-]+)")
_EMAIL = re.compile(r"(?i)(?:mailto:)?[^\s/@]+(?:@|[(\[]at[)\]])[^\s/]+")
_LEADS_IN = re.compile(r"[-–—*•+|>]|\d+[.)]?|.*:")
_JOINS = re.compile(r"[-–—*•+|>/,;&]|\d+[.)]")
_REMEDY = "write it like example.org or https://www.example.org/"


@dataclass(frozen=True, slots=True)
class Address:
    urls: tuple[str, ...]
    fault: str = ""
    is_sure: bool = False
    """Nothing else is written so. "St.Georg" and "list.csv" could be hosts, but end in no known suffix."""


@lru_cache(maxsize=1024)
def read_address(written: str) -> Address:
    if len(written) > MAX_ADDRESS_LENGTH:
        return Address((), f"the address has more than {MAX_ADDRESS_LENGTH} characters")
    text = _unwrapped(written)
    if not text:
        return Address((), "the row has no address")
    if scheme := _SCHEME.match(text):
        return _full(scheme[1].lower(), text[scheme.end() :])
    if _EMAIL.fullmatch(text):
        return Address((), "this is an e-mail address; give the website's")
    if _OTHER_SCHEME.match(text):
        return Address((), "only http and https addresses can be fetched")
    return _bare(text.removeprefix("//"))


def addresses_among(text: str) -> tuple[list[str], str]:
    """The addresses in a text of several words, and the other words.

    A bare domain must stand apart, since "my hotel.example" is more likely a slip than a wish for hotel.example.
    """
    found, rest, is_apart = list[str](), list[str](), True
    for word in text.split() if len(text) <= MAX_ADDRESS_LENGTH else ():
        is_marked = word[0] in _OPENING or word.lower().startswith(("http", "www."))
        if is_address := (is_apart or is_marked) and _has_known_host(word):
            found.append(word.rstrip(",;"))
        elif not _JOINS.fullmatch(word):
            rest.append(word)
        is_apart = is_address or bool(_LEADS_IN.fullmatch(word))
    return found, " ".join(rest).rstrip(":")


def _has_known_host(word: str) -> bool:
    address = read_address(word)
    return address.is_sure and _is_known(urlsplit(address.urls[0]).hostname or "")


def _unwrapped(written: str) -> str:
    text = normalize("NFC", _INVISIBLE.sub("", written)).strip()
    text = next((link[1] for pattern in _LINKS if (link := pattern.fullmatch(text))), text)
    while True:
        before, text = text, text.strip().lstrip(_OPENING).rstrip(_CLOSING)
        if text.endswith(")") and text.count(")") > text.count("("):
            text = text[:-1]
        if text.startswith("[") and text.endswith("]") and not _is_ip(text[1:-1]):
            text = text[1:-1]
        if text == before:
            return text


def _full(scheme: str, rest: str) -> Address:
    if again := _SCHEME.match(rest):  # A form puts "http://" before what was pasted into it.
        scheme, rest = again[1].lower(), rest[again.end() :]
    url = _url(f"{scheme}://{rest}")
    return Address((url,), is_sure=True) if url else Address((), f"this is no valid URL; {_REMEDY}")


def _bare(text: str) -> Address:
    text = f"[{text}]" if ":" in text and _is_ip(text) else text.removeprefix(".")
    secure = _url(f"https://{text}") if "." in text or ":" in text or "localhost" in text.lower() else None
    host = (urlsplit(secure).hostname or "") if secure else ""
    # A URL parser makes IP addresses of "12.5" and "24.12.2026", too.
    is_fixed = (_is_ip(host) and (":" in host or text.startswith(host))) or host == "localhost"
    if not secure or "@" in text.partition("/")[0] or not (is_fixed or _DOMAIN.fullmatch(host)):
        return Address((), f"this is no web address; {_REMEDY}")
    plain = web_url(f"http://{text}")
    other = host.removeprefix("www.") if host.startswith("www.") else f"www.{host}"
    hosts = [host] if is_fixed or "." not in other else [host, other]
    # A port that is one scheme's own says which is meant.
    port = urlsplit(secure).port or urlsplit(plain).port
    urls = [plain] if port == 80 else [secure] if port == 443 else [secure, plain]
    return Address(tuple(url.replace(host, name, 1) for url in urls for name in hosts), is_sure=_is_known(host))


def _url(text: str) -> str | None:
    try:
        return None if re.search(r"[\s\\]", text) else web_url(text)
    except ValueError:
        return None


def _is_known(host: str) -> bool:
    return _is_ip(host) or host_root(host) is not None


def _is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
