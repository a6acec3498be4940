"""The commands that fetch sites and keep them current."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from getess.cli import fetching, options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError
from getess.knowledge.plural import counted
from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.run.crew import Crew

if TYPE_CHECKING:
    from getess.run.crawling.report import CrawlReport

NONE_REACHED, SOME_FAILED = 1, 3

_shared = fetching.together(
    options.domains,
    fetching.options,
    click.option("--refresh-after", metavar="DURATION", help="A refresh skips a site for so long.  [default: 0]"),
    click.option(
        "--expire-after", metavar="DURATION", help="A page that is gone keeps its facts so long.  [default: 14d]"
    ),
    click.option("--accept-collapse", is_flag=True, help="Store a site even if it yields far fewer facts than before."),
    options.crew,
    click.option("--report", metavar="FILE", help="Write a report in JSON to this file, or with - to standard output."),
    click.option("--base-iri", metavar="IRI", help=f"Start of things' IRIs.  [default: {DEFAULT_BASE_IRI}]"),
    options.ignore,
    options.names,
    options.table_model,
    options.holding,
)


@getess.command()
@click.argument("addresses", metavar="URL|LIST...", nargs=-1, required=True)
@options.store("Write to this store, made if need be.")
@_shared
def crawl(
    addresses: tuple[str, ...],
    store: options.StoreName,
    accept_collapse: bool,
    crew: Crew,
    report: str | None,
    **given: Any,
) -> int:
    """Fetch the pages of sites that promise facts, and store them.

    Give URLs, bare domains, text or CSV files that list them, or - for a list on standard input. The view inputs shows
    what became of each. Run the same command again to resume. The exit status is 0 if every site was reached, 3 if
    some were not or are flagged, and 1 if none was.
    """
    from getess.cli.progress import showing_progress
    from getess.crawl.lists import read_rows
    from getess.run.crawling.crawl import crawl
    from getess.run.crawling.recipe import Recipe

    holding, given = options.split_holding(given)
    with checking(report):
        (recipe := Recipe().with_options(fetching.given(given))).check()
    rows, target = read_rows(addresses), options.open_holding(store, recipe.domains, **holding)
    with showing_progress() as listener:
        done = crawl(rows, target, recipe, listener, crew=crew, accept_collapse=accept_collapse)
    return _close(done, report)


@getess.command()
@options.store("The store to bring up to date.")
@click.option("--site", "sites", metavar="HOST", multiple=True, help="Only this site. Repeatable.")
@click.option(
    "--offline", is_flag=True, help="Fetch nothing; read the stored pages again, as after a change of ontology."
)
@_shared
def refresh(
    store: options.StoreName,
    sites: tuple[str, ...],
    offline: bool,
    accept_collapse: bool,
    crew: Crew,
    report: str | None,
    **given: Any,
) -> int:
    """Fetch the crawled sites again, and rebuild those that changed.

    Each site is fetched and read with the options of its crawl, unless others are given. The view changes says what
    changed. The exit status is as for crawl.
    """
    from getess.cli.progress import showing_progress
    from getess.run.crawling.recipe import Recipe
    from getess.run.crawling.refresh import refresh
    from getess.store.opening import at_hand

    holding, given = options.split_holding(given)
    with checking(report):
        Recipe().with_options(given := fetching.given(given)).check()
    target = at_hand(options.open_holding(store, given.get("domains", ()), create=False, **holding))
    with showing_progress() as listener:
        done = refresh(
            target, given, listener, sites=sites, offline=offline, crew=crew, accept_collapse=accept_collapse
        )
    return _close(done, report)


@contextmanager
def checking(report: str | None) -> Iterator[None]:
    from getess.knowledge.findings import Mistakes

    if report not in (None, "-") and (Path(report or "").is_dir() or not Path(report or "").parent.is_dir()):
        raise click.UsageError(f'The report cannot be written to "{report}". Name a file in a folder that exists.')
    try:
        yield
    except Mistakes:
        raise
    except GetessError as error:
        raise click.UsageError(str(error)) from None


def _close(done: "CrawlReport", report: str | None) -> int:
    troubled = [one for one in done.inputs if (one.flag or not one.reached) and one.outcome != "forgotten"]
    status = 0 if not troubled else SOME_FAILED if any(one.reached for one in done.inputs) else NONE_REACHED
    if report:
        times = {"started_at": done.started_at.isoformat(), "finished_at": done.finished_at.isoformat()}
        content = {"exit_status": status, "outcomes": done.outcomes} | asdict(done) | times
        text = json.dumps(content, indent=2, ensure_ascii=False) + "\n"
        sys.stdout.write(text) if report == "-" else Path(report).write_text(text, "utf-8")
    outcomes = ", ".join(f"{number:,} {outcome}" for outcome, number in done.outcomes.items())
    if flagged := sum(bool(one.flag) for one in done.inputs):
        outcomes += f"; {flagged:,} flagged"
    work = [f"Made {counted(done.requests, 'request')}", f"read {counted(done.pages_read, 'page')}"]
    work.append(f"stored {counted(len(done.sites_rebuilt), 'site')}")
    work += [f"noted {counted(done.changes, 'change')}"] if done.changes else []
    say(f"{counted(len(done.inputs), 'input')}: {outcomes}. " * bool(outcomes) + ", ".join(work) + ".")
    return status
