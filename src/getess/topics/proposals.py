"""New topics, found among the pages of a class OTHERS."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from getess.topics.bags import MAX_LENGTH, Bag, bag_of, feature_of, is_piece
from getess.topics.clusters import MIN_SIZE, clusters_of
from getess.topics.selection import best_columns, mutual_information
from getess.topics.tree import Candidate
from getess.topics.weighting import Matrix, matrix_of, space_of
from getess.topics.words import words_and_terms

MAX_PAGES = 3000
MIN_TERMS = 5
"""A page with fewer has no topic."""
TERMS = 10
MIN_TERM_LENGTH = 3
DIGITS = 4


@dataclass(frozen=True, slots=True)
class Proposal:
    terms: tuple[str, ...]
    """As the pages write them, the most telling first."""
    representative: str
    members: tuple[str, ...]
    """The most typical first."""
    coherence: float
    """How much more alike its pages are than they are like the rest, as a mean cosine."""


def propose(candidates: Sequence[Candidate], *, known: Sequence[str | Bag] = (), limit: int = 10) -> list[Proposal]:
    """The best first. The candidates need their text. Terms also tell a proposal from the `known` texts."""
    pages = list(_distinct(candidates))
    if len(pages) < MIN_SIZE:
        return []
    bags = [bag for _, bag in pages] + [bag_of(text) for text in known[:: 1 + len(known) // MAX_PAGES]]
    matrix = matrix_of(bags, space_of(bags))
    proposals = []
    for cluster in clusters_of(matrix, len(pages))[:limit]:
        found = [pages[place][0] for place in cluster.members]
        # An authority at the cluster's edge is mostly one for something else.
        representative = max(found[: max(MIN_SIZE, len(found) * 3 // 4)], key=lambda page: page.authority)
        sources = tuple(page.source for page in found)
        terms = _telling_terms(matrix, cluster.members, found)
        proposals.append(Proposal(terms, representative.source, sources, round(cluster.coherence, DIGITS)))
    return proposals


def _distinct(candidates: Sequence[Candidate]) -> Iterator[tuple[Candidate, Bag]]:
    """An even sample of too many."""
    by_content: dict[bytes, tuple[Candidate, Bag]] = {}
    ordered = sorted(candidates, key=lambda page: page.source)[:: 1 + (len(candidates) - 1) // MAX_PAGES or 1]
    for page in sorted(ordered, key=lambda page: -page.authority):
        if (bag := bag_of(page.text)).length >= MIN_TERMS:
            by_content.setdefault(bag.to_bytes(), (page, bag))
    return (by_content[content] for content in sorted(by_content))


def _telling_terms(matrix: Matrix, members: NDArray[np.intp], pages: Sequence[Candidate]) -> tuple[str, ...]:
    spellings: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for page in pages:
        for word, term in dict.fromkeys(words_and_terms(page.text[:MAX_LENGTH]) if isinstance(page.text, str) else ()):
            if len(word) >= MIN_TERM_LENGTH or word.isupper():
                spellings[feature_of(term)][word] += 1
    columns = np.flatnonzero(np.isin(matrix.features, list(spellings)) & ~is_piece(matrix.features))
    inside = np.zeros(len(matrix.lengths))
    inside[members] = 1
    mass = (matrix.rows.T @ inside)[columns]
    # The weight keeps everyday words back, which can tell a style from another.
    scores = mass if inside.all() else mutual_information(matrix.rows, inside, 1 - inside, columns) * mass
    best = [columns[place] for place in best_columns(scores, mass, TERMS) if scores[place] > 0]
    return tuple(_usual(spellings[int(matrix.features[column])]) for column in best)


def _usual(spellings: Counter[str]) -> str:
    return min(spellings, key=lambda word: (-spellings[word], len(word), word))
