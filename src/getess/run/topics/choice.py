"""Trees and topics as a user names them."""

from collections.abc import Sequence

from getess.errors import GetessError
from getess.store.embedded import EmbeddedStore
from getess.store.query import Cell, Table
from getess.store.topics.course import Learned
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


def find_topics(store: EmbeddedStore, names: Sequence[str]) -> list[tuple[str, str]]:
    """The tree and path for each TREE, TREE/PATH or PATH. A whole tree has an empty path; no name means all trees."""
    snapshot, wholes = store.snapshot(), [(name, "") for name in tree_names(store)]
    trees = read_trees(snapshot.database)
    topics = [(tree.name, topic.path) for tree in trees for topic in tree.topics]

    def find(name: str) -> tuple[str, str]:
        in_full = [one for one in (*wholes, *topics) if "/".join(filter(None, one)) == name]
        if len(found := in_full or [one for one in topics if one[1] == name]) > 1:
            raise GetessError(f'Several trees have "{name}". Write one of: {", ".join(map("/".join, found))}.')
        if found:
            return found[0]
        tree = next((tree for tree in trees if name.startswith(f"{tree.name}/")), trees[0] if len(trees) == 1 else None)
        if not tree:
            raise GetessError(f'No tree has a topic "{name}". getess topics list shows those there are.')
        return tree.name, tree.check(name.removeprefix(f"{tree.name}/"))

    return sorted({find(name.strip("/")) for name in names}) or wholes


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
