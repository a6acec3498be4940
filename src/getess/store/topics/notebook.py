"""The SQLite file that holds a store's feedback. It is made by the first thing that is noted."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from getess.store.errors import StoreError

FILE = "feedback.sqlite"
_PATIENCE = 30.0
"""Seconds to wait for another process."""
_CHANGE_COUNTER = slice(24, 28)
"""In the header of an SQLite file."""
_LOCK = threading.Lock()
_TABLES = """
CREATE TABLE IF NOT EXISTS ratings (url TEXT PRIMARY KEY, stars INTEGER, n INTEGER);
CREATE TABLE IF NOT EXISTS visits (url TEXT PRIMARY KEY, n INTEGER);
CREATE TABLE IF NOT EXISTS reports (url TEXT, tree TEXT, wrong TEXT, "right" TEXT, PRIMARY KEY (url, tree));
CREATE TABLE IF NOT EXISTS proposals (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, tree TEXT, topic TEXT,
    label TEXT, url TEXT, note TEXT, terms TEXT, members TEXT, made_at TEXT);
"""


class Notebook:
    def __init__(self, folder: Path | None) -> None:
        self._path = folder and folder.absolute() / FILE
        self._in_memory: sqlite3.Connection | None = None

    @property
    def exists(self) -> bool:
        return self._path.exists() if self._path else self._in_memory is not None

    def version(self) -> bytes:
        if not self._path:
            return str(self._in_memory and self._in_memory.total_changes).encode()
        try:
            # Closing any descriptor of the file drops this process's locks on it, so no transaction may be open.
            with _LOCK, self._path.open("rb") as file:
                return file.read(_CHANGE_COUNTER.stop)[_CHANGE_COUNTER]
        except OSError:
            return b""

    def read(self, query: str) -> list[Any]:
        if not self.exists:
            return []
        with self._open() as book:
            return book.execute(query).fetchall()

    def write(self, statement: str, values: Sequence[object]) -> list[Any]:
        with self.writing() as book:
            return book.execute(statement, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self._open() as book, book:
            yield book

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with _LOCK:
                if not self._path:
                    self._in_memory = self._in_memory or sqlite3.connect(":memory:", check_same_thread=False)
                book = self._in_memory or sqlite3.connect(self._path or "", timeout=_PATIENCE)
                with closing(book) if self._path else nullcontext():
                    book.executescript(f"PRAGMA secure_delete = ON; {_TABLES}")
                    yield book
        except sqlite3.Error as error:
            raise StoreError(f"{self._path} cannot be used: {error}. Without it, only the feedback is lost.") from None
