"""The answers that a crawl got and has not yet stored, so that it need not ask again after it was killed."""

import json
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from getess.gather.web.answer import Answer, Failure, Validators

MAX_AGE = timedelta(days=1)
_VERSION = 1


class Journal:
    """It only saves requests, so whatever goes wrong with it is a miss. Any thread may use it."""

    def __init__(self, folder: Path | None, *, resume: bool) -> None:
        self._folder, self._lock = folder, threading.Lock()
        if not resume:
            self.remove()
        try:
            self._database = self._open()
        except sqlite3.Error:
            self.remove()
            self._folder = None
            self._database = self._open()

    def get(self, url: str, owner: str) -> Answer | None:
        """Another walk's answer serves too, unless it says only that the other's copy is current."""
        with self._lock, suppress(sqlite3.Error, ValueError, TypeError, KeyError):
            for asker, head, body in self._database.execute(
                "SELECT owner, head, body FROM answers WHERE url = ?", [url]
            ):
                answer = _answer(json.loads(head), body)
                if (asker == owner or answer.status != 304) and datetime.now(UTC) - answer.fetched_at < MAX_AGE:
                    return answer
        return None

    def add(self, url: str, owner: str, answer: Answer) -> None:
        head = asdict(replace(answer, body=b""))
        head |= {"body": None, "fetched_at": answer.fetched_at.isoformat(), "robots_tags": sorted(answer.robots_tags)}
        with self._lock, suppress(sqlite3.Error):
            self._database.execute(
                "REPLACE INTO answers VALUES (?, ?, ?, ?)", (url, owner, json.dumps(head), answer.body)
            )

    def drop(self, owners: Iterable[str]) -> None:
        with self._lock, suppress(sqlite3.Error):
            self._database.executemany("DELETE FROM answers WHERE owner = ?", ([owner] for owner in owners))

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def _open(self) -> sqlite3.Connection:
        if self._folder:
            self._folder.mkdir(exist_ok=True)
        path = self._folder / f"answers-{_VERSION}.sqlite" if self._folder else ":memory:"
        database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        # What the system has been handed outlives the process. After a power cut, a damaged journal is thrown away.
        database.executescript(
            """PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
            PRAGMA secure_delete = FAST;
            CREATE TABLE IF NOT EXISTS answers (url TEXT PRIMARY KEY, owner TEXT, head TEXT, body BLOB);
            CREATE INDEX IF NOT EXISTS owners ON answers (owner);"""
        )
        return database

    def remove(self) -> None:
        for path in self._folder.glob("answers-*") if self._folder else ():
            path.unlink(missing_ok=True)


def _answer(head: dict[str, Any], body: bytes) -> Answer:
    return replace(
        Answer(**head),
        body=body,
        fetched_at=datetime.fromisoformat(head["fetched_at"]),
        validators=Validators(**head["validators"]),
        robots_tags=frozenset(head["robots_tags"]),
        redirects=tuple(head["redirects"]),
        failure=head["failure"] and Failure(head["failure"]),
    )
