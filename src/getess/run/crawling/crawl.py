"""Crawl the rows that a user gives."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pyoxigraph import NamedNode

from getess.crawl.rows import Row
from getess.crawl.walked import Start
from getess.gather.capture import Problem
from getess.run.crawling.inputs import Input, enrol, stored_inputs
from getess.run.crawling.recipe import Recipe
from getess.run.crawling.report import CrawlReport
from getess.run.crawling.session import Session, only_crawler
from getess.run.crawling.visits import Visit, visit_node
from getess.run.crew import DEFAULT_CREW, Crew
from getess.run.report import Listener
from getess.store import vocabulary as v
from getess.store.embedded import EmbeddedStore
from getess.store.ledger import Entry, read_entry

_LONG_AGO = "0001-01-01T00:00:00+00:00"


def crawl(
    rows: Sequence[Row],
    store: EmbeddedStore,
    recipe: Recipe,
    listener: Listener,
    *,
    crew: Crew = DEFAULT_CREW,
    accept_collapse: bool = False,
) -> CrawlReport:
    """If a run on these rows was cut off, this does what it left undone."""
    with only_crawler(store):
        session = Session(store, listener, crew=crew, accept_collapse=accept_collapse)
        inputs = enrol(rows, store.snapshot().database)
        deserted = _deserted(inputs, store, session.register.by_key.values())
        visits: dict[str, Visit] = {}
        for one in inputs:
            if not (start := one.start):
                where = f"{one.row.list_name}:{one.row.line}" if one.row.list_name else one.row.text
                listener.problem(Problem(where, f"invalid: {one.row.fault}"))
            elif store.is_forgotten(start.site):
                listener.problem(Problem(start.site, "forgotten: it is not collected again"))
            elif start.key not in visits:
                known = session.register.by_key.get(start.key)
                visits[start.key] = known or _first_visit(start, one.number, recipe, deserted.get(one.node))
        undone = {visit.start.key for visit in session.left_undone(list(visits.values()))}
        due = [
            replace(visit, recipe=recipe) for key, visit in visits.items() if key in undone or visit.recipe != recipe
        ]
        for visit in deserted.values():
            session.register.remove(visit)
        session.begin(
            due, [*(one.entry() for one in inputs), *(Entry(visit_node(one.start)) for one in deserted.values())]
        )
        session.work(due, {}, () if recipe.by_link else {visit.start.site for visit in visits.values()})
        database = store.snapshot().database
        return session.report(read_entry(database, one.node) for one in inputs)


def _deserted(inputs: Sequence[Input], store: EmbeddedStore, visits: Iterable[Visit]) -> dict[NamedNode, Visit]:
    """The visits that no row needs any more because their rows now have another path, each under such a row."""
    before = {entry.node: entry.text(v.INPUT_VISIT) for entry in stored_inputs(store.snapshot().database)}
    needed = set((before | {one.node: one.start and visit_node(one.start).value for one in inputs}).values())
    by_iri = {visit_node(visit.start).value: visit for visit in visits}
    return {row: by_iri[iri] for row, iri in before.items() if iri and iri in by_iri and iri not in needed}


def _first_visit(start: Start, number: int, recipe: Recipe, deserted: Visit | None) -> Visit:
    """It inherits the pages of its row's earlier visit. Those that it does not find again have expired."""
    pages = (replace(page, missing_since=_LONG_AGO) for page in (deserted.pages if deserted else ()))
    return Visit(start, recipe, number, deserted.site if deserted else start.site, pages=tuple(pages))
