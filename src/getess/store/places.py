"""Where an embedded store lies, and how a batch that has passed its rules is written there."""

import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from uuid import uuid4

from filelock import Timeout
from pyoxigraph import Literal, Quad, RdfFormat, Store, serialize

from getess.abstracts.model import Site
from getess.gather.page import Page
from getess.store import vocabulary as v
from getess.store.archive import read_archive, write_archive
from getess.store.batch import Batch, SiteUpdate
from getess.store.catalogue import DomainEntry
from getess.store.corrections.entries import has_corrections
from getess.store.difference import difference
from getess.store.durations import FOREVER
from getess.store.folder import Folder, Manifest, end_lease
from getess.store.from_rdf import stored_facts
from getess.store.ledger import replace_entries
from getess.store.loading import Remover, copy, load, loads
from getess.store.nodes import site_node
from getess.store.policy import Policy, is_within
from getess.store.rocks import allow_open_files, may_stay_unflushed, merge_in_spare_time
from getess.store.snapshot import Snapshot
from getess.store.to_rdf import evidence_quads, fact_quads


class Memory:
    def __init__(self) -> None:
        self._snapshot = Snapshot(Store(), None, {})
        self._pages: dict[str, Sequence[Page]] = {}
        self._manifest = Manifest()
        self._files: Mapping[str, bytes] = {}

    def files(self) -> Mapping[str, bytes]:
        return self._files

    def manifest(self) -> Manifest:
        return self._manifest

    def has_pages(self, name: str) -> bool:
        return name in self._pages

    def drop_journal(self) -> None:
        """It has none."""

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def pages(self, name: str) -> list[Page]:
        return list(self._pages.get(name, ()))

    def write(self, batch: Batch, domains: dict[str, DomainEntry]) -> None:
        database = self._snapshot.database
        _reduce(database, batch)
        for name in batch.expired:
            del self._pages[name]
        database.extend(replace_entries(database, batch.entries))
        for name in batch.removed:
            _remove(database, [name])
            self._pages.pop(name, None)
        for update in batch.updates:
            quads = _quads(update.site)
            _remove(database, [update.site.name])
            database.extend(quads)
            self._pages[update.site.name] = update.pages
        if files := batch.amend and batch.amend(database):
            self._files = {name: data for name, data in {**self._files, **files}.items() if data is not None}
        self._snapshot = Snapshot(database, None, {**self._snapshot.domains, **domains})
        self._manifest = Manifest(policy=batch.policy, blocklist=batch.blocklist)


