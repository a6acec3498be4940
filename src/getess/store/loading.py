"""Putting many quads into a draft and taking them out, in memory that does not grow with their number."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from pyoxigraph import NamedNode, Quad, RdfFormat, Store

from getess.abstracts.model import Site
from getess.store.to_rdf import trig

LOAD_BYTES = 24 * 1024 * 1024
"""Of TriG. The bulk loader needs fifteen times as much memory. Smaller loads make more files for RocksDB to merge."""
_LARGE_SITE = 2000
"""A site of more pages takes so much memory itself that it is loaded in halves of that."""
LOAD_QUADS = 270_000
"""About as many as LOAD_BYTES holds."""
REMOVAL_QUADS = 100_000
"""RocksDB notes each removal in memory, once for each of six indexes."""


def loads(sites: Sequence[Site]) -> Iterator[bytes]:
    """Their TriG, in documents of a size that can be loaded."""
    size = LOAD_BYTES // 2 if any(len(site.pages) > _LARGE_SITE for site in sites) else LOAD_BYTES
    waiting = bytearray()
    for piece in chain.from_iterable(map(trig, sites)):
        waiting += piece
        if len(waiting) >= size:
            yield _taken(waiting)
    if waiting:
        yield _taken(waiting)


def load(database: Store, document: bytes) -> None:
    """It is no transaction, and takes a quarter of the time of one. Its IRIs have been checked on the way in."""
    database.bulk_load(document, RdfFormat.TRIG, lenient=True)


def copy(source: Store, target: Store) -> None:
    quads = iter(source)
    for first in quads:
        target.bulk_extend(chain([first], islice(quads, LOAD_QUADS)))


class Remover:
    def __init__(self, database: Store) -> None:
        self._database, self._unflushed = database, 0

    def quads(self, quads: Iterable[Quad]) -> None:
        for quad in quads:
            self._database.remove(quad)
            self._removed(1)

    def graph(self, name: NamedNode) -> None:
        everything = f"GRAPH {name} {{ ?s ?p ?o }}"
        some = f"SELECT * {{ {everything} }} LIMIT {REMOVAL_QUADS}"
        counts: Any = self._database.query(f"SELECT (COUNT(*) AS ?n) {{ {everything} }}")
        left = int(next(counts)["n"].value)
        while left > REMOVAL_QUADS:
            self._database.update(f"DELETE {{ {everything} }} WHERE {{ {some} }}")
            self._removed(REMOVAL_QUADS)
            left -= REMOVAL_QUADS
        self._database.remove_graph(name)
        self._removed(left)

    def _removed(self, count: int) -> None:
        self._unflushed += count
        if self._unflushed >= REMOVAL_QUADS:
            self._database.flush()
            self._unflushed = 0


def _taken(waiting: bytearray) -> bytes:
    document = bytes(waiting)
    waiting.clear()
    return document
