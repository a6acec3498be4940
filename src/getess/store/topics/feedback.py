"""What users say of pages and topics, and what is proposed.

It lies in SQLite beside the snapshots, so that a click costs no snapshot and waits for no crawl.
"""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal
from urllib.parse import unquote

from getess.abstracts.model import PageSummary
from getess.errors import GetessError
from getess.gather.urls import typed_url
from getess.store.batch import Batch
from getess.store.blocklist import Blocklist
from getess.store.from_rdf import read_page
from getess.store.nodes import clean
from getess.store.search import Passage, search
from getess.store.snapshot import Snapshot
from getess.store.topics.links import pages_at
from getess.store.topics.notebook import Notebook
from getess.store.topics.rdf import StoredTree, find_tree
from getess.topics.tree import OTHERS, child_of

STARS = range(1, 6)
MAX_LABEL, MAX_NOTE, MAX_URL = 100, 1000, 2000
MAX_PROPOSALS = 10_000

Kind = Literal["page", "topic", "cluster"]

_HOST = re.compile(r"[\w-]+(?:\.[\w-]+)*(?::\d+)?")
_ADD_PROPOSAL = "INSERT INTO proposals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)"


@dataclass(frozen=True, slots=True)
class Rating:
    mean: float
    count: int


@dataclass(frozen=True, slots=True)
class Report:
    url: str
    tree: str
    wrong: str
    """Where the page was filed."""
    right: str | None


@dataclass(frozen=True, slots=True)
class Proposal:
    id: int
    kind: Kind
    """A user proposes a page or a topic. A cluster is a topic that getess found among the pages that fit none."""
    tree: str | None
    topic: str
    """The path of the page's topic, or of the topic above the new one. It may be empty."""
    label: str
    url: str | None
    """The page, or the one that represents the cluster."""
    note: str = ""
    terms: tuple[str, ...] = ()
    members: tuple[str, ...] = ()
    made_at: str = ""


