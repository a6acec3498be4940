"""Train, retrain and remove the trees of a store."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pyoxigraph import Store

from getess.crawl.options import Fetching
from getess.errors import GetessError
from getess.gather.page import Page
from getess.knowledge.domains import find_domains
from getess.store.batch import Files
from getess.store.embedded import EmbeddedStore
from getess.store.topics import discretion
from getess.store.topics.course import Course, Sample, files_of
from getess.store.topics.filing import rerank
from getess.store.topics.rdf import find_tree, topic_sizes
from getess.store.topics.teaching import Lesson, install, learn
from getess.topics.bags import MAX_LENGTH
from getess.topics.reading import read_examples
from getess.topics.tree import OTHERS, Topic, Tree, is_url


@dataclass(frozen=True, slots=True)
class Training:
    tree: str
    topics: tuple[str, ...]
    """The paths of those that were learned."""
    examples: int
    reports: int
    archetypes: int
    filed: int
    """The stored pages that have one of its topics."""
    others: int
    warnings: tuple[str, ...]


def train(store: EmbeddedStore, tree: Tree, fetching: Fetching, domains: Sequence[str] = ()) -> Training:
    """It replaces a tree of the same name, whose accepted proposals stay. `domains` know what is excluded."""
    pages: dict[str, Page | str] = {}
    if tree.urls:
        from getess.crawl.topical.single import fetch_pages

        pages = fetch_pages(tree.urls, fetching, store.is_forgotten)
    examples, unread = read_examples(tree, pages)
    samples = tuple(_sample(one.source, one.topic, str(one.text), pages.get(one.source)) for one in examples)
    given = Course(Tree(tree.name, tuple(replace(topic, sources=()) for topic in tree.topics)), samples)
    warnings = [*tree.warnings, *unread]

    def prepared(database: Store) -> Course:
        course = discretion.without_the_forgotten(given, store.blocklist())
        if lost := len(given.samples) - len(course.samples):
            warnings.append(f"{lost:,} of the examples are left out: they name what the store was told to forget")
        course = discretion.within_policy(course, store.policy(), database, find_domains(domains))
        with suppress(GetessError):  # Training anew is the remedy for a damaged tree.
            if tree.name in store.topics.names():
                return _with_accepted(course, store.topics.tree(tree.name).course)
        return course

    try:
        done = teach(store, prepared)
    except GetessError as error:
        raise GetessError("\n".join([str(error), *warnings])) from None
    return replace(done, warnings=(*warnings, *done.warnings))


def retrain(store: EmbeddedStore, name: str) -> Training:
    return teach(store, lambda _: replace(store.topics.tree(name).course, is_retrained=True))


def teach(store: EmbeddedStore, course: Callable[[Store], Course], *, needs: str | None = None) -> Training:
    """No other writer comes between the making of the course and the filing of the pages.

    Nothing changes unless the topic that it `needs` is learned.
    """
    lessons: list[Lesson] = []

    def amend(database: Store) -> Files:
        lessons.append(lesson := learn(course(database), store.feedback.reports(), database))
        if needs and (model := lesson.learned.model) and needs not in (topic.path for topic in model.topics):
            raise GetessError(f'The topic "{needs}" has too few examples. Name some stored pages with --page.')
        install(database, name := lesson.learned.course.tree.name, lesson.learned)
        rerank(database, has_trees=True)
        return files_of(name, lesson.learned)

    store.amend(amend)
    snapshot = store.snapshot()
    return _training(lessons[0], topic_sizes(snapshot.database))


def remove(store: EmbeddedStore, name: str) -> None:
    """Its pages stay."""

    def amend(database: Store) -> Files:
        install(database, find_tree(database, name).name, None)
        rerank(database, has_trees=store.topics.names() != [name])
        return files_of(name, None)

    store.amend(amend)
    store.feedback.drop_tree(name)


def with_topic(course: Course, topic: Topic, own: Course) -> Course:
    """A proposal joins the tree, with those of its examples that `own` has."""
    own = replace(own, samples=tuple(sample for sample in own.samples if sample.topic == topic.path))
    if course.is_sealed or own.is_sealed:
        course, own = course.sealed(), own.sealed()
    tree = Tree(course.tree.name, tuple(sorted((*course.tree.topics, topic), key=lambda one: one.path.split("/"))))
    return replace(course, tree=tree, samples=course.samples + own.samples, accepted=(*course.accepted, topic.path))


def _with_accepted(new: Course, old: Course) -> Course:
    for topic in (topic for topic in old.tree.topics if topic.path in old.accepted):
        paths = {"", *(one.path for one in new.tree.topics)}
        if topic.path not in paths and topic.parent in paths:
            new = with_topic(new, topic, old)
    return new


def _sample(source: str, topic: str, text: str, page: Page | str | None) -> Sample:
    """The user's folders are kept out of the store."""
    shown = source if is_url(source) else "/".join(Path(source).parts[-topic.count("/") - 2 :])
    return Sample(shown, topic, text[:MAX_LENGTH], page.site if isinstance(page, Page) else None)


def _training(lesson: Lesson, sizes: Counter[tuple[str, str]]) -> Training:
    course, model = lesson.learned.course, lesson.learned.model
    name, topics = course.tree.name, model.topics if model else ()
    return Training(
        tree=name,
        topics=tuple(topic.path for topic in topics),
        examples=len(course.samples),
        reports=lesson.reports,
        archetypes=course.archetypes,
        filed=sum(sizes[name, topic.path] for topic in topics if not topic.parent),
        others=sizes[name, OTHERS],
        warnings=(*(model.warnings if model else ()), *filter(None, [lesson.refusal])),
    )
