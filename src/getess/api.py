"""The Python API: a thin front, like the command line."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeAlias, TypedDict, TypeVar, Unpack

from pyoxigraph import Quad, RdfFormat, Triple, serialize

from getess.abstracts.model import Site
from getess.errors import GetessError
from getess.export.write import export
from getess.gather.capture import Problem
from getess.gather.urls import site_spellings
from getess.knowledge.domains import find_domains
from getess.questions.model import Answer
from getess.run.crawling.report import CrawlReport
from getess.run.crew import Crew, Staffing
from getess.run.holding import Holding, hold
from getess.run.report import Listener, Report
from getess.run.runner import run
from getess.run.settings import make_settings
from getess.run.sinks import SiteList, StoreWriter
from getess.search import model as searching
from getess.store import opening
from getess.store.catalogue import all_prefixes, domains_to_use
from getess.store.embedded import EmbeddedStore
from getess.store.forgetting import Forgetting, Request
from getess.store.period import make_period
from getess.store.policy import Policy
from getess.store.query import Cell, Table, Triples
from getess.store.remote.address import Address, locate
from getess.store.snapshot import Snapshot
from getess.store.to_rdf import fact_quads
from getess.store.views import view_rows

if TYPE_CHECKING:
    from rdflib import Graph

    from getess.knowledge.load import Knowledge
    from getess.questions.values import KeptValues
    from getess.review.corrections import Correction
    from getess.review.importing import Imported
    from getess.review.queue import Doubt, Queue
    from getess.review.vocabulary import Vocabulary
    from getess.run.topics.front import Topics
    from getess.search.forms.hidden_web import FormAnswer
    from getess.search.forms.sources import SearchForm
    from getess.search.portal import Portal

StrPath: TypeAlias = str | os.PathLike[str]
Row: TypeAlias = dict[str, Cell]
_Report = TypeVar("_Report")


class _Manners(TypedDict, total=False):
    same_host: bool
    delay: float
    timeout: float
    contact: str | None
    allow_networks: Iterable[str]


class _Reading(_Manners, Staffing, total=False):
    """Each keyword means what the command line's option of that name does."""

    domains: Iterable[StrPath]
    base_iri: str
    ignore: Iterable[str]
    names: StrPath | None
    table_model: StrPath | None
    max_requests: int
    all_links: bool
    read_noindex: bool
    render: bool


class Options(_Reading, total=False):
    """The keywords of both kinds of `extract`."""

    base_url: str | None
    as_of: date | str | None
    add_names: bool


class CrawlOptions(_Reading, Holding, total=False):
    refresh_after: timedelta | str
    expire_after: timedelta | str
    accept_collapse: bool


@dataclass(frozen=True, slots=True)
class Extraction:
    sites: tuple[Site, ...]
    report: Report

    def graph(self) -> "Graph":
        """The facts of all sites, without their evidence."""
        return _graph((quad for site in self.sites for quad in fact_quads(site)), all_prefixes({}).items())


def extract(*sources: StrPath, exclude: Iterable[str] = (), **options: Unpack[Options]) -> Extraction:
    """Read URLs, files, folders and archives. Raises GetessError for a bad option, or if no page at all is read."""
    settings = make_settings(**options)
    found = SiteList(Policy().changed(exclude=exclude, domains=find_domains(settings.domains)))
    report = _checked(run(sources, settings, found, _Log()))
    return Extraction(tuple(found.sites), report)


