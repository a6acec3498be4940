"""The link from a record to its own page."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter

from getess.abstracts.records.kind import Kind
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.structure.document import Document, Link
from getess.structure.links import page_key, without_tracking

_FILES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".ics", ".pdf", ".mp3")

_start = attrgetter("start")


def detail_links(contents: Sequence[Content], scene: Scene) -> list[Link | None]:
    """That of the title, else one to the same site. A link that records with other titles share leads elsewhere."""
    document = scene.document
    found = [[link for link in _candidates(content, scene) if _is_a_page(link, document)] for content in contents]
    titles: dict[str, set[object]] = defaultdict(set)
    for content, links in zip(contents, found, strict=True):
        for link in links:
            titles[without_tracking(link.url)].add(content.title and content.title.value)
    return [next((link for link in links if len(titles[without_tracking(link.url)]) == 1), None) for links in found]


def _candidates(content: Content, scene: Scene) -> Iterator[Link]:
    document = scene.document
    if content.title and (on_the_title := document.link_at(content.title.position)):
        yield on_the_title
    first, last = (bisect_left(document.links, edge, key=_start) for edge in (content.span.start, content.span.end + 1))
    others = [field for field in content.fields if field.role and field is not content.title_field]
    links = filter(None, (document.link_at(content.span.start), *document.links[first:last]))
    weights = {link: _weight(link, scene.kind) for link in links}
    for link in sorted((link for link in weights if weights[link]), key=weights.__getitem__, reverse=True):
        is_another_fields = any(link.start <= field.start < link.end <= field.end for field in others)
        if page_key(link.url)[0] == page_key(document.url)[0] and not is_another_fields:
            yield link


def _weight(link: Link, kind: Kind) -> float:
    """What the property's grammars make of its text."""
    names = kind.link.grammars if kind.link and link.text else ()
    found = (match.weight for name in names for match in kind.knowledge.grammars[name].find(link.text))
    return max(found, default=0 if names else 1)


def _is_a_page(link: Link, document: Document) -> bool:
    """Other than this one, and other than a home page."""
    _, path, query = key = page_key(link.url)
    return key != page_key(document.url) and bool(path or query) and not link.frame and not path.endswith(_FILES)
