"""What all routes share."""

import gc
import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Request

from getess.errors import GetessError
from getess.knowledge.domains import built_in_domains, find_domains
from getess.knowledge.load import Knowledge, load_knowledge
from getess.store.catalogue import domains_to_use, to_remember
from getess.store.embedded import EmbeddedStore
from getess.store.folder import MANIFEST
from getess.store.snapshot import Snapshot
from getess.web.apart import helpers, run_apart
from getess.web.glossary import Glossary, Language, entries_of
from getess.web.lanes import Lanes
from getess.web.options import Options
from getess.web.queries import ServedSnapshot, evaluators

_T = TypeVar("_T")
_WATCH_SECONDS = 0.25
_MOST_CACHED = 64


@dataclass(slots=True)
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    value: list[Any] = field(default_factory=list)


class Service:
    def __init__(self, store: EmbeddedStore, domains: Sequence[str] = (), options: Options | None = None) -> None:
        self.store, self.options = store, options or Options()
        self.evaluators, self.lanes, self._helpers = evaluators(), Lanes(), helpers()
        self.given_domains = tuple(domains)
        self._own = to_remember(find_domains(domains)) if domains else {}
        """Their views win over those that the store remembers, which may be older."""
        self._lock, self._knowledge_lock = threading.Lock(), threading.Lock()
        self._snapshot: ServedSnapshot | None = None
        self._manifest = store.path and store.path.absolute() / MANIFEST
        self._checked: tuple[object, ServedSnapshot | None] = None, None
        self._cache: dict[Hashable, _Slot] = {}
        self._closed = threading.Event()
        self._watcher: threading.Thread | None = None

    @property
    def domains(self) -> tuple[str, ...]:
        """As for `--domain`: those given, or else the built-in ones and the store's own; and the file for labels."""
        names, file = domains_to_use(self.snapshot().domains, self.given_domains)[0], self.options.label_file
        return tuple(dict.fromkeys([*(names or built_in_domains()), str(file)])) if file else names

    def warnings(self) -> list[str]:
        return domains_to_use(self.snapshot().domains, self.given_domains)[1]

    def knowledge(self) -> Knowledge:
        with self._knowledge_lock:  # A page's first requests come together, and would each compile it.
            return load_knowledge(self.domains)

    def glossary(self, language: Language = "en") -> Glossary:
        return Glossary(entries_of(self.knowledge()), self.snapshot().prefixes, language)

    def snapshot(self) -> ServedSnapshot:
        """The newest, whose queries run under the server's limits. Whoever keeps it, keeps its files on the disk."""
        stamp, (known, snapshot) = self._stamp(), self._checked
        return snapshot if snapshot and stamp and stamp == known else self._newest()

    def _stamp(self) -> tuple[int, int, int] | None:
        """Each write replaces the manifest. Reading it for every request would be a good part of a look-up's time."""
        with suppress(OSError):
            if self._manifest:
                status = self._manifest.stat()
                return status.st_ino, status.st_mtime_ns, status.st_size
        return None

    def _newest(self) -> ServedSnapshot:
        with self._lock:
            stamp, leased = self._stamp(), self.store.snapshot()
            if not self._snapshot or self._snapshot.leased is not leased:
                self._snapshot = ServedSnapshot(
                    leased.database,
                    leased.path,
                    {**leased.domains, **self._own},
                    leased,
                    self.evaluators,
                    self.options,
                    rebuilt=leased.rebuilt,
                )
                self._cache = {}
            if not self._watcher:
                self._watcher = threading.Thread(target=self._watch, args=(self._snapshot.edition,), daemon=True)
                self._watcher.start()
            self._checked = stamp, self._snapshot
            return self._snapshot

    def cached(self, snapshot: Snapshot, key: Hashable, compute: Callable[[], _T]) -> _T:
        """Computed by one thread while the others wait, and kept until the store changes."""
        with self._lock:
            cache = self._cache if snapshot is self._snapshot else {}
            slot = cache[key] = cache.pop(key, _Slot())  # Last, as the one that was used most recently.
            if len(cache) > _MOST_CACHED:
                del cache[next(iter(cache))]
        with slot.lock:
            if not slot.value:
                slot.value.append(compute())
            value: _T = slot.value[0]
            return value

    def apart(self, function: Callable[..., _T], *arguments: Any, seconds: float | None = None) -> _T:
        """Call a module's function in another process, which is ended when its time is up."""
        return run_apart(self._helpers, seconds or self.options.extract_seconds, function, *arguments)

    def close(self) -> None:
        self._closed.set()
        self.evaluators.close()
        self._helpers.close()
        if self._watcher:
            self._watcher.join()

    def _watch(self, known: str) -> None:
        """Let go of old snapshots even if no request comes, for what was forgotten must leave the disk."""
        is_collected = True
        while not self._closed.wait(_WATCH_SECONDS):
            with suppress(GetessError):  # The next request reports a store that has gone.
                edition = self._newest().edition
                self.evaluators.keep_only(edition)
                if edition != known:
                    known, is_collected = edition, False
                if self.store.tidy() and self.store.is_still_read() and not is_collected:
                    gc.collect()  # The traceback of a refused request can hold a snapshot in a cycle.
                    is_collected = True


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
"""The type of a route's argument that receives the service."""
