"""The levels of a tree: at each, the subtopics of one topic compete for its examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from getess.topics.bags import Numbers
from getess.topics.syllabus import MIN_EXAMPLES, Lesson
from getess.topics.tree import OTHERS, Topic, child_of, is_within

DENIAL_WEIGHT = 4.0
"""A page that a user took out of a topic looks like its examples, and must not be outvoted by them."""


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    """The weight of each lesson for a topic, and against it."""

    topic: str
    inside: Numbers
    outside: Numbers


def levels_of(topics: Sequence[Topic], lessons: Sequence[Lesson]) -> Iterator[tuple[str, list[Side]]]:
    children = defaultdict(list)
    for known in topics:
        children[known.parent].append(known.path)
    said = np.array([lesson.weight if lesson.belongs else 0.0 for lesson in lessons])
    denied = np.array([0.0 if lesson.belongs else lesson.weight for lesson in lessons])
    paths = np.array([lesson.topic for lesson in lessons], dtype=object)
    pages = np.unique([lesson.source for lesson in lessons], return_inverse=True)[1]
    for level, rivals in children.items():
        members = {rival: said * [is_within(path, rival) for path in paths] for rival in rivals}
        if np.count_nonzero(own := said * (paths == level)) >= MIN_EXAMPLES:
            members[level] = own
        # No topic wins by having more examples.
        usual = np.median([weights.sum() for weights in members.values()])
        members = {topic: weights * usual / weights.sum() for topic, weights in members.items()}
        everyone = sum(members.values(), said * (paths == child_of(level, OTHERS)))
        sides = []
        for topic, inside in members.items():
            against = everyone + DENIAL_WEIGHT * denied * (paths == topic)
            sides.append(Side(topic, inside, against * ~np.isin(pages, pages[inside > 0])))
        yield level, sides
