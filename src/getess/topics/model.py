"""A trained tree, which files a text level by level."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from getess.topics.bags import Bag, bag_of
from getess.topics.judge import Judge
from getess.topics.model_file import pack, unpack
from getess.topics.space import Space
from getess.topics.tree import OTHERS, ROOT, Topic, child_of

ACCEPTED = 0.5
"""The confidence from which a topic takes a page."""
DIGITS = 4


@dataclass(frozen=True, slots=True)
class Verdict:
    topic: str
    """The deepest that takes the page; empty if none does."""
    confidence: float
    """That the page belongs to the topic, or else that it belongs to none."""
    is_other: bool
    """It is in the class OTHERS below that topic."""
    steps: tuple[tuple[str, float], ...] = ()
    """The topics from the top down to this one, each with its confidence."""

    @property
    def name(self) -> str:
        return child_of(self.topic, OTHERS) if self.is_other else self.topic

    @property
    def is_accepted(self) -> bool:
        return self.topic != ROOT


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    topics: tuple[Topic, ...]
    """Those that were learned, without their sources."""
    space: Space
    judges: tuple[Judge, ...]
    warnings: tuple[str, ...] = ()
    """Of its training. They are not saved."""

    def classify(self, text: str | Bag, *, others: bool = True) -> Verdict:
        """Without `others`, the nearest topic takes the text however low the confidence is."""
        bag = bag_of(text)
        values, length = self.space.vector(bag), bag.length
        topic, least = ROOT, 1.0
        steps: list[tuple[str, float]] = []
        while rivals := self._levels.get(topic):
            weighed = [(judge, *judge.weigh(bag.features, values)) for judge in rivals]
            best, margin, cosine = max(weighed, key=lambda found: found[0].bias + found[1])
            confidence = round(best.confidence(margin, cosine, length), DIGITS)
            if others and confidence < ACCEPTED:
                return Verdict(topic, least if steps else round(1 - confidence, DIGITS), True, tuple(steps))
            if best.topic == topic:
                break
            topic, least = best.topic, min(least, confidence)
            steps.append((topic, least))
        return Verdict(topic, least, False, tuple(steps))

    def to_bytes(self) -> bytes:
        return pack(self.name, self.topics, self.space, self.judges)

    @classmethod
    def from_bytes(cls, data: bytes, where: object = "the model") -> "Model":
        """Raises GetessError."""
        return cls(*unpack(data, where))

    @cached_property
    def _levels(self) -> dict[str, list[Judge]]:
        levels = defaultdict(list)
        for judge in self.judges:
            levels[judge.level].append(judge)
        return dict(levels)
