"""Which properties fill a column of a view, as far as its query shows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rdflib import BNode, URIRef, Variable
from rdflib.paths import AlternativePath, MulPath, SequencePath
from rdflib.plugins.sparql.algebra import translateQuery
from rdflib.plugins.sparql.parser import parseQuery
from rdflib.plugins.sparql.parserutils import CompValue

from getess.knowledge import terms

Chain = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Route:
    """From a thing to a cell."""

    concept: str | None
    chain: Chain
    """The properties on the way."""


def routes_to(column: str, query: str, prefixes: Mapping[str, str]) -> set[Route]:
    """Empty where the query selects no such column, or cannot be read."""
    try:
        algebra = translateQuery(parseQuery(query), initNs=prefixes).algebra
    except Exception:  # rdflib raises the plain Exception for an unknown prefix. Running the view reports it.
        return set()
    return set(_Patterns(algebra).routes(Variable(column), ())) if Variable(column) in algebra.PV else set()


class _Patterns:
    def __init__(self, algebra: CompValue) -> None:
        self._into: dict[object, list[tuple[object, Chain]]] = defaultdict(list)
        self._classes: dict[object, str] = {}
        for node in _nodes(algebra):
            for subject, path, value in node["triples"] if isinstance(node, CompValue) and node.name == "BGP" else ():
                if path == URIRef(terms.TYPE) and isinstance(value, URIRef):
                    self._classes[subject] = str(value)
                elif isinstance(value, Variable | BNode):
                    self._into[value] += [(subject, chain) for chain in _chains(path)]
            if isinstance(node, CompValue) and (node.name == "Extend" or node.name.startswith("Aggregate_")):
                made, given = (node.var, node.expr) if node.name == "Extend" else (node.res, node.vars)
                self._into[made] += [(one, ()) for one in _nodes(given) if isinstance(one, Variable)]

    def routes(self, node: object, seen: tuple[object, ...]) -> Iterator[Route]:
        sources = [(source, chain) for source, chain in self._into[node] if source not in (*seen, node)]
        if node in self._classes or not sources:
            yield Route(self._classes.get(node), ())
            return
        for source, chain in sources:
            yield from (Route(way.concept, way.chain + chain) for way in self.routes(source, (*seen, node)))


def _nodes(tree: object) -> Iterator[object]:
    """Without the conditions, which fill nothing."""
    yield tree
    if isinstance(tree, CompValue):
        is_a_condition = tree.name in ("Filter", "LeftJoin")
        for key in (key for key in tree if not key.startswith("_") and not (is_a_condition and key == "expr")):
            yield from _nodes(dict.__getitem__(tree, key))
    elif isinstance(tree, list):
        for item in tree:
            yield from _nodes(item)


def _chains(path: object) -> list[Chain]:
    if isinstance(path, AlternativePath):
        return [chain for way in path.args for chain in _chains(way)]
    if isinstance(path, SequencePath):
        chains: list[Chain] = [()]
        for step in path.args:
            chains = [chain + more for chain in chains for more in _chains(step)]
        return chains
    if isinstance(path, MulPath):
        return _chains(path.path)
    return [(str(path),)] if isinstance(path, URIRef) else []
