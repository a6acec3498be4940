"""The embedded store: Oxigraph in a folder, or in memory. Each write passes its rules here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from pyoxigraph import NamedNode, Store

from getess.abstracts.model import Site
from getess.gather.page import Page
from getess.knowledge.domains import Domain
from getess.store import vocabulary as v
from getess.store.batch import Batch, Files, Part, SiteUpdate
from getess.store.blocklist import Blocklist
from getess.store.catalogue import DomainEntry, to_remember
from getess.store.corrections.enforce import with_corrections
from getess.store.enforce import revisions, within_policy, without_the_forgotten
from getess.store.errors import StoreError
from getess.store.folder import Folder
from getess.store.forgetting import Forgetting, Request, allow, forget
from getess.store.from_rdf import stored_facts
from getess.store.ledger import Entry
from getess.store.nodes import site_node
from getess.store.places import Disk, Memory
from getess.store.policy import Policy
from getess.store.query import Result
from getess.store.snapshot import Snapshot
from getess.store.topics.feedback import Feedback
from getess.store.topics.notebook import Notebook
from getess.store.topics.shelf import Parsed, Shelf

__all__ = ["EmbeddedStore", "SiteUpdate"]


class EmbeddedStore:
    """Each call sees the newest complete write, by this process or another. `snapshot` holds one still."""

    def __init__(self, path: Path | None, *, create: bool = False) -> None:
        self.path = path
        with self._reporting("opened"):
            self._place = Memory() if path is None else Disk(Folder(path, create=create))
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
        part: Part = "only",
    ) -> list[str]:
        """Replace these sites and entries, and remove other sites. Gives the sites that were refused as forgotten.

        On disk that happens for all of them or for none, after any other writer is done.
        """
        newest = {site_node(update.site.name): update for update in updates}
        with self.locked(), self._reporting("written"):
            batch = replace(self._next(), updates=list(newest.values()), entries=entries, removed=removed, part=part)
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
            self._erase(batch, list(request.phrases))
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
        return isinstance(self._place, Disk) and self._place.folder.has_old_snapshots()

    def tidy(self) -> bool:
        """Remove the old snapshots that readers have let go of. False, and nothing is done, while a writer works."""
        with self._reporting("written"):
            return not (isinstance(self._place, Disk) and self.is_still_read()) or self._place.tidy()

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
        self._put(batch, to_remember(domains))
        self.feedback.follow(batch)
        return refused

    def _erase(self, batch: Batch, phrases: Sequence[str] = ()) -> None:
        batch = self.topics.attend(batch, self.snapshot().database, batch.policy, phrases=phrases)
        self._place.drop_journal()
        self._put(within_policy(batch, self.snapshot().database, self._place.has_pages), {})
        self.feedback.follow(batch)

    def _put(self, batch: Batch, domains: dict[str, DomainEntry]) -> None:
        self._place.write(batch, domains)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out, so that pages read in this block are still the newest when it writes."""
        if isinstance(self._place, Memory):
            yield
            return
        with self._reporting("written"):
            held = self._place.folder.write_lock.acquire()
        with held:
            yield

    def snapshot(self) -> Snapshot:
        with self._reporting("read"):
            return self._place.snapshot()

    def published(self) -> Snapshot:
        """What queries and exports see. This and the next three differ only for a store in a service."""
        return self.snapshot()

    def written_elsewhere(self) -> set[str]:
        """The published sites that `snapshot` lacks."""
        return set()

    def restore_published(self) -> int:
        """Put back the sites that someone else deleted from what queries see. Gives their number."""
        return 0

    def check_delivery(self) -> None:
        """Raises StoreError if something that was written is not published."""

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
