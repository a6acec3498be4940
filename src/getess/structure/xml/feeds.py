"""RSS and Atom: each item is an article under its linked title."""

from html import escape, unescape

from lxml import etree

from getess.structure.xml.data import fields_as_html
from getess.structure.xml.text import children_of, content_of, name_of, text_of

_BODIES = ("encoded", "content", "description", "summary")  # The fullest first.
# The namespaces of the formats themselves and of their bookkeeping. A date of posting is no date of what is posted.
_OF_THE_FEED = (
    *("{http://www.w3.org/", "{http://purl.org/rss/1.0/}", "{http://purl.org/rss/1.0/modules/content/"),
    *("{http://purl.org/rss/1.0/modules/slash/", "{http://purl.org/dc/", "{http://purl.org/syndication/"),
    *("{http://wellformedweb.org/", "{http://search.yahoo.com/", "{http://www.itunes.com/", "{com-wordpress:"),
)
_OF_RSS = frozenset("title link description author category comments enclosure guid pubDate source".split())


def is_feed(root: etree._Element) -> bool:
    if name_of(root.tag) == "feed":
        return root.find("{*}entry") is not None or root.tag.startswith(_OF_THE_FEED)
    return name_of(root.tag) in ("rss", "RDF") and root.find("{*}channel") is not None


def feed_as_html(root: etree._Element) -> tuple[str, str]:
    """The title and the body."""
    channel = next(root.iterchildren("{*}channel"), root)
    title = _title(channel)
    about = "".join(f"<p>{content_of(it)}</p>" for it in channel.iterchildren("{*}description", "{*}subtitle"))
    items = [item for parent in dict.fromkeys((channel, root)) for item in parent.iterchildren("{*}item", "{*}entry")]
    return title, f"<h1>{_linked(channel)}</h1>{about}<main>{''.join(map(_article, items))}</main>"


def _article(item: etree._Element) -> str:
    own = list(filter(_is_of_the_feed, children_of(item)))
    bodies = (content_of(child) for name in _BODIES for child in own if name_of(child.tag) == name)
    fields = fields_as_html([child for child in children_of(item) if not _is_of_the_feed(child)], level=3)
    return f"<article><h2>{_linked(item)}</h2>{fields}<div>{next(filter(None, bodies), '')}</div></article>"


def _is_of_the_feed(element: etree._Element) -> bool:
    return element.tag in _OF_RSS or element.tag.startswith(_OF_THE_FEED)


def _title(element: etree._Element) -> str:
    title = element.find("{*}title")
    if title is None or not (html := content_of(title)):
        return ""
    return text_of(etree.HTML(f"<p>{html}")) if "<" in html else unescape(html)


def _linked(element: etree._Element) -> str:
    links = (link for link in element.iterchildren("{*}link") if link.get("rel", "alternate") == "alternate")
    url = next(filter(None, (link.get("href") or text_of(link).strip() for link in links)), None)
    return f'<a href="{escape(url)}">{escape(_title(element))}</a>' if url else escape(_title(element))
