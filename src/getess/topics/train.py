"""Learn a tree from its examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from getess.gather.urls import site_of
from getess.topics.calibration import held_out_choices, usual_resemblance
from getess.topics.judge import Judge
from getess.topics.levels import Side, levels_of
from getess.topics.model import Model
from getess.topics.space import Space
from getess.topics.svm import fit_plane
from getess.topics.syllabus import Syllabus, syllabus_of
from getess.topics.tree import Example, Tree, is_url
from getess.topics.weighting import Matrix, matrix_of, space_of

VETO_REACH = 0.05
"""How far above the score of a page that was taken out of a topic others are refused too.

It counts from the empty text's score at most, so that one wrong report cannot close a topic.
"""


def train(tree: Tree, examples: Sequence[Example]) -> Model:
    """Raises GetessError if no topic has enough examples."""
    return fit(syllabus_of(tree, examples))


def fit(syllabus: Syllabus, space: Space | None = None) -> Model:
    space = space or space_of([lesson.bag for lesson in syllabus.lessons])
    matrix, by_users = _laid_out(syllabus, space)
    hosts = np.array([site_of(one.source) if is_url(one.source) else "" for one in syllabus.lessons])
    levels = levels_of(syllabus.topics, syllabus.lessons)
    judges = tuple(_judge(level, side, matrix, by_users, hosts) for level, sides in levels for side in sides)
    return Model(syllabus.name, syllabus.topics, space, judges, syllabus.warnings)


def held_out_accuracy(syllabus: Syllabus, space: Space) -> float:
    """The share of right choices for the users' examples in cross-validation, over all levels with a choice."""
    matrix, by_users = _laid_out(syllabus, space)
    levels = [sides for _, sides in levels_of(syllabus.topics, syllabus.lessons) if len(sides) > 1]
    return float(np.mean([right for sides in levels for right in held_out_choices(matrix.rows, sides, by_users)] or 1))


def _laid_out(syllabus: Syllabus, space: Space) -> tuple[Matrix, NDArray[np.bool_]]:
    lessons = syllabus.lessons
    return matrix_of([one.bag for one in lessons], space), np.array([not one.is_archetype for one in lessons])


def _judge(level: str, side: Side, matrix: Matrix, by_users: NDArray[np.bool_], hosts: NDArray[np.str_]) -> Judge:
    plane = fit_plane(matrix.rows, side.inside, side.outside)
    rows = matrix.rows[:, plane.columns]
    # Archetypes were chosen for being typical, and would set the mark too high.
    of_users = replace(side, inside=side.inside * by_users, outside=side.outside * by_users)
    denied = plane.scores(matrix.rows[side.denied])
    return Judge(
        side.topic,
        level,
        matrix.features[plane.columns],
        plane.weights.astype(np.float16),
        plane.bias,
        centre=(rows.T @ side.inside / side.inside.sum()).astype(np.float16),
        usual_resemblance=usual_resemblance(rows, matrix.lengths, hosts, of_users),
        veto=min(float(denied.max()), plane.bias) + VETO_REACH if len(denied) else None,
    )
