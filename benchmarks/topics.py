"""How well topics are learned from 12 examples each, beside plain TF-IDF with a linear SVM.

python benchmarks/topics.py DOCUMENTS.jsonl [--measure accuracy|retraining|others|proposals]... [--foreign FOLDER]...

Each line has an "id", a "title", a "text" and a "topic": a path whose first step names the tree.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from getess.errors import PageError
from getess.topics.bags import Bag, bag_of
from getess.topics.model import Model
from getess.topics.proposals import propose
from getess.topics.retrain import retrain
from getess.topics.text import text_of_file
from getess.topics.train import train
from getess.topics.tree import Candidate, Example, Topic, Tree, lineage

EXAMPLES = 12
MIN_SUBTOPIC = 25
"""Documents. Smaller topics of the second level, and all deeper ones, count for their parents."""
MEASURES = ("accuracy", "retraining", "others", "proposals")


@dataclass(frozen=True)
class Document:
    id: str
    topic: str
    text: str
    bag: Bag


def read_collections(path: Path, names: Iterable[str] = ()) -> dict[str, list[Document]]:
    rows = [json.loads(line) for line in path.read_text("utf-8-sig").split("\n") if line.strip()]
    sizes = Counter(tuple(row["topic"].split("/")[:3]) for row in rows)
    collections = defaultdict(list)
    for row in rows:
        name, *steps = row["topic"].split("/")[:3]
        if not names or name in names:
            topic = "/".join(steps if sizes[name, *steps] >= MIN_SUBTOPIC else steps[:1])
            text = f"{row['title']}\n{row['text']}"
            collections[name].append(Document(row["id"], topic, text, bag_of(text)))
    return dict(sorted(collections.items()))


def split(documents: list[Document], seed: int | None = None) -> tuple[list[Document], list[Document]]:
    """The examples and the rest. Without a seed, each topic's first documents are its examples."""
    seen, examples, rest = Counter(), [], []
    for document in documents if seed is None else random.Random(seed).sample(documents, len(documents)):
        seen[document.topic] += 1
        (examples if seen[document.topic] <= EXAMPLES else rest).append(document)
    return examples, rest


def lessons(examples: list[Document]) -> tuple[Tree, list[Example]]:
    paths = sorted({path for document in examples for path in lineage(document.topic)})
    tree = Tree("benchmark", tuple(Topic(path, path) for path in paths))
    return tree, [Example(document.id, document.topic, document.bag) for document in examples]


def top(topic: str) -> str:
    return topic.partition("/")[0]


def filed(model: Model, rest: list[Document]) -> list[str]:
    return [model.classify(document.bag, others=False).topic for document in rest]


def filed_plainly(examples: list[Document], rest: list[Document]) -> list[str]:
    """Flat, and with the logarithm of the counts, without which it is much worse."""
    plain = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=0))
    plain.fit([document.text for document in examples], [document.topic for document in examples])
    return list(plain.predict([document.text for document in rest]))


def accuracy(topics: list[str], rest: list[Document], cut: Callable[[str], str] = str) -> float:
    return mean(cut(topic) == cut(document.topic) for topic, document in zip(topics, rest, strict=True))


def retrained(examples: list[Document], rest: list[Document]) -> Model:
    return retrain(*lessons(examples), [Candidate(document.id, document.bag) for document in rest]).model


def rejected(model: Model, bags: Iterable[Bag]) -> float:
    return mean(not model.classify(bag).is_accepted for bag in bags)


def comes_back(topic: str, examples: list[Document], rest: list[Document]) -> bool:
    """Whether a proposal is mostly of the topic that was left out, and so is its representative."""
    tree, kept = lessons([document for document in examples if top(document.topic) != topic])
    model, own = train(tree, kept), {document.id for document in rest if top(document.topic) == topic}
    others = [Candidate(one.id, one.text) for one in rest if not model.classify(one.bag).is_accepted]
    proposals = propose(others, known=[example.text for example in kept])
    return any(one.representative in own and 2 * len(own & {*one.members}) > len(one.members) for one in proposals)


