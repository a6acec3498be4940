"""Learn a tree from its examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from getess.topics.calibration import held_out_margins, usual_margin, usual_resemblance
from getess.topics.judge import Judge
from getess.topics.levels import levels_of
from getess.topics.model import Model
from getess.topics.space import Space
from getess.topics.svm import fit_plane
from getess.topics.syllabus import Syllabus, syllabus_of
from getess.topics.tree import Example, Tree
from getess.topics.weighting import matrix_of, space_of


@dataclass(frozen=True, slots=True, eq=False)
class Fitted:
    model: Model
    accuracy: float
    """The share of right choices for examples that were held out, over all levels."""


def train(tree: Tree, examples: Sequence[Example]) -> Model:
    """Raises GetessError if no topic has enough examples."""
    syllabus = syllabus_of(tree, examples)
    return fit(syllabus, space_of([lesson.bag for lesson in syllabus.lessons])).model


def fit(syllabus: Syllabus, space: Space) -> Fitted:
    matrix = matrix_of([lesson.bag for lesson in syllabus.lessons], space)
    tested = np.array([not lesson.is_archetype for lesson in syllabus.lessons])
    judges, choices = [], []
    for level, sides in levels_of(syllabus.topics, syllabus.lessons):
        margins, biases = held_out_margins(matrix.rows, sides, tested)
        margin = usual_margin(margins, sides, tested)
        belongs = np.column_stack([side.inside > 0 for side in sides])
        right = belongs[np.arange(len(tested)), (margins + biases).argmax(axis=1)]
        choices += right[tested & belongs.any(axis=1)].tolist()
        for side in sides:
            plane = fit_plane(matrix.rows, side.inside, side.outside)
            rows = matrix.rows[:, plane.columns]
            centre = (rows.T @ side.inside / side.inside.sum()).astype(np.float16)
            features, weights = matrix.features[plane.columns], plane.weights.astype(np.float16)
            resemblance = usual_resemblance(rows, matrix.lengths, side, tested)
            judges.append(Judge(side.topic, level, features, weights, plane.bias, centre, margin, resemblance))
    model = Model(syllabus.name, syllabus.topics, space, tuple(judges), syllabus.warnings)
    return Fitted(model, float(np.mean(choices)))
