"""Train again with archetypes: pages that nobody filed, but that are authorities and surely of one topic."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from itertools import chain, islice, zip_longest

from getess.topics.bags import Bag, bag_of
from getess.topics.model import Model
from getess.topics.pool import Pool
from getess.topics.syllabus import syllabus_of
from getess.topics.train import fit, held_out_accuracy
from getess.topics.tree import Candidate, Example, Tree

MAX_POOL = 2000
QUOTAS = (10, 25, 60)
"""Archetypes for each topic, by round. Each round chooses anew, so that a mistake does not stay."""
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
    pool = Pool(plain, syllabus, _best(plain, _unfiled(examples, candidates)))
    for quota in QUOTAS:
        if not (archetypes := pool.archetypes(latest, quota)):
            return Retrained(plain, refusal="no page besides the examples is surely of one topic")
        widened = replace(syllabus, lessons=(*syllabus.lessons, *archetypes))
        latest = fit(widened, plain.space)
    before, after = (held_out_accuracy(one, plain.space) for one in (syllabus, widened))
    if after < before - TOLERATED_LOSS:
        loss = f"from {before:.2f} to {after:.2f}"
        return Retrained(plain, refusal=f"archetypes lower the accuracy on the examples {loss}")
    texts = {candidate.source: candidate.text for candidate in candidates}
    chosen = tuple(Example(one.source, one.topic, texts[one.source], weight=one.weight) for one in archetypes)
    return Retrained(latest, chosen)


def _unfiled(examples: Sequence[Example], candidates: Sequence[Candidate]) -> list[Candidate]:
    """Without copies, and in the order of their content, so that their names do not matter."""
    filed = {example.source for example in examples}
    by_content: dict[bytes, Candidate] = {}
    for candidate in sorted(candidates, key=lambda one: (-one.authority, one.source)):
        if candidate.source not in filed and (bag := bag_of(candidate.text)).length:
            by_content.setdefault(_digest(bag), replace(candidate, text=bag))
    return [by_content[key] for key in sorted(by_content.keys() - {_digest(bag_of(one.text)) for one in examples})]


def _best(model: Model, pages: list[Candidate]) -> list[Candidate]:
    """Of too many pages, each topic keeps an equal share."""
    if len(pages) <= MAX_POOL:
        return pages
    by_topic = defaultdict(list)
    for place, page in enumerate(pages):
        verdict = model.classify(page.text)
        by_topic[verdict.topic].append((-page.authority, -verdict.confidence, place))
    in_turn = chain.from_iterable(zip_longest(*(sorted(by_topic[topic]) for topic in sorted(by_topic))))
    return [pages[place] for *_, place in islice(filter(None, in_turn), MAX_POOL)]


def _digest(bag: Bag) -> bytes:
    return blake2b(bag.to_bytes(), digest_size=16).digest()
