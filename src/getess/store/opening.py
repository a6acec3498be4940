"""Open a store by its place. Only one in a service loads the code for that."""

import logging
from pathlib import Path
from typing import TypeAlias

from getess.knowledge.plural import counted
from getess.store.embedded import EmbeddedStore
from getess.store.errors import StoreError
from getess.store.folder import MANIFEST
from getess.store.policy import Policy
from getess.store.remote.address import Address
from getess.store.snapshot import Snapshot

Place: TypeAlias = Address | Path | None
"""None is memory."""


def open_store(place: Place, *, create: bool = False) -> EmbeddedStore:
    if not isinstance(place, Address):
        return EmbeddedStore(place, create=create)
    from getess.store.remote.service import Service
    from getess.store.remote.store import RemoteStore

    return RemoteStore(Service(place), create=create)


def read_store(place: Place) -> Snapshot:
    """For queries and exports. Those of a service need no local folder."""
    if not isinstance(place, Address):
        return EmbeddedStore(place).snapshot()
    from getess.store.remote.service import Service
    from getess.store.remote.snapshot import RemoteSnapshot

    return RemoteSnapshot.of(Service(place))


def present_policy(place: Place) -> Policy:
    """The default one where there is no store yet."""
    if not isinstance(place, Address):
        return EmbeddedStore(place).policy() if place and (place / MANIFEST).exists() else Policy()
    from getess.store.remote.rules import Rules
    from getess.store.remote.service import Service

    catalogue = (service := Service(place)).find_catalogue()
    return Rules.of(catalogue, service).policy if catalogue else Policy()


def at_hand(store: EmbeddedStore) -> EmbeddedStore:
    """For what needs more than a service has, and so sees only the sites that were written from here."""
    if others := store.written_elsewhere():
        if not (store.site_names() or store.topics.names() or any(store.snapshot().ledger_quads())):
            raise StoreError(
                "This needs the pages and crawl state that stay on the machine which read the sites, and "
                f"{store.path} has none. Run it there, or name that folder with --local-store. "
                "query, export and ask work from anywhere."
            )
        logging.getLogger("getess").warning(
            "This leaves out %s that other machines wrote to the service.", counted(len(others), "site")
        )
    return store
