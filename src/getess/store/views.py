"""Views: saved SELECT queries whose solutions are folded into one row per thing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain, count, takewhile
from urllib.parse import unquote

from pyoxigraph import Store

from getess.knowledge.domains import ONTOLOGY_FOLDER
from getess.knowledge.terms import local_name
from getess.store.catalogue import DomainEntry, all_prefixes, built_in, default_class
from getess.store.confidence import confident
from getess.store.errors import QueryError
from getess.store.period import Period
from getess.store.query import Cell, Result, Scalar, Table, named_terms, names_graphs, skeleton
from getess.store.snapshot import Snapshot
from getess.store.to_rdf import evidence_quads, fact_quads

_SITE_COLUMN = "site"
_FOR = "default_for"
_DIRECTIVE = re.compile(r"^#\+[ \t]*(\w+)[ \t]*:(.*)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class View:
    name: str
    query: str
    prefixes: Mapping[str, str] = field(default_factory=dict)
    """Those of its own domain, which win over any other's."""
    domain: str = ""

    def declared(self, directive: str) -> list[str]:
        """The names after it, unchecked."""
        lines = (names for key, names in _DIRECTIVE.findall(self.query) if key == directive)
        return re.findall(r"\w+", " ".join(lines))

    def standing_alone(self, predeclared: Mapping[str, str]) -> str:
        """Its query, with those of its prefixes that mean something else in the store."""
        own = ((name, iri) for name, iri in self.prefixes.items() if predeclared.get(name) != iri)
        return "".join(f"PREFIX {name}: <{iri}>\n" for name, iri in own) + self.query

    def directives(self, columns: Sequence[str]) -> dict[str, list[str]]:
        """The columns that it declares as "key" and as "lists"."""
        return _directives(self.query, columns)


def find_views(remembered: Mapping[str, DomainEntry] | None = None) -> dict[str, View]:
    """The built-in views, and those of the domains given. One whose name is taken is called DOMAIN.NAME.

    Written views get their names first, and take the place of the default views of the classes that they name.
    """
    remembered, prefixes = remembered or {}, all_prefixes(remembered or {})
    own = [
        (domain, View(*view, entry.prefixes, domain))
        for domain, entry in remembered.items()
        for view in entry.views.items()
    ]
    written = [(domain, view) for domain, view in own if not default_class(view.query)]
    covered = {iri for _, view in written for iri in named_terms(view.query, {**prefixes, **view.prefixes}).values()}
    defaults = [(domain, view) for domain, view in own if (iri := default_class(view.query)) and iri not in covered]
    views = {name: View(name, query, domain=_homes()[name]) for name, query in built_in().views.items()}
    for domain, view in (*written, *defaults):
        name = f"{domain}.{view.name}" if view.name in views else view.name
        views.setdefault(name, replace(view, name=name))
    return dict(sorted(views.items()))


@cache
def _homes() -> dict[str, str]:
    return {path.stem: path.parents[1].name for path in ONTOLOGY_FOLDER.glob("*/views/*.rq")}


def description_of(query: str) -> str:
    """The comment with which it begins."""
    if iri := default_class(query):
        return f"One row per thing of the class {local_name(iri)}."
    lines = takewhile(lambda line: line.startswith("#") and not line.startswith("#+"), query.strip().splitlines())
    return " ".join(line.lstrip("#").strip() for line in lines).strip()


def find_view(name: str, remembered: Mapping[str, DomainEntry] | None = None) -> View:
    views = find_views(remembered)
    if name not in views:
        raise QueryError(f'There is no view "{name}". Choose one of: {", ".join(views)}.')
    return views[name]


def view_for(format: str, remembered: Mapping[str, DomainEntry] | None = None) -> str | None:
    """The view that says it is the default of a format; a built-in one before a user's."""
    views = sorted(find_views(remembered).values(), key=lambda view: view.name not in built_in().views)
    wanted = (
        v.name for v in views for key, names in _DIRECTIVE.findall(v.query) if key == _FOR and format in names.split()
    )
    return next(wanted, None)


def view_rows(
    snapshot: Snapshot,
    name: str,
    *,
    sites: Sequence[str] = (),
    min_confidence: float = 0.0,
    period: Period | None = None,
) -> Table:
    view = find_view(name, snapshot.domains)
    wanted = snapshot.select(sites) if sites else ()
    with naming(view):
        source = confident_part(snapshot, min_confidence, evidence=names_graphs(view.query))
        table = folded(view, source.query(view.query, view.prefixes))
    # The query sees every site, because a row about one site may compare it with others.
    return narrowed(name, table, wanted, period)


@contextmanager
def naming(view: View) -> Iterator[None]:
    """Puts its name before an error's message."""
    try:
        yield
    except QueryError as error:
        raise type(error)(f"View {view.name}: {error}") from None


