"""The command that suggests words for an ontology."""

import sys
from itertools import islice
from typing import Any

import click

from getess.cli import FAILED, options
from getess.cli.console import say
from getess.cli.ontology import ontology
from getess.errors import GetessError
from getess.knowledge.plural import counted


@ontology.command()
@options.sources
@options.domains
@click.option(
    "--limit", metavar="N", type=click.IntRange(0), default=30, help="N labels and N words; 0 for all.  [default: 30]"
)
@options.base_url
@options.as_of
@options.ignore
@options.table_model
def suggest(sources: tuple[str, ...], limit: int, **reading: Any) -> int:
    """Print labels and words that the ontology lacks, as Turtle.

    It finds unknown labels in front of known kinds of value, and unknown words beside known concepts. Those that the
    most sites use come first. Delete what is wrong, and name the file with --domain.
    """
    from getess.cli.progress import showing_progress
    from getess.knowledge.load import load_knowledge
    from getess.run.settings import make_settings
    from getess.workbench.suggest.collect import Collector
    from getess.workbench.suggest.sites import read_sites
    from getess.workbench.suggest.turtle import as_turtle

    try:
        settings = make_settings(**reading)
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    knowledge = load_knowledge(settings.domains)
    collector = Collector(knowledge)
    with showing_progress() as listener:
        done = read_sites(sources, settings, collector.add_site, listener)
    if not done.sites:
        raise GetessError("No page could be read.")
    labels, words = (
        list(islice(found, limit + 1 if limit else None)) for found in (collector.labels(), collector.words())
    )
    has_more = 0 < limit < max(len(labels), len(words))
    labels, words = labels[: limit or None], words[: limit or None]
    sys.stdout.write(as_turtle(labels, words, knowledge))
    sys.stdout.flush()
    say(
        f"Read {counted(done.pages, 'page')} of {counted(len(done.sites), 'site')}, "
        f"suggested {counted(len(labels), 'label')} and {counted(len(words), 'word')}."
        + " --limit 0 gives the rest."
        * has_more
    )
    return FAILED if done.unread_sources else 0
