"""The commands and their options."""

import os
import re
import sys
from pathlib import Path
from typing import Any

import click

from getess.cli import fetching, options
from getess.cli.console import closing_line, say
from getess.errors import GetessError
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.run.crew import Crew

_SITE_FORMATS = "text, turtle, ntriples, nquads, jsonld, rdfxml, xml or tuples"
_ROW_FORMATS = "text, jsonl, csv, csv-exact or ics"

_store = options.store("The store to read.")
_view = click.option("--view", metavar="NAME", help="Print the rows of a saved query, such as pages.")
_format = click.option(
    "--format", metavar="FORMAT", help=f"{_SITE_FORMATS}; for a view {_ROW_FORMATS}.  [default: text]"
)
_from = click.option("--from", "from_date", metavar="DATE", help="Only the view's rows on or after this day.")
_until = click.option("--until", "until_date", metavar="DATE", help="Only the view's rows on or before this day.")


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="getess", message="getess %(version)s")
def getess() -> None:
    """Turn websites into a knowledge base, and ask it questions.

    Results go to standard output; progress and warnings to standard error. The exit status is 0 when done, 1 when a
    source, store or query could not be used, and 2 for a wrong command line.
    """


@getess.command()
@options.sources
@options.store("Write to this store, made if need be, instead of printing.", required=False)
@options.domains
@_view
@_format
@_from
@_until
@options.crew
@options.base_url
@options.as_of
@click.option("--replace", is_flag=True, help="Drop the other pages that the store has of these sites.")
@click.option("--base-iri", metavar="IRI", default=DEFAULT_BASE_IRI, show_default=True, help="Start of things' IRIs.")
@options.ignore
@options.names
@click.option("--add-names", is_flag=True, help="Append the confident new names to that file.")
@options.table_model
@fetching.options
@options.holding
def extract(
    sources: tuple[str, ...],
    store: options.StoreName | None,
    domains: tuple[str, ...],
    view: str | None,
    format: str | None,
    from_date: str | None,
    until_date: str | None,
    crew: Crew,
    base_url: str | None,
    as_of: str | None,
    replace: bool,
    base_iri: str,
    ignore: tuple[str, ...],
    names: str | None,
    add_names: bool,
    table_model: str | None,
    **more: Any,
) -> int:
    """Read pages, and print or store what they say.

    A SOURCE is an HTML file, a folder of saved pages, a WARC archive, - for standard input, or a URL, from which
    the pages of its site that promise facts are fetched.
    """
    crew.prepare()
    from getess.cli.progress import showing_progress
    from getess.export import write
    from getess.knowledge.domains import find_domains
    from getess.knowledge.findings import Mistakes
    from getess.run.runner import run
    from getess.run.settings import make_settings
    from getess.run.sinks import StoreWriter
    from getess.store.catalogue import to_remember
    from getess.store.period import make_period

    holding, more = options.split_holding(more)
    try:
        settings = make_settings(
            domains=domains,
            base_url=base_url,
            as_of=as_of,
            base_iri=base_iri,
            ignore=ignore,
            crew=crew,
            replace=replace,
            names=names,
            add_names=add_names,
            table_model=table_model,
            **fetching.given(more),
        )
        period = make_period(from_date, until_date)
        write.check_format(format or "text", view, period)
        remembered = to_remember(find_domains(domains))
        if (view := write.chosen_view(format or "text", view, remembered)) is not None:
            write.check_view(view, format or "text", period, remembered)
    except Mistakes:
        raise
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    if replace and store is None:
        raise click.UsageError("--replace needs --store.")

    target = options.open_holding(store, domains, **holding)
    with showing_progress() as listener:
        report = run(sources, settings, StoreWriter(target, keep_pages=store is not None), listener)
    if report.sites and (store is None or view or format):
        sites = report.sites if store else ()
        write.export(target, sys.stdout.buffer, format=format or "text", view=view, sites=sites, period=period)
        sys.stdout.flush()
    say(closing_line(report))
    return 1 if report.unread_sources else 0


@getess.command()
@_store
@_view
@_format
@_from
@_until
@click.option("--since", metavar="TIME", help="Only the changes since then: 2024-05-31, or 7d.")
@click.option("--site", "sites", metavar="HOST", multiple=True, help="Only this site. Repeatable.")
@click.option("--min-confidence", metavar="X", type=click.FloatRange(0, 1), default=0.0, help="Leave out weaker facts.")
def export(
    store: options.StoreName,
    view: str | None,
    format: str | None,
    sites: tuple[str, ...],
    min_confidence: float,
    from_date: str | None,
    until_date: str | None,
    since: str | None,
) -> None:
    """Print the abstracts in a store, or a view of them."""
    from getess.api import Store
    from getess.export.write import check_format
    from getess.store.period import make_period

    try:
        check_format(format or "text", view, make_period(from_date, until_date, since))
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    Store(store).export(
        sys.stdout.buffer,
        format or "text",
        view=view,
        sites=sites,
        min_confidence=min_confidence,
        from_date=from_date,
        until_date=until_date,
        since=since,
    )


@getess.command()
@click.argument("sparql", metavar="SPARQL|FILE")
@_store
@click.option(
    "--format",
    metavar="FORMAT",
    default="text",
    show_default=True,
    help=f"For SELECT {_ROW_FORMATS}; for ASK all but ics; for CONSTRUCT and DESCRIBE text or an RDF format.",
)
def query(sparql: str, store: options.StoreName, format: str) -> None:
    """Answer a SPARQL query: SELECT, ASK, CONSTRUCT or DESCRIBE.

    Give the query, the name of a file that holds it, or - for standard input. Common prefixes are predeclared.
    """
    from getess.api import read_store
    from getess.export.write import FORMATS, write_result

    if format not in FORMATS:
        raise click.UsageError(f'There is no format "{format}". Choose from: {", ".join(FORMATS)}.')
    write_result(read_store(store).query(_query_text(sparql)), sys.stdout.buffer, format)


def _query_text(argument: str) -> str:
    from w3lib.encoding import html_to_unicode

    # Unlike Path.exists, this is false for a query that is too long to be the name of a file.
    if argument == "-" or os.path.exists(argument):  # noqa: PTH110
        data = sys.stdin.buffer.read() if argument == "-" else Path(argument).read_bytes()
        return re.sub(r"\r\n?", "\n", html_to_unicode(None, data)[1])
    if not re.search(r"[{<]|\bdescribe\s", argument, re.IGNORECASE):
        raise GetessError(f'"{argument}" is neither a file nor a query.')
    return argument