def folded(view: View, solutions: Result) -> Table:
    if not isinstance(solutions, Table):
        raise QueryError("A view must be a SELECT query.")
    return _fold(solutions, view.query)


def narrowed(name: str, table: Table, sites: Sequence[str], period: Period | None) -> Table:
    """The rows of a view that are about these sites, if any are given, and lie in the period."""
    try:
        table = period.select(table) if period else table
        if not (wanted := set(sites)):
            return table
        if _SITE_COLUMN not in table.columns:
            raise QueryError(f'It has no column "{_SITE_COLUMN}", so it cannot be limited to some sites.')
    except QueryError as error:
        raise QueryError(f"View {name}: {error}") from None
    return Table(table.columns, tuple(row for row in table.rows if wanted.intersection(listed(row[_SITE_COLUMN]))))


def confident_part(snapshot: Snapshot, minimum: float = 0.0, *, evidence: bool = False) -> Snapshot:
    """What a view or question runs on: a copy in memory, unless the snapshot itself will do."""
    if minimum <= 0 and snapshot.evaluates_correctly():
        return snapshot
    database = Store()
    database.extend(snapshot.ledger_quads())
    database.extend(snapshot.tree_quads())
    for name in snapshot.site_names():
        site = confident(snapshot.site(name), minimum)
        database.extend(fact_quads(site) + (evidence_quads(site) if evidence else []))
    return Snapshot(database, None, snapshot.domains)


def _fold(solutions: Table, query: str) -> Table:
    """Merge the solutions that share a key. A view can then give each value in a solution of its own, with UNION."""
    declared = _directives(query, solutions.columns)
    if declared["spread"]:
        solutions = _spread(solutions, declared["spread"])
    lists = set(declared["lists"])
    key = declared["key"] or [column for column in solutions.columns if column not in lists]
    groups: dict[tuple[_Rank, ...], dict[str, set[Scalar]]] = {}
    for solution in solutions.rows:
        group = groups.setdefault(tuple(_rank(solution[column]) for column in key), {})
        for column, cell in solution.items():
            if cell is not None:
                group.setdefault(column, set()).update(listed(cell))

    def cell_of(group: dict[str, set[Scalar]], column: str) -> Cell:
        values = sorted(group[column], key=_rank) if column in group else []
        return values if column in lists else next(iter(values), None)

    has_own_order = re.search(r"(?i)\bORDER\s+BY\b", skeleton(query).rpartition("}")[2])
    order = groups if has_own_order else sorted(groups)
    rows = ({column: cell_of(groups[rank], column) for column in solutions.columns} for rank in order)
    return Table(solutions.columns, tuple(rows))


def _spread(solutions: Table, pair: Sequence[str]) -> Table:
    """Each value of the first column becomes a column, named for the end of that IRI, with the values of the second."""
    if len(pair) != 2:
        raise QueryError('"#+ spread:" takes two columns: one with names, and one with values.')
    columns, added = [column for column in solutions.columns if column not in pair], dict[str, str]()
    for key in sorted({str(row[pair[0]]) for row in solutions.rows if row[pair[0]] is not None}):
        name = unquote(local_name(key))
        added[key] = next(one for one in chain([name], (f"{name}_{n}" for n in count(2))) if one not in columns)
        columns.append(added[key])
    rows = ({**row, added[key]: row[pair[1]]} if (key := str(row[pair[0]])) in added else row for row in solutions.rows)
    return Table(tuple(columns), tuple({column: row.get(column) for column in columns} for row in rows))


def _directives(query: str, columns: Sequence[str]) -> dict[str, list[str]]:
    declared: dict[str, list[str]] = {"key": [], "lists": [], "spread": []}
    for directive, names in _DIRECTIVE.findall(query):
        if directive == _FOR:
            continue
        if directive not in declared:
            raise QueryError(
                f'"#+ {directive}:" means nothing. Use "#+ key:", "#+ lists:", "#+ spread:" or "#+ {_FOR}:".'
            )
        for name in re.findall(r"\w+", names):
            if name not in columns:
                raise QueryError(f'"#+ {directive}:" names "{name}", but the columns are: {", ".join(columns)}.')
            declared[directive].append(name)
    return declared


_Rank = tuple[int, Scalar]


def _rank(cell: Cell) -> _Rank:
    """Makes any two cells comparable: nothing, then numbers, then strings."""
    if cell is None or isinstance(cell, list):
        return 0, 0
    return (2, cell) if isinstance(cell, str) else (1, cell)


def listed(cell: Cell) -> list[Scalar]:
    return cell if isinstance(cell, list) else [] if cell is None else [cell]
