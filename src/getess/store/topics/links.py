"""The links between stored pages. Those within a site name their target's URL, the others its key."""

from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store

from getess.abstracts.model import PageSummary
from getess.store import vocabulary as v
from getess.store.nodes import iri

_Term = NamedNode | Literal


def all_pages(database: Store) -> list[NamedNode]:
    return sorted(_subjects(database, v.PAGE_ROLE, None), key=str)


def pages_at(database: Store, url: str) -> list[NamedNode]:
    """A local file can be a page of two sites. A URL that no page has may be another spelling of one's."""
    if pages := _with_url(database, iri(url)):
        return sorted(pages, key=str)
    from getess.structure.links import link_key  # It imports networkx.

    try:
        return sorted(_subjects(database, v.LINK_KEY, Literal(link_key(url))), key=str)
    except ValueError:
        return []


def key_of(page: PageSummary) -> str:
    """Its `link_key`, which version 0.1.0 did not store."""
    from getess.structure.links import link_key

    return page.link_key or link_key(page.url)


def successors(database: Store, page: NamedNode) -> set[NamedNode]:
    near = (one for url in _objects(database, page, v.LINK) for one in _with_url(database, url))
    far = (one for key in _objects(database, page, v.OUTLINK) for one in _subjects(database, v.LINK_KEY, key))
    return {*near, *far} - {page}


def predecessors(database: Store, page: NamedNode) -> set[NamedNode]:
    near = {one for url in _objects(database, page, v.URL) for one in _subjects(database, v.LINK, url)}
    far = (one for key in _objects(database, page, v.LINK_KEY) for one in _subjects(database, v.OUTLINK, key))
    return {*(one for one in near if _is_a_page(database, one)), *far} - {page}


def link_graph(database: Store) -> tuple[dict[NamedNode, str], list[tuple[str, str]]]:
    """The URL of each page, and the links between those URLs."""
    pages = set(all_pages(database))
    urls = {page: url for page, url in _pairs(database, v.URL) if page in pages}
    known, by_key = set(urls.values()), defaultdict(list)
    for page, key in _pairs(database, v.LINK_KEY):
        by_key[key].append(urls[page])
    links = [(urls[page], url) for page, url in _pairs(database, v.LINK) if page in urls and url in known]
    links += [(urls[page], url) for page, key in _pairs(database, v.OUTLINK) for url in by_key.get(key, ())]
    return urls, links


def _is_a_page(database: Store, node: NamedNode) -> bool:
    return any(True for _ in database.quads_for_pattern(node, v.PAGE_ROLE, None, DefaultGraph()))


def _with_url(database: Store, url: _Term) -> list[NamedNode]:
    return [node for node in _subjects(database, v.URL, url) if _is_a_page(database, node)]


def _subjects(database: Store, predicate: NamedNode, value: _Term | None) -> Iterator[NamedNode]:
    quads = database.quads_for_pattern(None, predicate, value, None)
    return (quad.subject for quad in quads if isinstance(quad.subject, NamedNode))


def _objects(database: Store, page: NamedNode, predicate: NamedNode) -> Iterator[_Term]:
    quads = database.quads_for_pattern(page, predicate, None, None)
    return (quad.object for quad in quads if isinstance(quad.object, NamedNode | Literal))


def _pairs(database: Store, predicate: NamedNode) -> Iterator[tuple[NamedNode, str]]:
    quads: Iterator[Quad] = database.quads_for_pattern(None, predicate, None, None)
    for subject, value in ((quad.subject, quad.object) for quad in quads):
        if isinstance(subject, NamedNode) and isinstance(value, NamedNode | Literal):
            yield subject, value.value
