"""Groups of similar texts, by k-means in the space of their first singular vectors."""

import warnings
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from getess.topics.bags import Numbers, is_piece
from getess.topics.weighting import Matrix

MIN_SIZE = 5
DIMENSIONS = 20
CHOICES_OF_K = (2, 3, 4, 5, 6, 8, 10, 13, 16, 20)
STARTS = 4
MIN_COHERENCE = 0.015
MIN_CONTRAST = 1.5
"""How many times more alike a cluster's texts must be than they are like the other texts."""
STRAY = 0.5
"""A member that resembles its cluster less than this share of the usual is left out."""
SAME_TOPIC = 0.6
"""Two clusters are one if their texts are alike across them by this share of how alike they are within."""

Members = NDArray[np.intp]


def clusters_of(matrix: Matrix, count: int) -> list[tuple[Members, float]]:
    """The coherent clusters of the first `count` rows, each with its coherence; the best and most typical first.

    The other rows only show how alike unrelated texts are.
    """
    rows = normalize(matrix.rows[:, ~is_piece(matrix.features)])
    cosines = (rows[:count] @ rows.T).toarray()
    np.fill_diagonal(cosines, 0)
    found = []
    for cluster in _joined(list(_k_means(rows[:count])), cosines):
        members = _core(cluster, cosines)
        if len(members) >= MIN_SIZE:
            within, rest = _within(members, cosines), np.delete(cosines[members], cluster, axis=1)
            across = float(rest.mean()) if rest.size else 0.0
            if within - across >= MIN_COHERENCE and within >= MIN_CONTRAST * across:
                found.append((members, within - across))
    return sorted(found, key=lambda pair: -pair[1] * len(pair[0]))


def _k_means(rows: csr_array) -> Iterator[Members]:
    """With the k that gives the best silhouette."""
    size = rows.shape[0]
    left, strengths, _ = randomized_svd(rows, min(DIMENSIONS, max(2, size // MIN_SIZE), *rows.shape), random_state=0)
    points = normalize(left * strengths)
    best, labels = -1.0, np.zeros(size, int)
    for k in (k for k in CHOICES_OF_K if k <= max(2, size // MIN_SIZE)):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # Fewer different points than k.
            tried = KMeans(k, n_init=STARTS, random_state=0).fit_predict(points)
        if len(set(tried)) > 1 and (score := silhouette_score(points, tried)) > best:
            best, labels = score, tried
    return (np.flatnonzero(labels == label) for label in np.unique(labels))


def _joined(clusters: list[Members], cosines: Numbers) -> list[Members]:
    """k-means cuts a large topic into pieces, and always makes at least two."""
    while len(clusters) > 1:
        within = [_within(cluster, cosines) for cluster in clusters]
        kinship, one, other = max(
            (
                cosines[np.ix_(clusters[a], clusters[b])].mean() / max(np.sqrt(within[a] * within[b]), MIN_COHERENCE),
                a,
                b,
            )
            for a in range(len(clusters))
            for b in range(a)
        )
        if kinship < SAME_TOPIC:
            break
        clusters[other] = np.union1d(clusters.pop(one), clusters[other])
    return clusters


def _core(cluster: Members, cosines: Numbers) -> Members:
    likeness = cosines[np.ix_(cluster, cluster)].sum(axis=1)
    order = np.argsort(-likeness, kind="stable")
    return cluster[order[: np.count_nonzero(likeness >= STRAY * likeness.mean())]]


def _within(members: Members, cosines: Numbers) -> float:
    return float(cosines[np.ix_(members, members)].sum() / max(len(members) * (len(members) - 1), 1))
