"""Order hits by a value that the index does not hold.

Authority, confidence, ratings and visits change far more often than texts, and the index can only replace whole pages.
"""

from collections.abc import Iterable
from typing import Any

from tantivy import DocAddress, Occur, Query, Searcher

from getess.search.documents import SCHEMA

GROWTH = 2
"""Of the best pages, so many times more are tried if too few of them are hits."""
SMALLEST_TRY = 32
COST_OF_A_TRY = 2
"""Looking for one page among the hits costs as much as fetching so many hits."""


class Ranking:
    def __init__(self, field: str, keys: Iterable[int]) -> None:
        """`keys` are values of that field, the best first. Pages that are not among them follow by relevance."""
        self._field = field
        self._keys = list(dict.fromkeys(keys))
        self._places = {key: place for place, key in enumerate(self._keys)}
        self._best: dict[int, Query] = {}

    def first(self, searcher: Searcher, query: Query, total: int, count: int) -> list[DocAddress]:
        """Where hits are many, some of the best pages are soon found among them. Where they are few, all are sorted."""
        size = SMALLEST_TRY
        while size < len(self._keys) and size * total < 1.5 * count * searcher.num_docs:
            size *= GROWTH
        while (tried := min(size, len(self._keys))) * COST_OF_A_TRY < total:
            among = Query.boolean_query([(Occur.Must, query), (Occur.Must, self._among(tried))])
            found = searcher.search(among, tried, False, self._field).hits if tried else []
            ranked = [address for _, address in sorted(found, key=lambda hit: self._places[hit[0]])]
            if len(ranked) >= count:
                return ranked[:count]
            if tried == len(self._keys):
                rest = self._placed(searcher, searcher.search(query, count, False).hits)
                return (ranked + [address for place, address in rest if place == tried])[:count]
            size *= GROWTH * GROWTH
        everything = self._placed(searcher, searcher.search(query, total, False).hits)
        return [address for _, address in sorted(everything, key=lambda hit: hit[0])[:count]]

    def _placed(self, searcher: Searcher, hits: list[tuple[Any, DocAddress]]) -> list[tuple[int, DocAddress]]:
        addresses, last = [address for _, address in hits], len(self._keys)
        keys: list[Any] = searcher.fast_field_values(self._field, addresses)
        return [(self._places.get(key, last), address) for key, address in zip(keys, addresses, strict=True)]

    def _among(self, size: int) -> Query:
        if size not in self._best:
            self._best[size] = Query.term_set_query(SCHEMA, self._field, self._keys[:size])
        return self._best[size]
