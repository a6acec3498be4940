"""What a store keeps of a tree beside its triples: the examples, and the model that was learned from them."""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import TYPE_CHECKING

from getess.abstracts.model import Filing
from getess.store.errors import StoreError
from getess.topics.tree import OTHERS, Topic, Tree, is_within

if TYPE_CHECKING:
    from getess.topics.bags import Bag
    from getess.topics.model import Model

_EXAMPLES, _MODEL = "examples of ", "model of "


@dataclass(frozen=True, slots=True)
class Sample:
    """An example of a topic, or of a class OTHERS."""

    source: str
    topic: str
    text: str
    site: str | None = None
    """None for a file of the user's."""


@dataclass(frozen=True, slots=True)
class Course:
    tree: Tree
    samples: tuple[Sample, ...]
    accepted: tuple[str, ...] = ()
    """The topics that were proposals. They outlast a new training from the user's tree."""
    is_sealed: bool = False
    """Each text has given way to its bag of digests, in base 64: enough to learn from, and nothing to read."""
    is_retrained: bool = False
    archetypes: int = 0
    settled: Mapping[str, str] = field(default_factory=dict)
    """The topic of each page that a person filed, by its `link_key`."""
    denied: Mapping[str, str] = field(default_factory=dict)
    """The topic that a page was reported not to have."""

    def content(self, sample: Sample) -> "str | Bag":
        from getess.topics.bags import Bag

        return Bag.from_bytes(b64decode(sample.text)) if self.is_sealed else sample.text

    def sealed(self) -> "Course":
        from getess.topics.bags import bag_of

        bags = (b64encode(bag_of(self.content(sample)).to_bytes()).decode() for sample in self.samples)
        samples = tuple(replace(sample, text=bag) for sample, bag in zip(self.samples, bags, strict=True))
        return replace(self, samples=samples, is_sealed=True)


@dataclass(frozen=True, slots=True)
class Learned:
    course: Course
    model: "Model | None"
    """None where too few examples were left when others were forgotten."""

    def file(self, text: "str | Bag", link_key: str = "", *, others: bool = True) -> Filing | None:
        """What a person said of a page counts for more than the model."""
        course = self.course
        if not self.model:
            return None
        if (topic := course.settled.get(link_key)) and (others or topic != OTHERS):
            return Filing(course.tree.name, topic, 1.0)
        verdict = self.model.classify(text, others=others)
        if others and (wrong := course.denied.get(link_key)) and is_within(verdict.topic, wrong):
            return Filing(course.tree.name, wrong.rpartition("/")[0] or OTHERS, 1.0)
        return Filing(course.tree.name, verdict.topic or OTHERS, round(verdict.confidence, 4))


def files_of(name: str, learned: Learned | None) -> dict[str, bytes | None]:
    """None removes a file."""
    return {
        _EXAMPLES + name: json.dumps(asdict(learned.course), indent=1).encode() if learned else None,
        _MODEL + name: learned.model.to_bytes() if learned and learned.model else None,
    }


def names_in(files: Mapping[str, bytes]) -> list[str]:
    return sorted(name.removeprefix(_EXAMPLES) for name in files if name.startswith(_EXAMPLES))


def read_learned(files: Mapping[str, bytes], name: str) -> Learned:
    return Learned(_course(files[_EXAMPLES + name], name), _model(files, name))


def _model(files: Mapping[str, bytes], name: str) -> "Model | None":
    from getess.topics.model import Model

    return Model.from_bytes(data, f'the model of "{name}"') if (data := files.get(_MODEL + name)) else None


def _course(data: bytes, name: str) -> Course:
    try:
        said = json.loads(data)
        topics = tuple(Topic(t["path"], t["label"], (), t["iri"], _pairs(t["labels"])) for t in said["tree"]["topics"])
        samples = tuple(Sample(**sample) for sample in said["samples"])
        return Course(**said | {"tree": Tree(name, topics), "samples": samples, "accepted": tuple(said["accepted"])})
    except (ValueError, KeyError, TypeError):
        raise StoreError(f'The examples of the tree "{name}" are damaged. Remove it, and train it again.') from None


def _pairs(pairs: Iterable[list[str]]) -> tuple[tuple[str, str], ...]:
    return tuple((first, second) for first, second in pairs)
