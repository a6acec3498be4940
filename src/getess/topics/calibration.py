"""How a topic's examples fare when they are held out. New pages are measured against that."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from getess.topics.bags import Numbers
from getess.topics.judge import allowance
from getess.topics.levels import Side
from getess.topics.svm import fit_plane

FOLDS = 3
NEAR_COPY = 0.6
"""The cosine from which two examples say nothing about each other."""
CLOSE_ENOUGH = 0.12
"""A mean cosine so far above twice that of the rivals suffices, even if the examples are much more alike."""
MAX_COMPARED = 200
MIN_MARGIN = 0.03
MIN_COSINE = 0.01


def held_out_margins(rows: csr_array, sides: Sequence[Side], tested: NDArray[np.bool_]) -> tuple[Numbers, Numbers]:
    """For each row that is tested and each topic, the margin and the bias of an SVM that never saw the row."""
    folds = np.full(len(tested), -1)
    for side in sides:
        own = np.flatnonzero(tested & (side.inside > 0) & (folds < 0))
        folds[own] = np.arange(len(own)) % FOLDS
    margins, biases = np.zeros((2, len(tested), len(sides)))
    for fold in range(FOLDS):
        held = folds == fold
        for place, side in enumerate(sides):
            if held.any() and (side.inside * ~held).any():
                plane = fit_plane(rows, side.inside * ~held, side.outside * ~held)
                margins[held, place], biases[held, place] = plane.margins(rows[held]), plane.bias
    return margins, biases


def usual_margin(margins: Numbers, sides: Sequence[Side], tested: NDArray[np.bool_]) -> float:
    """One for the level: a dozen margins are too few to go by."""
    own = [margins[tested & (side.inside > 0), place].mean() for place, side in enumerate(sides)]
    return max(float(np.mean(own)), MIN_MARGIN)


def usual_resemblance(rows: csr_array, lengths: Numbers, side: Side, tested: NDArray[np.bool_]) -> float:
    """The mean cosine of an example with the others. `rows` has only the topic's own features."""
    members, own = np.flatnonzero(side.inside), np.flatnonzero(tested & (side.inside > 0))[:MAX_COMPARED]
    cosines = (rows[own] @ rows[members].T).toarray()
    weights = side.inside[members] * (cosines < NEAR_COPY) * (own[:, None] != members)
    apart = weights.sum(axis=1)
    means = np.where(apart > 0, (cosines * weights).sum(axis=1) / np.maximum(apart, 1e-9), NEAR_COPY)
    centre = rows.T @ side.inside / side.inside.sum()
    by_chance = (rows @ centre) @ side.outside / (side.outside.sum() or 1.0)
    means *= min(1.0, (CLOSE_ENOUGH + 2 * by_chance) / (means.mean() or 1.0))
    return float(np.mean(np.maximum(means, MIN_COSINE) / list(map(allowance, lengths[own]))))
