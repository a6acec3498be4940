"""How a topic's examples fare when they are held out. New pages, and new models, are measured against that."""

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
COMMON_RESEMBLANCE = 0.03
TRUST = 0.75
"""In what the examples show, beside what is common. A dozen are more alike, or less, by chance."""
MAX_COMPARED = 200
MIN_COSINE = 0.01


def usual_resemblance(rows: csr_array, lengths: Numbers, side: Side, tested: NDArray[np.bool_]) -> float:
    """By the mean cosine of each tested example with the others. `rows` has only the topic's own features."""
    inside, outside = side.inside * tested, side.outside * tested
    members = np.flatnonzero(inside)[:MAX_COMPARED]
    cosines = (rows[members] @ rows[members].T).toarray()
    weights = inside[members] * (cosines < NEAR_COPY) * ~np.eye(len(members), dtype=bool)
    apart = weights.sum(axis=1)
    means = np.where(apart > 0, (cosines * weights).sum(axis=1) / np.maximum(apart, 1e-9), NEAR_COPY)
    by_chance = (rows @ (rows.T @ inside / inside.sum())) @ outside / (outside.sum() or 1.0)
    means *= min(1.0, (CLOSE_ENOUGH + 2 * by_chance) / (means.mean() or 1.0))
    shown = np.mean(np.maximum(means, MIN_COSINE) / list(map(allowance, lengths[members])))
    return float(shown**TRUST * COMMON_RESEMBLANCE ** (1 - TRUST))


def held_out_choices(rows: csr_array, sides: Sequence[Side], tested: NDArray[np.bool_]) -> list[bool]:
    """For each tested example of a level, whether SVMs that never saw it choose its topic."""
    folds = np.full(len(tested), -1)
    for side in sides:
        own = np.flatnonzero(tested & (side.inside > 0) & (folds < 0))
        folds[own] = np.arange(len(own)) % FOLDS
    scores = np.full((len(tested), len(sides)), -np.inf)
    for held in (folds == fold for fold in range(FOLDS)):
        for place, side in enumerate(sides):
            if (side.inside * ~held).any():
                scores[held, place] = fit_plane(rows, side.inside * ~held, side.outside * ~held).scores(rows[held])
    return [bool(sides[scores[row].argmax()].inside[row]) for row in np.flatnonzero(folds >= 0)]
