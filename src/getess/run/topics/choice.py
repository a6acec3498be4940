"""Trees and topics as a user names them."""

from collections.abc import Sequence

from getess.errors import GetessError
from getess.store.embedded import EmbeddedStore
from getess.store.query import Cell, Table
from getess.store.topics.course import Learned
from getess.store.topics.naming import Place, in_full, places_named
from getess.store.topics.rdf import NO_TREE, find_tree, read_trees, topic_sizes
from getess.topics.tree import OTHERS, is_within

_COLUMNS = ("tree", "topic", "label", "examples", "pages")


def tree_names(store: EmbeddedStore, name: str | None = None) -> list[str]:
    """That one, or all."""
    snapshot = store.snapshot()
    if not (names := store.topics.names()):
        raise GetessError(NO_TREE)
    return names if name is None else [find_tree(snapshot.database, name).name]


def trained(store: EmbeddedStore, name: str) -> Learned:
    if not (tree := store.topics.tree(name)).model:
        raise GetessError(f'The tree "{name}" lost too many examples when they were forgotten. Train it again.')
    return tree


def find_topics(store: EmbeddedStore, names: Sequence[str], also: str = "") -> list[Place]:
    """A place for each name, or all trees. `also` is a path that every tree has: that of the whole, or OTHERS."""
    snapshot, wholes = store.snapshot(), [(name, "") for name in tree_names(store)]
    paths = {tree.name: [also, *tree.paths] for tree in read_trees(snapshot.database)}

    def find(name: str) -> Place:
        if not also and (name, "") in wholes:  # A topic of that name is still TREE/PATH.
            return name, ""
        if len(found := places_named(name, paths)) > 1:
            raise GetessError(f'Several trees have "{name}". Write one of: {", ".join(map(in_full, found))}.')
        return found[0]

    return sorted(set(map(find, names))) or wholes


def overview(store: EmbeddedStore, name: str | None = None) -> Table:
    """A topic counts the examples and pages of its subtopics too."""
    snapshot, names = store.snapshot(), tree_names(store, name)
    sizes, rows = topic_sizes(snapshot.database), list[dict[str, Cell]]()
    for tree in (tree for tree in read_trees(snapshot.database) if tree.name in names):
        samples = store.topics.tree(tree.name).course.samples
        for path, label in (*((topic.path, topic.label) for topic in tree.topics), (OTHERS, None)):
            examples = sum(is_within(sample.topic, path) for sample in samples)
            rows.append(dict(zip(_COLUMNS, (tree.name, path, label, examples, sizes[tree.name, path]), strict=True)))
    return Table(_COLUMNS, tuple(rows))
