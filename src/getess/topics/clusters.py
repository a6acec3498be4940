"""Groups of similar texts, by k-means in the space of their first singular vectors."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from getess.topics.bags import Numbers, is_piece
from getess.topics.weighting import Matrix

MIN_SIZE = 5
CHOICES_OF_K = (2, 3, 4, 6, 8, 11, 15, 20)
SPARE_DIMENSIONS = 2
STARTS = 3
MIN_COHERENCE = 0.01
SMALL_BY_CHANCE = 0.2
"""Divided by its size, a cluster needs this much more: among many texts, a few are always alike."""
MIN_CONTRAST = 1.5
"""How many times more alike a cluster's texts must be than they are like the other texts."""
STRAY = 0.5
"""A member that resembles its cluster less than this share of the usual is left out."""
SIZE_POWER = 0.8
"""Below 1, two unrelated clusters are each better than their union, while the parts of one topic are worse."""
MAX_OVERLAP = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class Cluster:
    members: NDArray[np.intp]
    """The most typical first."""
    coherence: float

    @property
    def merit(self) -> float:
        return float(self.coherence * len(self.members) ** SIZE_POWER)


def clusters_of(matrix: Matrix, count: int) -> list[Cluster]:
    """The coherent clusters of the first `count` rows, the best first. The other rows show how alike any texts are.

    No one k suits large and small topics at once, so the clusters of all k compete for the texts.
    """
    rows = normalize(matrix.rows[:, ~is_piece(matrix.features)])
    cosines = (rows[:count] @ rows.T).toarray()
    np.fill_diagonal(cosines, 0)
    rivals = [cluster for group in _groups(rows[:count]) if (cluster := _coherent(group, cosines))]
    taken, chosen = np.zeros(count, bool), []
    for rival in sorted(rivals, key=lambda cluster: -cluster.merit):
        free = rival.members[~taken[rival.members]]
        if len(free) >= max(MIN_SIZE, (1 - MAX_OVERLAP) * len(rival.members)):
            taken[free] = True
            chosen.append(Cluster(free, rival.coherence))
    # A user wants the large topic before its small, tight corners.
    return sorted(chosen, key=lambda cluster: -len(cluster.members) * cluster.coherence**0.5)


def _groups(rows: csr_array) -> Iterator[NDArray[np.intp]]:
    size = rows.shape[0]
    yield np.arange(size)
    left, strengths, _ = randomized_svd(rows, min(CHOICES_OF_K[-1] + SPARE_DIMENSIONS, *rows.shape), random_state=0)
    for k in (k for k in CHOICES_OF_K if k <= max(2, size // MIN_SIZE)):
        points = normalize((left * strengths)[:, : k + SPARE_DIMENSIONS])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # Fewer different points than k.
            labels = KMeans(k, n_init=STARTS, random_state=0).fit_predict(points)
        yield from (np.flatnonzero(labels == label) for label in np.unique(labels))


def _coherent(group: NDArray[np.intp], cosines: Numbers) -> Cluster | None:
    likeness = cosines[np.ix_(group, group)].sum(axis=1)
    members = group[np.argsort(-likeness, kind="stable")[: np.count_nonzero(likeness >= STRAY * likeness.mean())]]
    if len(members) < MIN_SIZE:
        return None
    # By the median member, so that a few near copies do not carry it.
    within = float(np.median(cosines[np.ix_(members, members)].sum(axis=1))) / (len(members) - 1)
    rest = np.delete(cosines[members], group, axis=1)
    across = float(rest.mean()) if rest.size else 0.0
    is_coherent = within - across >= MIN_COHERENCE + SMALL_BY_CHANCE / len(members) and within >= MIN_CONTRAST * across
    return Cluster(members, within - across) if is_coherent else None
