"""The command that compares facts with labels."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from getess.cli import FAILED, options
from getess.cli.commands import getess
from getess.cli.console import closing_line, say
from getess.errors import GetessError
from getess.run.crew import Crew

if TYPE_CHECKING:
    from getess.store.catalogue import DomainEntry
    from getess.store.snapshot import Snapshot
    from getess.workbench.evaluate.files import Place
    from getess.workbench.evaluate.scores import Score
    from getess.workbench.evaluate.sheets import Sheet

BELOW_REQUIRED = 3

_path = click.Path(path_type=Path)


@getess.command()
@click.argument("labels", type=_path)
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@options.store("Compare this store, instead of reading sources.", required=False)
@options.domains
@click.option("--view", metavar="NAME", help="The view that a file labels, or the one to take from a folder.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@click.option(
    "--limit", metavar="N", type=click.IntRange(0), default=20, help="List N errors as text; 0 for all.  [default: 20]"
)
@click.option("--save", metavar="FILE", type=_path, help="Keep this run for --since.")
@click.option("--since", metavar="FILE", type=_path, help="Show what changed since this saved run.")
@click.option("--require", metavar="[COLUMN=]F1", multiple=True, help="Exit with status 3 below this F1. Repeatable.")
@options.crew
@options.base_url
@options.as_of
@options.ignore
@options.names
@options.table_model
def evaluate(
    labels: Path,
    sources: tuple[str, ...],
    store: options.StoreName | None,
    view: str | None,
    format: str,
    limit: int,
    save: Path | None,
    since: Path | None,
    require: tuple[str, ...],
    crew: Crew,
    **reading: Any,
) -> int:
    """Measure precision and recall against your own labels, and list the errors.

    LABELS holds the rows that a view should have: a file such as events.csv or events.jsonl, a folder of such files,
    or a domain's folder with labels/ and pages/, which needs neither SOURCE nor --domain. To begin, correct the
    output of: getess extract SOURCE --view NAME --format csv

    LABELS may also be the output of getess corrections export. Only what it judges is then scored.
    """
    from getess.workbench.evaluate import report, saved
    from getess.workbench.evaluate.files import find_labels
    from getess.workbench.evaluate.gate import Requirement

    if store is not None and (sources or any(reading.values())):
        raise click.UsageError("--store compares what is stored, so it takes no SOURCE and no options for reading.")
    try:
        requirements = [Requirement.parse(text) for text in require]
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    place = find_labels(labels, view)
    if save:
        saved.check_target(save)
    is_first = since and save and since.resolve() == save.resolve() and not since.exists()
    earlier = saved.load_run(since) if since and not is_first else {}

    if store is None:
        scores, status = _extracted(place, view, sources, crew=crew, **reading)
    else:
        scores, status = _stored(place, view, store), 0
    shortfalls = [line for requirement in requirements for line in requirement.shortfalls(scores)]
    if save:  # Before the output, whose reader may close the pipe.
        saved.save_run(save, scores)
    sys.stdout.write(report.as_json(scores, earlier) if format == "json" else report.as_text(scores, earlier, limit))
    sys.stdout.flush()
    if since:
        say(*(f"{since} held no run of {score.view} to compare with." for score in scores if score.view not in earlier))
    say(*shortfalls)
    return status or (BELOW_REQUIRED if shortfalls else 0)


def _stored(place: Place, view: str | None, store: options.StoreName) -> list[Score]:
    from getess.api import open_at_hand
    from getess.store.catalogue import domains_to_use

    snapshot = open_at_hand(store).snapshot()
    return _scorer(place, view, snapshot.domains, domains_to_use(snapshot.domains, ())[0])(snapshot)


def _extracted(
    place: Place, view: str | None, sources: Sequence[str], domains: Sequence[str], **reading: Any
) -> tuple[list[Score], int]:
    from getess.api import open_store
    from getess.cli.progress import showing_progress
    from getess.knowledge.domains import find_domains
    from getess.run.runner import run
    from getess.run.settings import make_settings
    from getess.run.sinks import StoreWriter
    from getess.store.catalogue import to_remember

    if not sources and not place.pages:
        in_domain = f", or put them in {place.domain / 'pages'}" if place.domain else ""
        raise click.UsageError(f"There are no pages to compare with. Name a SOURCE or a --store{in_domain}.")
    try:
        settings = make_settings(domains=domains or ([place.domain] if place.domain else []), **reading)
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    score = _scorer(place, view, to_remember(find_domains(settings.domains)), settings.domains)
    target = open_store(None)
    with showing_progress() as listener:
        done = run(sources or [str(place.pages)], settings, StoreWriter(target, keep_pages=False), listener)
    say(closing_line(done))
    if not done.sites:
        raise GetessError("No page could be read.")
    return score(target.snapshot()), FAILED if done.unread_sources else 0


def _scorer(
    place: Place, view: str | None, remembered: Mapping[str, DomainEntry], domains: Sequence[str]
) -> Callable[[Snapshot], list[Score]]:
    """Reads the labels now, and compares them later."""
    from getess.knowledge.load import load_knowledge
    from getess.review.text_file import read_bytes, read_text
    from getess.review.vocabulary import Vocabulary
    from getess.workbench.evaluate.compare import compare
    from getess.workbench.evaluate.corrected import score_corrections, uncorrected

    sheets = _sheets(place, view, remembered)
    if file := place.corrections:
        vocabulary = Vocabulary(load_knowledge(domains))
        lines = read_text(read_bytes(file), str(file), vocabulary.prefixes)

    def score(snapshot: Snapshot) -> list[Score]:
        read = uncorrected(snapshot) if sheets else snapshot
        scores = [compare(name, sheet, read) for name, sheet in sheets.items()]
        if not file:
            return scores
        corrections, absent = score_corrections(lines, str(file), snapshot, vocabulary)
        say(*(f'There are no pages of the site "{site}", so its corrections are not scored.' for site in absent))
        return [*scores, corrections]

    return score


def _sheets(place: Place, view: str | None, domains: Mapping[str, DomainEntry]) -> dict[str, Sheet]:
    """An empty store tells a view's columns, so that a mistake in the labels shows before any page is read."""
    from pyoxigraph import Store

    from getess.store.snapshot import Snapshot
    from getess.store.views import find_views, view_rows
    from getess.workbench.evaluate.files import files_by_view
    from getess.workbench.evaluate.sheets import read_sheet

    empty = Snapshot(Store(), None, domains)
    files = files_by_view(place, view, find_views(domains))
    return {name: read_sheet(file, view_rows(empty, name).columns) for name, file in files.items()}
