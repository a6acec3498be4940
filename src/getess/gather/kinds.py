"""Tell pages from archives and assets, by name where that is safe and else by the first bytes."""

import re
import zlib
from enum import Enum
from pathlib import PurePath

HEAD_BYTES = 4096
GZIP_MAGIC = b"\x1f\x8b"

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_XML_SUFFIXES = (".xml", ".rss", ".atom")
_ARCHIVE_SUFFIXES = (".warc", ".warc.gz")
# These can hold or start with markup and are no pages. Other assets fail the look at their first bytes.
_ASSET_SUFFIXES = (
    *(".js", ".mjs", ".js.download", ".map", ".json", ".css", ".svg", ".txt", ".md", ".csv", ".log", ".ai", ".config"),
    *(".zip", ".tar", ".mht", ".mhtml", ".eml", ".orig", ".bak", "~"),
)
_ASSET_OR_EMPTY = re.compile(rb"\A\s*(?:[{\[]|/[*/]|\Z)")
_DOCUMENT = re.compile(rb"<(?:!doctype\s+html|html|frameset)[\s>]", re.I)
_FRAGMENT = re.compile(
    rb"(?>\s+|<!--.*?-->|<\?.*?>)*+"
    rb"<(?:head|body|title|meta|link|script|style|div|span|p|h[1-6]|table|ul|ol|dl|a|b|br|font|center|form|img"
    rb"|section|article|main|header|footer|nav|address)[\s/>]",
    re.I | re.S,
)
_MHTML = re.compile(rb"(?:[\w-]+:.*\n|[ \t].*\n){0,20}?content-type: *multipart/related", re.I)
_CLOSED = re.compile(rb"</(?:html|body|frameset)\b", re.I)

_PDF = re.compile(rb"[^<]{0,1024}?%PDF-\d")  # Readers allow for some bytes before the header.
_XML_TYPE = re.compile(r"\s*(?:text|application)/(?!xhtml)(?:[\w.-]+\+)?xml\b", re.I)
_XML_DECLARATION = re.compile(rb"\s*<\?xml\s")
_ROOT = re.compile(rb"(?>\s+|<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+<([^\s/<>!?]+)", re.S)
_RARER_HTML = frozenset(
    """aside big blockquote details dialog em fieldset figure i iframe li marquee menu noscript pre small strong tbody
    td template tr tt u""".split()
)
_FEED_ROOTS = ("rss", "feed", "rdf")
# For machines: sitemaps, pictures, manifests, settings, schemas and the answers of programming interfaces.
_PLUMBING_ROOTS = frozenset(
    """urlset sitemapindex svg manifest browserconfig config configuration settings properties cross-domain-policy
    access-policy rsd opensearchdescription oembed stylesheet transform schema definitions project package plist
    web-app error users methodresponse xmpmeta xrd xrds opml kml gpx mpd smil playlist component extension install
    resources xliff""".split()
)
# Comment feeds are told by their address, by the links of their items, or by the threading extension of Atom.
_COMMENT_ADDRESS = re.compile(r"comments?[/._-](?:feed|rss|atom|default|xml)|feed=comments", re.I)
_COMMENT = re.compile(rb"<(?:link|guid|id)[^<>]*>[^<>]*#comment-?\d|<thr:in-reply-to\b")


class Format(Enum):
    HTML = "HTML"
    PDF = "PDF"
    XML = "XML"


def format_of(body: bytes, content_type: str | None) -> Format:
    """The first bytes count for more than the content type, which servers often get wrong."""
    if _PDF.match(body):
        return Format.PDF
    head = _as_ascii(body[:HEAD_BYTES])
    root, said = _root(head), (content_type or "").lower()
    if root in _FEED_ROOTS:
        return Format.XML
    if root == "html" or "html" in said:
        return Format.HTML
    if _XML_TYPE.match(said):
        return Format.XML
    if looks_like_html(head):
        return Format.HTML
    if "/pdf" in said:
        return Format.PDF
    # Without a declaration, it takes a root that closes the document and is no element of HTML, custom or not.
    is_foreign = root.isidentifier() and root not in _RARER_HTML
    closed = is_foreign and _as_ascii(body[-HEAD_BYTES:]).rstrip().lower().endswith(f"</{root}>".encode())
    return Format.XML if closed or _XML_DECLARATION.match(head) else Format.HTML


def is_content(head: bytes, content_type: str | None, address: str) -> bool:
    """Whether a file or response that nobody named is a page: HTML, a PDF, or XML that is meant for people."""
    match format_of(head, content_type):
        case Format.PDF:
            return True
        case Format.XML:
            text = _as_ascii(head)
            root = _root(text)
            if root in _FEED_ROOTS:
                is_feed = root != "rdf" or b"<channel" in text
                return is_feed and not (_COMMENT_ADDRESS.search(address) or _COMMENT.search(text))
            return bool(root) and root not in _PLUMBING_ROOTS
        case Format.HTML:
            return "html" in content_type.lower() if content_type else looks_like_html(head)


def is_page_file(name: PurePath, head: bytes) -> bool:
    if is_named_as_html(name) and format_of(head, None) is Format.HTML:
        return True
    return not _stem(name).endswith(_ASSET_SUFFIXES) and is_content(head, type_by_name(name), "/".join(name.parts[-3:]))


def is_named_as_html(name: PurePath) -> bool:
    return _stem(name).endswith(_PAGE_SUFFIXES)


def type_by_name(name: PurePath) -> str | None:
    """The content type that a document's name stands for."""
    stem = _stem(name)
    return "application/pdf" if stem.endswith(".pdf") else "application/xml" if stem.endswith(_XML_SUFFIXES) else None


def looks_like_html(head: bytes) -> bool:
    text = _as_ascii(head)
    return not _ASSET_OR_EMPTY.match(text) and bool(_FRAGMENT.match(text) or _DOCUMENT.search(text))


def is_archive(name: PurePath, head: bytes) -> bool:
    if head.startswith(GZIP_MAGIC):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, 8)
        except zlib.error:
            head = b""
    return head.startswith(b"WARC/") or name.name.lower().endswith(_ARCHIVE_SUFFIXES)


def is_mhtml(head: bytes) -> bool:
    return bool(_MHTML.match(head))


def may_be_cut_off(body: bytes) -> bool:
    """A whole document that stops in the middle of its text. HTML allows that, so it is no reason to refuse it."""
    ending = body[-HEAD_BYTES:].rstrip(b" \t\r\n\0\x1a")
    is_document = bool(_DOCUMENT.search(body, 0, HEAD_BYTES)) and not _PDF.match(body)
    return not ending.endswith(b">") and is_document and not _CLOSED.search(body)


def _stem(name: PurePath) -> str:
    return name.name.lower().partition("?")[0]


def _as_ascii(head: bytes) -> bytes:
    """Without its byte order mark and zero bytes, markup in UTF-16 reads as ASCII."""
    return head.lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\0", b"")


def _root(head: bytes) -> str:
    """The first element's name, in lower case and without its prefix."""
    return first[1].decode("latin-1").rpartition(":")[2].lower() if (first := _ROOT.match(head)) else ""
