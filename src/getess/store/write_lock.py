"""The lock that lets one writer at a time into a store."""

import logging
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

WRITE_LOCK = "getess-store.lock"
_SILENT_SECONDS = 1.0


class WriteLock:
    """The system lifts it when its process ends, however that happens. A thread may take it more than once."""

    def __init__(self, folder: Path) -> None:
        # One lock for all objects on this folder, so that a thread which holds it never waits for itself.
        self._lock = FileLock(folder.resolve() / WRITE_LOCK, is_singleton=True)
        self._folder, self._has_said = folder, False

    def acquire(self, *, blocking: bool = True) -> AbstractContextManager[object]:
        """Raises filelock's Timeout if it must not wait and would have to."""
        if blocking and not self._has_said:
            with suppress(Timeout):
                return self._lock.acquire(timeout=_SILENT_SECONDS)
            self._has_said = True
            logging.getLogger("getess").warning("Waiting for another writer of the store %s.", self._folder)
        return self._lock.acquire(blocking=blocking)

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_: object) -> None:
        self._lock.release()
