"""Bytes to the browser's tree, or a refusal that names the cause."""

import re
import subprocess
import sys
from collections import Counter

from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import html_to_unicode

from getess.errors import PageError
from getess.gather.kinds import Format, format_of
from getess.gather.page import MAX_PAGE_BYTES, OVERSIZED, Page
from getess.structure.pdf.convert import pdf_as_html
from getess.structure.xml.convert import xml_as_html

MAX_DEPTH = 2000
"""Elements inside one another. Real pages have about 40; old ones that never close `<font>` reach hundreds."""
MAX_TAGS = 500_000
MAX_PARSE_SECONDS = 3
MAX_PARSE_BYTES = 512 * 1024 * 1024

# Lexbor's time is quadratic in the depth and in the attributes of one tag, and it copies every unclosed formatting
# element into each block that follows. Real pages stay below these bounds; a child process tries the others.
_SAFE_TAGS = 20_000
_SAFE_LENGTH = 2_000_000
_SAFE_ATTRIBUTES = 1_000
_SAFE_COPIED_BYTES = MAX_PARSE_BYTES // 2
_NODE_BYTES = 200
_MANY_WORDS = 20  # Up to so many, the words in a tag stand in for its attributes.
_ALIKE_COPIES = 3  # The HTML standard keeps at most three equal formatting elements open.

_ATTRIBUTE = r"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?"""
# The formatting elements, and the two whose attributes add up when their tag is repeated.
_WATCHED = r"(?=[abcefhinstuABCEFHINSTU])((?i:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u|html|body))"
_PLAIN_LINK = r"""a(?: [a-z-]{1,20}+="[^"<]{0,200}+"){1,5}+>"""
_PLAIN_LINK_BYTES = 5 * 224 + 6 * _NODE_BYTES
"""Most links are plain, and need not be measured one by one."""
_WATCHED_TAG = re.compile(rf"<(?!/|{_PLAIN_LINK}){_WATCHED}(?![^\s/>])((?:{_ATTRIBUTE})*+)(></\1>)?", re.ASCII)
_ONE_ATTRIBUTE = re.compile(_ATTRIBUTE, re.ASCII)
_TOO_WIDE = re.compile(rf"<(?:{_ATTRIBUTE}){{{_SAFE_ATTRIBUTES}}}+", re.ASCII)
_LONG_TAG = re.compile(rf"<[a-zA-Z][^>]{{{2 * _SAFE_ATTRIBUTES},}}")

_NO_CONTROLS = b"\t\n\v\f\r\x1b" + bytes(range(32, 256))
_HEAD = 4096
_END_OF_PAGE = re.compile(r"</(?:html|body|frameset)\b", re.I)
_TAG_START = re.compile(r"</?[a-zA-Z!]")

_TRIAL = f"""
import sys
from selectolax.lexbor import LexborHTMLParser
html = sys.stdin.buffer.read()
try:
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, ({MAX_PARSE_SECONDS}, {MAX_PARSE_SECONDS}))
    resource.setrlimit(resource.RLIMIT_AS, ({MAX_PARSE_BYTES}, {MAX_PARSE_BYTES}))
except (ImportError, OSError, ValueError):
    pass  # Where the system has no such limits, the parent's timeout holds.
LexborHTMLParser(html)
"""


def parse_html(page: Page) -> LexborHTMLParser:
    """The tree of an HTML page, or of the simple HTML that stands for a PDF or XML document.

    Raises PageError for a page that is empty, binary, damaged, oversized or too costly to parse.
    """
    if len(page.body) > MAX_PAGE_BYTES:
        raise PageError(OVERSIZED)
    html = _as_html(page)
    if not html or html.isspace():
        raise PageError("empty")
    if _is_binary(html):
        raise PageError("binary data, not HTML")
    if _ends_inside_a_tag(html):
        raise PageError("truncated: it ends inside a tag")
    tags = html.count("<")
    if tags > MAX_TAGS:
        raise PageError(f"oversized: more than {MAX_TAGS:,} tags")
    if not _is_surely_cheap(html, tags):
        _try_in_a_child(html)
    return LexborHTMLParser(html)


def _as_html(page: Page) -> str:
    match format_of(page.body, page.content_type):
        case Format.PDF:
            return pdf_as_html(page.body)
        case Format.XML:
            return xml_as_html(page.body, page.content_type)
        case Format.HTML:
            return html_to_unicode(page.content_type, page.body, url=page.url)[1]


def _is_binary(html: str) -> bool:
    head = html[:_HEAD].lstrip()
    # Compressed data has a control character in ten bytes. What starts as markup may have many strays.
    allowed = 0.3 if head.startswith("<") else 0.03
    return len(head.encode(errors="replace").translate(None, _NO_CONTROLS)) > max(allowed * len(head), 1)


def _ends_inside_a_tag(html: str) -> bool:
    return bool(_TAG_START.search(html, html.rfind(">") + 1)) and not _END_OF_PAGE.search(html)


def _is_surely_cheap(html: str, tags: int) -> bool:
    if tags > _SAFE_TAGS or len(html) > _SAFE_LENGTH:
        return False
    # A tag with many attributes is long, or has many ">" in its values.
    if any(map(_TOO_WIDE.match, _LONG_TAG.findall(html))) or html.count(">") - tags > _SAFE_ATTRIBUTES:
        return False
    link_bytes, other_bytes, merged_attributes = _PLAIN_LINK_BYTES, 0, 0
    for (name, attributes, closed), count in Counter(_WATCHED_TAG.findall(html)).items():
        # In a script or comment, what looks like one tag may swallow real ones: they are counted too.
        nodes = 1 + attributes.count("<") + max(len(attributes.split()), attributes.count("="), attributes.count("/"))
        if nodes > _MANY_WORDS and "<" not in attributes:
            nodes = 1 + len(_ONE_ATTRIBUTE.findall(attributes))
        size = len(attributes) + nodes * _NODE_BYTES
        if name in ("a", "A"):  # A link closes the one before it, so only one is copied.
            link_bytes = max(link_bytes, size)
        elif name.lower() in ("html", "body"):
            merged_attributes += nodes
        elif not closed or "<" in attributes:  # An empty one, such as an icon, is never left open.
            other_bytes += min(count, _ALIKE_COPIES) * size
    return merged_attributes <= _SAFE_ATTRIBUTES and (link_bytes + other_bytes) * tags <= _SAFE_COPIED_BYTES


def _try_in_a_child(html: str) -> None:
    try:
        subprocess.run(
            [sys.executable, "-P", "-c", _TRIAL],
            input=html.encode(errors="replace"),
            capture_output=True,
            timeout=4 * MAX_PARSE_SECONDS,  # On a busy machine the child gets a share of a core only.
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        raise PageError(
            f"nested too deeply, or too many unclosed tags: parsing needs more than {MAX_PARSE_SECONDS} seconds "
            f"or {MAX_PARSE_BYTES >> 20} MB"
        ) from None
