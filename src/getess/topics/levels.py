"""The levels of a tree: at each, the subtopics of one topic compete for its examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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
    denied: NDArray[np.bool_]
    """The lessons that it must refuse."""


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
        counter = child_of(level, OTHERS)
        extras = {topic: said * (paths == topic) for topic in (level, counter)}
        members |= {topic: own for topic, own in extras.items() if np.count_nonzero(own) >= MIN_EXAMPLES}
        # No topic wins by having more examples.
        usual = np.median([members[rival].sum() for rival in rivals])
        members = {topic: weights * usual / weights.sum() for topic, weights in members.items()}
        everyone, sides = sum(members.values()), []
        for topic, inside in members.items():
            foreign = ~np.isin(pages, pages[inside > 0])
            # Counter-examples that are too few for a class are still none of the topics.
            refused = foreign * (denied * (paths == topic) + extras[counter] * (counter not in members))
            sides.append(Side(topic, inside, foreign * everyone + DENIAL_WEIGHT * refused, refused > 0))
        yield level, sides
