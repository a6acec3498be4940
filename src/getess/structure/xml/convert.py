"""Bytes to an XML tree that asks for nothing else, and on to HTML."""

import re
from html import escape

from lxml import etree

from getess.errors import PageError
from getess.structure.xml.data import data_as_html
from getess.structure.xml.feeds import feed_as_html, is_feed

MAX_XML_TAGS = 200_000

_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w-]+)", re.I)
_DECLARES_ENCODING = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|\s*<\?xml[^>]*encoding")


def xml_as_html(body: bytes, content_type: str | None) -> str:
    """Raises PageError."""
    root = _parse(body, content_type)
    title, content = feed_as_html(root) if is_feed(root) else data_as_html(root)
    language = root.get("{http://www.w3.org/XML/1998/namespace}lang") or root.findtext("{*}channel/{*}language") or ""
    return (
        f'<!doctype html><html lang="{escape(language.strip())}"><head><title>{escape(title)}</title></head>'
        f"<body>{content}</body></html>"
    )


def _parse(body: bytes, content_type: str | None) -> etree._Element:
    if not body.strip():
        raise PageError("empty")
    if body.count(b"<") > MAX_XML_TAGS:
        raise PageError(f"oversized: XML with more than {MAX_XML_TAGS:,} tags")
    charset = None if _DECLARES_ENCODING.match(body) else _CHARSET.search(content_type or "")
    try:
        parser = etree.XMLParser(
            encoding=charset[1] if charset else None,
            resolve_entities=False,
            load_dtd=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        root = etree.fromstring(body.lstrip(), parser)  # Scripts often print an empty line before the declaration.
    except (etree.XMLSyntaxError, LookupError) as error:
        raise PageError(f"XML that is damaged or past the parser's limits: {error.args[0]}") from None
    dtd = root.getroottree().docinfo.internalDTD
    if dtd is not None and dtd.entities():  # type: ignore[union-attr]
        raise PageError("XML that declares entities, which are never expanded. Expand them first: xmllint --noent")
    return root
