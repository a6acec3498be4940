"""Run SPARQL. A query that Oxigraph is evaluating ignores signals, so it runs in a process that can be ended."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias

from pyoxigraph import (
    Literal,
    NamedNode,
    Quad,
    QueryResultsFormat,
    QuerySolutions,
    RdfFormat,
    Triple,
    parse,
    parse_query_results,
    serialize,
)

from getess.abstracts.model import Ref
from getess.knowledge.terms import XSD
from getess.store.errors import QueryError, QuerySyntaxError
from getess.store.nodes import value_of
from getess.store.process import evaluate

Scalar: TypeAlias = str | bool | int | Decimal | float
Cell: TypeAlias = Scalar | list[Scalar] | None


@dataclass(frozen=True, slots=True)
class Table:
    """The answer to SELECT, or a view. IRIs and dates are strings; what is unbound is None."""

    columns: tuple[str, ...]
    rows: tuple[dict[str, Cell], ...]


@dataclass(frozen=True, slots=True)
class Triples:
    """The answer to CONSTRUCT or DESCRIBE."""

    triples: tuple[Triple, ...]
    prefixes: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Solutions:
    """The answer to SELECT as RDF terms."""

    columns: tuple[str, ...]
    rows: Sequence[tuple[Any, ...]]

    @classmethod
    def of(cls, found: QuerySolutions) -> "Solutions":
        return cls(tuple(variable.value for variable in found.variables), list(map(tuple, found)))

    def table(self) -> Table:
        return _table(self.columns, self.rows)


Result: TypeAlias = Table | Triples | bool

_STRING = XSD + "string"
# Comments, strings, IRIs and variables. Good enough to word a message or spot a keyword; it guards nothing.
OPAQUE = re.compile(
    r'''#.*|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^<>\s]*>|[?$]\w+'''
)
_UPDATE = re.compile(r"(?<![\w:-])(INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|COPY|MOVE|ADD)(?![\w:-])", re.IGNORECASE)
_FORM = re.compile(r"(?<![\w:-])(SELECT|ASK|CONSTRUCT|DESCRIBE)(?![\w:-])", re.IGNORECASE)
_SERVICE = re.compile(r"(?<![\w:-])SERVICE(?![\w:-])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Query:
    sparql: str
    prefixes: Mapping[str, str]
    dataset: tuple[Sequence[str], Sequence[str]] | None = None
    """The default and the named graphs, in the place of those that the query names."""
    solutions: str | None = QueryResultsFormat.JSON.media_type
    """The media type for the answer to SELECT or ASK; None if there is none that the asker can read."""
    triples: str | None = RdfFormat.N_TRIPLES.media_type
    """That for the answer to CONSTRUCT or DESCRIBE."""
    rows: int | None = None
    """The most rows or triples that the answer may have."""
    gives_way: bool = False
    """Whether it goes on at a lower priority once it proves to be long."""

    def request(self, data: Path | Iterable[Quad], *, edition: str = "", memory: int | None = None) -> bytes:
        """For an evaluator, which keeps a database open until it is asked about another edition; without one, not."""
        quads = b"" if isinstance(data, Path) else serialize(data, format=RdfFormat.N_QUADS) or b""
        fields = {name: getattr(self, name) for name in ("dataset", "solutions", "triples", "rows", "gives_way")}
        fields |= {"query": self.sparql, "prefixes": dict(self.prefixes), "edition": edition, "memory": memory}
        return json.dumps({**fields, "path": str(data) if isinstance(data, Path) else None}).encode() + b"\n" + quads

    def checked(self, answer: bytes) -> tuple[str, bytes]:
        """The kind of an evaluator's answer and its content. The kind is "solutions", "triples" or "unacceptable"."""
        kind, _, content = answer.partition(b"\n")
        if kind == b"syntax":
            raise _explain(content.decode(), self.sparql, self.prefixes)
        if kind == b"failure":
            raise QueryError(f"The query failed: {content.decode()}")
        if kind == b"rows":
            raise QueryError(
                f"The answer has more than {self.rows:,} rows or triples, the limit of this server (--max-rows). "
                "Ask for it in parts, with ORDER BY, LIMIT and OFFSET."
            )
        return kind.decode(), content

    def result(self, kind: str, content: bytes) -> Result:
        """From an answer in the default media types."""
        if kind == "triples":
            triples = {quad.triple for quad in parse(content, RdfFormat.N_TRIPLES)}
            return Triples(tuple(sorted(triples, key=str)), self.prefixes)
        solutions = parse_query_results(content, QueryResultsFormat.JSON)
        if not isinstance(solutions, QuerySolutions):
            return bool(solutions)
        return _table(tuple(variable.value for variable in solutions.variables), solutions)


