"""Writing to a service. Each write goes to an embedded store first, which knows the rules and keeps the pages.

What it changed is noted in the outbox and then sent. A write that was never noted, because its process was killed or
knew nothing of the service, shows in the number of the snapshot, and then everything is compared with what was sent.
"""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pyoxigraph import Literal

from getess.gather.page import Page
from getess.knowledge.plural import counted
from getess.store import vocabulary as v
from getess.store.batch import Batch, Revision, SiteUpdate
from getess.store.catalogue import DomainEntry
from getess.store.embedded import EmbeddedStore
from getess.store.enforce import without_the_forgotten
from getess.store.errors import ServiceError, StoreError
from getess.store.folder import MANIFEST, Folder
from getess.store.forgetting import Forgetting, Request, entries_of, without_trace
from getess.store.remote.forgetting import forget_everywhere
from getess.store.remote.outbox import OUTBOX, Due, Outbox, warn
from getess.store.remote.rules import Rules
from getess.store.remote.sender import Sender
from getess.store.remote.service import Catalogue, Service
from getess.store.remote.snapshot import RemoteSnapshot
from getess.store.snapshot import Snapshot


class RemoteStore(EmbeddedStore):
    """`snapshot` is that of the local folder, and `published` that of the service."""

    def __init__(self, service: Service, *, create: bool = False) -> None:
        self._service, self._catalogue = service, _catalogue_for(service, create=create)
        super().__init__(folder := service.address.folder(self._catalogue.ids), create=True)
        self._outbox, self._turn = Outbox(folder), threading.local()
        self._sender = Sender(service, self._outbox)
        with super().locked():
            if not self._outbox.store_id():
                self._outbox.bind(self._catalogue.ids[0])

    def published(self) -> Snapshot:
        return RemoteSnapshot.of(self._service)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The outermost block begins by catching up with the service, and ends by sending what it wrote."""
        with super().locked():
            if getattr(self._turn, "is_taken", False):
                yield
                return
            self._turn.is_taken = True
            try:
                with self._sending():
                    self._catch_up()
                yield
                with self._sending():
                    self._sender.note_what_is_replaced()
                    self._sender.send_rules(self._rules().by_node())
                    self._sender.send(self.snapshot().database)
            finally:
                self._turn.is_taken = False

    def check_delivery(self) -> None:
        rejected, self._sender.rejected = self._sender.rejected, set()
        if rejected:
            raise ServiceError(
                f"The service did not take {counted(len(rejected), 'site')}, such as {min(rejected)}. "
                f"All others are stored. These wait in {self.path}, and each run offers them again."
            )

    def restore_published(self) -> int:
        return self._service.restore_target()

    def written_elsewhere(self) -> set[str]:
        return set(self._service.site_names()).difference(self.site_names())

    def pages(self, site_name: str) -> list[Page]:
        """None where another machine has since replaced the site: merging with these would undo its work."""
        if (pages := super().pages(site_name)) and not self._outbox.due("site").get(site_name):
            theirs = self._service.digests("site", [site_name])
            if theirs and theirs != self._outbox.sent("site", [site_name]):
                return []
        return pages

    def page_urls(self, site_name: str) -> list[str]:
        return self._service.page_urls(site_name) or super().page_urls(site_name)

    def _next(self) -> Batch:
        batch = super()._next()
        return replace(batch, blocklist=replace(batch.blocklist, salt=self._catalogue.salt))

    def _forgetting(self, request: Request) -> tuple[Batch, Forgetting]:
        batch, forgetting = forget_everywhere(request, self._next(), self.snapshot(), self._service, super().pages)
        return batch, self.topics.with_examples(forgetting, batch.blocklist, list(request.phrases))

    def _put(self, batch: Batch, domains: dict[str, DomainEntry]) -> None:
        # Only forgetting is thorough, and only it removes what another machine wrote.
        due: list[Due] = [("site", name, batch.thorough) for name in batch.removed]
        due += [("site", update.site.name, True) for update in batch.updates]
        due += [("site", name, False) for name in batch.expired]
        due += [("entry", entry.node.value, batch.thorough) for entry in batch.entries]

        def noting(revisions: Iterable[Revision]) -> Iterator[Revision]:
            for revision in revisions:
                due.extend([("site", revision.site.name, False)] if revision.site else [])
                due.extend(("entry", entry.node.value, False) for entry in revision.entries)
                yield revision

        super()._put(replace(batch, revisions=noting(batch.revisions)), domains)
        due += self._sender.everything(self.snapshot(), "site", "tree") if batch.amend else ()
        self._outbox.note(due, self._place.manifest().snapshot)
        self._sender.rejected -= {name for kind, name, forced in due if kind == "site" and forced}

    def _catch_up(self) -> None:
        if self._outbox.store_id() not in (catalogue := self._service.catalogue()).ids:
            raise StoreError(f"The store {self._service.address} was made anew meanwhile. Run the command again.")
        self._catalogue = catalogue
        if self._outbox.snapshot() != (number := self._place.manifest().snapshot):
            self._outbox.note(list(self._sender.everything(self.snapshot())), number)
        if self._sender.send_rules((ours := self._rules()).by_node()):
            catalogue = self._service.catalogue()
        theirs = Rules.of(catalogue, self._service)
        if (theirs.policy, theirs.blocklist) != (ours.policy, ours.blocklist):
            self._take_over(theirs, ours)
            self._sender.took_over(self._rules().by_node())
        self._sender.send(self.snapshot().database)

    def _take_over(self, theirs: Rules, ours: Rules) -> None:
        """What another machine forgot goes from this one too."""
        if theirs.blocklist != ours.blocklist:
            database = self.snapshot().database
            noted = (quad.object for quad in database.quads_for_pattern(None, v.SITE, None, v.LEDGER))
            known = {*self.site_names(), *(name.value for name in noted if isinstance(name, Literal))}
            gone = {name for name in known if theirs.blocklist.has_site(name) and not ours.blocklist.has_site(name)}
            for name in self._outbox.due("site").keys() & self.site_names():  # Whoever forgot could not search these.
                waiting = Batch(
                    ours.policy, theirs.blocklist, updates=[SiteUpdate(self.site(name), super().pages(name))]
                )
                if name in gone or without_the_forgotten(waiting, self.snapshot())[1]:
                    gone.add(name)
                    warn(f"{name}: not sent, as another machine has forgotten it or someone whom it names")
            entries, removed = list(map(without_trace, entries_of(database, gone))), sorted(gone)
            self._erase(Batch(ours.policy, theirs.blocklist, entries=entries, removed=removed, thorough=bool(gone)))
        if theirs.policy != ours.policy:
            self._commit(replace(self._next(), policy=theirs.policy), ())

    def _rules(self) -> Rules:
        return Rules((batch := self._next()).policy, batch.blocklist, self._place.manifest().domains)

    @contextmanager
    def _sending(self) -> Iterator[None]:
        try:
            with self._reporting("read"):
                yield
        except ServiceError as error:
            if due := self._outbox.due("site"):
                waiting = (
                    f"Changes to {counted(len(due), 'site')} wait in {self.path}. Run the command again to send them."
                )
                raise ServiceError(f"{error}\n{waiting}") from None
            raise


def _catalogue_for(service: Service, *, create: bool) -> Catalogue:
    """A folder that the user names may be a store already. That is checked before the service is changed."""
    catalogue, folder = service.find_catalogue() if create else service.catalogue(), service.address.local_store
    salt = ""
    if folder and folder.exists():
        salt = Folder(folder, create=not (folder / MANIFEST).exists()).manifest().blocklist.salt
        if Outbox(folder).store_id() not in (None, *(catalogue.ids if catalogue else ())):
            raise StoreError(
                f"{folder} belongs to another store than {service.address}. Name another folder with --local-store; "
                f"or, to send all that it has to this one, delete its file {OUTBOX}."
            )
    catalogue = catalogue or service.found(salt)
    if salt not in ("", catalogue.salt):
        raise StoreError(
            f"{folder} and {service.address} each have their own list of what is forgotten, and the two cannot be "
            "joined. Name another folder with --local-store, or another --graph."
        )
    return catalogue
