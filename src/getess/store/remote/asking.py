"""A user's query, put so that the service answers it as an embedded store would."""

import re
from collections.abc import Iterator, Mapping

from pyoxigraph import NamedNode, Triple

from getess.store.errors import QueryError, Rejected
from getess.store.query import OPAQUE, Query, Result, Solutions, Triples, check_syntax, named_terms, skeleton
from getess.store.remote.address import UNNAMED
from getess.store.remote.client import Parameters
from getess.store.remote.layout import inert
from getess.store.remote.service import Service

_ROUND = 100
"""A limit that someone set is a multiple of this."""
_NAME = r"(?<![\w:-])[\w-]*:\w[\w-]*"
_TOKEN = re.compile(rf"{OPAQUE.pattern}|{_NAME}|\w+")


def answer(service: Service, sparql: str, prefixes: Mapping[str, str]) -> Result:
    gives_triples = check_syntax(Query(sparql, prefixes)) == "triples"
    layout, terms = service.layout, named_terms(sparql, prefixes)
    renamed = {written: f"<{new}>" for written, iri in terms.items() if (new := layout.outward(iri)) != iri}
    text = _declarations(sparql, prefixes) + inert(_TOKEN.sub(lambda token: renamed.get(token[0], token[0]), sparql))
    dataset = list(_dataset(service, sparql, terms))
    try:
        if gives_triples:
            found = service.client.triples(text, dataset)
            triples = {Triple(layout.inward(t.subject), t.predicate, layout.inward(t.object)) for t in found}
            return Triples(tuple(sorted(triples, key=str)), prefixes)
        if not isinstance(solutions := service.client.solutions(text, dataset), Solutions):
            return solutions
        if solutions.columns == ("__ASK_RETVAL",):  # As older versions of Virtuoso answer ASK.
            return any(cell.value in ("1", "true") for (cell,) in solutions.rows)
        if _has_more(service, text, dataset, len(solutions.rows)):
            raise service.client.limited()
    except Rejected as error:
        raise QueryError(f"The query failed: {error}") from None
    return Solutions(solutions.columns, [tuple(map(layout.inward, row)) for row in solutions.rows]).table()


def _declarations(sparql: str, prefixes: Mapping[str, str]) -> str:
    """On the first line, so that the service counts lines as the user does. Some refuse a prefix declared twice."""
    own = re.findall(r"(?i)\bPREFIX\s*([\w.-]{0,200}):", skeleton(sparql))
    used = (name for name in prefixes if f"{name}:" in sparql and name not in own)
    return "".join(f"PREFIX {name}: {NamedNode(prefixes[name])} " for name in used)


def _dataset(service: Service, sparql: str, terms: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The store's graphs and no others, whatever the service takes for its default graph."""
    layout, tokens = service.layout, [token for token in _TOKEN.findall(sparql) if token[0] != "#"]
    words = [token.upper() for token in tokens]

    def after(keyword: str) -> set[str | None]:
        """None for a variable, or a name that only the service's parser can resolve."""
        found = (
            terms.get(token)
            for word, token in zip(words, tokens[1:], strict=False)
            if word == keyword and token.upper() != "NAMED"
        )
        return {layout.outward(iri) if iri and ":" in iri else None for iri in found}

    if "FROM" in words:  # It is repeated as parameters: a union default graph can override the keyword.
        default, named = after("FROM"), after("NAMED")
        if None in default | named:
            return
    elif layout.graph == UNNAMED:
        return
    else:
        default, named = {layout.graph}, after("GRAPH")
        if None in named:
            named |= {layout.ledger.value, *(layout.evidence(name).value for name in service.site_names())}
    for parameter, graphs in (("default-graph-uri", default), ("named-graph-uri", named)):
        yield from ((parameter, graph) for graph in sorted(filter(None, graphs)))


def _has_more(service: Service, text: str, dataset: Parameters, rows: int) -> bool:
    """Whether a round number of rows is a limit that the service keeps quiet about."""
    words = {token[0].upper(): token.start() for token in reversed(list(_TOKEN.finditer(text)))}
    if not rows or rows % _ROUND or "FROM" in words or "SELECT" not in words:  # A subquery can have no FROM.
        return False
    if re.search(rf"(?i)\bLIMIT\s+{rows}\b", skeleton(text).rpartition("}")[2]):
        return False
    prologue, select = text[: words["SELECT"]], text[words["SELECT"] :]
    more = service.client.solutions(f"{prologue} SELECT * WHERE {{ {select}\n}} LIMIT 1 OFFSET {rows}", dataset)
    return isinstance(more, Solutions) and bool(more.rows)
