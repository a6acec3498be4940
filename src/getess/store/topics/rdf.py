"""Trees of topics as SKOS, in the default graph."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import DefaultGraph, Literal, NamedNode, Quad, Store

from getess.errors import GetessError
from getess.knowledge.terms import SKOS
from getess.store import vocabulary as v
from getess.store.nodes import clean, iri, string, topic_node, tree_name, tree_node
from getess.store.topics.naming import places_named
from getess.topics.tree import OTHERS, Topic, Tree, lineage, parent_of

NO_TREE = "The store has no topics. Make some with: getess topics train"

_SCHEME, _CONCEPT, _IN_SCHEME = (NamedNode(SKOS + name) for name in ("ConceptScheme", "Concept", "inScheme"))
_LABEL, _OTHER_LABEL, _NOTATION = (NamedNode(SKOS + name) for name in ("prefLabel", "altLabel", "notation"))
_TOP, _BROADER, _SAME = (NamedNode(SKOS + name) for name in ("hasTopConcept", "broader", "exactMatch"))


@dataclass(frozen=True, slots=True, order=True)
class StoredTopic:
    path: str
    label: str
    iri: str

    @property
    def parent(self) -> str:
        return parent_of(self.path)


@dataclass(frozen=True, slots=True, order=True)
class StoredTree:
    name: str
    iri: str
    topics: tuple[StoredTopic, ...]
    """Each is followed by its subtopics."""

    @property
    def paths(self) -> list[str]:
        return [topic.path for topic in self.topics]

    def check(self, path: str, *also: str) -> str:
        """The path as the tree spells it, if it has such a topic or it is one of `also`."""
        return places_named(path, {self.name: [*self.paths, *also]})[0][1]


def read_trees(database: Store) -> list[StoredTree]:
    return sorted(
        StoredTree(tree_name(node.value), node.value, tuple(sorted(_topics(database, node), key=_steps)))
        for node in _schemes(database)
    )


def find_tree(database: Store, name: str | None) -> StoredTree:
    """The name can be left out where there is only one."""
    if not (trees := {tree.name: tree for tree in read_trees(database)}):
        raise GetessError(NO_TREE)
    if name in trees or (name is None and len(trees) == 1):
        return trees[name or min(trees)]
    problem = "The store has several trees, so --tree is needed" if name is None else f'The store has no tree "{name}"'
    raise GetessError(f"{problem}. Choose one of: {', '.join(trees)}.")


def topic_sizes(database: Store) -> Counter[tuple[str, str]]:
    """The pages of each topic and its subtopics, and of OTHERS, by tree and path."""
    trees = {quad.subject: _text(quad) for quad in database.quads_for_pattern(None, v.TREE, None, DefaultGraph())}
    filed = database.quads_for_pattern(None, v.TOPIC_PATH, None, DefaultGraph())
    own = Counter((trees[quad.subject], _text(quad)) for quad in filed if quad.subject in trees)
    sizes: Counter[tuple[str, str]] = Counter()
    for (tree, topic), size in own.items():
        sizes.update({(tree_name(tree), path): size for path in ([OTHERS] if topic == OTHERS else lineage(topic))})
    return sizes


def stored_tree_quads(database: Store, name: str | None = None) -> Iterator[Quad]:
    """Of one tree or of all, in the same order every time."""
    for scheme in sorted(_schemes(database), key=str):
        if name is None or scheme == tree_node(name):
            for node in (scheme, *sorted(_members(database, scheme), key=str)):
                yield from sorted(database.quads_for_pattern(node, None, None, DefaultGraph()), key=str)


def tree_quads(tree: Tree) -> Iterator[Quad]:
    scheme = tree_node(tree.name)
    yield Quad(scheme, v.TYPE, _SCHEME)
    yield from (Quad(scheme, predicate, string(tree.name)) for predicate in (_LABEL, _NOTATION))
    for topic in tree.topics:
        node = topic_node(tree.name, topic.path)
        yield Quad(node, v.TYPE, _CONCEPT)
        yield Quad(node, _IN_SCHEME, scheme)
        yield Quad(node, _LABEL, string(topic.label))
        yield Quad(node, _NOTATION, string(topic.path))
        yield Quad(node, _BROADER, topic_node(tree.name, topic.parent)) if topic.parent else Quad(scheme, _TOP, node)
        yield from (Quad(node, _OTHER_LABEL, label) for label in _other_labels(topic))
        if topic.iri:
            yield Quad(node, _SAME, iri(topic.iri))


def _other_labels(topic: Topic) -> Iterator[Literal]:
    return (Literal(clean(text), language=tag or None) for tag, text in topic.labels if text != topic.label)


def _schemes(database: Store) -> Iterator[NamedNode]:
    """A domain may have things of this class too."""
    for quad in database.quads_for_pattern(None, v.TYPE, _SCHEME, DefaultGraph()):
        if isinstance(node := quad.subject, NamedNode) and node == tree_node(tree_name(node.value)):
            yield node


def _members(database: Store, scheme: NamedNode) -> Iterator[NamedNode]:
    quads = database.quads_for_pattern(None, _IN_SCHEME, scheme, DefaultGraph())
    return (quad.subject for quad in quads if isinstance(quad.subject, NamedNode))


def _topics(database: Store, scheme: NamedNode) -> Iterator[StoredTopic]:
    for node in _members(database, scheme):
        said = {quad.predicate: _text(quad) for quad in database.quads_for_pattern(node, None, None, DefaultGraph())}
        yield StoredTopic(said[_NOTATION], said[_LABEL], node.value)


def _steps(topic: StoredTopic) -> list[str]:
    return topic.path.split("/")


def _text(quad: Quad) -> str:
    return quad.object.value if isinstance(quad.object, NamedNode | Literal) else ""
