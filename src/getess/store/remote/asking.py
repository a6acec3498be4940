"""A user's query, put so that the service answers it as an embedded store would."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from pyoxigraph import NamedNode

from getess.store import vocabulary as v
from getess.store.errors import QueryError, Rejected
from getess.store.nodes import site_node
from getess.store.query import OPAQUE, Query, Result, Solutions, Triples, check_syntax, named_terms, skeleton
from getess.store.remote.address import DEFAULT_GRAPH, UNNAMED
from getess.store.remote.client import Parameters
from getess.store.remote.layout import Layout, inert
from getess.store.remote.service import Service

_ROUND = 100
"""A limit that someone set is a multiple of this."""
_IN_SERVICE = "__in_service"
"""Ends the variables that are added to a query."""
_NAME = r"(?<![\w:-])[\w-]*:\w[\w-]*"
_TOKEN = re.compile(rf"{OPAQUE.pattern}|{_NAME}|\w+")


def answer(service: Service, sparql: str, prefixes: Mapping[str, str]) -> Result:
    gives_triples = check_syntax(Query(sparql, prefixes)) == "triples"
    layout, terms = service.layout, named_terms(sparql, prefixes)
    default, named, is_known = _graphs(service, sparql, terms)
    text = _declarations(sparql, prefixes) + inert(_with_graph_names(sparql, terms, named, layout))
    graphs = (("default-graph-uri", default), ("named-graph-uri", named)) if is_known else ()
    dataset = [(parameter, layout.outward(iri)) for parameter, iris in graphs for iri in iris]
    try:
        if gives_triples:
            return Triples(tuple(sorted(service.client.triples(text, dataset), key=str)), prefixes)
        if not isinstance(solutions := service.client.solutions(text, dataset), Solutions):
            return solutions
        if solutions.columns == ("__ASK_RETVAL",):  # As older versions of Virtuoso answer ASK.
            return any(cell.value in ("1", "true") for (cell,) in solutions.rows)
        if _has_more(service, text, dataset, len(solutions.rows)):
            raise service.client.limited()
    except Rejected as error:
        raise QueryError(f"The query failed: {error}") from None
    kept = [place for place, column in enumerate(solutions.columns) if not column.endswith(_IN_SERVICE)]
    rows = [tuple(row[place] for place in kept) for row in solutions.rows]
    return Solutions(tuple(solutions.columns[place] for place in kept), rows).table()


def _declarations(sparql: str, prefixes: Mapping[str, str]) -> str:
    """On the first line, so that the service counts lines as the user does. Some refuse a prefix declared twice."""
    own = re.findall(r"(?i)\bPREFIX\s*([\w.-]{0,200}):", skeleton(sparql))
    used = (name for name in prefixes if f"{name}:" in sparql and name not in own)
    return "".join(f"PREFIX {name}: {NamedNode(prefixes[name])} " for name in used)


def _graphs(service: Service, sparql: str, terms: Mapping[str, str]) -> tuple[list[str], list[str], bool]:
    """The default and the named graphs, as a folder calls them, and whether the service is to see only those."""
    tokens = [token for token in _TOKEN.findall(sparql) if token[0] != "#"]
    words = [token.upper() for token in tokens]

    def after(keyword: str) -> set[str | None]:
        """None for a variable, or a name that only the service's parser can resolve."""
        found = (
            terms.get(token)
            for word, token in zip(words, tokens[1:], strict=False)
            if word == keyword and token.upper() != "NAMED"
        )
        return {iri if iri and ":" in iri else None for iri in found}

    if "FROM" in words:  # It is repeated as parameters: a union default graph can override the keyword.
        default, named = after("FROM"), after("NAMED")
        is_known = None not in default | named
    else:
        default, named, is_known = {service.layout.graph}, after("GRAPH"), service.layout.graph != UNNAMED
    if None in named:
        named |= {v.LEDGER.value, *(site_node(name).value for name in service.site_names())}
    return sorted(filter(None, default)), sorted(filter(None, named)), is_known


def _with_graph_names(sparql: str, terms: Mapping[str, str], named: Sequence[str], layout: Layout) -> str:
    """The service's names for graphs. A variable still gets a folder's, so that it joins with the site's node."""
    if layout.graph == DEFAULT_GRAPH:
        return sparql
    pairs = " ".join(f"(<{iri}> <{layout.outward(iri)}>)" for iri in named)
    tokens = [token for token in _TOKEN.finditer(sparql) if token[0][0] != "#"]
    for keyword, name in reversed(list(pairwise(tokens))):
        if keyword[0].upper() == "GRAPH" and name[0][0] in "?$":
            new = f"VALUES ({name[0]} {name[0]}{_IN_SERVICE}) {{ {pairs} }} GRAPH {name[0]}{_IN_SERVICE}"
        elif keyword[0].upper() in ("GRAPH", "FROM", "NAMED") and (iri := terms.get(name[0])):
            new = f"{keyword[0]} {name[0] if layout.outward(iri) == iri else f'<{layout.outward(iri)}>'}"
        else:
            continue
        sparql = sparql[: keyword.start()] + new + sparql[name.end() :]
    return sparql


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
