"""What a reader sees of a store in a service. Each site is read in one request, but a later one may be newer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar

from pyoxigraph import Quad, Store

from getess.abstracts.model import Site
from getess.store.errors import StoreError
from getess.store.folder import MANIFEST, Folder
from getess.store.from_rdf import read_site
from getess.store.nodes import clean
from getess.store.query import Result
from getess.store.remote.asking import answer
from getess.store.remote.outbox import Outbox, warn, warn_of_unsent
from getess.store.remote.rules import Rules
from getess.store.remote.service import Service
from getess.store.snapshot import Snapshot
from getess.store.topics.rdf import stored_tree_quads


@dataclass(frozen=True, eq=False)
class RemoteSnapshot(Snapshot):
    is_remote: ClassVar[bool] = True
    service: Service
    _listed: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, service: Service) -> "RemoteSnapshot":
        """It needs no local folder, and makes none."""
        catalogue = service.catalogue()
        domains, folder = dict(Rules.of(catalogue, service).domains), service.address.folder(catalogue.ids)
        if (folder / MANIFEST).exists() and (outbox := Outbox(folder)).store_id() in catalogue.ids:
            warn_of_unsent(outbox)
            known = Folder(folder, create=False).manifest().domains
            domains |= {name: replace(domains[name], path=known[name].path) for name in domains.keys() & known.keys()}
        return cls(Store(), None, domains, service)

    def site_names(self) -> list[str]:
        self._listed.update(names := self.service.site_names())
        return names

    def has(self, name: str) -> bool:
        return name in self._listed or bool(self.service.digests("site", [clean(name)]))

    def site(self, name: str) -> Site:
        if not (quads := self.service.site_quads(name := self._find(name))):
            raise StoreError(f'The site "{name}" was removed from the store just now. Run the command again.')
        (database := Store()).extend(quads)
        return read_site(database, name)

    def query(self, sparql: str, prefixes: Mapping[str, str] | None = None) -> Result:
        return answer(self.service, sparql, {**self.prefixes, **(prefixes or {})})

    def evaluates_correctly(self) -> bool:
        if not (is_correct := self.service.evaluates_correctly()):
            warn("The service answers a test query wrongly, so all sites are downloaded and the query runs here.")
        return is_correct

    def ledger_quads(self) -> Iterable[Quad]:
        return self.service.ledger_quads()

    def tree_quads(self) -> Iterable[Quad]:
        (database := Store()).extend(self.service.tree_quads())
        return stored_tree_quads(database)

    def _sites_called(self, alias: str) -> Iterable[str]:
        return self.service.sites_called(alias)
