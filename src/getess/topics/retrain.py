"""Train again with archetypes: pages that nobody filed, but that are authorities and surely of one topic."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

import numpy as np
from numpy.typing import NDArray

from getess.topics.bags import Bag, Numbers, bag_of, look_up
from getess.topics.judge import Judge
from getess.topics.model import Model
from getess.topics.neighbours import neighbours_of, smoothed
from getess.topics.syllabus import Lesson, Syllabus, syllabus_of
from getess.topics.train import fit, held_out_accuracy
from getess.topics.tree import ROOT, Candidate, Example, Tree, is_others
from getess.topics.weighting import Matrix, matrix_of, space_of

MAX_POOL = 2000
QUOTAS = (18, 36)
"""Archetypes for each topic, by round. Each round chooses anew, so that a mistake does not stay."""
SURE_SHARE = 0.8
"""Of the pages of a topic, the rest is too close to another."""
NEAR_ENOUGH = 0.5
MIN_AUTHORITIES = 3
"""With fewer linked pages in a topic, the link graph says nothing about it."""
ARCHETYPE_WEIGHT = 0.25
"""Beside an example's 1. All archetypes of a topic together never weigh more than its examples."""
TOLERATED_LOSS = 0.03
"""Of accuracy on the held-out examples. Two or three in a hundred change sides by chance."""


@dataclass(frozen=True, slots=True, eq=False)
class Retrained:
    model: Model
    archetypes: tuple[Example, ...] = ()
    refusal: str | None = None
    """Why the model is that of the examples alone, if it is."""


def retrain(tree: Tree, examples: Sequence[Example], candidates: Sequence[Candidate]) -> Retrained:
    """It always starts from the examples, so that repeating it cannot drift. Raises GetessError as `train` does."""
    syllabus = syllabus_of(tree, examples)
    plain = latest = fit(syllabus)
    pool = _Pool(plain, syllabus, _fresh(plain, syllabus, examples, candidates))
    for quota in QUOTAS:
        if not (archetypes := pool.archetypes(latest, quota)):
            return Retrained(plain, refusal="no page besides the examples is surely of one topic")
        widened = replace(syllabus, lessons=(*syllabus.lessons, *archetypes))
        latest = fit(widened, plain.space)
    before, after = (held_out_accuracy(one, plain.space) for one in (syllabus, widened))
    if after < before - TOLERATED_LOSS:
        return Retrained(plain, refusal=f"archetypes lower the accuracy on the examples from {before:.2f} to {after:.2f}")
    texts = {candidate.source: candidate.text for candidate in candidates}
    chosen = tuple(Example(one.source, one.topic, texts[one.source], weight=one.weight) for one in archetypes)
    return Retrained(latest, chosen)


def _fresh(
    model: Model, syllabus: Syllabus, examples: Sequence[Example], candidates: Sequence[Candidate]
) -> list[tuple[Candidate, Bag]]:
    """Without copies and pages that were filed. Of too many, each topic keeps its best."""
    filed, seen = {example.source for example in examples}, {hash(one.bag.to_bytes()) for one in syllabus.lessons}
    by_topic = defaultdict(list)
    for candidate in sorted(candidates, key=lambda one: (-one.authority, one.source)):
        bag = bag_of(candidate.text)
        if bag.length and candidate.source not in filed and (content := hash(bag.to_bytes())) not in seen:
            seen.add(content)
            verdict = model.classify(bag)
            by_topic[verdict.topic].append((-candidate.authority, -verdict.confidence, candidate.source, candidate))
    queues = ([entry[-1] for entry in sorted(by_topic[topic], key=lambda e: e[:3])] for topic in sorted(by_topic))
    kept = islice(filter(None, chain.from_iterable(zip_longest(*queues))), MAX_POOL)
    return sorted(((one, bag_of(one.text)) for one in kept), key=lambda pair: pair[1].to_bytes())


class _Pool:
    def __init__(self, plain: Model, syllabus: Syllabus, pages: list[tuple[Candidate, Bag]]) -> None:
        self._pages = pages
        self._authority = np.array([candidate.authority for candidate, _ in pages])
        self._examples = Counter(lesson.topic for lesson in syllabus.lessons if lesson.belongs)
        # The examples lie among the pages, and vouch for their neighbours.
        bags = [bag for _, bag in pages] + [lesson.bag for lesson in syllabus.lessons]
        self._matrix = matrix_of(bags, plain.space)
        self._neighbours = neighbours_of(matrix_of(bags, space_of(bags)).rows)
        # Only the model of the examples alone says what is near enough, or each round would reach further.
        self._near = {(judge.level, judge.topic): near for judges in plain.levels.values() for judge, near in self._near_to(judges)}

    def archetypes(self, model: Model, quota: int) -> list[Lesson]:
        lessons = []
        everything = np.arange(len(self._pages))
        for topic, places, leads in self._file(model, ROOT, everything, np.full(len(everything), np.inf)):
            sure = places[np.argsort(-leads, kind="stable")][: round(SURE_SHARE * len(places))]
            authority = self._authority[sure]
            if np.count_nonzero(authority) >= MIN_AUTHORITIES:
                sure = sure[(authority > 0) & (authority >= np.median(authority))]
            chosen = [self._pages[place] for place in sure[:quota]]
            weight = min(ARCHETYPE_WEIGHT, max(self._examples[topic], 1) / max(len(chosen), 1))
            lessons += [Lesson(page.source, topic, bag, weight=weight, is_archetype=True) for page, bag in chosen]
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
            won = (scores.argmax(axis=1) == place) & self._near[level, judge.topic][places]
            if judge.topic != level and judge.topic in model.levels:
                yield from self._file(model, judge.topic, places[won], leads[won])
            elif not is_others(judge.topic):
                yield judge.topic, places[won], leads[won]

    def _scores(self, judges: list[Judge]) -> Numbers:
        return np.column_stack([_products(self._matrix, judge, judge.weights) + judge.bias for judge in judges])

    def _near_to(self, judges: list[Judge]) -> Iterator[tuple[Judge, NDArray[np.bool_]]]:
        scores = self._scores(judges)
        for judge, own in zip(judges, scores.T, strict=True):
            cosines = _products(self._matrix, judge, judge.centre)
            confidences = np.array(list(map(judge.confidence, own - scores.mean(axis=1), cosines, self._matrix.lengths)))
            yield judge, (smoothed(confidences, self._neighbours) >= NEAR_ENOUGH) & ~np.array(list(map(judge.refuses, own)))


def _products(matrix: Matrix, judge: Judge, numbers: NDArray[np.float16]) -> Numbers:
    found, columns = look_up(judge.features, matrix.features)
    spread = np.zeros(len(matrix.features))
    spread[columns] = numbers[found]
    return np.asarray(matrix.rows @ spread)
