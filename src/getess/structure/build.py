"""A page to a document."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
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
from getess.structure.walk import Walk
from getess.structure.writer import RawLink
from getess.structure.zones import Attributes

_SCHEMES = ("http:", "https:", "file:")
_NO_PAGES = ("#", "mailto:", "tel:", "javascript:")
# Most links have no dot segment or odd character, and so nothing to resolve.
_ROOT = re.compile(r"https?://[a-z0-9.-]++(?=/|$)")
_STEP, _QUERY = r"[\w%-][\w.%,+~-]*+", r"(?:\?[!-~]++)?"
_PLAIN_PATH = re.compile(f"(?=/)(?:/{_STEP})*+/?{_QUERY}")
_PLAIN_URL = re.compile(f"{_ROOT.pattern}(?:{_PLAIN_PATH.pattern})?")
_PLAIN_RELATIVE = re.compile(f"{_STEP}(?:/{_STEP})*+/?{_QUERY}")
_REFRESH, _SITE_NAME = {"http-equiv": "refresh"}, {"property": "og:site_name"}
_MODIFIED = {"property": "article:modified_time", "itemprop": "datemodified", "name": "last-modified"}
REFRESH_TARGET = re.compile(r"url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
_ADDRESS_LINK = re.compile(r"\s*(mailto|tel):/*([^?]+)", re.IGNORECASE)
_MASKED_LINK = re.compile(r".*/email-protection#(\w+)", re.IGNORECASE)


def read_document(page: Page, ignore: Sequence[str] = (), *, table_model: TableModel | None = None) -> Document:
    """`ignore` holds CSS selectors of parts to leave out. `table_model` takes the place of the shipped one."""
    tree = parse_html(page)
    for selector in ignore:
        for node in reversed(tree.css(selector)):  # Inner matches first: they die with the outer ones.
            for doomed in list(node.iter()) if node.tag == "html" else [node]:  # The root itself has to stay.
                doomed.decompose()
    title = one_line(next((node.text() for node in tree.tags("title") if not _is_in_a_drawing(node)), ""))
    metas: list[Attributes] = [node.attributes for node in tree.tags("meta")]
    walk = Walk(position=len(title) + 1)
    if tree.root is not None:
        walk.run(tree.root)
    if refresh := REFRESH_TARGET.search(_content(metas, _REFRESH)):
        walk.links.append(RawLink(refresh[1], 0, 0, "", frame=True))
    lines = finish_lines(title, walk)
    text = "\n".join([line.text for line in lines])
    stated = next((node.attributes["href"] for node in tree.tags("base") if "href" in node.attributes), None)
    base = (stated and resolve_link(page.url, stated)) or page.url
    base = base if base.startswith(_SCHEMES) else page.url
    return Document(
        url=page.url,
        fetched_at=page.fetched_at,
        text=text,
        declared_language=(tree.root.attributes.get("lang") or "" if tree.root else "").lower()[:2] or None,
        site_name=one_line(_content(metas, _SITE_NAME)) or None,
        lines=lines,
        blocks=tuple(walk.blocks),
        links=tuple(sorted(_links(walk.links, base, text), key=attrgetter("start"))),
        emphasis=tuple(walk.emphasis),
        notes=tuple(sorted((*walk.notes, *_addresses(walk.links)), key=attrgetter("position"))),
        raw_boxes=walk.boxes,
        items=embedded_items(tree),
        tables=tuple(cursor.finish() for cursor in walk.tables),
        table_model=table_model,
        is_attachment=format_of(page.body, page.content_type) is not Format.HTML,
        modified_at=modified_at(page, _content(metas, _MODIFIED)),
    )


def _is_in_a_drawing(node: LexborNode | None) -> bool:
    while node is not None and node.tag != "svg":
        node = node.parent
    return node is not None


def _content(metas: list[Attributes], kinds: Mapping[str, str]) -> str:
    """That of the first `<meta>` with one of these values in one of these attributes."""
    for meta in metas:
        for name, value in kinds.items():
            if name in meta and (meta[name] or "").lower() == value:
                return meta.get("content") or ""
    return ""


def resolve_link(base: str, href: str) -> str | None:
    href = href.strip().replace("\\", "/").partition("#")[0]
    if href[:1] == "/":
        if _PLAIN_PATH.fullmatch(href) and (root := _ROOT.match(base)):
            return root[0] + href
    elif _PLAIN_URL.fullmatch(href):
        return href
    try:
        if _PLAIN_RELATIVE.fullmatch(href):
            return _folder(base) + href
        return urljoin(base, href).partition("#")[0]
    except ValueError:
        return None


@lru_cache(maxsize=16)
def _folder(base: str) -> str:
    return urljoin(base, "x").removesuffix("x")


def _links(links: list[RawLink], base: str, text: str) -> list[Link]:
    found, targets = [], {}
    for link in links:
        if (href := link.href) not in targets:
            url = None if href.startswith(_NO_PAGES) else resolve_link(base, href)
            targets[href] = url if url and url.startswith(_SCHEMES) else None
        if url := targets[href]:
            label = text[link.start : link.end] or (link.description and one_line(link.description))
            found.append(Link(url, label, link.start, link.end, link.frame))
    return found


def _addresses(links: list[RawLink]) -> Iterator[Note]:
    for link in links:
        if match := _ADDRESS_LINK.match(link.href) or ("#" in link.href and _MASKED_LINK.match(link.href)):
            is_masked = match.re is _MASKED_LINK
            address = unmask_cloudflare(match[1]) if is_masked else unquote(match[2])
            yield Note(link.start, one_line(address), "mailto" if is_masked else match[1].lower())
