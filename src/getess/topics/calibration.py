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
SAME_HOST = 0.05
"""What a pair from one host counts for: they share more than their topic."""
CLOSE_ENOUGH = 0.15
"""A mean cosine so far above that of the rivals' examples suffices, even if its own are much more alike."""
ABOVE_CHANCE = 2.5
COMMON_RESEMBLANCE = 0.03
TRUST = 0.75
"""In what the examples show, beside what is common. A dozen are more alike, or less, by chance."""
MAX_COMPARED = 200
MIN_COSINE = 0.01


def usual_resemblance(rows: csr_array, lengths: Numbers, hosts: NDArray[np.str_], side: Side) -> float:
    """By the mean cosine of each example with the others. `rows` has only the topic's own features."""
    members = np.flatnonzero(side.inside)[:MAX_COMPARED]
    cosines = (rows[members] @ rows[members].T).toarray()
    weights = side.inside[members] * (cosines < NEAR_COPY) * ~np.eye(len(members), dtype=bool)
    weights *= np.where(hosts[members, None] == hosts[members], SAME_HOST, 1.0)
    apart = weights.sum(axis=1)
    means = np.where(apart > 0, (cosines * weights).sum(axis=1) / np.maximum(apart, 1e-9), NEAR_COPY)
    allowances = np.array(list(map(allowance, lengths[members])))
    shown = np.mean(np.maximum(means, MIN_COSINE) / allowances)
    centre = rows.T @ side.inside / side.inside.sum()
    by_chance = (rows @ centre) @ side.outside / (side.outside.sum() or 1.0) / allowances.mean()
    usual = min(shown**TRUST * COMMON_RESEMBLANCE ** (1 - TRUST), CLOSE_ENOUGH / allowances.mean() + by_chance)
    # What all examples share, such as the phrases of one site, must not be enough.
    return float(max(usual, min(shown, ABOVE_CHANCE * by_chance)))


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
