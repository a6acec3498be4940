"""The embedded store: Oxigraph in a folder, or in memory."""

import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from uuid import uuid4

from filelock import Timeout
from pyoxigraph import Literal, NamedNode, Quad, Store

from getess.abstracts.model import Site
from getess.gather.page import Page
from getess.knowledge.domains import Domain
from getess.store import vocabulary as v
from getess.store.archive import read_archive, write_archive
from getess.store.batch import Batch, Files, SiteUpdate
from getess.store.blocklist import Blocklist
from getess.store.catalogue import DomainEntry, to_remember
from getess.store.corrections.enforce import with_corrections
from getess.store.corrections.entries import has_corrections
from getess.store.difference import difference
from getess.store.durations import FOREVER
from getess.store.enforce import revisions, within_policy, without_the_forgotten
from getess.store.errors import StoreError
from getess.store.folder import Folder, Manifest, durable, end_lease
from getess.store.forgetting import Forgetting, Request, allow, forget
from getess.store.from_rdf import stored_facts
from getess.store.ledger import Entry, replace_entries
from getess.store.nodes import site_node
from getess.store.policy import Policy, is_within
from getess.store.query import Result
from getess.store.snapshot import Snapshot
from getess.store.to_rdf import evidence_quads, fact_quads
from getess.store.topics.feedback import Feedback
from getess.store.topics.notebook import Notebook
from getess.store.topics.shelf import Parsed, Shelf

__all__ = ["EmbeddedStore", "SiteUpdate"]


class EmbeddedStore:
    """Each call sees the newest complete write, by this process or another. `snapshot` holds one still."""

    def __init__(self, path: Path | None, *, create: bool = False) -> None:
        self.path = path
        with self._reporting("opened"):
            self._place = _Memory() if path is None else _Disk(Folder(path, create=create))
        self._notebook, self._parsed = Notebook(path), Parsed()

    # Made anew each time: a cycle of references would keep a store that was dropped, and so its snapshot.
    @property
    def feedback(self) -> Feedback:
        return Feedback(self._notebook, self.snapshot, self.blocklist)

    @property
    def topics(self) -> Shelf:
        return Shelf(self._files, self._parsed, self.feedback)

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
        with self.locked(), self._reporting("written"):
            batch = replace(self._next(), updates=list(newest.values()), entries=entries, removed=removed)
            return self._commit(replace(batch, policy=batch.policy.covering(knowledge_domains)), knowledge_domains)

    def amend(self, change: Callable[[Store], Files]) -> None:
        """Change the topics: their triples and their files, in one step."""
        with self.locked(), self._reporting("written"):
            self._commit(replace(self._next(), amend=change), ())

    def hold(
        self,
        *,
        exclude: Iterable[str] = (),
        include: Iterable[str] = (),
        keep_pages: timedelta | str | None = None,
        keep_history: timedelta | str | None = None,
        domains: Sequence[Domain] = (),
    ) -> Policy:
        """Change the policy, and hold what is stored to it. `include` lifts exclusions; what is not given stays."""
        with self.locked(), self._reporting("written"):
            old = self.policy()
            new = old.changed(
                exclude=exclude, include=include, keep_pages=keep_pages, keep_history=keep_history, domains=domains
            )
            if new != old or new.limits_pages or new.limits_history:
                self._commit(replace(self._next(), policy=new), domains)
        return new

    def policy(self) -> Policy:
        with self._reporting("read"):
            return self._place.manifest().policy

    def blocklist(self) -> Blocklist:
        with self._reporting("read"):
            return self._place.manifest().blocklist

    def forget(self, request: Request, *, dry_run: bool = False) -> Forgetting:
        """Remove the sites that are named or that name someone, and keep them out."""
        if dry_run:
            with self._reporting("read"):
                return self._forgetting(request)[1]
        with self.locked(), self._reporting("written"):
            batch, forgetting = self._forgetting(request)
            batch = self.topics.attend(batch, self.snapshot().database, batch.policy, phrases=list(request.phrases))
            self._place.drop_journal()
            self._place.write(within_policy(batch, self.snapshot().database, self._place.has_pages), {})
            self.feedback.follow(batch)
            return replace(forgetting, still_read=self.is_still_read())

    def allow(self, request: Request) -> list[str]:
        """Let what was forgotten be collected again. Gives what was not forgotten in the first place."""
        with self.locked(), self._reporting("written"):
            batch = self._next()
            blocklist, unknown = allow(request, batch.blocklist)
            if blocklist != batch.blocklist:
                self._commit(replace(batch, blocklist=blocklist), ())
        return unknown

    def is_forgotten(self, site_name: str) -> bool:
        with self._reporting("read"):
            return self._place.manifest().blocklist.has_site(site_name)

    def would_refuse(self, update: SiteUpdate) -> bool:
        """Whether the site was forgotten, or names someone who was."""
        with self._reporting("read"):
            batch = replace(self._next(), updates=[update])
            return bool(batch.blocklist and without_the_forgotten(batch, self.snapshot())[1])

    def would_strike(self, entry: Entry) -> bool:
        """The same for an entry of the ledger."""
        with self._reporting("read"):
            batch = replace(self._next(), entries=[entry])
            return bool(batch.blocklist and entry not in without_the_forgotten(batch, self.snapshot())[0].entries)

    def is_still_read(self) -> bool:
        """Whether a reader keeps an older snapshot, with what has since been removed, on the disk."""
        return isinstance(self._place, _Disk) and self._place.folder.has_old_snapshots()

    def tidy(self) -> bool:
        """Remove the old snapshots that readers have let go of. False, and nothing is done, while a writer works."""
        with self._reporting("written"):
            return not (isinstance(self._place, _Disk) and self.is_still_read()) or self._place.tidy()

    def _forgetting(self, request: Request) -> tuple[Batch, Forgetting]:
        batch, forgetting = forget(request, self._next(), self.snapshot(), self.pages)
        return batch, self.topics.with_examples(forgetting, batch.blocklist, list(request.phrases))

    def _files(self) -> Mapping[str, bytes]:
        with self._reporting("read"):
            return self._place.files()

    def _next(self) -> Batch:
        manifest = self._place.manifest()
        return Batch(manifest.policy, manifest.blocklist)

    def _commit(self, batch: Batch, domains: Sequence[Domain]) -> list[str]:
        """The caller holds the lock, so the rules that count are the newest, whenever its run began."""
        refused: list[str] = []
        old, new = self.policy(), batch.policy
        if batch.blocklist:
            batch, refused = without_the_forgotten(batch, self.snapshot())
        batch = self.topics.attend(batch, self.snapshot().database, old, domains)
        offered = batch.updates
        if new:
            batch = within_policy(batch, self.snapshot().database, self._place.has_pages)
        if new.excludes_more_than(old):
            batch = replace(batch, revisions=revisions(self.snapshot(), new.cover))
        batch = with_corrections(batch, offered, self.snapshot(), excludes_more=new.excludes_more_than(old))
        if new.is_stricter_than(old):
            batch = replace(batch, thorough=True)
        if new.keep_pages < old.keep_pages:
            self._place.drop_journal()
        self._place.write(batch, to_remember(domains))
        self.feedback.follow(batch)
        return refused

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
        """The pages that a site was merged from; none where the store does not have the site or keep its pages."""
        with self._reporting("read"):
            return self._place.pages(site_name)

    def page_urls(self, site_name: str) -> list[str]:
        """Those that the site's facts were merged from, whether or not the pages are kept."""
        facts = list(stored_facts(self.snapshot().database, site_name))
        pages = {quad.subject for quad in facts if quad.predicate == v.PAGE_ROLE}
        urls = (quad.object for quad in facts if quad.predicate == v.URL and quad.subject in pages)
        return sorted(url.value for url in urls if isinstance(url, NamedNode))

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
            _remove(database, name)
            self._pages.pop(name, None)
        for update in batch.updates:
            quads = _quads(update.site)
            _remove(database, update.site.name)
            database.extend(quads)
            self._pages[update.site.name] = update.pages
        if files := batch.amend and batch.amend(database):
            self._files = {name: data for name, data in {**self._files, **files}.items() if data is not None}
        self._snapshot = Snapshot(database, None, {**self._snapshot.domains, **domains})
        self._manifest = Manifest(policy=batch.policy, blocklist=batch.blocklist)


