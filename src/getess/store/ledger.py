"""What a store notes beside its sites: the user's inputs, the state of crawls, changes.

The notes are one named graph, so that they are written in the same step as the facts, and views can read them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pyoxigraph import Literal, NamedNode, Quad, Store

from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.store import vocabulary as v
from getess.store.nodes import minted

_ROOT = NamedNode(DEFAULT_BASE_IRI)


@dataclass(frozen=True, slots=True)
class Entry:
    """All that the ledger says of one node. Writing it replaces what it said before; an empty one removes that."""

    node: NamedNode
    statements: tuple[tuple[NamedNode, NamedNode | Literal], ...] = ()

    def texts(self, predicate: NamedNode) -> list[str]:
        return sorted(value.value for key, value in self.statements if key == predicate)

    def text(self, predicate: NamedNode) -> str | None:
        return next(iter(self.texts(predicate)), None)


def is_a(entry: Entry, kind: NamedNode) -> bool:
    return (v.TYPE, kind) in entry.statements


def entry_node(kind: str, *identity: object) -> NamedNode:
    """It holds a digest, and so gives away no name."""
    return minted(_ROOT, kind, *identity)


def read_entry(database: Store, node: NamedNode) -> Entry:
    quads = database.quads_for_pattern(node, None, None, v.LEDGER)
    return Entry(node, tuple((q.predicate, q.object) for q in quads if isinstance(q.object, NamedNode | Literal)))


def entries_with(database: Store, predicate: NamedNode, value: NamedNode | Literal) -> Iterator[Entry]:
    for quad in database.quads_for_pattern(None, predicate, value, v.LEDGER):
        if isinstance(quad.subject, NamedNode):
            yield read_entry(database, quad.subject)


def replace_entries(database: Store, entries: Iterable[Entry]) -> list[Quad]:
    """Removes what they replace, and gives the quads to add. Of two entries for one node the later counts."""
    quads: list[Quad] = []
    for entry in {entry.node: entry for entry in entries}.values():
        old = set(database.quads_for_pattern(entry.node, None, None, v.LEDGER))
        new = {Quad(entry.node, key, value, v.LEDGER) for key, value in entry.statements}
        for quad in old - new:
            database.remove(quad)
        quads += new - old
    return quads
