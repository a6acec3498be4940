"""What a local folder has sent to its service, and what it still has to."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from getess.knowledge.plural import counted
from getess.store.errors import StoreError

OUTBOX = "service.sqlite"
_TABLES = """
CREATE TABLE IF NOT EXISTS bond (store_id TEXT NOT NULL, snapshot INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS sent (kind TEXT, name TEXT, digest TEXT NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS due (kind TEXT, name TEXT, forced INTEGER NOT NULL, PRIMARY KEY (kind, name)) WITHOUT ROWID;
"""
_PATIENCE = 60

Due = tuple[str, str, bool]
"""Kind and name, and whether it is to be sent even over what another machine wrote before."""


class Outbox:
    """Only the holder of the folder's write lock changes it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / OUTBOX

    def store_id(self) -> str | None:
        """That of the store which the folder belongs to."""
        if not (self.path.exists() and self._rows("SELECT 1 FROM sqlite_master WHERE name = 'due'")):
            return None
        return next((str(row[0]) for row in self._rows("SELECT store_id FROM bond")), None)

    def bind(self, store_id: str) -> None:
        with self._opened() as database:
            database.executescript(_TABLES)
            database.execute("INSERT INTO bond VALUES (?, 0)", (store_id,))

    def snapshot(self) -> int:
        """The last one of which all changes were noted."""
        return int(self._rows("SELECT snapshot FROM bond")[0][0])

    def note(self, due: Iterable[Due], snapshot: int) -> None:
        with self._opened() as database:
            database.executemany(
                "INSERT INTO due VALUES (?, ?, ?) "
                "ON CONFLICT (kind, name) DO UPDATE SET forced = max(forced, excluded.forced)",
                due,
            )
            database.execute("UPDATE bond SET snapshot = ?", (snapshot,))

    def due(self, kind: str) -> dict[str, bool]:
        return {name: bool(forced) for name, forced in self._rows("SELECT name, forced FROM due WHERE kind = ?", kind)}

    def sent(self, kind: str, names: Iterable[str] | None = None) -> dict[str, str]:
        """The digests of these, or of all."""
        if names is None:
            return dict(self._rows("SELECT name, digest FROM sent WHERE kind = ?", kind))
        with self._opened() as database:
            select = "SELECT name, digest FROM sent WHERE kind = ? AND name = ?"
            return dict(row for name in names for row in database.execute(select, (kind, name)))

    def settle(self, kind: str, digests: Mapping[str, str | None]) -> None:
        """They are no longer due. None is the digest of what is gone."""
        if digests:
            with self._opened() as database:
                for table in ("due", "sent"):
                    database.executemany(
                        f"DELETE FROM {table} WHERE kind = ? AND name = ?", ((kind, n) for n in digests)
                    )
                rows = ((kind, name, digest) for name, digest in digests.items() if digest)
                database.executemany("INSERT INTO sent VALUES (?, ?, ?)", rows)

    def _rows(self, select: str, *values: str) -> list[Any]:
        with self._opened() as database:
            return database.execute(select, values).fetchall()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE)) as database, database:
                database.execute("PRAGMA secure_delete = ON")  # The name of a forgotten site must not stay behind.
                yield database
        except sqlite3.Error as error:
            raise StoreError(f"{self.path} cannot be used: {error}") from None


def warn(message: str) -> None:
    logging.getLogger("getess").warning("%s", message)


def warn_of_unsent(outbox: Outbox) -> None:
    _warn_of_unsent(outbox.path.parent, frozenset(outbox.due("site")))


@lru_cache(maxsize=1)
def _warn_of_unsent(folder: Path, sites: frozenset[str]) -> None:
    """Not twice in a row: one command takes several snapshots."""
    if sites:
        warn(
            f"The service still lacks changes to {counted(len(sites), 'site')} from {folder}. "
            "The next command that writes sends them, such as getess hold."
        )
