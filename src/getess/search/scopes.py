"""The parts of a store to which a search can be confined."""

from collections import Counter
from math import log

from pyoxigraph import NamedNode
from tantivy import Occur, Query, Searcher

from getess.errors import GetessError
from getess.gather.urls import site_spellings
from getess.search.documents import SCHEMA, from_document, key, topic_term
from getess.search.query import function_words
from getess.search.words import page_stems
from getess.store.snapshot import Snapshot
from getess.store.topics.links import pages_at, predecessors, successors
from getess.store.topics.naming import places_named
from getess.store.topics.rdf import NO_TREE, find_tree, read_trees
from getess.topics.tree import OTHERS

TELLING_WORDS = 25
"""So many stand for a page when others like it are sought."""
SHARED_WORDS = 3
"""Of those, a similar page has at least."""
MAX_COMMONNESS = 0.5
"""A word that a larger share of all pages has says nothing of one."""
MAX_WEIGHED_WORDS = 300


def chosen_topics(snapshot: Snapshot, tree: str | None, topic: str | None) -> list[tuple[str, str]]:
    """Trees and paths, or none. A path alone counts in each tree that has it, and TREE/PATH in that one."""
    if not (tree or topic):
        return []
    trees = [find_tree(snapshot.database, tree)] if tree else read_trees(snapshot.database)
    if not trees:
        raise GetessError(NO_TREE)
    return places_named(topic or "", {each.name: ["", *each.paths, OTHERS] for each in trees})


def needs_all(chosen: list[tuple[str, str]]) -> bool:
    """A page has no topic only if it has none in any of the trees."""
    return all(path == OTHERS for _, path in chosen)


def in_topics(chosen: list[tuple[str, str]]) -> Query:
    terms = [Query.term_query(SCHEMA, "topic", topic_term(*pair), "basic") for pair in chosen]
    occur = Occur.Must if needs_all(chosen) else Occur.Should
    return terms[0] if len(terms) == 1 else Query.boolean_query([(occur, term) for term in terms])


def on_site(snapshot: Snapshot, name: str) -> Query:
    (site,) = snapshot.select([min(filter(snapshot.has, site_spellings(name)), default=name)])
    return Query.term_query(SCHEMA, "site", site, "basic")


def near(snapshot: Snapshot, url: str) -> Query:
    """The pages that link to one, and those that it links to."""
    database, own = snapshot.database, _pages(snapshot, url)
    around = {node for page in own for node in successors(database, page) | predecessors(database, page)}
    return _these(around - set(own))


def like(snapshot: Snapshot, searcher: Searcher, url: str) -> Query:
    """The pages that share a page's telling words. tantivy's own such query can be neither counted nor ordered."""
    own = _these(set(_pages(snapshot, url)))
    counts: Counter[str] = Counter()
    for _, address in searcher.search(own, 1, False).hits:
        about, text = from_document(searcher.doc(address))
        counts.update(filter(str.isalpha, page_stems(f"{about.title}\n{text}", about.language)))
        for stem in page_stems(" ".join(function_words()), about.language):
            del counts[stem]
    pages = searcher.num_docs
    weights = {
        stem: (1 + log(count)) * log(1 + pages / having)
        for stem, count in counts.most_common(MAX_WEIGHED_WORDS)
        if 1 < (having := searcher.doc_freq("content", stem)) <= max(MAX_COMMONNESS * pages, 2)
    }
    telling = sorted(weights, key=weights.__getitem__, reverse=True)[:TELLING_WORDS]
    terms = [(Occur.Should, Query.term_query(SCHEMA, "content", stem, "freq")) for stem in telling]
    shared = Query.boolean_query(terms, min(SHARED_WORDS, len(terms))) if terms else Query.empty_query()
    return Query.boolean_query([(Occur.Must, shared), (Occur.MustNot, own)])


def _pages(snapshot: Snapshot, url: str) -> list[NamedNode]:
    if not (pages := pages_at(snapshot.database, url)):
        raise GetessError(f'The store has no page "{url}". Give the URL of a hit.')
    return pages


def _these(pages: set[NamedNode]) -> Query:
    return Query.term_set_query(SCHEMA, "node", [key(page.value) for page in pages])
