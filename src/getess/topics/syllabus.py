"""Which topics can be learned, and from which examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from getess.errors import GetessError
from getess.gather.capture import printable
from getess.knowledge.plural import counted
from getess.topics.bags import Bag, bag_of
from getess.topics.tree import OTHERS, ROOT, Example, Topic, Tree, child_of, is_others, is_within, lineage, parent_of

MIN_EXAMPLES = 3
"""With fewer, none can be held out to learn how alike a topic's pages are."""
FEW_EXAMPLES = 10
MAX_SHOWN = 8
ADVICE = "Give each topic 10 to 15."


@dataclass(frozen=True, slots=True, eq=False)
class Lesson:
    source: str
    topic: str
    """One that is learned, or the class OTHERS below one."""
    bag: Bag
    belongs: bool = True
    weight: float = 1.0
    is_archetype: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Syllabus:
    name: str
    topics: tuple[Topic, ...]
    lessons: tuple[Lesson, ...]
    warnings: tuple[str, ...]


def syllabus_of(tree: Tree, examples: Sequence[Example]) -> Syllabus:
    """A topic with too few examples leaves them to its parent. Raises GetessError if no topic remains."""
    name = printable(tree.name)
    if not tree.topics:
        raise GetessError(f'The tree "{name}" is empty: it has no topics. Add some, with 10 to 15 examples each.')
    paths = {topic.path for topic in tree.topics}
    lessons = _lessons(tree, [example for example in examples if _place(example.topic) in (ROOT, *paths)])
    held = {(path, one.bag.to_bytes()) for one in lessons if _is_for_a_topic(one) for path in lineage(one.topic)}
    counts = Counter(path for path, _ in held)
    learned = {path for path in paths if counts[path] >= MIN_EXAMPLES}
    if not learned:
        raise GetessError(
            f'Every topic of "{name}" has too few examples: {_listed(paths, counts)}. '
            f"A topic needs at least {MIN_EXAMPLES} that differ and can be read. {ADVICE}"
        )
    warnings = [
        f'{name}: the topic "{printable(path)}" is left out: it has too few examples ({counts[path]}; at least '
        f"{MIN_EXAMPLES} must differ and be readable). {ADVICE}"
        for path in sorted(paths - learned)
        if parent_of(path) in (ROOT, *learned)
    ]
    if few := {path for path in learned - set(map(parent_of, learned)) if counts[path] < FEW_EXAMPLES}:
        warnings.append(f"{name}: few examples for {counted(len(few), 'topic')}: {_listed(few, counts)}. {ADVICE}")
    if strays := {example.topic for example in examples if _place(example.topic) not in (ROOT, *paths)}:
        warnings.append(
            f"{name}: examples of topics that it lacks are left out: {printable(', '.join(sorted(strays)))}."
        )
    topics = tuple(replace(topic, sources=()) for topic in tree.topics if topic.path in learned)
    kept = tuple(moved for lesson in lessons if (moved := _moved(lesson, learned)))
    return Syllabus(tree.name, topics, kept, tuple(warnings))


def _lessons(tree: Tree, examples: Sequence[Example]) -> list[Lesson]:
    """A tree may file a page under two topics. A report overrules what was said of its page before."""
    filed = set(tree.filed)
    by_source: defaultdict[str, list[Example]] = defaultdict(list)
    for example in examples:
        earlier = by_source[example.source]
        if example.belongs and (example.topic, example.source) in filed:
            filed.remove((example.topic, example.source))
        else:
            earlier[:] = [other for other in earlier if not _overrules(example, other)]
        earlier.append(example)
    lessons = (
        Lesson(one.source, one.topic, bag_of(one.text), one.belongs, one.weight)
        for said in by_source.values()
        for one in said
    )
    # In the order of their content, so that the names of files and the order of reading do not matter.
    ordered = {
        (one.topic, one.belongs, one.bag.to_bytes()): one for one in lessons if one.bag.length and one.weight > 0
    }
    return [ordered[key] for key in sorted(ordered)]


def _overrules(later: Example, earlier: Example) -> bool:
    if later.belongs:
        return earlier.belongs or is_within(later.topic, earlier.topic)
    return is_within(earlier.topic, later.topic)


def _moved(lesson: Lesson, learned: set[str]) -> Lesson | None:
    place = _place(lesson.topic)
    if place in learned or (place == ROOT and lesson.belongs and is_others(lesson.topic)):
        return lesson
    above = next((path for path in lineage(place) if path in learned), None)
    if above and lesson.belongs:
        return replace(lesson, topic=child_of(above, OTHERS) if is_others(lesson.topic) else above)
    return None


def _is_for_a_topic(lesson: Lesson) -> bool:
    return lesson.belongs and not is_others(lesson.topic)


def _place(topic: str) -> str:
    return parent_of(topic) if is_others(topic) else topic


def _listed(paths: set[str], counts: Counter[str]) -> str:
    shown = [f'"{printable(path)}" has {counts[path]}' for path in sorted(paths)[:MAX_SHOWN]]
    return ", ".join(shown + [f"and {len(paths) - MAX_SHOWN} more"] * (len(paths) > MAX_SHOWN))
