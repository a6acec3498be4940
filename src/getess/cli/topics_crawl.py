"""The command of the focused crawl."""

import json
import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from getess.cli import fetching, options
from getess.cli.console import say
from getess.cli.crawl import NONE_REACHED, checking
from getess.cli.topics import topics, with_store
from getess.knowledge.plural import counted
from getess.run.crew import Crew

if TYPE_CHECKING:
    from getess.run.topics.season import Harvest


@topics.command()
@click.argument("addresses", metavar="[URL|LIST]...", nargs=-1)
@with_store
@click.option("--topic", "sought", metavar="[TREE/]PATH", multiple=True, help="Only this topic or tree. Repeatable.")
@click.option("--max-requests", metavar="N", type=int, help="At most so many in this run.  [default: 1000]")
@click.option(
    "--max-per-host", metavar="N", type=int, help="Pages of one host.  [default: a fifth of the requests, or 20]"
)
@click.option("--tunnel", metavar="N", type=int, help="Go on through so many rejected pages in a row.  [default: 2]")
@click.option("--keep-others", metavar="N", type=int, help="Rejected pages to keep, for proposals.  [default: 200]")
@click.option("--extract", is_flag=True, help="Then crawl the sites that were found for their facts.")
@click.option("--restart", is_flag=True, help="Do not go on from the last run, and fetch its pages again.")
@fetching.read_noindex
@fetching.manners
@options.domains
@options.crew
@click.option("--report", metavar="FILE", help="Write a report in JSON to this file, or with - to standard output.")
@options.holding
def crawl(
    addresses: tuple[str, ...],
    store: options.StoreName,
    sought: tuple[str, ...],
    extract: bool,
    restart: bool,
    crew: Crew,
    report: str | None,
    **given: Any,
) -> int:
    """Follow the links of pages on topic across hosts, and store those pages.

    It starts at the addresses given, or else at the examples. Run it again to go on. The exit status is 1 if the
    starting pages fail and no other is read.
    """
    from getess.cli.progress import showing_progress
    from getess.crawl.lists import read_rows
    from getess.crawl.topical.reach import Reach
    from getess.run.crawling.recipe import Recipe
    from getess.run.topics.harvest import harvest

    holding, given = options.split_holding(given)
    given = fetching.given(given)
    with checking(report):
        reach = Reach(**{one.name: given.pop(one.name) for one in fields(Reach) if one.name in given})
        (recipe := Recipe().with_options(given)).check()
    rows, target = read_rows(addresses), options.open_holding(store, recipe.domains, create=False, **holding)
    again = f"Run the command again{' without --restart' * restart} to go on."
    try:
        with showing_progress() as listener:
            done = harvest(
                target, rows, recipe, reach, listener, topics=sought, extract=extract, restart=restart, crew=crew
            )
    except KeyboardInterrupt:
        say(again)
        raise
    status = NONE_REACHED if not done.fetched and done.problems else 0
    if report:
        text = json.dumps({"exit_status": status} | asdict(done), indent=2, ensure_ascii=False) + "\n"
        sys.stdout.write(text) if report == "-" else Path(report).write_text(text, "utf-8")
    say(*_closing_lines(done, again))
    return status


def _closing_lines(done: "Harvest", again: str) -> list[str]:
    lines = [f"Made {counted(done.requests, 'request')}, classified {counted(done.fetched, 'page')}, "]
    lines[0] += f"found {done.on_topic:,} on topic, stored {done.stored:,}."
    for title, counts in (("On topic", done.topics), ("Dropped", done.dropped)):
        lines += [f"{title}: {', '.join(f'{number:,} {name}' for name, number in counts.items())}."] * bool(counts)
    if done.extracted_sites:
        lines.append(f"Crawled {counted(len(done.extracted_sites), 'site')} for facts.")
    if done.waiting:
        return [*lines, f"Still to fetch: {counted(done.waiting, 'link')}. {again}"]
    return lines if done.requests else [*lines, "No link is left. Give other URLs, or fetch all anew with --restart."]
