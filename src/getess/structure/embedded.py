"""The schema.org objects that a page embeds as JSON-LD or microdata. No context is fetched."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from getess.structure.document import Item
from getess.structure.text import one_line

MAX_ITEM_DEPTH = 8
MAX_VALUE_LENGTH = 500

_JSON_START = re.compile(r"(?<!<!)(?<!CDATA)[\[{]")
_DECODER = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)


def embedded_items(tree: LexborHTMLParser) -> tuple[Item, ...]:
    blocks = (node.text() for node in tree.tags("script") if "ld+json" in (node.attrs.get("type") or "").lower())
    found = [item for block in blocks for item in _json_ld(block)]
    found += [_microdata(node, 0) for node in tree.css("[itemscope]:not([itemprop])")]
    return tuple(found)


def _json_ld(block: str) -> list[Item]:
    """Reads from the first bracket to its partner, so that wrappers and a closing semicolon do no harm."""
    start = _JSON_START.search(block)
    try:
        data, _ = _DECODER.raw_decode(block, start.start() if start else 0)
    except (ValueError, RecursionError):
        return []
    return [value for value in _json_values(data, 0) if isinstance(value, Item)]


def _json_values(data: object, depth: int) -> Iterator[str | Item]:
    if depth > MAX_ITEM_DEPTH or data is None:
        return
    if isinstance(data, list):
        for member in data:
            yield from _json_values(member, depth + 1)
    elif not isinstance(data, dict):
        yield one_line(html.unescape(str(data)[:MAX_VALUE_LENGTH]))
    elif "@graph" in data or "@value" in data:
        yield from _json_values(data.get("@graph", data.get("@value")), depth + 1)
    else:
        values = {_bare(key): tuple(_json_values(value, depth + 1)) for key, value in data.items()}
        yield Item(tuple(_bare(name) for name in values.pop("@type", ()) if isinstance(name, str)), values)


def _microdata(scope: LexborNode, depth: int) -> Item:
    values: dict[str, list[str | Item]] = defaultdict(list)
    pending = list(scope.iter())[::-1]
    while pending and depth < MAX_ITEM_DEPTH:
        node = pending.pop()
        attributes = node.attributes if node.is_element_node else {}
        nested = "itemscope" in attributes
        if names := (attributes.get("itemprop") or "").split():
            given = attributes.get("content") or attributes.get("datetime")
            link = attributes.get("href") or ""
            text = "" if nested else given or (link if "url" in names else "") or node.text() or link
            value = _microdata(node, depth + 1) if nested else one_line(text[:MAX_VALUE_LENGTH])
            for name in names:
                values[_bare(name)].append(value)
        if not nested:
            pending += list(node.iter())[::-1]
    types = (scope.attributes.get("itemtype") or "").split()
    return Item(tuple(map(_bare, types)), {name: tuple(found) for name, found in values.items()})


def _bare(name: str) -> str:
    return name.rpartition("/")[2].rpartition(":")[2]
