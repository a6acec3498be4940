"""What is learned from a text: how often it has each feature, which is the digest of a term or of a piece of one."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from getess.errors import GetessError
from getess.topics.words import terms

Features: TypeAlias = NDArray[np.uint32]
"""In ascending order, each once."""
Numbers: TypeAlias = NDArray[np.float64]

MAX_LENGTH = 100_000
"""Characters. The beginning of a longer text tells its topic."""
PIECE_LENGTH = 4
"""Pieces relate a compound to its parts, and mend what the stemmer misses."""
MAX_COUNT = 255

_ENTRY = np.dtype([("feature", "<u4"), ("count", "u1")])


@dataclass(frozen=True, slots=True, eq=False)
class Bag:
    features: Features
    counts: NDArray[np.uint8]

    @property
    def length(self) -> int:
        """Its different terms."""
        return int(np.count_nonzero(~is_piece(self.features)))

    def to_bytes(self) -> bytes:
        entries = np.empty(len(self.features), _ENTRY)
        entries["feature"], entries["count"] = self.features, self.counts
        return entries.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Bag":
        entries = np.frombuffer(data, _ENTRY, len(data) // _ENTRY.itemsize)
        features, counts = entries["feature"].astype(np.uint32), entries["count"].copy()
        if len(data) % _ENTRY.itemsize or not is_ascending(features) or not counts.all():
            raise GetessError("The stored terms of a page are damaged. Train its topic tree again.")
        return cls(features, counts)


def bag_of(text: str | Bag) -> Bag:
    if isinstance(text, Bag):
        return text
    counted = Counter(terms(text[:MAX_LENGTH]))
    of_terms = list(map(_features, counted))
    features, places = np.unique(np.fromiter(chain.from_iterable(of_terms), np.uint32), return_inverse=True)
    counts = np.bincount(places, np.repeat(list(counted.values()), list(map(len, of_terms))) if counted else None)
    return Bag(features, np.minimum(counts, MAX_COUNT).astype(np.uint8))


def feature_of(term: str) -> int:
    return crc32(term.encode()) & ~1


def is_piece(features: Features) -> NDArray[np.bool_]:
    return (features & 1).astype(bool)


def is_ascending(features: Features) -> bool:
    return bool((features[1:] > features[:-1]).all())


def look_up(wanted: Features, among: Features) -> tuple[NDArray[np.bool_], NDArray[np.intp]]:
    """Which of the features are there, and where."""
    if not len(among):
        return np.zeros(len(wanted), bool), np.zeros(0, np.intp)
    places = np.minimum(np.searchsorted(among, wanted), len(among) - 1)
    found = among[places] == wanted
    return found, places[found]


@lru_cache(maxsize=1 << 16)
def _features(term: str) -> tuple[int, ...]:
    marked = f"<{term}>"
    pieces = {marked[start : start + PIECE_LENGTH] for start in range(len(marked) - PIECE_LENGTH + 1)}
    return feature_of(term), *(crc32(piece.encode()) | 1 for piece in pieces)
