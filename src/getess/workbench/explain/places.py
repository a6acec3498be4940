"""Find what quotes some words of a page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from getess.abstracts.model import Evidence

BUCKET = 256
"""Characters. A page may have thousands of records, and each is looked up."""

_Item = TypeVar("_Item")


class Places(Generic[_Item]):
    def __init__(self, quoting: Iterable[tuple[Evidence, _Item]]) -> None:
        self._buckets: dict[tuple[str, int], list[tuple[Evidence, _Item]]] = defaultdict(list)
        for quote, item in quoting:
            for key in _keys(quote):
                self._buckets[key].append((quote, item))

    def at(self, words: Evidence) -> list[_Item]:
        near = (pair for key in _keys(words) for pair in self._buckets.get(key, ()))
        return list(dict.fromkeys(item for quote, item in near if overlap(quote, words)))


def overlap(one: Evidence, other: Evidence) -> bool:
    if one.url != other.url or one.start is None or other.start is None:
        return False
    return one.start < (other.end or 0) and other.start < (one.end or 0)


def _keys(quote: Evidence) -> Iterator[tuple[str, int]]:
    if quote.start is not None and quote.end is not None:
        yield from ((quote.url, bucket) for bucket in range(quote.start // BUCKET, quote.end // BUCKET + 1))
