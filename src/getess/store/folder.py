"""The files of a store on disk, and how a reader and a writer keep out of each other's way.

Oxigraph cannot be read while another process writes to it. So a published snapshot never changes: a writer drafts the
next one from hard links to it, and publishes the draft by replacing the manifest. A draft that was never published is
rubbish, whatever ended its writer. A reader holds a lease, which keeps its snapshot and archives from being removed.
"""

import errno
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4

from filelock import BaseFileLock, FileLock, Timeout

from getess.errors import GetessError
from getess.store.blocklist import Blocklist
from getess.store.catalogue import DomainEntry
from getess.store.errors import StoreError
from getess.store.policy import Policy
from getess.store.write_lock import WRITE_LOCK, WriteLock

FORMAT_VERSION = 2
_PLAIN_VERSION = 1
"""Of a store with no policy, topics or forgotten names. A getess that would ignore them must refuse any other."""
JOURNAL = "journal"
MANIFEST = "getess-store.json"
_NEXT_MANIFEST = MANIFEST + ".next"
_NO_SPACE = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


@dataclass(frozen=True, slots=True)
class Manifest:
    snapshot: int = 0
    """Counts the writes. Snapshot 0 is empty and has no files."""
    corrected: bool = field(default=False, kw_only=True)
    """Whether it has corrections, which an older getess would write over."""
    domains: Mapping[str, DomainEntry] = field(default_factory=dict)
    retired: Mapping[str, int] = field(default_factory=dict)
    """Archives that were replaced, each with the first snapshot that does without it."""
    policy: Policy = field(default_factory=Policy)
    blocklist: Blocklist = field(default_factory=Blocklist)
    rebuilt: datetime | None = None
    """When the database was last made anew, and so rid of the text of deleted values."""
    files: Mapping[str, str] = field(default_factory=dict)
    """The models and examples of topics: their paths by name. They lie with the archives, and retire as those do."""

    def to_json(self) -> dict[str, Any]:
        domains = {name: {"prefixes": entry.prefixes, "views": entry.views} for name, entry in self.domains.items()}
        content = {"format": _PLAIN_VERSION, "snapshot": self.snapshot, "domains": domains, "retired": self.retired}
        # Beside the domains, because version 0.1.0 refuses a key in them that it does not know.
        if paths := {name: entry.path for name, entry in self.domains.items() if entry.path is not None}:
            content |= {"domain_paths": paths}
        if self.rebuilt:
            content |= {"rebuilt": self.rebuilt.isoformat()}
        if self.corrected:
            content |= {"format": FORMAT_VERSION, "corrected": True}
        if self.policy:
            content |= {"format": FORMAT_VERSION, "policy": self.policy.to_json()}
        if self.blocklist:
            content |= {"format": FORMAT_VERSION, "forgotten": self.blocklist.to_json()}
        if self.files:
            content |= {"format": FORMAT_VERSION, "files": self.files}
        return content

    @classmethod
    def from_json(cls, content: Mapping[str, Any]) -> "Manifest":
        paths = {name: str(path) for name, path in content.get("domain_paths", {}).items()}
        return cls(
            int(content["snapshot"]),
            {name: DomainEntry(**entry, path=paths.get(name)) for name, entry in content["domains"].items()},
            dict(content["retired"]),
            Policy.from_json(content["policy"]) if "policy" in content else Policy(),
            Blocklist.from_json(content["forgotten"]) if "forgotten" in content else Blocklist(),
            datetime.fromisoformat(content["rebuilt"]) if content.get("rebuilt") else None,
            corrected=bool(content.get("corrected")),
            files=dict(content.get("files", {})),
        )