class Feedback:
    """Any thread may use it. Each method raises GetessError for what cannot be noted."""

    def __init__(self, book: Notebook, snapshot: Callable[[], Snapshot], blocklist: Callable[[], Blocklist]) -> None:
        self._book, self._snapshot, self._blocklist = book, snapshot, blocklist

    def version(self) -> bytes:
        """It changes whenever any of the feedback does, and takes next to no time."""
        return self._book.version()

    def rate(self, url: str, stars: int) -> Rating:
        if isinstance(stars, bool) or stars not in STARS:
            raise GetessError(f"A rating is a whole number from {STARS[0]} to {STARS[-1]}.")
        add = "INSERT INTO ratings VALUES (?, ?, 1) ON CONFLICT (url) DO UPDATE SET stars = stars + ?, n = n + 1"
        [(total, count)] = self._book.write(f"{add} RETURNING stars, n", [self._page(url).url, stars, stars])
        return Rating(total / count, count)

    def ratings(self) -> dict[str, Rating]:
        return {url: Rating(stars / count, count) for url, stars, count in self._book.read("SELECT * FROM ratings")}

    def visit(self, url: str) -> int:
        add = "INSERT INTO visits VALUES (?, 1) ON CONFLICT (url) DO UPDATE SET n = n + 1 RETURNING n"
        return int(self._book.write(add, [self._page(url).url])[0][0])

    def visits(self) -> dict[str, int]:
        return dict(self._book.read("SELECT * FROM visits"))

    def report(self, url: str, tree: str | None = None, topic: str | None = None) -> Report:
        """The page belongs to this topic, or to OTHERS. With None, it only does not belong where it is."""
        page = self._page(url)
        if tree is None and len(placed := [one.tree for one in page.topics if one.topic != OTHERS]) == 1:
            tree = placed[0] if topic in (None, OTHERS) else None
        stored = self._tree(tree)
        wrong = next((filing.topic for filing in page.topics if filing.tree == stored.name), OTHERS)
        if topic is None and wrong == OTHERS:
            raise GetessError(f'The page has no topic in "{stored.name}". Name the one that it belongs to.')
        report = Report(page.url, stored.name, wrong, None if topic is None else stored.check(topic, OTHERS))
        self._book.write("REPLACE INTO reports VALUES (?, ?, ?, ?)", [report.url, report.tree, wrong, report.right])
        return report

    def reports(self) -> list[Report]:
        """The last one for each page and tree."""
        return [Report(*row) for row in self._book.read("SELECT * FROM reports ORDER BY url, tree")]

    def propose_page(self, url: str, tree: str | None = None, topic: str | None = None, note: str = "") -> Proposal:
        url = typed_url(_limited(url, "address", MAX_URL))
        if tree is not None or topic:
            stored = self._tree(tree)
            tree, topic = stored.name, topic and stored.check(topic)
        return self._propose(Proposal(0, "page", tree, topic or "", "", url, _limited(note, "note", MAX_NOTE)))

    def propose_topic(self, label: str, tree: str | None = None, parent: str = "", note: str = "") -> Proposal:
        stored = self._tree(tree)
        label, parent = topic_label(label), parent and stored.check(parent)
        if (path := child_of(parent, label)) in (topic.path for topic in stored.topics):
            raise GetessError(f'The tree "{stored.name}" has the topic "{path}" already.')
        return self._propose(Proposal(0, "topic", stored.name, parent, label, None, _limited(note, "note", MAX_NOTE)))

    def proposals(self) -> list[Proposal]:
        rows = self._book.read("SELECT * FROM proposals ORDER BY id")
        return [
            Proposal(id_, kind, tree, topic, label, url, note, _listed(terms), _listed(members), at)
            for id_, kind, tree, topic, label, url, note, terms, members, at in rows
        ]

    def proposal(self, id: int) -> Proposal:
        if found := next((one for one in self.proposals() if one.id == id), None):
            return found
        raise GetessError(f"There is no proposal {id}. getess topics propose shows those that are open.")

    def dismiss(self, id: int) -> None:
        self._book.write("DELETE FROM proposals WHERE id = ?", [self.proposal(id).id])

    def replace_clusters(self, tree: str, clusters: Iterable[Proposal]) -> None:
        with self._book.writing() as book:
            book.execute("DELETE FROM proposals WHERE kind = 'cluster' AND tree = ?", [tree])
            book.executemany(_ADD_PROPOSAL, map(_row, clusters))

    def drop_tree(self, tree: str) -> None:
        if self._book.exists:
            with self._book.writing() as book:
                book.execute("DELETE FROM reports WHERE tree = ?", [tree])
                book.execute("DELETE FROM proposals WHERE tree = ?", [tree])

    def follow(self, batch: Batch) -> None:
        """After a write that forgot or excluded something, or let pages expire, nothing here may tell of it."""
        if not (self._book.exists and (batch.thorough or batch.expired)):
            return
        snapshot, blocklist = self._snapshot(), self._blocklist()
        database = snapshot.database
        doomed = [one.id for one in self.proposals() if one.kind == "cluster" or _is_forgotten(one, blocklist)]
        with self._book.writing() as book:
            book.executemany("DELETE FROM proposals WHERE id = ?", ([id_] for id_ in doomed))
            for table in ("ratings", "visits", "reports") if batch.thorough else ():
                for (url,) in book.execute(f"SELECT url FROM {table}").fetchall():
                    if url not in (read_page(database, node).url for node in pages_at(database, url)):
                        book.execute(f"DELETE FROM {table} WHERE url = ?", [url])

    def _tree(self, name: str | None) -> StoredTree:
        snapshot = self._snapshot()  # Its files stay for as long as it is held.
        return find_tree(snapshot.database, name)

    def _page(self, url: str) -> PageSummary:
        snapshot = self._snapshot()
        if not (nodes := pages_at(snapshot.database, _limited(url, "address", MAX_URL))):
            raise GetessError(f'The store has no page "{url}". The view pages shows those that it has.')
        return read_page(snapshot.database, nodes[0])

    def _propose(self, new: Proposal) -> Proposal:
        if _is_forgotten(new, self._blocklist()):
            raise GetessError("The proposal names a site, a person or an address that the store was told to forget.")
        others = self.proposals()
        if same := next((one for one in others if _row(one)[:6] == _row(new)[:6]), None):
            return same
        if len(others) >= MAX_PROPOSALS:
            raise GetessError(f"{MAX_PROPOSALS:,} proposals are open. Accept or dismiss some first.")
        return self.proposal(self._book.write(f"{_ADD_PROPOSAL} RETURNING id", _row(new))[0][0])


def topic_label(text: str) -> str:
    """It is also a step of the topic's path."""
    label = " ".join(_limited(text, "name of a topic", MAX_LABEL).replace("/", "-").split())
    if not label or label.upper() == OTHERS:
        raise GetessError(f'A topic needs a name, and "{OTHERS}" is taken.')
    return label


def _row(one: Proposal) -> list[str | None]:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return [
        one.kind,
        one.tree,
        one.topic,
        one.label,
        one.url,
        one.note,
        *map(json.dumps, (one.terms, one.members)),
        now,
    ]


def _listed(text: str) -> tuple[str, ...]:
    return tuple(json.loads(text))


def _limited(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise GetessError(f"The {what} has more than {limit:,} characters. Shorten it.")
    return clean(text).strip()


def _is_forgotten(one: Proposal, blocklist: Blocklist) -> bool:
    texts = (one.label, one.note, unquote(one.url or ""))
    sites = (host.removeprefix("www.") for text in texts for host in _HOST.findall(text.lower()))
    passages = (Passage("proposals", None, text) for text in texts)
    return any(map(blocklist.has_site, sites)) or any(search(passages, blocklist))
