"""The names and texts of XML elements."""

import re
from html import escape, unescape

from lxml import etree

_MARKUP = re.compile(r"</[a-zA-Z][a-zA-Z\d]*\s*>|<(?:br|img|p)\b[^<>]*>|&(?:#\d+|#x[\da-fA-F]+|[a-zA-Z]+);")
_WORD_BREAK = re.compile(r"[_.-]+|(?<=[a-zäöü])(?=[A-ZÄÖÜ])")


def name_of(tag: str) -> str:
    """Without its namespace."""
    return tag.rpartition("}")[2]


def label_of(tag: str) -> str:
    """`postalCode` and `postal_code` give 'Postal Code'."""
    return " ".join(word[0].upper() + word[1:] for word in _WORD_BREAK.split(name_of(tag)) if word)


def children_of(element: etree._Element) -> list[etree._Element]:
    return list(element.iterchildren("*"))


def text_of(element: etree._Element) -> str:
    """An entity of a DTD that is not loaded has its meaning in HTML, as old feeds intend."""
    parts = [element.text or ""]
    for child in element:
        parts += [text_of(child) if isinstance(child.tag, str) else unescape(child.text), child.tail or ""]
    return "".join(parts)


def content_of(element: etree._Element) -> str:
    """As HTML, whether it holds plain lines, escaped HTML or elements."""
    if children_of(element):
        return _balanced(etree.tostring(element, encoding="unicode", with_tail=False, method="html"))
    text = text_of(element).strip()
    return _balanced(text) if _MARKUP.search(text) else escape(text).replace("\n", "<br>")


def _balanced(html: str) -> str:
    """So that a tag which one item leaves open cannot swallow the next."""
    page = etree.fromstring(f"<body>{html}".encode(), etree.HTMLParser(encoding="utf-8", remove_comments=True))
    etree.strip_elements(page, "base", "meta", "title", with_tail=False)
    etree.strip_tags(page, "plaintext")
    written = etree.tostring(page, encoding="unicode", method="html")
    return written.removeprefix("<html><body>").removesuffix("</body></html>")