class Folder:
    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path.absolute()
        self._parsed: tuple[bytes, Manifest] | None = None
        self._files: tuple[Mapping[str, str], Mapping[str, bytes]] = {}, {}
        self.write_lock = WriteLock(self.path)
        if create and self._is_vacant():
            with self.minding_space():
                self.path.mkdir(parents=True, exist_ok=True)
                with self.write_lock:
                    if self._is_vacant():
                        self.publish(Manifest())
        self.manifest()

    @contextmanager
    def minding_space(self) -> Iterator[None]:
        """Gives a write that fails for want of space an error that says so."""
        try:
            yield
        except (OSError, RuntimeError) as error:
            # RocksDB's errors have no number, and name the files of a draft that is gone.
            if not (cause := next((one for one in map(os.strerror, _NO_SPACE) if one in str(error)), None)):
                raise
            raise StoreError(
                f"The store {self.path} cannot be written: {cause}. What it held is unharmed. "
                "Make room, and run the command again."
            ) from error

    def _is_vacant(self) -> bool:
        if not self.path.is_dir():
            return not self.path.exists()
        return all(entry.name in (WRITE_LOCK, _NEXT_MANIFEST) for entry in self.path.iterdir())

    def manifest(self) -> Manifest:
        try:
            data = (self.path / MANIFEST).read_bytes()
            if (parsed := self._parsed) and parsed[0] == data:
                return parsed[1]
            content = json.loads(data)
            if content["format"] > FORMAT_VERSION:
                raise StoreError(
                    f"The store {self.path} has format version {content['format']}, and this getess reads up to "
                    f"version {FORMAT_VERSION}. Upgrade getess, or extract into a new store."
                )
            self._parsed = data, (manifest := Manifest.from_json(content))
            return manifest
        except StoreError:
            raise
        except (FileNotFoundError, NotADirectoryError):
            if self._is_vacant():
                raise StoreError(
                    f"There is no store at {self.path}. Make one with: getess extract SOURCE --store FOLDER"
                ) from None
            raise StoreError(
                f"{self.path} is not a getess store: it has no {MANIFEST}. "
                "Name a store, or extract into a new or empty folder."
            ) from None
        except (ValueError, KeyError, TypeError, AttributeError, GetessError):
            raise StoreError(f"{self.path / MANIFEST} is damaged. Restore it, or extract into a new store.") from None

    def publish(self, manifest: Manifest) -> None:
        with durable(self.path / _NEXT_MANIFEST) as out:
            out.write(json.dumps(manifest.to_json(), indent=2).encode())
        (self.path / _NEXT_MANIFEST).replace(self.path / MANIFEST)
        _sync_names(self.path)  # The new manifest must be on the disk before the old snapshot leaves it.

    def settle(self, snapshot: int) -> None:
        """Put on the disk what a write has made, before a manifest names it.

        Syncing the archives together lets the file system commit its journal once, and not for each.
        """
        for path in self.archives(snapshot).glob("*.warc.gz"):
            with path.open("r+b") as archive:
                os.fsync(archive.fileno())
        for folder in (self.archives(snapshot), self.archives(snapshot).parent, self.database(snapshot).parent):
            if folder.exists():
                _sync_names(folder)

    def database(self, snapshot: int) -> Path:
        return self.path / "snapshots" / str(snapshot)

    def identity(self, snapshot: int) -> tuple[int, int]:
        """Its number alone comes again when a store is deleted and made anew."""
        try:
            return snapshot, self.database(snapshot).stat().st_mtime_ns
        except FileNotFoundError:
            return snapshot, 0

    def archives(self, snapshot: int) -> Path:
        """Where the write that made this snapshot put its sites' pages."""
        return self.path / "pages" / str(snapshot)

    def derived(self) -> Path:
        """For what readers compute from the pages. It goes when the database is rebuilt, and so keeps no more."""
        rebuilt = self.manifest().rebuilt
        return self.path / "search" / (f"{rebuilt:%Y%m%d-%H%M%S-%f}" if rebuilt else "first")

    def lease(self) -> tuple[Manifest, BaseFileLock | None]:
        """The newest snapshot. It stays until the lease is given to `end_lease`, or the process ends."""
        while True:
            manifest = self.manifest()
            lease = FileLock(self.path / "readers" / f"{manifest.snapshot}-{uuid4().hex}.lock", thread_local=False)
            try:
                lease.acquire()
            except OSError:  # A store that we may not write to can still be read.
                return manifest, None
            # A writer publishes before it looks for leases. If it has not published yet, it will see this one.
            if self.manifest().snapshot == manifest.snapshot:
                return manifest, lease
            end_lease(lease)

    def files(self) -> Mapping[str, bytes]:
        """The newest. It is the same object for as long as they are the same."""
        if self._files[0] != self.manifest().files:
            manifest, lease = self.lease()
            try:
                paths = {name: self.path / "pages" / Path(*Path(at).parts[-2:]) for name, at in manifest.files.items()}
                self._files = manifest.files, {name: path.read_bytes() for name, path in paths.items()}
            finally:
                if lease:
                    end_lease(lease)
        return self._files[1]

    def keep_files(self, snapshot: int, files: Mapping[str, bytes | None]) -> dict[str, str]:
        """Writes those that change with a snapshot, and gives the paths of all."""
        paths = {name: path for name, path in self.manifest().files.items() if name not in files}
        for place, (name, data) in enumerate(files.items()):
            if data is not None:
                with durable(path := self.archives(snapshot) / f"topics-{place}.json") as out:
                    out.write(data)
                paths[name] = path.relative_to(self.path).as_posix()
        return paths

    def has_old_snapshots(self) -> bool:
        return any(path != self.database(self.manifest().snapshot) for path in self.path.glob("snapshots/*"))

    def drop_journal(self) -> None:
        """An unfinished crawl fetches these pages again."""
        with suppress(FileNotFoundError):
            shutil.rmtree(self.path / JOURNAL)

    def tidy(self) -> None:
        """Remove unpublished drafts, and what no reader needs any more. The caller holds the write lock."""
        manifest = self.manifest()
        needed = {manifest.snapshot}
        for path in self.path.glob("readers/*-*.lock"):
            snapshot = int(path.name.partition("-")[0])
            if snapshot not in needed and _is_held(path):
                needed.add(snapshot)
        for path in set(self.path.glob("snapshots/*")) - set(map(self.database, needed)):
            shutil.rmtree(path, ignore_errors=True)
        shutil.rmtree(self.archives(manifest.snapshot + 1), ignore_errors=True)
        (self.path / _NEXT_MANIFEST).unlink(missing_ok=True)
        for path in set(self.path.glob("search/*")) - {self.derived()}:
            if not path.parent.is_symlink():
                shutil.rmtree(path, ignore_errors=True)
        for archive, since in manifest.retired.items():
            path = self.path / archive
            # A store may come from someone else: whatever its manifest says, only its own archives are removed.
            if since <= min(needed) and path.resolve().is_relative_to(self.path.resolve() / "pages"):
                path.unlink(missing_ok=True)
                with suppress(OSError):
                    path.parent.rmdir()


@contextmanager
def durable(path: Path) -> Iterator[BinaryIO]:
    """A new file that is on the disk when the block ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as out:
        yield out
        out.flush()
        os.fsync(out.fileno())


def _sync_names(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def end_lease(lease: BaseFileLock) -> None:
    lease.release()
    with suppress(OSError):
        Path(lease.lock_file).unlink()


def _is_held(path: Path) -> bool:
    lease = FileLock(path, blocking=False)
    try:
        lease.acquire()
    except (Timeout, OSError):
        return True
    end_lease(lease)
    return False
