"""The links that a focused crawl knows, the best first. It works in memory, and is saved whole or not at all."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import closing, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from getess.crawl.topical.reach import Drop
from getess.gather.urls import registered_domain, site_of
from getess.store.errors import StoreError
from getess.structure.links import link_key

MAX_WAITING = 200_000
MAX_TRIES = 2
"""A link that gets no answer is tried again by the next run."""

_TABLES = """
CREATE TABLE IF NOT EXISTS links (key TEXT PRIMARY KEY, url TEXT, host TEXT, priority REAL, depth INTEGER,
    tunnel INTEGER, learning INTEGER, held TEXT NOT NULL DEFAULT '', tries INTEGER DEFAULT 0);
CREATE INDEX IF NOT EXISTS best ON links (held, learning, priority DESC);
CREATE INDEX IF NOT EXISTS hosts ON links (host);
CREATE TABLE IF NOT EXISTS seen (digest TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS fruitful (url TEXT PRIMARY KEY) WITHOUT ROWID;
"""
_ADD = """
INSERT INTO links (key, held, url, host, priority, depth, tunnel, learning)
SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE NOT EXISTS (SELECT 1 FROM seen WHERE digest = ?1)
ON CONFLICT (key) DO UPDATE SET
    priority = iif(tunnel OR excluded.tunnel, max(priority, excluded.priority), priority + excluded.priority),
    depth = min(depth, excluded.depth), tunnel = min(tunnel, excluded.tunnel),
    learning = max(learning, excluded.learning)
"""
_NO_ANSWER = "no answer"


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    host: str
    """As `host_of` gives it."""
    priority: float
    depth: int
    """0 for a starting page."""
    tunnel: int
    """How many rejected pages in a row lead to it."""
    learning: bool
    """It belongs to the learning phase."""


def host_of(url: str) -> str:
    """Subdomains count as one host, since a server can make up any number of them."""
    return registered_domain(site := site_of(url)) or site


class Frontier:
    def __init__(self, path: Path | None, *, resume: bool = True) -> None:
        """A file that is damaged is as good as none."""
        self._path, self._held = path, dict[str, Drop]()
        self._links = sqlite3.connect(":memory:", isolation_level=None)
        if resume and path and path.exists():
            with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as saved:
                if saved.execute("PRAGMA quick_check").fetchone() == ("ok",):
                    saved.backup(self._links)
        self._links.executescript(f"{_TABLES} UPDATE links SET held = '' WHERE held != ''")

    def add(self, links: Iterable[Link]) -> None:
        """Links to one URL add up, but not those of rejected pages, or a site off topic would raise itself."""
        rows = [(link_key(link.url), self._held.get(link.host, ""), *astuple(link)) for link in links]
        self._links.executemany(_ADD, rows)

    def best(self, *, learning: bool, max_tunnel: int, without: Collection[str] = (), least: float = 0) -> Link | None:
        """It stays here until it is done. `without` are hosts."""
        row = self._links.execute(
            f"""SELECT url, host, priority, depth, tunnel, learning FROM links INDEXED BY best
            WHERE held = '' AND learning = ? AND priority >= ? AND tunnel <= ?
            AND host NOT IN ({",".join("?" * len(without))})
            ORDER BY priority DESC, rowid LIMIT 1""",
            [learning, least, max_tunnel, *without],
        ).fetchone()
        return Link(*row) if row else None

    def done(self, urls: Iterable[str]) -> None:
        keys = [[link_key(url)] for url in urls]
        self._links.executemany("DELETE FROM links WHERE key = ?", keys)
        self._links.executemany("INSERT OR IGNORE INTO seen VALUES (?)", keys)

    def reopen(self, urls: Iterable[str]) -> None:
        self._links.executemany("DELETE FROM seen WHERE digest = ?", ([link_key(url)] for url in urls))

    def is_done(self, url: str) -> bool:
        return bool(self._links.execute("SELECT 1 FROM seen WHERE digest = ?", [link_key(url)]).fetchone())

    def is_new(self, content: str) -> bool:
        """Whether this is the first page with that digest."""
        return bool(self._links.execute("INSERT OR IGNORE INTO seen VALUES (?)", [content]).rowcount)

    def postpone(self, url: str) -> None:
        wait = "UPDATE links SET held = ?, tries = tries + 1 WHERE key = ? RETURNING tries"
        if any(tries >= MAX_TRIES for (tries,) in self._links.execute(wait, [_NO_ANSWER, link_key(url)]).fetchall()):
            self.done([url])

    def hold(self, host: str, reason: Drop) -> None:
        """For this run."""
        self._held[host] = reason
        self._links.execute("UPDATE links SET held = ? WHERE host = ? AND held = ''", [reason, host])

    def end_learning(self) -> None:
        self._links.execute("UPDATE links SET learning = 0 WHERE learning")

    def note_find(self, home: str) -> None:
        self._links.execute("INSERT OR IGNORE INTO fruitful VALUES (?)", [home])

    def fruitful(self) -> list[str]:
        """The home pages of the sites that had a page on topic, in this run or an earlier one."""
        return [url for (url,) in self._links.execute("SELECT url FROM fruitful ORDER BY url")]

    def left(self, max_tunnel: int) -> tuple[int, Counter[str]]:
        """How many links wait only for more requests, and how many for each other reason."""
        why = "SELECT iif(tunnel > ?, ?, held) AS why, count(*) FROM links GROUP BY why"
        counts = Counter[str](dict(self._links.execute(why, [max_tunnel, Drop.TUNNEL])))
        del counts[_NO_ANSWER]  # These were counted when they failed.
        return counts.pop("", 0), counts

    def trim(self) -> int:
        """Gives the number of links that had to go."""
        worst = "SELECT rowid FROM links ORDER BY priority DESC, rowid LIMIT -1 OFFSET ?"
        return self._links.execute(f"DELETE FROM links WHERE rowid IN ({worst})", [MAX_WAITING]).rowcount

    def purge(self, is_unwanted: Callable[[str], bool]) -> None:
        self._links.create_function("is_unwanted", 1, is_unwanted)
        for table in ("links", "fruitful"):
            self._links.execute(f"DELETE FROM {table} WHERE is_unwanted(url)")

    def save(self) -> None:
        if self._path:
            self._path.parent.mkdir(exist_ok=True)
            (draft := self._path.with_suffix(".next")).unlink(missing_ok=True)
            try:
                self._links.execute("VACUUM INTO ?", [str(draft)])
            except sqlite3.Error as error:
                raise StoreError(f"{draft} cannot be written: {error}. The pages found so far are stored.") from None
            draft.replace(self._path)

    def close(self) -> None:
        self._links.close()