class Store:
    """A knowledge base in a folder, a SPARQL service, or else memory. Each call sees the newest complete write."""

    def __init__(
        self,
        path: StrPath | Address | None = None,
        *,
        create: bool = False,
        update_url: str | None = None,
        graph: str | None = None,
        local_store: StrPath | None = None,
    ) -> None:
        self._place = locate(path, update_url, graph, local_store)
        self._opened: EmbeddedStore | None = None
        if create or not isinstance(self._place, Address):
            self._opened = opening.open_store(self._place, create=create)
        else:
            self._published()  # So that a wrong URL shows now.
        self._queue: Queue | None = None
        self._values: KeptValues | None = None

    @property
    def _store(self) -> EmbeddedStore:
        """Whoever only reads from a service needs no local folder."""
        self._opened = self._opened or opening.open_store(self._place)
        return self._opened

    def _published(self) -> Snapshot:
        return self._opened.published() if self._opened else opening.read_store(self._place)

    def _delivered(self, report: _Report) -> _Report:
        self._store.check_delivery()
        return report

    def extract(
        self,
        *sources: StrPath,
        replace: bool = False,
        exclude: Iterable[str] = (),
        include: Iterable[str] = (),
        keep_pages: timedelta | str | None = None,
        keep_history: timedelta | str | None = None,
        **options: Unpack[Options],
    ) -> Report:
        """Replace the pages given and merge their sites anew. `replace` drops those sites' other pages."""
        settings = make_settings(replace=replace, **options)
        self.hold(
            domains=settings.domains, exclude=exclude, include=include, keep_pages=keep_pages, keep_history=keep_history
        )
        return _checked(self._delivered(run(sources, settings, StoreWriter(self._store), _Log())))

    def crawl(self, *addresses: StrPath, **options: Unpack[CrawlOptions]) -> CrawlReport:
        """Fetch sites, given as URLs, bare domains or files that list them. A site that fails raises nothing."""
        from getess.crawl.lists import read_rows
        from getess.run.crawling.crawl import crawl
        from getess.run.crawling.recipe import Recipe

        rows = read_rows([os.fspath(address) for address in addresses])
        remembered, this_run = self._prepared(options)
        return self._delivered(crawl(rows, self._store, Recipe().with_options(remembered), _Log(), **this_run))

    def refresh(self, *sites: str, offline: bool = False, **options: Unpack[CrawlOptions]) -> CrawlReport:
        """Fetch some or all crawled sites again. `offline` only reads the stored pages anew."""
        from getess.run.crawling.refresh import refresh

        overriding, this_run = self._prepared(options)
        return self._delivered(
            refresh(opening.at_hand(self._store), overriding, _Log(), sites=sites, offline=offline, **this_run)
        )

    def _prepared(self, options: CrawlOptions) -> tuple[dict[str, Any], dict[str, Any]]:
        """Checks the options and sets the store's policy. Gives those of a recipe, and those of a run."""
        from getess.run.crawling.recipe import Recipe

        rest: dict[str, Any] = dict(options)
        holding, this_run = (
            {name: rest.pop(name) for name in names if name in rest}
            for names in (Holding.__optional_keys__, ("accept_collapse",))
        )
        this_run["crew"] = Crew().taking(rest)
        (recipe := Recipe().with_options(rest)).check()
        self.hold(domains=recipe.domains, **holding)
        return rest, this_run

    def hold(self, *, domains: Iterable[StrPath] = (), **holding: Unpack[Holding]) -> None:
        """Change how much the store holds. A stricter policy applies to what is stored at once."""
        for warning in hold(self._store, make_settings(domains=domains).domains, **holding):
            logging.getLogger("getess").warning("%s", warning)

    def forget(
        self, *sites: str, people: Iterable[str] = (), addresses: Iterable[str] = (), dry_run: bool = False
    ) -> Forgetting:
        """Remove these sites, and all that name one of the people or addresses, and keep them out."""
        return self._store.forget(Request.of(sites, people, addresses), dry_run=dry_run)

    def allow(self, *sites: str, people: Iterable[str] = (), addresses: Iterable[str] = ()) -> None:
        """Let what was forgotten be collected again."""
        self._store.allow(Request.of(sites, people, addresses))

    def review(
        self,
        *,
        kind: str | None = None,
        sites: Sequence[str] = (),
        limit: int | None = None,
        domains: Iterable[StrPath] = (),
    ) -> "list[Doubt]":
        """The facts that are worth a look, the most useful first."""
        from getess.review.queue import Queue

        queue = self._queue = self._queue or Queue(opening.at_hand(self._store))
        sites = stored_names(self._store, sites)
        return list(queue.page(self._vocabulary(domains), kind=kind, sites=sites, limit=limit).items)

    def correct(
        self,
        thing: str,
        action: str,
        property: str | None = None,
        value: str | None = None,
        new: str | None = None,
        *,
        domains: Iterable[StrPath] = (),
    ) -> "Correction | None":
        """Confirm, correct, reject or add a fact. None where that only takes back an addition of your own."""
        from getess.review.corrections import correct

        return correct(opening.at_hand(self._store), self._vocabulary(domains), thing, action, property, value, new)

    def corrections(self, *, sites: Sequence[str] = ()) -> "list[Correction]":
        from getess.review.corrections import list_corrections

        return list_corrections(opening.at_hand(self._store).snapshot(), sites=stored_names(self._store, sites))

    def undo(self, *ids: str) -> None:
        from getess.review.corrections import undo

        undo(self._store, ids)

    def export_corrections(self, out: BinaryIO, *, sites: Sequence[str] = ()) -> None:
        from getess.review.corrections import export_corrections

        out.write(export_corrections(opening.at_hand(self._store).snapshot(), sites=stored_names(self._store, sites)))

    def import_corrections(
        self, path: StrPath, *, replace: bool = False, domains: Iterable[StrPath] = ()
    ) -> "Imported":
        """All of them, or after a mistake none. `replace` removes the stored ones that the file lacks."""
        from getess.review.corrections import import_corrections
        from getess.review.text_file import read_bytes

        data, vocabulary = read_bytes(Path(path)), self._vocabulary(domains)
        return import_corrections(opening.at_hand(self._store), vocabulary, data, os.fspath(path), replace=replace)

    def _vocabulary(self, domains: Iterable[StrPath]) -> "Vocabulary":
        from getess.review.vocabulary import Vocabulary

        return Vocabulary(self._knowledge(domains))

    def _knowledge(self, domains: Iterable[StrPath]) -> "Knowledge":
        """Of those given, or else of those that the store was written with."""
        from getess.knowledge.load import load_knowledge

        used, warnings = domains_to_use(self._published().domains, make_settings(domains=domains).domains)
        for warning in warnings:
            logging.getLogger("getess").warning("%s", warning)
        return load_knowledge(used)

    @property
    def topics(self) -> "Topics":
        """Train trees of topics, classify, crawl for them, and give feedback."""
        from getess.run.topics.front import Topics

        return Topics(self._store, _Log())

    def search(
        self,
        words: str = "",
        *,
        tree: str | None = None,
        topic: str | None = None,
        within: Iterable[str] = (),
        site: str | None = None,
        near: str | None = None,
        like: str | None = None,
        order: str = "relevance",
        limit: int = 10,
        offset: int = 0,
    ) -> searching.Hits:
        """The pages that have all the words. Each keyword means what that option of `getess search` does."""
        earlier = (within,) if isinstance(within, str) else tuple(within)
        request = searching.Request(words, tree, topic, earlier, site, near, like, order, limit, offset)
        return self._portal.pages.search(request)

    def forms(
        self, *, tree: str | None = None, topic: str | None = None, domains: Iterable[StrPath] = ()
    ) -> "list[SearchForm]":
        """The search forms on the stored pages, by topic."""
        return self._portal.hidden_web.forms(self._knowledge(domains).grammars, tree, topic)

    def send_form(
        self, form: str, words: str, *, domains: Iterable[StrPath] = (), **options: Unpack[_Manners]
    ) -> "FormAnswer":
        """Ask a site through one of `forms`, given by its id or its site. Nothing is stored."""
        from getess.crawl.options import Fetching

        manners: dict[str, Any] = dict(options)
        grammars = self._knowledge(domains).grammars
        return self._portal.hidden_web.send(form, words, grammars, Fetching(**manners), trust_name=True)

    @cached_property
    def _portal(self) -> "Portal":
        from getess.search.portal import Portal

        return Portal(opening.at_hand(self._store))

    def site_names(self) -> list[str]:
        return self._published().site_names()

    def site(self, name: str) -> Site:
        snapshot = self._published()
        return snapshot.site(*stored_names(snapshot, [name]))

    def query(self, sparql: str) -> "list[Row] | bool | Graph":
        """Rows for SELECT, a truth value for ASK, a graph for CONSTRUCT and DESCRIBE."""
        result = self._published().query(sparql)
        if isinstance(result, Triples):
            return _graph(result.triples, result.prefixes.items())
        return list(result.rows) if isinstance(result, Table) else result

    def ask(self, question: str, *, domains: Iterable[StrPath] = (), as_of: date | str | None = None) -> Answer:
        """Answer a plain question in German or English. `as_of` is the day that counts as today."""
        from getess.questions.answer import Asker, day_of
        from getess.questions.values import KeptValues

        values = self._values = self._values or KeptValues()
        snapshot = self._published()
        return Asker(snapshot, self._knowledge(domains), day_of(as_of), values.of(snapshot)).ask(question)

    def view(
        self,
        name: str,
        *,
        sites: Sequence[str] = (),
        min_confidence: float = 0.0,
        from_date: date | str | None = None,
        until_date: date | str | None = None,
        since: date | str | None = None,
    ) -> list[Row]:
        """Both dates are inclusive. A row that spans days counts if one of them lies in between."""
        snapshot = self._published()
        sites, period = stored_names(snapshot, sites), make_period(from_date, until_date, since)
        table = view_rows(snapshot, name, sites=sites, min_confidence=min_confidence, period=period)
        return list(table.rows)

    def graph(self, *, sites: Sequence[str] = ()) -> "Graph":
        """The facts of some or all sites, without their evidence."""
        snapshot = self._published()
        names = snapshot.select(stored_names(snapshot, sites))
        facts = (quad for name in names for quad in fact_quads(snapshot.site(name)))
        return _graph(chain(snapshot.tree_quads(), facts), snapshot.prefixes.items())

    def export(
        self,
        out: BinaryIO,
        format: str = "text",
        *,
        view: str | None = None,
        sites: Sequence[str] = (),
        min_confidence: float = 0.0,
        from_date: date | str | None = None,
        until_date: date | str | None = None,
        since: date | str | None = None,
    ) -> None:
        snapshot = self._published()
        sites, period = stored_names(snapshot, sites), make_period(from_date, until_date, since)
        export(snapshot, out, format=format, view=view, sites=sites, min_confidence=min_confidence, period=period)


