"""What a reader sees of a store. On disk it never changes; in memory it shows later writes too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path
from typing import ClassVar

from pyoxigraph import DefaultGraph, Literal, Quad, Store

from getess.abstracts.model import Site
from getess.store import vocabulary as v
from getess.store.catalogue import DomainEntry, all_prefixes
from getess.store.errors import StoreError
from getess.store.from_rdf import read_site
from getess.store.nodes import clean, site_node
from getess.store.query import Result, names_graphs, run_query
from getess.store.topics.rdf import stored_tree_quads


@dataclass(frozen=True, eq=False)
class Snapshot:
    database: Store
    path: Path | None
    """Where the database lies; None in memory."""
    domains: Mapping[str, DomainEntry]
    rebuilt: datetime | None = field(default=None, kw_only=True)
    """When its database was last made anew."""
    is_remote: ClassVar[bool] = False
    """Whether `database` is empty, and only the methods lead to the data."""

    @property
    def prefixes(self) -> dict[str, str]:
        return all_prefixes(self.domains)

    def site_names(self) -> list[str]:
        # A site's node names its evidence graph, which tells it from a thing that happens to be a web site.
        return sorted(
            name.object.value
            for site in self.database.quads_for_pattern(None, v.TYPE, v.WEB_SITE, DefaultGraph())
            for name in self.database.quads_for_pattern(site.subject, v.SITE, None, DefaultGraph())
            if isinstance(name.object, Literal) and site_node(name.object.value) == site.subject
        )

    def select(self, names: Sequence[str]) -> list[str]:
        """The sites that a user means by these names; all of them for no name."""
        return sorted(set(map(self._find, names))) if names else self.site_names()

    def has(self, name: str) -> bool:
        return Quad(site_node(name), v.TYPE, v.WEB_SITE) in self.database

    def site(self, name: str) -> Site:
        return read_site(self.database, self._find(name))

    def query(self, sparql: str, prefixes: Mapping[str, str] | None = None) -> Result:
        return run_query(sparql, {**self.prefixes, **(prefixes or {})}, self.data(graphs=names_graphs(sparql)))

    def evaluates_correctly(self) -> bool:
        """Where not, views and questions must run on a copy."""
        return True

    def ledger_quads(self) -> Iterable[Quad]:
        return self.database.quads_for_pattern(None, None, None, v.LEDGER)

    def tree_quads(self) -> Iterable[Quad]:
        return stored_tree_quads(self.database)

    def data(self, *, graphs: bool) -> Path | Iterable[Quad]:
        """For an evaluator. Most quads are evidence, which only a query that can name a graph needs to see."""
        return self.path or self.database.quads_for_pattern(None, None, None, None if graphs else DefaultGraph())

    def _find(self, name: str) -> str:
        for candidate in (name, name.lower().removeprefix("www.")):
            if self.has(candidate):
                return clean(candidate)
        for site in filter(self.has, self._sites_called(clean(candidate))):
            return site
        close = get_close_matches(name, self.site_names(), n=1)
        advice = f'Did you mean "{close[0]}"?' if close else "The view pages shows the sites that it has."
        raise StoreError(f'The store has no site "{name}". {advice}')

    def _sites_called(self, alias: str) -> Iterable[str]:
        for visit in self.database.quads_for_pattern(None, v.ALIAS, Literal(alias), v.LEDGER):
            for site in self.database.quads_for_pattern(visit.subject, v.SITE, None, v.LEDGER):
                if isinstance(site.object, Literal):
                    yield site.object.value
