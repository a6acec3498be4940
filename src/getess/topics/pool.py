"""The pages that nobody filed, and the choice of archetypes among them."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from getess.topics.bags import Numbers, bag_of, look_up
from getess.topics.judge import Judge
from getess.topics.model import ACCEPTED, Model
from getess.topics.neighbours import neighbours_of, smoothed
from getess.topics.syllabus import Lesson, Syllabus
from getess.topics.tree import ROOT, Candidate, is_others
from getess.topics.weighting import matrix_of, space_of

SURE_SHARE = 0.85
"""Of the pages of a topic, the rest is too close to another."""
MIN_AUTHORITIES = 3
"""With fewer linked pages in a topic, the link graph says nothing about it."""
ARCHETYPE_WEIGHT = 0.5
"""Beside an example's 1. All archetypes of a topic together never weigh more than its examples."""


class Pool:
    def __init__(self, plain: Model, syllabus: Syllabus, pages: Sequence[Candidate]) -> None:
        """Only `plain`, the model of the examples, says what is near enough, or each round would reach further."""
        self._sources = [page.source for page in pages]
        self._authority = np.array([page.authority for page in pages])
        self._examples = Counter(lesson.topic for lesson in syllabus.lessons if lesson.belongs)
        # The examples lie among the pages, and vouch for their neighbours.
        self._bags = [bag_of(page.text) for page in pages] + [lesson.bag for lesson in syllabus.lessons]
        self._matrix = matrix_of(self._bags, plain.space)
        self._neighbours = neighbours_of(matrix_of(self._bags, space_of(self._bags)).rows)
        self._near = {level: self._near_to(judges) for level, judges in plain.levels.items()}

    def archetypes(self, model: Model, quota: int) -> list[Lesson]:
        """For each topic, the pages with the greatest lead that are also in the upper half by authority."""
        lessons, size = [], len(self._sources)
        for topic, places, leads in self._file(model, ROOT, np.arange(size), np.full(size, np.inf)):
            sure = places[np.argsort(-leads, kind="stable")][: round(SURE_SHARE * len(places))]
            authority = self._authority[sure]
            if np.count_nonzero(authority) >= MIN_AUTHORITIES:
                sure = sure[(authority > 0) & (authority >= np.median(authority))]
            weight = min(ARCHETYPE_WEIGHT, max(self._examples[topic], 1) / max(len(sure[:quota]), 1))
            lessons += [
                Lesson(self._sources[place], topic, self._bags[place], weight=weight, is_archetype=True)
                for place in sure[:quota]
            ]
        return lessons

    def _file(
        self, model: Model, level: str, places: NDArray[np.intp], leads: Numbers
    ) -> Iterator[tuple[str, NDArray[np.intp], Numbers]]:
        """Each topic at the bottom with its pages, and the least lead over a rival that each had on its way."""
        judges = model.levels[level]
        scores = smoothed(self._scores(judges), self._neighbours)[places]
        ordered = np.sort(scores, axis=1)
        leads = np.minimum(leads, ordered[:, -1] - (ordered[:, -2] if len(judges) > 1 else -1))
        for place, judge in enumerate(judges):
            won = (scores.argmax(axis=1) == place) & self._near[level][judge.topic][places]
            if judge.topic != level and judge.topic in model.levels:
                yield from self._file(model, judge.topic, places[won], leads[won])
            elif not is_others(judge.topic):
                yield judge.topic, places[won], leads[won]

    def _near_to(self, judges: list[Judge]) -> dict[str, NDArray[np.bool_]]:
        """The pages that each topic would accept, when their neighbours have a say."""
        scores, near = self._scores(judges), {}
        for judge, own in zip(judges, scores.T, strict=True):
            leads, cosines = own - scores.mean(axis=1), self._products(judge, judge.centre)
            confidences = np.array(list(map(judge.confidence, leads, cosines, self._matrix.lengths)))
            refused = np.array(list(map(judge.refuses, own)))
            near[judge.topic] = (smoothed(confidences, self._neighbours) >= ACCEPTED) & ~refused
        return near

    def _scores(self, judges: list[Judge]) -> Numbers:
        return np.column_stack([self._products(judge, judge.weights) + judge.bias for judge in judges])

    def _products(self, judge: Judge, numbers: NDArray[np.float16]) -> Numbers:
        found, columns = look_up(judge.features, self._matrix.features)
        spread = np.zeros(len(self._matrix.features))
        spread[columns] = numbers[found]
        return np.asarray(self._matrix.rows @ spread)
