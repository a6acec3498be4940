"""What a focused crawl needs to know of an answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from getess.crawl.focus import Focus
from getess.crawl.glance import digest, glance_at
from getess.crawl.topical.reach import Drop
from getess.errors import PageError
from getess.gather.kinds import HEAD_BYTES, Format, format_of, is_content, looks_like_html
from getess.gather.page import Page
from getess.gather.web.answer import Failure
from getess.structure.build import read_document
from getess.structure.links import without_tracking
from getess.topics.text import main_text


@dataclass(frozen=True, slots=True)
class Sighting:
    page: Page
    text: str
    """The same by which the store will file the page."""
    links: Mapping[str, str]
    """Each URL with the longest text of a link to it."""
    menu: frozenset[str]
    """Those of them that stand only in menus."""
    shown: tuple[str, ...]
    """Its frames and the target of its meta refresh."""
    robots_tags: frozenset[str]
    content: str
    """A digest that its duplicates have too."""


def sight(page: Page, focus: Focus) -> Sighting | Drop | Failure:
    head = page.body[:HEAD_BYTES]
    is_text = (page.content_type or "").lower().startswith("text/plain")
    if not (is_text or looks_like_html(head) or is_content(head, page.content_type, page.url)):
        return Drop.NO_PAGE
    try:
        document = read_document(page)
        # Converting a PDF takes long, and it has neither frames nor tags for robots.
        glance = glance_at(page) if format_of(page.body, page.content_type) is Format.HTML else None
    except PageError:
        return Drop.UNREADABLE
    if not glance:
        links = _longest((without_tracking(link.url), link.text) for link in document.links)
        return Sighting(page, main_text(document), links, frozenset(), (), frozenset(), digest(document.text))
    if status := focus.real_status(glance.title, glance.heading):
        return Failure.TIMEOUT if status >= 500 else Failure.NOTHING
    shown = tuple(lead.url for lead in glance.leads if lead.is_shown)
    links = _longest((lead.url, "" if lead.in_menu else lead.text) for lead in glance.leads if not lead.is_shown)
    menu = frozenset(links.keys() - {lead.url for lead in glance.leads if not lead.in_menu})
    return Sighting(page, main_text(document), links, menu, shown, glance.robots_tags, glance.content)


def _longest(links: Iterable[tuple[str, str]]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for url, text in links:
        texts[url] = max(texts.get(url, ""), text, key=len)
    return texts
