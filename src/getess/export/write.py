"""Choose the writer for a format."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from io import BytesIO
from typing import BinaryIO

from pyoxigraph import Store

from getess.abstracts.model import Site
from getess.errors import GetessError
from getess.export import rdf, tables, terminal, tuples, xml
from getess.export.errors import FormatError
from getess.store.catalogue import DomainEntry
from getess.store.confidence import confident
from getess.store.embedded import EmbeddedStore
from getess.store.period import CHANGE_COLUMN, FIRST_DAY_COLUMN, Period
from getess.store.query import Result, Table, Triples
from getess.store.snapshot import Snapshot
from getess.store.views import find_view, view_for, view_rows


def _write_ics(table: Table, out: BinaryIO) -> None:
    from getess.export.ics import write_ics  # Other formats need not wait for its library.

    write_ics(table, out)


_TREE_WRITERS: dict[str, Callable[[Iterable[Site], BinaryIO], None]] = {
    "text": terminal.write_sites,
    "xml": xml.write_sites,
    "tuples": tuples.write_sites,
}
_TABLE_WRITERS: dict[str, Callable[[Table, BinaryIO], None]] = {
    "text": terminal.write_table,
    "jsonl": tables.write_jsonl,
    "csv": tables.write_spreadsheet_csv,
    "csv-exact": tables.write_exact_csv,
    "ics": _write_ics,
}
_NEED_COLUMNS = ("ics",)
"""The formats that need certain columns. A view that has them can make itself their default."""
SITE_FORMATS = ("text", *rdf.FORMATS, "xml", "tuples")
TABLE_FORMATS = tuple(_TABLE_WRITERS)
FORMATS = tuple(dict.fromkeys(SITE_FORMATS + TABLE_FORMATS))


def chosen_view(format: str, view: str | None, remembered: Mapping[str, DomainEntry]) -> str | None:
    if view is None and format in _NEED_COLUMNS and not (view := view_for(format, remembered)):
        raise FormatError(f'The format "{format}" needs a view: add --view.')
    return view


def check_view(name: str, format: str, period: Period | None, remembered: Mapping[str, DomainEntry]) -> None:
    """Raise the error that `export` would about the view's columns, by trying it on an empty store."""
    find_view(name, remembered)
    if period or format in _NEED_COLUMNS:
        write_result(view_rows(Snapshot(Store(), None, remembered), name, period=period), BytesIO(), format)


def check_format(format: str, view: str | None = None, period: Period | None = None) -> None:
    """Raise the error that `export` would, before any long work is done."""
    if view is not None or format in _NEED_COLUMNS:
        _require(format, TABLE_FORMATS, "a view")
    elif format in TABLE_FORMATS and format not in SITE_FORMATS:
        raise FormatError(
            f'The format "{format}" needs a view: add --view. Without one, choose from: {", ".join(SITE_FORMATS)}.'
        )
    else:
        _require(format, SITE_FORMATS, "abstracts")
        if period:
            column = CHANGE_COLUMN if period.since else FIRST_DAY_COLUMN
            raise GetessError(f'Only a view with a column "{column}" can be limited to some days: add --view.')


def export(
    store: EmbeddedStore | Snapshot,
    out: BinaryIO,
    *,
    format: str,
    view: str | None = None,
    sites: Sequence[str] = (),
    min_confidence: float = 0.0,
    period: Period | None = None,
) -> None:
    """Write the abstracts of some or all sites, or the rows of a view."""
    check_format(format, view, period)
    snapshot = store if isinstance(store, Snapshot) else store.published()
    if (view := chosen_view(format, view, snapshot.domains)) is not None:
        write_result(view_rows(snapshot, view, sites=sites, min_confidence=min_confidence, period=period), out, format)
        return
    chosen = (confident(snapshot.site(name), min_confidence) for name in snapshot.select(sites))
    if format in rdf.FORMATS:
        rdf.write_sites(chosen, out, format, snapshot.prefixes, snapshot.tree_quads())
    else:
        _TREE_WRITERS[format](chosen, out)


def write_result(result: Result, out: BinaryIO, format: str) -> None:
    """Write the answer to a query."""
    if isinstance(result, Triples):
        _require(format, ("text", *rdf.FORMATS), "the triples of CONSTRUCT or DESCRIBE")
        rdf.write_triples(result, out, "turtle" if format == "text" else format)
    elif isinstance(result, Table):
        _require(format, TABLE_FORMATS, "the rows of SELECT")
        _TABLE_WRITERS[format](result, out)
    elif format == "text":
        out.write(f"{tables.plain(result)}\n".encode())
    else:
        _require(format, [name for name in TABLE_FORMATS if name not in _NEED_COLUMNS], "the answer to ASK")
        _TABLE_WRITERS[format](Table(("result",), ({"result": result},)), out)


def _require(format: str, choices: Collection[str], what: str) -> None:
    if format not in choices:
        problem = f'The format "{format}" cannot hold {what}' if format in FORMATS else f'There is no format "{format}"'
        raise FormatError(f"{problem}. Choose from: {', '.join(choices)}.")