class _Disk:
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
        with self.folder.write_lock:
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
        database.bulk_extend(Store.read_only(str(draft)))
        database.flush()
        return fresh

    def _fill(self, draft: Path, number: int, batch: Batch) -> tuple[list[str], dict[str, str]]:
        """Make the next snapshot. Gives the archives that it no longer needs, and its files. Returning closes it."""
        draft.parent.mkdir(exist_ok=True)
        if number > 1:
            self.snapshot().database.backup(draft)
        database = Store(draft)
        retired = [archive for name in batch.expired for archive in _archives(database, name)]
        _reduce(database, batch)
        notes = replace_entries(database, batch.entries)
        for name in batch.removed:
            retired += _archives(database, name)
            _remove(database, name)
        for update in batch.updates:
            name = update.site.name
            retired += _archives(database, name)
            _remove(database, name)
            if update.pages:
                notes.append(Quad(site_node(name), v.ARCHIVE, Literal(self._keep(number, update)), v.ARCHIVES))
        # Nobody sees a draft, so it needs no transaction, and the bulk loader takes a quarter of the time.
        database.bulk_extend(chain(notes, chain.from_iterable(_quads(update.site) for update in batch.updates)))
        files = self.folder.keep_files(number, batch.amend(database) if batch.amend else {})
        database.flush()
        return retired, files

    def _keep(self, number: int, update: SiteUpdate) -> str:
        digest = blake2b(site_node(update.site.name).value.encode(), digest_size=16).hexdigest()
        path = self.folder.archives(number) / f"{digest}.warc.gz"
        with durable(path) as out:
            write_archive(update.pages, out)
        return path.relative_to(self.folder.path).as_posix()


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
            _remove(database, site.name)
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


def _remove(database: Store, name: str) -> None:
    if quads := [*stored_facts(database, name), *_notes(database, name)]:
        for quad in quads:
            database.remove(quad)
        database.remove_graph(site_node(name))
