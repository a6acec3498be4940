"""Views that cannot run, or that ask for terms which no fact has."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pyoxigraph import NamedNode, Store

from getess.knowledge import terms
from getess.knowledge.compile import Compiled
from getess.knowledge.findings import Finding, Position, guess
from getess.store import vocabulary
from getess.store.catalogue import DomainEntry, all_prefixes, read_views, usable_prefixes
from getess.store.errors import QueryError
from getess.store.query import named_terms
from getess.store.snapshot import Snapshot
from getess.store.views import view_rows

_TRIAL = "~"
"""A name that no other view has."""


def broken_views(compiled: Compiled, *, only_own: bool) -> Iterator[Finding]:
    known = {str(node) for triple in compiled.written.positions for node in triple}
    known |= {term.value for term in vars(vocabulary).values() if isinstance(term, NamedNode)}
    for domain in (domain for domain in compiled.domains if not (only_own and domain.is_built_in)):
        prefixes = usable_prefixes(domain)
        for path in domain.views:
            try:
                query = read_views([path])[path.stem]
                empty = Snapshot(Store(), None, {domain.name: DomainEntry(prefixes, {_TRIAL: query})})
                table = view_rows(empty, _TRIAL)
            except QueryError as error:
                cause = str(error).removeprefix(f"View {_TRIAL}: ").partition("\n")[0].rstrip(".")
                line = re.search(r"at line (\d+)", cause)
                yield Finding("view", Position(path, int(line[1]) if line else None), f"{cause}.", "Correct the query.")
            else:
                yield from _unknown_terms(path, query, {**all_prefixes({}), **prefixes}, known)
                yield from _unbound_columns(path, query, table.columns)


def _unbound_columns(path: Path, query: str, columns: Sequence[str]) -> Iterator[Finding]:
    names = re.findall(r"[?$](\w+)", query)
    for name in () if re.search(r"(?i)SELECT\s+(?:DISTINCT\s+)?\*", query) else columns:
        if names.count(name) == 1 and not re.search(rf"(?i)\bAS\s+[?$]{re.escape(name)}\b", query):
            remedy = guess(name, set(names) - {name}, "Give it a pattern, or take it out.")
            yield Finding("view", Position(path), f"Nothing fills the column ?{name}.", remedy, "warning")


def _unknown_terms(path: Path, query: str, prefixes: dict[str, str], known: set[str]) -> Iterator[Finding]:
    for written, iri in named_terms(query, prefixes).items():
        name = terms.local_name(iri)
        if name and iri not in known and not iri.startswith((terms.XSD, terms.RDF)):
            neighbours = [terms.local_name(other) for other in known if other.startswith(iri.removesuffix(name))]
            position = Position(path, query.count("\n", 0, query.find(written)) + 1)
            remedy = guess(name, neighbours, "Define it, or take it out of the view.")
            yield Finding("view", position, f"{written} is in none of the loaded domains.", remedy, "warning")