class Disk:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        # Opening a database takes a hundred times as long as looking up a site in it.
        self._open: tuple[tuple[int, int], Snapshot] | None = None

    def manifest(self) -> Manifest:
        return self.folder.manifest()

    def files(self) -> Mapping[str, bytes]:
        return self.folder.files()

    def has_pages(self, name: str) -> bool:
        return bool(_archives(self.snapshot().database, name))

    def drop_journal(self) -> None:
        self.folder.drop_journal()

    def snapshot(self) -> Snapshot:
        if (opened := self._open) and opened[0] == self.folder.identity(self.folder.manifest().snapshot):
            return opened[1]
        manifest, lease = self.folder.lease()
        path = self.folder.database(manifest.snapshot) if manifest.snapshot else None
        if path:
            allow_open_files(path)
        database = Store.read_only(str(path)) if path else Store()
        snapshot = Snapshot(database, path, manifest.domains, rebuilt=manifest.rebuilt)
        if lease:
            weakref.finalize(snapshot, end_lease, lease)
        self._open = self.folder.identity(manifest.snapshot), snapshot
        return snapshot

    def pages(self, name: str) -> list[Page]:
        snapshot = self.snapshot()
        for archive in _archives(snapshot.database, name):
            with (self.folder.path / archive).open("rb") as stream:
                return read_archive(stream, name)
        return []

    def write(self, batch: Batch, domains: dict[str, DomainEntry]) -> None:
        with self.folder.write_lock, self.folder.minding_space():
            self.folder.tidy()
            try:
                old = self.folder.manifest()
                number = old.snapshot + 1
                draft, rebuilt = self._draft(), old.rebuilt
                archives, files = self._fill(draft, number, batch)
                replaced = set(old.files.values()) - set(files.values())
                retired = self._retired() | dict.fromkeys((*archives, *replaced), number)
                if batch.thorough or _is_due(batch.policy, rebuilt):
                    draft, rebuilt = self._rebuilt(draft), datetime.now(UTC)
                draft.rename(self.folder.database(number))
                self.folder.settle(number)
                domains = {**old.domains, **domains}
                manifest = Manifest(number, domains, retired, batch.policy, batch.blocklist, rebuilt)
                path = str(self.folder.database(number))
                corrected = has_corrections(Store.read_only(path)) if batch.entries else old.corrected
                self.folder.publish(replace(manifest, corrected=corrected, files=files))
                self._open = None
            finally:
                self.folder.tidy()
            if batch.thorough:  # The name of an archive is a digest of its site's.
                self.folder.publish(replace(self.manifest(), retired=self._retired()))

    def tidy(self) -> bool:
        try:
            with self.folder.write_lock.acquire(blocking=False):
                self.folder.tidy()
                if (retired := self._retired()) != self.manifest().retired:
                    self.folder.publish(replace(self.manifest(), retired=retired))
        except Timeout:
            return False
        return True

    def _retired(self) -> dict[str, int]:
        return {name: since for name, since in self.manifest().retired.items() if (self.folder.path / name).exists()}

    def _draft(self) -> Path:
        # Never a name used before: a traceback can keep the database of a failed draft open.
        return self.folder.database(0).with_name(f"draft-{uuid4().hex}")

    def _rebuilt(self, draft: Path) -> Path:
        """Oxigraph never drops a string that it has once stored, so only a new database is without it."""
        database = Store(fresh := self._draft())
        copy(Store.read_only(str(draft)), database)
        database.flush()
        return fresh

    def _fill(self, draft: Path, number: int, batch: Batch) -> tuple[list[str], dict[str, str]]:
        """Make the next snapshot. Gives the archives that it no longer needs, and its files. Returning closes it."""
        # What needs no database comes first: an open one merges its files, and closing it throws that work away.
        notes = [self._keep(number, update) for update in batch.updates if update.pages]
        documents = loads([update.site for update in batch.updates])
        document = next(documents, b"")
        draft.parent.mkdir(exist_ok=True)
        if number > 1:
            self.snapshot().database.backup(draft)
        database = Store(draft)
        if batch.part == "early":
            merge_in_spare_time()
        retired = [archive for name in batch.expired for archive in _archives(database, name)]
        _reduce(database, batch)
        notes += replace_entries(database, batch.entries)
        names = [*batch.removed, *(update.site.name for update in batch.updates)]
        retired += [archive for name in names for archive in _archives(database, name)]
        _remove(database, names)
        document += serialize(notes, format=RdfFormat.TRIG) or b""
        while document:
            load(database, document)
            document = next(documents, b"")
        files = self.folder.keep_files(number, batch.amend(database) if batch.amend else {})
        if not (batch.part == "early" and may_stay_unflushed(draft)):
            database.flush()
        return retired, files

    def _keep(self, number: int, update: SiteUpdate) -> Quad:
        """Write the site's archive, and give the quad that says where it is."""
        site = site_node(update.site.name)
        path = self.folder.archives(number) / f"{blake2b(site.value.encode(), digest_size=16).hexdigest()}.warc.gz"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as out:
            write_archive(update.pages, out)
        return Quad(site, v.ARCHIVE, Literal(path.relative_to(self.folder.path).as_posix()), v.ARCHIVES)


def _is_due(policy: Policy, rebuilt: datetime | None) -> bool:
    return policy.rebuild_after < FOREVER and not (rebuilt and is_within(policy.rebuild_after, rebuilt))


def _reduce(database: Store, batch: Batch) -> None:
    """Take from the stored sites what the policy no longer allows."""
    for revision in batch.revisions:
        database.extend(replace_entries(database, revision.entries))
        if revision.site and revision.before:
            gone, new = difference(revision.before, revision.site)
            for quad in gone:
                database.remove(quad)
            database.extend(new)
        elif site := revision.site:
            notes = list(_notes(database, site.name))
            _remove(database, [site.name])
            database.extend(notes + _quads(site))
    for name in batch.expired:
        texts = list(database.quads_for_pattern(None, v.PAGE_TEXT, None, site_node(name)))
        for quad in (*texts, *_notes(database, name)):
            database.remove(quad)
        database.extend(Quad(text.subject, v.PAGE_TEXT, Literal(""), text.graph_name) for text in texts)


def _quads(site: Site) -> list[Quad]:
    return fact_quads(site) + evidence_quads(site)


def _notes(database: Store, name: str) -> Iterator[Quad]:
    return database.quads_for_pattern(site_node(name), v.ARCHIVE, None, v.ARCHIVES)


def _archives(database: Store, name: str) -> list[str]:
    return [note.object.value for note in _notes(database, name) if isinstance(note.object, Literal)]


def _remove(database: Store, names: Iterable[str]) -> None:
    remover = Remover(database)
    for name in names:
        if database.contains_named_graph(graph := site_node(name)):
            remover.graph(graph)
        remover.quads(chain(stored_facts(database, name), _notes(database, name)))
