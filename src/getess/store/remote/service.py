"""What getess itself reads from a service: its catalogue, and whole graphs."""

import re
import secrets
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, get_args

from pyoxigraph import Literal, Quad

from getess.store import vocabulary as v
from getess.store.errors import Rejected, ServiceError, StoreError
from getess.store.nodes import site_node
from getess.store.query import Solutions
from getess.store.remote.address import Address, shown
from getess.store.remote.client import Client
from getess.store.remote.layout import (
    DIGEST,
    FORMAT,
    FORMAT_VERSION,
    RULE,
    SALT,
    STORE_ID,
    Kind,
    Layout,
    inert,
    name_term,
)


@dataclass(frozen=True, slots=True)
class Catalogue:
    ids: tuple[str, ...]
    """The store has several where machines founded it at the same moment."""
    salt: str
    """Of the list of what is forgotten, which all writers share."""
    rules: Mapping[str, str]
    """JSON, by the IRI of its node."""


class Service:
    def __init__(self, address: Address) -> None:
        self.address, self.client, self.layout = address, Client(address), Layout(address.graph)

    def catalogue(self) -> Catalogue:
        if not (found := self.find_catalogue()):
            raise StoreError(
                f"There is no store at {self.address}. "
                "Check --graph, or make one with: getess extract SOURCE --store URL"
            )
        return found

    def find_catalogue(self) -> Catalogue | None:
        graph = self.layout.catalogue
        rows = self._rows(f"GRAPH {graph} {{ {{ {graph} ?key ?value }} UNION {{ ?key {RULE} ?value }} }}", "key value")
        said = {key.value: value.value for key, value in sorted(rows, key=str) if key not in (STORE_ID, SALT)}
        if (version := said.pop(FORMAT.value, None)) is None:
            return None
        if version != str(FORMAT_VERSION):
            raise StoreError(
                f"The store {self.address} has format version {version[:20]}, and this getess reads up to "
                f"version {FORMAT_VERSION}. Upgrade getess, or extract into another graph."
            )
        ids, salts = (sorted(value.value for key, value in rows if key == wanted) for wanted in (STORE_ID, SALT))
        if not (ids and salts and all(re.fullmatch(r"[0-9a-f]{32}", one) for one in ids + salts)):  # Ids name folders.
            raise self.damaged()
        return Catalogue(tuple(ids), salts[0], said)

    def found(self, salt: str) -> Catalogue:
        try:
            self.client.update(self.layout.founding(secrets.token_hex(16), salt or secrets.token_hex(16)))
        except Rejected as error:
            raise ServiceError(f"{error}\nIt may be read-only, or need --update-url.") from None
        if not (catalogue := self.find_catalogue()):
            raise self.unheeded()
        return catalogue

    def damaged(self) -> StoreError:
        return StoreError(f"The graph {self.layout.catalogue} of {self.address} is damaged. Restore it from a backup.")

    def unheeded(self) -> ServiceError:
        return ServiceError(
            f"{shown(self.address.update_url)} took an update, and {self.address} does not show it. "
            "Check that --update-url leads to the same dataset, and that no other run writes the same site."
        )

    def evaluates_correctly(self) -> bool:
        """A sample of what views and questions need. Virtuoso 7.2.5 answers it, and them, with empty cells."""
        graph = self.layout.catalogue
        query = (
            f"SELECT ?id ?salt WHERE {{ ?store {FORMAT} ?version OPTIONAL {{ {{ ?store {STORE_ID} ?id }} "
            f"UNION {{ ?store {SALT} ?salt FILTER NOT EXISTS {{ ?store {RULE} ?salt }} }} "
            f"UNION {{ ?store {RULE} ?rule . ?any {FORMAT} ?version }} }} }}"
        )
        found = self.client.solutions(query, [("default-graph-uri", graph.value)])
        rows = found.rows if isinstance(found, Solutions) else ()
        return {tuple(cell is None for cell in row) for row in rows} == {(True, False), (False, True)}

    def restore_target(self) -> int:
        """Gives the number of sites whose node it lacked. The trees of topics have most likely gone with them."""
        layout, node = self.layout, f"?node {v.TYPE} {v.WEB_SITE}"
        sites, trees = (f"GRAPH {layout.catalogue} {{ ?part {name_term(kind)} ?name }}" for kind in get_args(Kind))
        lacking = set(self._rows(f"{sites} GRAPH ?part {{ {node} }} MINUS {{ {layout.in_target(node)} }}", "part"))
        for (part,) in (*self._rows(trees, "part"), *lacking) if lacking else ():
            self.client.update(layout.publishing(part))
        return len(lacking)

    def site_names(self) -> list[str]:
        rows = self._rows(f"GRAPH {self.layout.catalogue} {{ ?part {name_term('site')} ?name }}", "name")
        return sorted(name.value for (name,) in rows)

    def digests(self, kind: Kind, names: Collection[str]) -> dict[str, str]:
        """Of those that it has."""
        parts = {self.layout.facts(kind, name): name for name in names}
        values = " ".join(map(str, parts))
        pattern = f"VALUES ?part {{ {values} }} GRAPH {self.layout.catalogue} {{ ?part {DIGEST} ?digest }}"
        return {parts[part]: digest.value for part, digest in self._rows(pattern, "part digest")} if parts else {}

    def site_quads(self, name: str) -> list[Quad]:
        """As an embedded store has them. They are read in one request, and so are of one state."""
        facts, evidence, home = self.layout.facts("site", name), self.layout.evidence(name), site_node(name)
        pattern = f"{{ GRAPH {facts} {{ ?s ?p ?fact }} }} UNION {{ GRAPH {evidence} {{ ?s ?p ?reason }} }}"
        return [
            Quad(s, p, reason, home) if fact is None else Quad(s, p, fact)
            for s, p, fact, reason in self._rows(pattern, "s p fact reason")
        ]

    def page_urls(self, name: str) -> list[str]:
        pattern = f"GRAPH {self.layout.facts('site', name)} {{ ?page {v.PAGE_ROLE} ?role ; {v.URL} ?url }}"
        return sorted(url.value for (url,) in self._rows(pattern, "url"))

    def sites_called(self, alias: str) -> list[str]:
        pattern = f"GRAPH {self.layout.ledger} {{ ?visit {v.ALIAS} {inert(str(Literal(alias)))} ; {v.SITE} ?site }}"
        return sorted(site.value for (site,) in self._rows(pattern, "site"))

    def ledger_quads(self) -> Iterator[Quad]:
        return (
            Quad(s, p, o, v.LEDGER) for s, p, o in self._rows(f"GRAPH {self.layout.ledger} {{ ?s ?p ?o }}", "s p o")
        )

    def tree_quads(self) -> Iterator[Quad]:
        for (part,) in self._rows(f"GRAPH {self.layout.catalogue} {{ ?part {name_term('tree')} ?name }}", "part"):
            yield from (Quad(s, p, o) for s, p, o in self._rows(f"GRAPH {part} {{ ?s ?p ?o }}", "s p o"))

    def _rows(self, pattern: str, names: str) -> list[tuple[Any, ...]]:
        """Some services drop rows beyond a limit without a word, so the rows are counted in the same request."""
        columns = ["total", *names.split()]
        counted = f"{{ SELECT (COUNT(*) AS ?total) WHERE {{ {pattern} }} }} UNION {{ {pattern} }}"
        found = self.client.solutions(f"SELECT {' '.join(f'?{name}' for name in columns)} WHERE {{ {counted} }}")
        if not isinstance(found, Solutions) or set(found.columns) != set(columns):
            raise ServiceError(f"{self.address} gave the answer to another query. Is it a SPARQL 1.1 service?")
        total, *places = map(found.columns.index, columns)
        rows = [tuple(row[place] for place in places) for row in found.rows if row[total] is None]
        if [row[total].value for row in found.rows if row[total] is not None] != [str(len(rows))]:
            raise self.client.limited()
        return rows
