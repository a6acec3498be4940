"""The embedded store: Oxigraph in a folder, or in memory."""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from uuid import uuid4

from pyoxigraph import Literal, Quad, Store

from getess.abstracts.model import Site
from getess.gather.page import Page
from getess.knowledge.domains import Domain
from getess.store import vocabulary as v
from getess.store.archive import read_archive, write_archive
from getess.store.catalogue import DomainEntry, to_remember
from getess.store.errors import StoreError
from getess.store.folder import Folder, Manifest, durable, end_lease
from getess.store.from_rdf import stored_facts
from getess.store.ledger import Entry, replace_entries
from getess.store.nodes import site_node
from getess.store.query import Result
from getess.store.snapshot import Snapshot
from getess.store.to_rdf import evidence_quads, fact_quads


@dataclass(frozen=True, slots=True)
class SiteUpdate:
    site: Site
    pages: Sequence[Page]
    """All the pages that the site was merged from."""


@dataclass(frozen=True, slots=True)
class _Batch:
    updates: Sequence[SiteUpdate]
    entries: Sequence[Entry]
    removed: Sequence[str]


class EmbeddedStore:
    """Each call sees the newest complete write, by this process or another. `snapshot` holds one still."""

    def __init__(self, path: Path | None, *, create: bool = False) -> None:
        self.path = path
        with self._reporting("opened"):
            self._place = _Memory() if path is None else _Disk(Folder(path, create=create))

    def write(
        self,
        updates: Iterable[SiteUpdate],
        knowledge_domains: Sequence[Domain],
        *,
        entries: Sequence[Entry] = (),
        removed: Sequence[str] = (),
    ) -> list[str]:
        """Replace these sites and entries, and remove other sites. Gives the sites that were refused as forgotten.

        On disk that happens for all of them or for none, after any other writer is done.
        """
        newest = {site_node(update.site.name): update for update in updates}
        with self._reporting("written"):
            self._place.write(_Batch(list(newest.values()), entries, removed), to_remember(knowledge_domains))
        return []

    def is_forgotten(self, site_name: str) -> bool:
        return False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out, so that pages read in this block are still the newest when it writes."""
        if isinstance(self._place, _Memory):
            yield
            return
        with self._reporting("written"):
            held = self._place.folder.write_lock.acquire()
        with held:
            yield

    def snapshot(self) -> Snapshot:
        with self._reporting("read"):
            return self._place.snapshot()

    def pages(self, site_name: str) -> list[Page]:
        """The pages that a site was merged from; none for a site that is not in the store."""
        with self._reporting("read"):
            return self._place.pages(site_name)

    def site_names(self) -> list[str]:
        return self.snapshot().site_names()

    def site(self, name: str) -> Site:
        return self.snapshot().site(name)

    def query(self, sparql: str) -> Result:
        return self.snapshot().query(sparql)

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, RuntimeError) as error:  # Oxigraph reports damaged files as RuntimeError.
            raise StoreError(f"The store {self.path} cannot be {verb}: {error}") from error


class _Memory:
    def __init__(self) -> None:
        self._snapshot = Snapshot(Store(), None, {})
        self._pages: dict[str, Sequence[Page]] = {}

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def pages(self, name: str) -> list[Page]:
        return list(self._pages.get(name, ()))

    def write(self, batch: _Batch, domains: dict[str, DomainEntry]) -> None:
        database = self._snapshot.database
        database.extend(replace_entries(database, batch.entries))
        for name in batch.removed:
            _remove(database, name)
            self._pages.pop(name, None)
        for update in batch.updates:
            quads = _quads(update.site)
            _remove(database, update.site.name)
            database.extend(quads)
            self._pages[update.site.name] = update.pages
        self._snapshot = Snapshot(database, None, {**self._snapshot.domains, **domains})


class _Disk:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        # Opening a database takes a hundred times as long as looking up a site in it.
        self._open: tuple[int, Snapshot] | None = None

    def snapshot(self) -> Snapshot:
        if (opened := self._open) and opened[0] == self.folder.manifest().snapshot:
            return opened[1]
        manifest, lease = self.folder.lease()
        path = self.folder.database(manifest.snapshot) if manifest.snapshot else None
        snapshot = Snapshot(Store.read_only(str(path)) if path else Store(), path, manifest.domains)
        if lease:
            weakref.finalize(snapshot, end_lease, lease)
        self._open = manifest.snapshot, snapshot
        return snapshot

    def pages(self, name: str) -> list[Page]:
        snapshot = self.snapshot()
        for archive in _archives(snapshot.database, name):
            with (self.folder.path / archive).open("rb") as stream:
                return read_archive(stream, name)
        return []

    def write(self, batch: _Batch, domains: dict[str, DomainEntry]) -> None:
        with self.folder.write_lock:
            self.folder.tidy()
            try:
                old = self.folder.manifest()
                number = old.snapshot + 1
                retired = {name: since for name, since in old.retired.items() if (self.folder.path / name).exists()}
                # Never a name used before: a traceback can keep the database of a failed draft open.
                draft = self.folder.database(number).with_name(f"draft-{uuid4().hex}")
                retired |= dict.fromkeys(self._fill(draft, number, batch), number)
                draft.rename(self.folder.database(number))
                self.folder.publish(Manifest(number, {**old.domains, **domains}, retired))
                self._open = None
            finally:
                self.folder.tidy()

    def _fill(self, draft: Path, number: int, batch: _Batch) -> list[str]:
        """Make the next snapshot, and name the archives that it no longer needs. Returning closes its database."""
        draft.parent.mkdir(exist_ok=True)
        if number > 1:
            self.snapshot().database.backup(draft)
        database = Store(draft)
        retired, notes = [], replace_entries(database, batch.entries)
        for name in batch.removed:
            retired += _archives(database, name)
            _remove(database, name)
        for update in batch.updates:
            name = update.site.name
            retired += _archives(database, name)
            _remove(database, name)
            notes.append(Quad(site_node(name), v.ARCHIVE, Literal(self._keep(number, update)), v.ARCHIVES))
        # Nobody sees a draft, so it needs no transaction, and the bulk loader takes a quarter of the time.
        database.bulk_extend(chain(notes, chain.from_iterable(_quads(update.site) for update in batch.updates)))
        database.flush()
        return retired

    def _keep(self, number: int, update: SiteUpdate) -> str:
        digest = blake2b(site_node(update.site.name).value.encode(), digest_size=16).hexdigest()
        path = self.folder.archives(number) / f"{digest}.warc.gz"
        with durable(path) as out:
            write_archive(update.pages, out)
        return path.relative_to(self.folder.path).as_posix()


def _quads(site: Site) -> list[Quad]:
    return fact_quads(site) + evidence_quads(site)


def _notes(database: Store, name: str) -> Iterator[Quad]:
    return database.quads_for_pattern(site_node(name), v.ARCHIVE, None, v.ARCHIVES)


def _archives(database: Store, name: str) -> list[str]:
    return [note.object.value for note in _notes(database, name) if isinstance(note.object, Literal)]


def _remove(database: Store, name: str) -> None:
    if quads := [*stored_facts(database, name), *_notes(database, name)]:
        for quad in quads:
            database.remove(quad)
        database.remove_graph(site_node(name))
