"""Answer a search."""

import threading
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from weakref import WeakKeyDictionary

from tantivy import DocAddress, Document, Occur, Query, Searcher

from getess.search import scopes
from getess.search.compounds import stems_with
from getess.search.documents import SCHEMA, about_of, from_document, stored_text
from getess.search.index import Follower, Progress
from getess.search.model import Hit, Hits, Request, TopicCount
from getess.search.query import Ways, read_query
from getess.search.snippets import marks, snippet
from getess.search.standing import Opinions, Stand, Standing
from getess.store.embedded import EmbeddedStore
from getess.store.snapshot import Snapshot

TITLE_WEIGHT = 2.0
PART_WEIGHT = 0.3
"""Of a word within a compound."""
REST_WEIGHT = 0.1
"""Of a word in a menu or footer, which most pages of its site have."""
MAX_COUNTED_TOPICS = 10_000

_Clause = tuple[Occur, Query]


@dataclass(frozen=True, slots=True)
class _Opened:
    searcher: Searcher
    standing: Standing
    topics: dict[tuple[str | None, str | None], list[tuple[str, str]]]


class Finder:
    """Any number of threads may share one."""

    def __init__(self, store: EmbeddedStore, follower: Follower) -> None:
        self._store, self._follower = store, follower
        # To hold on to a snapshot would keep its files on the disk after `forget`.
        self._opened: WeakKeyDictionary[Snapshot, _Opened] = WeakKeyDictionary()
        self._opinions: Opinions | None = None
        self._opening = threading.Lock()

    def search(self, request: Request, progress: Progress = lambda sites: None) -> Hits:
        typed = [read_query(words) for words in (request.words, *request.within)]
        wanted = list(dict.fromkeys(ways for each in typed for ways in each.wanted))
        unwanted = [ways for each in typed for ways in each.unwanted]
        loose = {ways for each in typed for ways in each.loose}
        snapshot, opened = self._open(progress)
        searcher = opened.searcher
        if (choice := (request.tree, request.topic)) not in opened.topics:
            opened.topics[choice] = scopes.chosen_topics(snapshot, *choice)
        chosen = opened.topics[choice]
        clauses = [*_about(wanted, loose, unwanted), *_confined(request, chosen, snapshot, searcher)]
        if any(not (each.is_blank or each.wanted or each.unwanted) for each in typed):
            return Hits(0, (), ())
        is_scored = bool(wanted or request.like)
        query = Query.boolean_query(clauses if is_scored else [(Occur.Must, Query.all_query()), *clauses])

        order = request.order if request.order != "relevance" or is_scored else "confidence" if chosen else "date"
        opinions = self._opinions = Opinions.newest(self._store.feedback, self._opinions)
        count = max(1, min(request.offset + request.limit, searcher.num_docs))
        is_ranked = order not in ("relevance", "date")
        found = searcher.search(query, 1 if is_ranked else count, True, "date" if order != "relevance" else None)
        total: int = found.count  # type: ignore[attr-defined]
        addresses = [address for _, address in found.hits]
        if is_ranked and total and request.limit:
            if order in ("rating", "visits"):
                ranking = opinions.by_rating if order == "rating" else opinions.by_visits
            else:
                ranking = opened.standing.ranking(order, chosen[0][0] if len(chosen) == 1 else None)
            addresses = ranking.first(searcher, query, total, count)
        shown = addresses[request.offset : request.offset + request.limit]
        counts = _counts(searcher, query) if total and opened.standing.trees else ()
        return Hits(total, tuple(_hits(opened, shown, wanted, loose, opinions)), counts)

    def _open(self, progress: Progress) -> tuple[Snapshot, _Opened]:
        if opened := self._opened.get(snapshot := self._store.snapshot()):
            return snapshot, opened
        with self._opening:
            if not (opened := self._opened.get(snapshot := self._store.snapshot())):
                folder = self._follower.folder()  # First, so that it is never newer than the snapshot.
                snapshot, searcher = self._follower.newest(progress)
                opened = self._opened[snapshot] = _Opened(searcher, Standing(snapshot, folder), {})
            return snapshot, opened


def _about(wanted: Sequence[Ways], loose: Collection[Ways], unwanted: Sequence[Ways]) -> Iterator[_Clause]:
    for ways in wanted:
        places = [_any("content", ways), Query.boost_query(_any("rest", ways), REST_WEIGHT)]
        places += [Query.boost_query(_any("parts", ways), PART_WEIGHT)] if ways in loose else []
        yield Occur.Must, Query.boolean_query([(Occur.Should, place) for place in places])
        yield Occur.Should, Query.boost_query(_any("title", ways), TITLE_WEIGHT)
    yield from ((Occur.MustNot, _any(field, ways)) for ways in unwanted for field in ("content", "rest"))


def _any(field: str, ways: Ways) -> Query:
    queries = [
        Query.phrase_query(SCHEMA, field, [*stems])
        if len(stems) > 1
        else Query.term_query(SCHEMA, field, stems[0], "freq")
        for stems in ways
    ]
    return queries[0] if len(queries) == 1 else Query.disjunction_max_query(queries)


def _confined(
    request: Request, topics: list[tuple[str, str]], snapshot: Snapshot, searcher: Searcher
) -> Iterator[_Clause]:
    filters = (
        scopes.in_topics(topics) if topics else None,
        scopes.on_site(snapshot, request.site) if request.site else None,
        scopes.near(snapshot, request.near) if request.near else None,
    )
    yield from ((Occur.Must, Query.const_score_query(each, 0.0)) for each in filters if each)
    if request.like:
        yield Occur.Must, scopes.like(snapshot, searcher, request.like)


def _counts(searcher: Searcher, query: Query) -> tuple[TopicCount, ...]:
    counted = searcher.aggregate(query, {"topics": {"terms": {"field": "topic", "size": MAX_COUNTED_TOPICS}}})
    counts = sorted((*bucket["key"].split("\n"), bucket["doc_count"]) for bucket in counted["topics"]["buckets"])
    return tuple(TopicCount(*each) for each in counts if each[1])


def _hits(
    opened: _Opened, shown: Sequence[DocAddress], wanted: Sequence[Ways], loose: Collection[Ways], opinions: Opinions
) -> Iterator[Hit]:
    documents = [opened.searcher.doc(address) for address in shown]
    stands = opened.standing.of([about_of(document).node for document in documents])
    for document, stand in zip(documents, stands, strict=True):
        yield _hit(document, stand, wanted, loose, opinions)


def _hit(document: Document, stand: Stand, wanted: Sequence[Ways], loose: Collection[Ways], opinions: Opinions) -> Hit:
    about, content = from_document(document)
    if compounds := stored_text(document, "compounds"):
        wanted = [_with_compounds(ways, compounds) if ways in loose else ways for ways in wanted]
    title_marks, shown = marks(about.title, wanted, about.language), snippet(content, wanted, about.language)
    if not content or (wanted and not (title_marks or shown[1])):
        shown = snippet(stored_text(document, "rest_text"), wanted, about.language)
    rating = opinions.ratings.get(about.url)
    return Hit(
        about.url,
        about.site,
        about.title,
        title_marks,
        *shown,
        about.language,
        datetime.fromisoformat(about.date),
        *stand,
        rating.mean if rating else None,
        rating.count if rating else 0,
        opinions.visits.get(about.url, 0),
    )


def _with_compounds(ways: Ways, compounds: str) -> Ways:
    return (*ways, *((stem,) for (part,) in ways for stem in stems_with(part, compounds)))
