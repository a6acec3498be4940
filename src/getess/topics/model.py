"""A trained tree, which files a text level by level."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from getess.topics.bags import Bag, Numbers, bag_of
from getess.topics.judge import Judge
from getess.topics.model_file import pack, unpack
from getess.topics.space import Space
from getess.topics.tree import OTHERS, ROOT, Topic, child_of, is_others

ACCEPTED = 0.5
"""The confidence from which a topic takes a page."""
OVERRULED = 0.4
"""What is left of it where counter-examples or reports speak against the topic."""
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
        values = self.space.vector(bag)
        topic, least = ROOT, 1.0
        steps: list[tuple[str, float]] = []
        while topic in self.levels:
            choice, confidence = _choose(self.levels[topic], bag, values)
            if others and confidence < ACCEPTED:
                return Verdict(topic, least if steps else round(1 - confidence, DIGITS), True, tuple(steps))
            if choice == topic:
                break
            topic, least = choice, min(least, confidence)
            steps.append((topic, least))
        return Verdict(topic, least, False, tuple(steps))

    def to_bytes(self) -> bytes:
        return pack(self.name, self.topics, self.space, self.judges)

    @classmethod
    def from_bytes(cls, data: bytes, where: object = "the model") -> "Model":
        """Raises GetessError."""
        return cls(*unpack(data, where))

    @cached_property
    def levels(self) -> dict[str, list[Judge]]:
        levels = defaultdict(list)
        for judge in self.judges:
            levels[judge.level].append(judge)
        return dict(levels)


def _choose(judges: list[Judge], bag: Bag, values: Numbers) -> tuple[str, float]:
    """The nearest topic of a level, and its confidence."""
    scores, cosines = zip(*(judge.weigh(bag.features, values) for judge in judges), strict=True)
    topics = [place for place, judge in enumerate(judges) if not is_others(judge.topic)]
    best = max(topics, key=lambda place: (not judges[place].refuses(scores[place]), scores[place]))
    confidence = judges[best].confidence(scores[best] - sum(scores) / len(scores), cosines[best], bag.length)
    counter = [score for judge, score in zip(judges, scores, strict=True) if is_others(judge.topic)]
    if judges[best].refuses(scores[best]) or any(score > scores[best] for score in counter):
        confidence *= OVERRULED
    return judges[best].topic, round(confidence, DIGITS)
