"""`Store.topics`. Each method does what the command of its name does, and imports only what it needs."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from getess.crawl.options import Fetching
from getess.crawl.topical.reach import Reach
from getess.errors import GetessError
from getess.gather.capture import Problem
from getess.run.crew import Crew, Staffing
from getess.run.report import Listener
from getess.run.topics.choice import find_topics, overview, tree_names
from getess.store.embedded import EmbeddedStore
from getess.store.query import Cell
from getess.store.topics.feedback import Proposal, Rating
from getess.topics.tree import OTHERS

if TYPE_CHECKING:
    from getess.run.topics.season import Harvest
    from getess.run.topics.training import Training

_StrPath = str | os.PathLike[str]


class Asking(TypedDict, total=False):
    """Each keyword means what the command line's option of that name does."""

    same_host: bool
    delay: float
    timeout: float
    contact: str | None
    allow_networks: Iterable[str]


class Harvesting(Asking, Staffing, total=False):
    max_requests: int
    max_per_host: int
    tunnel: int
    keep_others: int
    read_noindex: bool
    domains: Iterable[_StrPath]


class Topics:
    def __init__(self, store: EmbeddedStore, listener: Listener) -> None:
        self._store, self._listener = store, listener

    def train(
        self, tree: _StrPath, *, name: str | None = None, domains: Iterable[_StrPath] = (), **asking: Unpack[Asking]
    ) -> "list[Training]":
        """A SKOS file may hold several trees."""
        from getess.run.settings import make_settings
        from getess.run.topics.training import train
        from getess.topics.reading import read_trees

        settings = make_settings(domains=domains, **asking)
        trees = read_trees(Path(tree), name)
        return [self._warned(train(self._store, one, settings.fetching, settings.domains)) for one in trees]

    def retrain(self, tree: str | None = None) -> "list[Training]":
        from getess.run.topics.training import retrain

        return [self._warned(retrain(self._store, name)) for name in tree_names(self._store, tree)]

    def classify(
        self,
        *sources: _StrPath,
        tree: str | None = None,
        others: bool = True,
        base_url: str | None = None,
        **asking: Unpack[Asking],
    ) -> list[dict[str, Cell]]:
        """Raises GetessError if no document can be read."""
        from getess.run.topics.classify import classify

        fetching = Fetching(**dict[str, Any](asking))
        done = classify(self._store, sources, self._listener, fetching, tree=tree, others=others, base_url=base_url)
        if not done.table.rows:
            raise GetessError("\n".join(["No document could be read.", *map(str, done.problems)]))
        return list(done.table.rows)

    def crawl(
        self,
        *addresses: _StrPath,
        topics: Sequence[str] = (),
        extract: bool = False,
        restart: bool = False,
        **options: Unpack[Harvesting],
    ) -> "Harvest":
        """Each address is a URL or a file that lists some."""
        from getess.crawl.lists import read_rows
        from getess.run.crawling.recipe import Recipe
        from getess.run.topics.harvest import harvest

        rest = dict[str, Any](options)
        crew = Crew().taking(rest)
        reach = Reach(**{one.name: rest.pop(one.name) for one in fields(Reach) if one.name in rest})
        (recipe := Recipe().with_options(rest)).check()
        rows, topics = read_rows([os.fspath(one) for one in addresses]), [topics] if isinstance(topics, str) else topics
        return harvest(
            self._store,
            rows,
            recipe,
            reach,
            self._listener,
            topics=topics,
            extract=extract,
            restart=restart,
            crew=crew,
        )

    def propose(self, tree: str | None = None) -> list[Proposal]:
        """Looks for new topics, and gives all open proposals."""
        from getess.run.topics.proposals import propose

        return propose(self._store, tree)

    def accept(self, id: int, *, label: str | None = None, pages: Sequence[str] = ()) -> "Training":
        from getess.run.topics.proposals import accept

        return self._warned(accept(self._store, id, label, pages))

    def dismiss(self, id: int) -> None:
        self._store.feedback.dismiss(id)

    def report(self, url: str, topic: str | None = None, *, tree: str | None = None) -> None:
        """The page belongs to this topic, or to OTHERS. Without one, it only does not belong where it is."""
        if topic not in (None, OTHERS) and tree is None:
            [(tree, topic)] = find_topics(self._store, [topic or ""], OTHERS)
        self._store.feedback.report(url, tree, topic)

    def rate(self, url: str, stars: int) -> Rating:
        return self._store.feedback.rate(url, stars)

    def propose_page(self, url: str, topic: str | None = None, *, tree: str | None = None, note: str = "") -> Proposal:
        return self._store.feedback.propose_page(url, tree, topic, note)

    def propose_topic(self, label: str, parent: str = "", *, tree: str | None = None, note: str = "") -> Proposal:
        return self._store.feedback.propose_topic(label, tree, parent, note)

    def remove(self, tree: str) -> None:
        from getess.run.topics.training import remove

        remove(self._store, tree)

    def _warned(self, training: "Training") -> "Training":
        for warning in training.warnings:
            self._listener.problem(Problem(training.tree, warning))
        return training

    # Last, since below it the name would no longer mean the type.
    def list(self, tree: str | None = None) -> list[dict[str, Cell]]:
        return [*overview(self._store, tree).rows]
