"""Learn a tree from its examples, from what users reported, and from the stored pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pyoxigraph import DefaultGraph, Literal, NamedNode, Store

from getess.store import vocabulary as v
from getess.store.from_rdf import read_page
from getess.store.topics.course import Course, Learned
from getess.store.topics.feedback import Report
from getess.store.topics.filing import refile
from getess.store.topics.links import all_pages, key_of, pages_at
from getess.store.topics.rdf import stored_tree_quads, tree_quads
from getess.structure.links import link_key
from getess.topics.retrain import retrain
from getess.topics.train import train
from getess.topics.tree import OTHERS, Candidate, Example, Tree, is_others, is_url, parent_of

MAX_CANDIDATES = 5000
"""Stored pages that a retraining sees. Half are the best authorities, and the rest is a sample."""


@dataclass(frozen=True, slots=True)
class Lesson:
    learned: Learned
    reports: int
    refusal: str | None
    """Why the archetypes were not used."""


def learn(course: Course, reports: Sequence[Report], database: Store) -> Lesson:
    """Raises GetessError where there is too little to learn from."""
    given = [Example(sample.source, sample.topic, course.content(sample)) for sample in course.samples]
    reported = list(_reported(course, reports, database))
    examples = [*given, *(example for example in reported if example.text)]
    tree = _with_sources(course)
    if course.is_retrained:
        done = retrain(tree, examples, _candidates(database, {one.source for one in examples}))
        model, archetypes, refusal = done.model, len(done.archetypes), done.refusal
    else:
        model, archetypes, refusal = train(tree, examples), 0, None
    paths = {OTHERS, *(topic.path for topic in model.topics)}
    said = {_key(one.source, database): one for one in (*(one for one in given if is_url(one.source)), *reported)}
    places = {key: (parent_of(one.topic) or OTHERS) if is_others(one.topic) else one.topic for key, one in said.items()}
    course = replace(
        course,
        archetypes=0 if refusal else archetypes,
        settled={key: places[key] for key, one in said.items() if one.belongs and places[key] in paths},
        denied={key: one.topic for key, one in said.items() if not one.belongs},
    )
    return Lesson(Learned(course, model), len(reported), refusal)


def install(database: Store, name: str, learned: Learned | None) -> None:
    """Replace the triples of a tree, and file all pages in it. None removes it."""
    for quad in list(stored_tree_quads(database, name)):
        database.remove(quad)
    if learned:
        database.extend(tree_quads(Tree(name, learned.model.topics if learned.model else ())))
    refile(database, name, learned)


def _key(url: str, database: Store) -> str:
    """A page whose URL is masked keeps the key of its real one."""
    return next((key_of(read_page(database, page)) for page in pages_at(database, url)), None) or link_key(url)


def _with_sources(course: Course) -> Tree:
    """They tell the examples, of which one may have two topics, from the reports, which overrule them."""
    topics = (
        replace(topic, sources=tuple(sample.source for sample in course.samples if sample.topic == topic.path))
        for topic in course.tree.topics
    )
    counter = ((parent_of(sample.topic), sample.source) for sample in course.samples if is_others(sample.topic))
    return Tree(course.tree.name, tuple(topics), tuple(counter))


def _reported(course: Course, reports: Sequence[Report], database: Store) -> Iterator[Example]:
    paths = {OTHERS, *(topic.path for topic in course.tree.topics)}
    for report in reports:
        if report.tree == course.tree.name and (topic := report.right or report.wrong) in paths:
            for page in pages_at(database, report.url)[:1]:
                yield Example(report.url, topic, read_page(database, page).content, belongs=report.right is not None)


def _candidates(database: Store, known: set[str]) -> list[Candidate]:
    nodes = sorted(all_pages(database), key=lambda node: node.value.rpartition("#")[2])  # Digests, so in no order.
    ranks = database.quads_for_pattern(None, v.AUTHORITY, None, DefaultGraph())
    authority = {quad.subject: float(quad.object.value) for quad in ranks if isinstance(quad.object, Literal)}
    best: list[NamedNode] = sorted(nodes, key=lambda node: -authority.get(node, 0))[: MAX_CANDIDATES // 2]
    pages = (read_page(database, node) for node in list(dict.fromkeys([*best, *nodes]))[:MAX_CANDIDATES])
    return [
        Candidate(page.url, page.content, page.authority)
        for page in sorted(pages, key=lambda page: page.url)
        if page.text and page.url not in known
    ]