def open_store(path: StrPath | Address | None, *, create: bool = False) -> EmbeddedStore:
    return opening.open_store(locate(path), create=create)


def open_at_hand(path: StrPath | Address) -> EmbeddedStore:
    return opening.at_hand(open_store(path))


def read_store(path: StrPath | Address) -> Snapshot:
    return opening.read_store(locate(path))


def stored_names(store: EmbeddedStore | Snapshot, names: Sequence[str]) -> list[str]:
    """A user may give a site as a URL, or its host with umlauts. An unknown name is left for the store to explain."""
    known = set(store.site_names()) if names else set()
    return [
        name if name in known else min(site_spellings(name) & known, default=name)
        for name in ([names] if isinstance(names, str) else names)
    ]


class _Log(Listener):
    def problem(self, problem: Problem) -> None:
        logging.getLogger("getess").warning("%s", problem)


def _checked(report: Report) -> Report:
    if not report.pages:
        raise GetessError("\n".join(["No page could be read.", *map(str, report.problems)]))
    return report


def _graph(data: Iterable[Quad] | Iterable[Triple], prefixes: Iterable[tuple[str, str]]) -> "Graph":
    from rdflib import Graph

    graph = Graph()
    for prefix, namespace in prefixes:
        graph.bind(prefix, namespace)
    return graph.parse(data=serialize(data, format=RdfFormat.N_TRIPLES), format="nt")
