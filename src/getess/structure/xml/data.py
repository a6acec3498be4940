"""Any other XML: the names of elements and attributes are labels, and an element with children is a record."""

import re
from collections.abc import Sequence
from html import escape
from typing import TypeAlias

from lxml import etree

from getess.structure.xml.addresses import address_in
from getess.structure.xml.text import children_of, content_of, label_of, name_of, text_of

Field: TypeAlias = tuple[str, str]
"""A name, and its value as HTML."""

_HEADINGS = re.compile(r"tit(?:le|el)|name|head(?:line|ing)|bezeichnung", re.I)
_BOOKKEEPING = re.compile(r"id|uid|uuid|guid|version", re.I)
_OF_XML_ITSELF = "{http://www.w3.org/"
_URL = re.compile(r'https?://[^\s<"]+')


def data_as_html(root: etree._Element) -> tuple[str, str]:
    """The title and the body."""
    names = (text_of(child) for child in children_of(root) if _HEADINGS.fullmatch(name_of(child.tag)))
    return next(names, label_of(root.tag)), _record(root, 1) if _is_record(root) else f"<div>{content_of(root)}</div>"


def fields_as_html(elements: Sequence[etree._Element], level: int) -> str:
    return _parts([_part(element) for element in elements], level)


def _is_record(element: etree._Element) -> bool:
    """Where text stands between the children, they are its markup."""
    if any((text or "").strip() for text in (element.text, *(child.tail for child in element))):
        return False
    return bool(children_of(element) or _attributes(element))


def _record(element: etree._Element, level: int) -> str:
    parts = [*_attributes(element), *map(_part, children_of(element))]
    heading = next((part for part in parts if isinstance(part, tuple) and _HEADINGS.fullmatch(part[0])), None)
    is_repeated = any(it is not None and it.tag == element.tag for it in (element.getprevious(), element.getnext()))
    head = "" if is_repeated or (heading and level == 1) else f"<p>{escape(label_of(element.tag))}:</p>"
    head += f"<h{min(level, 6)}>{heading[1]}</h{min(level, 6)}>" if heading else ""
    return f"<div>{head}{_parts([part for part in parts if part is not heading], level + 1)}</div>"


def _part(element: etree._Element) -> Field | etree._Element:
    """The attributes of a field qualify its value, as a currency does an amount."""
    if _is_record(element):
        return element
    return name_of(element.tag), " ".join([content_of(element), *(value for _, value in _attributes(element))])


def _parts(parts: Sequence[Field | etree._Element], level: int) -> str:
    lines, taken = address_in({place: part for place, part in enumerate(parts) if isinstance(part, tuple)})
    written = [_field(*part) if isinstance(part, tuple) else _record(part, level) for part in parts]
    for place in taken:
        written[place] = f"<div>{'<br>'.join(lines)}</div>" if place == min(taken) else ""
    return "".join(written)


def _field(name: str, html: str) -> str:
    if not html or _BOOKKEEPING.fullmatch(name):
        return ""
    value = f'<a href="{html}">{html}</a>' if _URL.fullmatch(html) else html
    return f'<div class="{escape(name)}">{escape(label_of(name))}: {value}</div>'


def _attributes(element: etree._Element) -> list[Field]:
    own = ((str(name), str(value).strip()) for name, value in element.items() if _OF_XML_ITSELF not in str(name))
    return [(name_of(name), escape(value)) for name, value in own if value and not _BOOKKEEPING.fullmatch(name)]
