"""The views: as JSON for a table on a screen, and as files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Query, Response
from pydantic import BaseModel, Field
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store

from getess.export.appointments import appointments
from getess.export.errors import FormatError
from getess.export.rdf import write_quads
from getess.export.write import write_result
from getess.gather.urls import site_spellings
from getess.store import lookup
from getess.store import vocabulary as v
from getess.store.errors import CutShort, QueryError
from getess.store.nodes import iri, term
from getess.store.period import make_period
from getess.store.query import Cell, Table
from getess.store.query import Query as SparqlQuery
from getess.store.views import View, description_of, find_view, find_views, listed, naming, narrowed, view_rows
from getess.web.folding import answered_rows, confident_rows
from getess.web.media import JSON, RDF, VARY, chosen_format, offering
from getess.web.options import MEGABYTE
from getess.web.queries import ServedSnapshot
from getess.web.service import Served, Service
from getess.web.sheets import Column, Sheet, meeting
from getess.web.things import Plain, plain

router = APIRouter(prefix="/api/views", tags=["Views"])

_FILES = {"csv": "text/csv", "csv-exact": "text/csv", "jsonl": "application/jsonl", "ics": "text/calendar"}
_SUFFIXES = {"csv-exact": "csv", "turtle": "ttl", "ntriples": "nt", "nquads": "nq", "rdfxml": "rdf"}
_ID_COLUMN = "id"
_ROWS, _MOST_ROWS = 50, 1000
_MOST_BYTES_TO_FOLD = 4 * MEGABYTE


class Named(BaseModel):
    name: str
    domain: str
    description: str


class Listed(Named):
    sparql: str
    columns: list[str]
    lists: list[str]
    error: str | None = Field(default=None, description="Why it cannot be run.")


class Views(BaseModel):
    views: list[Listed]


class Rows(Named):
    total: int = Field(description="The rows that meet the filters.")
    unfiltered: int
    offset: int
    limit: int
    formats: list[str] = Field(description="Those in which it can be downloaded.")
    columns: list[Column]
    rows: list[dict[str, Plain | list[Plain] | None]]


class Selection(BaseModel):
    q: str = Field("", description="Words that a row must contain.")
    filter: list[str] = Field([], description="A column, one of = != ~ < <= > >=, and a value.", max_length=100)
    site: list[str] = []
    first: str | None = Field(None, alias="from", description="The first day, such as 2024-05-31.")
    until: str | None = Field(None, description="The last day.")
    since: str | None = Field(None, description="For changes: a time, or a duration such as 7d.")
    min_confidence: float = Field(0.0, ge=0, le=1)
    sort: list[str] = Field([], description="A column; descending after a minus.", max_length=10)
    offset: int = Field(0, ge=0)
    limit: int | None = Field(None, ge=0, description=f"For JSON {_ROWS}, and at most {_MOST_ROWS}. A file has none.")
    format: str | None = Field(None, description="Wins over Accept.")


@router.get("", summary="All views, with their columns")
def get_views(service: Served) -> Views:
    snapshot = service.snapshot()
    empty = replace(snapshot, database=Store(), path=None)

    def described(view: View) -> Listed:
        known = Listed(**_named(view), sparql=view.standing_alone(snapshot.prefixes), columns=[], lists=[])
        try:
            columns = view_rows(empty, view.name).columns
        except CutShort:
            raise
        except QueryError as error:
            return known.model_copy(update={"error": str(error)})
        return known.model_copy(update={"columns": list(columns), "lists": view.declared("lists")})

    return service.cached(snapshot, "views", lambda: Views(views=[*map(described, find_views(empty.domains).values())]))


@router.get("/{name}", summary="The rows of a view", response_model=Rows, responses=offering(_FILES | RDF))
def get_view(
    service: Served,
    response: Response,
    name: str,
    wanted: Annotated[Selection, Query()],
    accept: Annotated[str, Header(include_in_schema=False)] = "",
) -> Rows | Response:
    snapshot = service.snapshot()
    try:
        view = find_view(name, snapshot.domains)
    except QueryError as error:
        raise HTTPException(404, str(error)) from None
    format = chosen_format(wanted.format, accept, JSON | _FILES | RDF)
    limit = _ROWS if wanted.limit is None and format in JSON else wanted.limit
    if format in JSON and (limit or 0) > _MOST_ROWS:
        raise HTTPException(400, f"JSON gives at most {_MOST_ROWS:,} rows at once. Use offset, or format=jsonl.")
    period = make_period(wanted.first or None, wanted.until or None, wanted.since or None)
    sites = [_site(snapshot, one) for one in wanted.site if one]

    sheet = _sheet(service, snapshot, view, wanted.min_confidence)
    columns, conditions = sheet.table.columns, sheet.conditions(filter(None, wanted.filter))
    found = narrowed(name, Table(columns, sheet.search(wanted.q)), sites, period).rows
    rows = sheet.sorted(meeting(found, conditions), [*filter(None, wanted.sort)])
    shown = rows[wanted.offset :][:limit]
    if format not in JSON:
        return _file(snapshot, view, sheet, Table(columns, tuple(shown)), format)
    response.headers.update(VARY)
    return Rows(
        **_named(view),
        total=len(rows),
        unfiltered=len(sheet.table.rows),
        offset=wanted.offset,
        limit=limit or 0,
        formats=[format for format in _FILES | RDF if format != "ics" or _is_a_calendar(columns)],
        columns=sheet.described(found, conditions),
        rows=[{column: _plain(cell) for column, cell in row.items()} for row in shown],
    )


def _site(snapshot: ServedSnapshot, name: str) -> str:
    """It may be given as a URL, or by an alias."""
    known = filter(snapshot.has, (name, *sorted(site_spellings(name))))
    return snapshot.select([next(known, name)])[0]


def _sheet(service: Service, snapshot: ServedSnapshot, view: View, min_confidence: float) -> Sheet:
    def compute() -> Sheet:
        database, table = snapshot.database, _table(service, snapshot, view, min_confidence)
        return Sheet(table, lambda text: ":" in text and bool(lookup.text_of(database, iri(text), v.SITE)))

    return service.cached(snapshot, ("view", view.name, min_confidence), compute)


def _table(service: Service, snapshot: ServedSnapshot, view: View, min_confidence: float) -> Table:
    """Long work in Python is done elsewhere, for here it would slow down every other request."""
    seconds, path = service.options.query_seconds, service.store.path
    if min_confidence and path:
        return service.apart(confident_rows, path.absolute(), snapshot.domains, view, min_confidence, seconds=seconds)
    if min_confidence:
        return view_rows(snapshot, view.name, min_confidence=min_confidence)
    query = SparqlQuery(view.query, {**snapshot.prefixes, **view.prefixes})
    with naming(view):
        kind, content = snapshot.answer(query)
    if len(content) > _MOST_BYTES_TO_FOLD:
        return service.apart(answered_rows, view, query, kind, content, seconds=seconds)
    return answered_rows(view, query, kind, content)


def _file(snapshot: ServedSnapshot, view: View, sheet: Sheet, table: Table, format: str) -> Response:
    out = BytesIO()
    if format not in RDF:
        write_result(table, out, format)
    elif _ID_COLUMN in view.declared("key"):
        nodes = (iri(str(row[_ID_COLUMN])) for row in table.rows)
        quads = (quad for _, facts in lookup.with_parts(snapshot.database, nodes) for quad in facts)
        write_quads(quads, out, format, snapshot.prefixes)
    else:
        write_quads(_row_quads(sheet, table), out, format, {**snapshot.prefixes, "column": v.COLUMN})
    name = re.sub(r"[^\w.-]", "_", view.name, flags=re.ASCII)
    headers = {**VARY, "Content-Disposition": f'attachment; filename="{name}.{_SUFFIXES.get(format, format)}"'}
    return Response(out.getvalue(), headers=headers, media_type=(_FILES | RDF)[format])


def _row_quads(sheet: Sheet, table: Table) -> Iterator[Quad]:
    """For rows that are no things: a node for each, with a property for each column."""
    for number, row in enumerate(table.rows, 1):
        for column, cell in row.items():
            for value in listed(cell):
                is_iri = sheet.columns[column].kind in ("entity", "url")
                node: NamedNode | Literal = (
                    iri(str(value)) if is_iri else Literal(value) if isinstance(value, float) else term(value)
                )
                yield Quad(BlankNode(f"row{number}"), iri(v.COLUMN + column), node)


def _is_a_calendar(columns: tuple[str, ...]) -> bool:
    try:
        appointments(Table(columns, ()))
    except FormatError:
        return False
    return True


def _named(view: View) -> dict[str, str]:
    return {"name": view.name, "domain": view.domain, "description": description_of(view.query)}


def _plain(cell: Cell) -> Plain | list[Plain] | None:
    return list(map(plain, cell)) if isinstance(cell, list) else None if cell is None else plain(cell)
