"""Choose the writer for a format."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import BinaryIO

from getess.abstracts.model import Site
from getess.errors import GetessError
from getess.export import rdf, tables, terminal, tuples, xml
from getess.store.confidence import confident
from getess.store.embedded import EmbeddedStore
from getess.store.query import Result, Table, Triples
from getess.store.views import view_rows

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
}
SITE_FORMATS = ("text", *rdf.FORMATS, "xml", "tuples")
TABLE_FORMATS = tuple(_TABLE_WRITERS)
FORMATS = tuple(dict.fromkeys(SITE_FORMATS + TABLE_FORMATS))


class FormatError(GetessError):
    """A format does not exist, or cannot hold what is to be written."""


def check_format(format: str, view: str | None = None) -> None:
    """Raise the error that `export` would, before any long work is done."""
    if view is not None:
        _require(format, TABLE_FORMATS, "a view")
    elif format in TABLE_FORMATS and format not in SITE_FORMATS:
        raise FormatError(
            f'The format "{format}" needs a view: add --view. Without one, choose from: {", ".join(SITE_FORMATS)}.'
        )
    else:
        _require(format, SITE_FORMATS, "abstracts")


def export(
    store: EmbeddedStore,
    out: BinaryIO,
    *,
    format: str,
    view: str | None = None,
    sites: Sequence[str] = (),
    min_confidence: float = 0.0,
) -> None:
    """Write the abstracts of some or all sites, or the rows of a view."""
    check_format(format, view)
    snapshot = store.snapshot()
    if view is not None:
        write_result(view_rows(snapshot, view, sites=sites, min_confidence=min_confidence), out, format)
        return
    chosen = (confident(snapshot.site(name), min_confidence) for name in snapshot.select(sites))
    if format in rdf.FORMATS:
        rdf.write_sites(chosen, out, format, snapshot.prefixes)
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
        _require(format, TABLE_FORMATS, "the answer to ASK")
        _TABLE_WRITERS[format](Table(("result",), ({"result": result},)), out)


def _require(format: str, choices: Collection[str], what: str) -> None:
    if format not in choices:
        problem = f'The format "{format}" cannot hold {what}' if format in FORMATS else f'There is no format "{format}"'
        raise FormatError(f"{problem}. Choose from: {', '.join(choices)}.")
