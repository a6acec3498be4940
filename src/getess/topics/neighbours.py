"""The texts that are most like each text."""

import numpy as np
from scipy.sparse import csr_array

from getess.topics.bags import Numbers

NEIGHBOURS = 15
POOL_SHARE = 0.05
"""In a small pool, many neighbours would reach into other topics."""
THEIR_SAY = 0.6
ROUNDS = 3


def neighbours_of(rows: csr_array) -> csr_array:
    """Each row of the result adds up to 1."""
    size = rows.shape[0]
    count = max(1, min(NEIGHBOURS, int(POOL_SHARE * size)))
    cosines = (rows @ rows.T).toarray()
    cosines -= cosines.mean(axis=0)  # Or the longest texts would be everyone's neighbours.
    np.fill_diagonal(cosines, -np.inf)
    near = np.zeros((size, size))
    np.put_along_axis(near, np.argsort(-cosines, axis=1, kind="stable")[:, :count], 1.0, axis=1)
    near += near.T
    return csr_array(near / near.sum(axis=1, keepdims=True))


def smoothed(scores: Numbers, neighbours: csr_array) -> Numbers:
    """A text whose neighbours disagree with it loses its lead."""
    result = scores
    for _ in range(ROUNDS):
        result = (1 - THEIR_SAY) * scores + THEIR_SAY * (neighbours @ result)
    return result
