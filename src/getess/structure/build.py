"""A page to a document."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import unquote, urljoin

from selectolax.lexbor import LexborNode

from getess.gather.kinds import Format, format_of
from getess.gather.page import Page
from getess.structure.document import Document, Link, Note
from getess.structure.embedded import embedded_items
from getess.structure.lines import finish_lines
from getess.structure.masked import unmask_cloudflare
from getess.structure.modified import modified_at
from getess.structure.parse import parse_html
from getess.structure.tables.classifier.model import TableModel
from getess.structure.text import one_line
from getess.structure.walk import RawLink, Walk

_SCHEMES = ("http:", "https:", "file:")
# Most links have no dot segment or odd character, and so nothing to resolve.
_ROOT = re.compile(r"https?://[a-z0-9.-]++(?=/|$)")
_STEP, _QUERY = r"[\w%-][\w.%,+~-]*+", r"(?:\?[!-~]++)?"
_PLAIN_PATH = re.compile(f"(?=/)(?:/{_STEP})*+/?{_QUERY}")
_PLAIN_URL = re.compile(f"{_ROOT.pattern}(?:{_PLAIN_PATH.pattern})?")
_PLAIN_RELATIVE = re.compile(f"{_STEP}(?:/{_STEP})*+/?{_QUERY}")
_TITLE, _BASE = "title:not(svg *)", "base[href]"
_REFRESH, _SITE_NAME = 'meta[http-equiv="refresh" i]', 'meta[property="og:site_name"]'
_MODIFIED = 'meta[property="article:modified_time"], meta[itemprop="dateModified"], meta[name="last-modified" i]'
REFRESH_TARGET = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_ADDRESS_LINK = re.compile(r"\s*(mailto|tel):/*([^?]+)|.*/email-protection#(\w+)", re.IGNORECASE)


def read_document(page: Page, ignore: Sequence[str] = (), *, table_model: TableModel | None = None) -> Document:
    """`ignore` holds CSS selectors of parts to leave out. `table_model` takes the place of the shipped one."""
    tree = parse_html(page)
    for selector in ignore:
        for node in reversed(tree.css(selector)):  # Inner matches first: they die with the outer ones.
            for doomed in list(node.iter()) if node.tag == "html" else [node]:  # The root itself has to stay.
                doomed.decompose()
    # Each search goes through the whole tree.
    head = tree.css(f"{_TITLE}, {_BASE}, {_REFRESH}, {_SITE_NAME}, {_MODIFIED}")
    title = one_line(next((node.text() for node in head if node.tag == "title"), ""))
    walk = Walk(position=len(title) + 1)
    if tree.root is not None:
        walk.run(tree.root)
    if refresh := REFRESH_TARGET.search(_attribute(head, _REFRESH, "content")):
        walk.links.append(RawLink(refresh[1], 0, 0, "", frame=True))
    lines = finish_lines(title, walk)
    text = "\n".join(line.text for line in lines)
    base = resolve_link(page.url, _attribute(head, _BASE, "href")) or page.url
    base = base if base.startswith(_SCHEMES) else page.url
    return Document(
        url=page.url,
        fetched_at=page.fetched_at,
        text=text,
        declared_language=(tree.root.attributes.get("lang") or "" if tree.root else "").lower()[:2] or None,
        site_name=one_line(_attribute(head, _SITE_NAME, "content")) or None,
        lines=lines,
        blocks=tuple(walk.blocks),
        links=tuple(sorted(_links(walk.links, base, text), key=lambda link: link.start)),
        emphasis=tuple(walk.emphasis),
        notes=tuple(sorted((*walk.notes, *_addresses(walk.links)), key=lambda note: note.position)),
        raw_boxes=walk.boxes,
        items=embedded_items(tree),
        tables=tuple(cursor.finish() for cursor in walk.tables),
        table_model=table_model,
        is_attachment=format_of(page.body, page.content_type) is not Format.HTML,
        modified_at=modified_at(page, _attribute(head, _MODIFIED, "content")),
    )


def _attribute(nodes: list[LexborNode], selector: str, name: str) -> str:
    node = next((node for node in nodes if selector.startswith(node.tag or "") and node.css_matches(selector)), None)
    return (node.attributes.get(name) or "") if node else ""


def resolve_link(base: str, href: str) -> str | None:
    href = href.strip().replace("\\", "/").partition("#")[0]
    if _PLAIN_URL.fullmatch(href):
        return href
    if _PLAIN_PATH.fullmatch(href) and (root := _ROOT.match(base)):
        return root[0] + href
    try:
        if _PLAIN_RELATIVE.fullmatch(href):
            return _folder(base) + href
        return urljoin(base, href).partition("#")[0]
    except ValueError:
        return None


@lru_cache(maxsize=16)
def _folder(base: str) -> str:
    return urljoin(base, "x").removesuffix("x")


def _links(links: list[RawLink], base: str, text: str) -> Iterator[Link]:
    targets = {href: resolve_link(base, href) for href in {link.href for link in links} if not href.startswith("#")}
    for link in links:
        if (url := targets.get(link.href)) and url.startswith(_SCHEMES):
            yield Link(url, text[link.start : link.end] or one_line(link.description), link.start, link.end, link.frame)


def _addresses(links: list[RawLink]) -> Iterator[Note]:
    for link in links:
        if match := _ADDRESS_LINK.match(link.href):
            address = unmask_cloudflare(match[3]) if match[3] else unquote(match[2])
            yield Note(link.start, one_line(address), (match[1] or "mailto").lower())
