"""The store's trees as the judge of a crawl, learning as the topics fill."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from getess.crawl.topical.gatherer import Judgement
from getess.run.topics.choice import trained
from getess.run.topics.training import Training, retrain
from getess.store.embedded import EmbeddedStore
from getess.structure.links import link_key
from getess.topics.bags import Bag, bag_of
from getess.topics.tree import OTHERS, is_url, is_within

FULL = 100
"""A tree is retrained when one of its topics has gained so many pages, and again whenever that number has doubled."""
MIN_LINK_WORDS, MAX_LINK_TEXT = 2, 300


class TopicJudge:
    def __init__(self, store: EmbeddedStore, sought: Sequence[tuple[str, str]]) -> None:
        """`sought` has trees with paths."""
        self._store, self._sought = store, sought
        self.trees = {name: trained(store, name) for name, _ in sought}
        self.found = Counter[tuple[str, str]]()
        self._full = dict.fromkeys(self.trees, FULL)
        self._hint = lru_cache(maxsize=4096)(self._nearness)

    def page(self, url: str, text: str) -> Judgement:
        bag, key = bag_of(text), link_key(url)
        filings = [filing for tree in self.trees.values() if (filing := tree.file(bag, key))]
        if wanted := [one for one in filings if self.is_sought(one.tree, one.topic)]:
            return Judgement(tuple((one.tree, one.topic) for one in wanted), max(one.confidence for one in wanted))
        return Judgement((), max(self._nearness(bag), 0), fits_none=all(one.topic == OTHERS for one in filings))

    def link(self, text: str) -> float:
        return self._hint(text[:MAX_LINK_TEXT]) if len(text.split()) >= MIN_LINK_WORDS else 0.0

    def _nearness(self, text: str | Bag) -> float:
        """The confidence in the nearest topic, which is negative if that is not sought."""
        bag = bag_of(text)
        filings = (filing for tree in self.trees.values() if (filing := tree.file(bag, others=False)))
        return max(one.confidence * (1 if self.is_sought(one.tree, one.topic) else -1) for one in filings)

    def is_sought(self, tree: str, topic: str) -> bool:
        is_real = OTHERS not in topic.split("/")
        return is_real and any(tree == name and is_within(topic, path) for name, path in self._sought)

    def examples(self) -> list[tuple[str, bool]]:
        """The URLs of those of the sought topics, each with whether the user's tree named it."""
        return [
            (sample.source, sample.topic not in tree.course.accepted)
            for name, tree in self.trees.items()
            for sample in tree.course.samples
            if is_url(sample.source) and self.is_sought(name, sample.topic)
        ]

    def full_trees(self) -> list[str]:
        return sorted({name for (name, _), size in self.found.items() if size >= self._full[name]})

    def retrain(self, name: str) -> Training:
        done = retrain(self._store, name)
        self.trees[name] = trained(self._store, name)
        self._hint.cache_clear()
        while name in self.full_trees():
            self._full[name] *= 2
        return done
