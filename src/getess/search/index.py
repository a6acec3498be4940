"""The index follows the store: a search first brings it up to the newest write, so writers never work for it.

It lies in the store's folder for derived data, which a writer removes whenever something must leave no trace.
"""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from tantivy import Index, Query, Searcher

from getess.search.documents import SCHEMA, VERSION, to_document
from getess.search.editions import editions
from getess.store.embedded import EmbeddedStore
from getess.store.folder import Folder
from getess.store.from_rdf import read_pages
from getess.store.snapshot import Snapshot

PAGES_PER_COMMIT = 20_000
"""A kill loses no more."""
HEAP_BYTES = 128_000_000

Progress = Callable[[int], None]
"""Is told how many sites are about to be indexed."""


class Follower:
    def __init__(self, store: EmbeddedStore) -> None:
        self._store = store
        self._folder = Folder(store.path, create=False) if store.path else None
        self._in_memory: tuple[object, Index] | None = None
        self._turn = threading.Lock()

    def folder(self) -> Path | None:
        return self._folder.derived() if self._folder else None

    def newest(self, progress: Progress) -> tuple[Snapshot, Searcher]:
        with self._turn:
            tried = None
            # A writer may remove the folder under a running indexer, which then goes on in the next.
            while self._folder and tried != (tried := self._folder.derived()):
                # tantivy reports the errors of its files as ValueError.
                with suppress(OSError, ValueError), self.derived("index") as (folder, snapshot):
                    if folder:
                        searcher, self._in_memory = _on_disk(folder / f"index-{VERSION}", snapshot, progress), None
                        return snapshot, searcher
            return self._without_writing(progress)

    @contextmanager
    def derived(self, name: str) -> Iterator[tuple[Path | None, Snapshot]]:
        """The newest snapshot, and the folder for what follows from it if that can be written. One a name at a time."""
        with ExitStack() as stack:
            folder = self.folder()
            if folder:
                stack.callback(self._drop_if_outdated, folder)
                try:
                    stack.enter_context(FileLock(folder / f"{name}.lock"))
                except OSError:
                    folder = None
            # Taken under the lock, it is never older than what another process has indexed.
            yield folder, self._store.snapshot()

    def _drop_if_outdated(self, folder: Path) -> None:
        """A writer may have removed it before this process made it again."""
        if self._folder and self._folder.derived() != folder:
            shutil.rmtree(folder, ignore_errors=True)

    def _without_writing(self, progress: Progress) -> tuple[Snapshot, Searcher]:
        folder = self.folder()
        era, snapshot = (folder, self._store.policy()), self._store.snapshot()
        if folder and _is_current(path := folder / f"index-{VERSION}", snapshot):
            with suppress(OSError, ValueError):
                return snapshot, _read_only(path)
        if not self._in_memory or self._in_memory[0] != era:
            self._in_memory = era, Index(SCHEMA)
        return snapshot, _updated(self._in_memory[1], snapshot, progress)


def _on_disk(path: Path, snapshot: Snapshot, progress: Progress) -> Searcher:
    try:
        return _opened(path, snapshot, progress)
    except ValueError:  # It is damaged, or of another version of tantivy.
        shutil.rmtree(path)
        return _opened(path, snapshot, progress)


def _opened(path: Path, snapshot: Snapshot, progress: Progress) -> Searcher:
    path.mkdir(exist_ok=True)
    is_current = _is_current(path, snapshot) and Index.exists(str(path))
    index = Index(SCHEMA, str(path))
    if is_current:
        return _searcher(index)
    (path / "snapshot").unlink(missing_ok=True)
    searcher = _updated(index, snapshot, progress)
    (path / "snapshot").write_text(_number(snapshot))
    return searcher


def _number(snapshot: Snapshot) -> str:
    return f"{snapshot.path.name if snapshot.path else 0}\n"


def _is_current(path: Path, snapshot: Snapshot) -> bool:
    try:
        return (path / "snapshot").read_text() == _number(snapshot)
    except (OSError, ValueError):
        return False


def _read_only(path: Path) -> Searcher:
    """Even a reader of tantivy writes a lock file beside the index. Once open, it needs the folder no more."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as links:
        for file in path.iterdir():
            if file.suffix != ".lock":
                Path(links, file.name).symlink_to(file)
        return _searcher(Index.open(links))


def _searcher(index: Index) -> Searcher:
    index.config_reader("manual")  # The other kind has a thread that looks at the files twice a second.
    return index.searcher()


def _updated(index: Index, snapshot: Snapshot, progress: Progress) -> Searcher:
    """Each page carries its site's edition, so the index itself says what it holds, whenever it was cut short."""
    searcher = _searcher(index)
    held = {edition for edition, pages in searcher.terms_with_prefix("edition", "", Query.all_query()) if pages}
    wanted = editions(snapshot)
    gone, new = held - set(wanted.values()), {site: e for site, e in wanted.items() if e not in held}
    if not (gone or new):
        return searcher
    progress(len(new))
    writer = index.writer(HEAP_BYTES, 1)
    try:
        for edition in gone:
            writer.delete_documents_by_term("edition", edition)
        pending = 0
        for site, edition in new.items():
            for page in read_pages(snapshot.database, site):
                writer.add_document(to_document(site, edition, page))
                pending += 1
            if pending >= PAGES_PER_COMMIT:
                writer.commit()
                pending = 0
        writer.commit()
    finally:
        writer.wait_merging_threads()
    return _searcher(index)
