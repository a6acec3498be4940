"""Give pages their topics and their ranks."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from pyoxigraph import DefaultGraph, Quad, Store

from getess.abstracts.model import Filing, PageSummary, Site
from getess.store import vocabulary as v
from getess.store.from_rdf import read_page, read_pages, site_name_of
from getess.store.nodes import score
from getess.store.to_rdf import filing_quads
from getess.store.topics.course import Learned
from getess.store.topics.links import all_pages, key_of, link_graph
from getess.topics.tree import OTHERS

_NO_RANK = score(0)


def filed(site: Site, trees: Collection[Learned], database: Store) -> tuple[Site, bool]:
    """The site with its pages' topics and their former ranks, and whether it changes the graph of links."""
    before = read_pages(database, site.name)
    known = {key_of(page): page for page in before}
    pages = []
    for page in site.pages:
        old = known.get(key_of(page), page)
        filings = (_filing(page, tree, old.topics) for tree in trees)
        pages.append(replace(page, topics=tuple(filter(None, filings)), authority=old.authority, hub=old.hub))
    return replace(site, pages=tuple(pages)), _links(before) != _links(pages)


def refile(database: Store, name: str, tree: Learned | None) -> None:
    """All pages in one tree. None takes them out of it."""
    added: list[Quad] = []
    for node in all_pages(database):
        page = read_page(database, node)
        old = [filing for filing in page.topics if filing.tree == name]
        new = [filing] if tree and (filing := _filing(page, tree, old)) else []
        if old != new:
            site = site_name_of(database, node)
            before, after = (set(filing_quads(site, node, filings)) for filings in (old, new))
            for quad in before - after:
                database.remove(quad)
            added += after - before
    database.extend(added)


def rerank(database: Store, *, has_trees: bool) -> None:
    """HITS on all links between stored pages."""
    ranks: set[Quad] = set()
    if has_trees:
        from getess.topics.authority import hits

        urls, links = link_graph(database)
        found = hits(links, urls.values())
        for page, url in urls.items():
            scores = {v.AUTHORITY: score(found[url].authority), v.HUB: score(found[url].hub)}
            ranks.update(Quad(page, key, value) for key, value in scores.items() if value != _NO_RANK)
    old = {quad for key in (v.AUTHORITY, v.HUB) for quad in database.quads_for_pattern(None, key, None, DefaultGraph())}
    for quad in old - ranks:
        database.remove(quad)
    database.extend(ranks - old)


def _filing(page: PageSummary, tree: Learned, former: Iterable[Filing]) -> Filing | None:
    """A page whose text is no longer kept stays where it is, as long as that topic exists."""
    if page.text or key_of(page) in tree.course.settled:
        return tree.file(page.content, key_of(page))
    paths = {OTHERS, *(topic.path for topic in tree.model.topics)} if tree.model else set()
    return next((one for one in former if one.tree == tree.course.tree.name and one.topic in paths), None)


def _links(pages: Iterable[PageSummary]) -> set[tuple[object, ...]]:
    return {(page.url, page.links, page.outlinks) for page in pages}