def measure_accuracy(documents: list[Document], seeds: range, foreign: list[Bag]) -> Iterator[str]:
    cuts = {"": str, ", top level": top} if any("/" in document.topic for document in documents) else {"": str}
    for name, choices in (("first examples", [None]), (f"{len(seeds)} seeds", seeds)):
        splits = [split(documents, seed) for seed in choices]
        runs = [(filed_plainly(some, rest), filed(train(*lessons(some)), rest), rest) for some, rest in splits]
        for level, cut in cuts.items():
            plain, ours = (mean(accuracy(run[which], run[2], cut) for run in runs) for which in (0, 1))
            yield f"accuracy, {name}{level}: plain {plain:.3f}, getess {ours:.3f}"
    examples, rest = split(documents)
    times = [time.process_time()]
    model = train(*lessons(examples))
    times.append(time.process_time())
    for document in rest:
        model.classify(document.text)
    training, filing = times[1] - times[0], (time.process_time() - times[1]) / len(rest)
    yield f"training {training:.1f} s, a text {1000 * filing:.1f} ms, the model {len(model.to_bytes()) / 1e6:.1f} MB"


def measure_retraining(documents: list[Document], seeds: range, foreign: list[Bag]) -> Iterator[str]:
    for name, choices in (("first examples", [None]), (f"{len(seeds)} seeds", seeds)):
        pairs = [
            [accuracy(filed(model, rest), rest) for model in (train(*lessons(examples)), retrained(examples, rest))]
            for examples, rest in (split(documents, seed) for seed in choices)
        ]
        before, after = map(mean, zip(*pairs, strict=True))
        lower = sum(second < first for first, second in pairs)
        yield f"retraining, {name}: from {before:.3f} to {after:.3f}, lower in {lower} of {len(pairs)}"


def measure_others(documents: list[Document], seeds: range, foreign: list[Bag]) -> Iterator[str]:
    topics = sorted({top(document.topic) for document in documents})
    for size in sorted({1, len(topics) // 2, len(topics) - 1} - {0}):
        shares = []
        for seed in seeds:
            kept, (examples, rest) = random.Random(seed).sample(topics, size), split(documents, seed)
            model = train(*lessons([document for document in examples if top(document.topic) in kept]))
            own, left_out = ([one.bag for one in rest if (top(one.topic) in kept) is side] for side in (True, False))
            shares.append([rejected(model, bags) for bags in (own, left_out, foreign) if bags])
        named = zip(("own topics", "left-out topics", "foreign pages"), zip(*shares, strict=True), strict=False)
        yield f"to OTHERS, tree of {size}: " + ", ".join(f"{name} {mean(values):.2f}" for name, values in named)


def measure_proposals(documents: list[Document], seeds: range, foreign: list[Bag]) -> Iterator[str]:
    examples, rest = split(documents)
    topics = sorted({top(document.topic) for document in documents})
    missed = [topic for topic in topics if not comes_back(topic, examples, rest)]
    yield f"proposals: {len(topics) - len(missed)} of {len(topics)} come back; missed: {', '.join(missed) or 'none'}"


def read_foreign(folders: list[Path]) -> Iterator[Bag]:
    for path in sorted(path for folder in folders for path in folder.rglob("*.html")):
        with suppress(PageError):
            yield bag_of(text_of_file(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("documents", type=Path)
    parser.add_argument("--tree", action="append", default=[], help="only this one")
    parser.add_argument("--measure", action="append", choices=MEASURES, help="only this")
    parser.add_argument("--seeds", type=int, default=10, help="random choices of examples")
    parser.add_argument("--foreign", type=Path, action="append", default=[], help="HTML pages of none of the topics")
    options = parser.parse_args()
    foreign = list(read_foreign(options.foreign))
    measures = dict(
        zip(MEASURES, (measure_accuracy, measure_retraining, measure_others, measure_proposals), strict=True)
    )
    for name, documents in read_collections(options.documents, options.tree).items():
        print(f"{name}: {len(documents)} documents, {len({document.topic for document in documents})} topics")
        for measure in options.measure or MEASURES:
            for line in measures[measure](documents, range(max(options.seeds, 1)), foreign):
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