def run_query(sparql: str, prefixes: Mapping[str, str], data: Path | Iterable[Quad]) -> Result:
    """Answer a query from the database in a folder, or from the quads given, in another process."""
    query = Query(sparql, prefixes)
    return query.result(*query.checked(evaluate(query.request(data))))


def check_syntax(query: Query) -> str:
    """Raises what running it would for a mistake, an update or SERVICE. Gives "solutions" or "triples"."""
    # With no media type to answer in, the evaluator only says which one it lacks.
    answer = evaluate(replace(query, solutions=None, triples=None).request(()))
    if answer.startswith(b"failure"):  # A service may well have a function that Oxigraph lacks.
        form = _FORM.search(skeleton(query.sparql))
        return "triples" if form and form[1].upper() in ("CONSTRUCT", "DESCRIBE") else "solutions"
    return query.checked(answer)[1].decode()


def skeleton(sparql: str) -> str:
    """The keywords, prefixed names and punctuation of a query."""
    return OPAQUE.sub(" ", sparql)


def names_graphs(sparql: str) -> bool:
    """False only where it surely does not."""
    return any(keyword in sparql.upper() for keyword in ("GRAPH", "FROM"))


def named_terms(sparql: str, prefixes: Mapping[str, str]) -> dict[str, str]:
    """The IRIs in a query, by how it writes them."""
    known = {**prefixes, **dict(re.findall(r"(?i)\bPREFIX\s*([\w.-]{0,200}):\s*<([^<>\s]*)>", sparql))}
    prefixed = re.finditer(r"(?<![\w:-])([\w-]*):(\w[\w-]*)", skeleton(sparql))
    whole = (token for token in OPAQUE.findall(sparql) if token.startswith("<"))
    return {name[0]: known[name[1]] + name[2] for name in prefixed if name[1] in known} | {t: t[1:-1] for t in whole}


def _table(columns: tuple[str, ...], solutions: Iterable[Iterable[object]]) -> Table:
    rows = ([None if node is None else _cell(node) for node in row] for row in solutions)
    return Table(columns, tuple(dict(zip(columns, row, strict=True)) for row in rows))


def _cell(node: object) -> Cell:
    if not isinstance(node, Literal):
        return node.value if isinstance(node, NamedNode) else str(node)
    if (datatype := node.datatype.value) == _STRING:
        return node.value
    if datatype in (XSD + "double", XSD + "float"):
        # INF and NaN stay strings: JSON has no such numbers.
        finite = re.fullmatch(r"[+-]?[0-9]++\.?[0-9]*([eE][+-]?[0-9]{1,2})?", node.value)
        return float(node.value) if finite else node.value
    value = value_of(node)
    return node.value if isinstance(value, date | time | Ref) else value


def _explain(error: str, sparql: str, prefixes: Mapping[str, str]) -> QueryError:
    bare = skeleton(sparql)
    if update := _UPDATE.search(bare):
        return QueryError(
            f"{update[1].upper()} is an update, and a store is only changed by extracting into it. "
            "Use SELECT, ASK, CONSTRUCT or DESCRIBE."
        )
    if _SERVICE.search(bare):
        return QueryError("SERVICE is refused: a query reads this store and never the network.")
    position = re.match(r"error at (\d+):(\d+): (.*)", error, re.DOTALL)
    if not position:
        return QueryError(f"The query has a syntax error: {error}")
    line, column, cause = int(position[1]), int(position[2]), " ".join(position[3].split())
    # Oxigraph names the alternative that it tried last, which does not give an unknown prefix away.
    declared = {*prefixes, *re.findall(r"(?i)\bPREFIX\s*([\w.-]{0,200}):", bare)}
    if unknown := [name for name in re.findall(r"(?<![\w:-])([^\W\d_][\w-]*):", bare) if name not in declared]:
        cause = f'the prefix "{unknown[0]}:" is not declared. Predeclared are: {", ".join(prefixes)}'
    elif not _FORM.search(bare):
        cause = "a query needs SELECT, ASK, CONSTRUCT or DESCRIBE"
    elif unclosed := [pair for pair in ("{}", "()", "[]") if bare.count(pair[0]) > bare.count(pair[1])]:
        cause = f'a "{unclosed[0][0]}" is not closed'
    elif len(cause) > 120:  # Whole pages of character ranges.
        cause = "the query cannot go on like this"
    text = "".join(sparql.split("\n")[line - 1 : line]).expandtabs(1)
    start = max(column - 60, 0)
    return QuerySyntaxError(
        f"Syntax error in the query at line {line}, column {column}: {cause}\n"
        f"  {text[start : start + 100].rstrip()}\n  {'^':>{column - start}}",
        line,
        column,
    )
