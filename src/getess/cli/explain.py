"""The command that explains facts."""

import shutil
import sys
from pathlib import Path
from typing import Any

import click

from getess.cli import options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError
from getess.gather.capture import cause_of


@getess.command()
@click.argument("source")
@click.option("--property", "term", metavar="NAME", help="Only this property, class, or column of a view.")
@click.option("--text", "words", metavar="WORDS", help="Only what became of these words.")
@click.option("--page", metavar="PATH|URL", help="Only this page. The whole site is still read.")
@click.option("--site", metavar="HOST", help="The site to explain, where SOURCE holds several.")
@click.option("--all", "everything", is_flag=True, help="Shorten nothing.")
@click.option("--format", type=click.Choice(["text", "html"]), help="[default: text, or html for a FILE.html]")
@click.option("--output", metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@options.domains
@options.base_url
@options.as_of
@options.ignore
@options.names
@options.table_model
def explain(
    source: str,
    term: str | None,
    words: str | None,
    page: str | None,
    site: str | None,
    everything: bool,
    format: str | None,
    output: Path | None,
    **reading: Any,
) -> None:
    """Show why a site gives its facts, and why not others.

    SOURCE is an HTML file, a site's folder, a WARC archive, or - for standard input. As HTML, the answer is one file
    that shows the pages' text with units, concepts, values, and winning and losing claims marked.
    """
    from getess.run.settings import make_settings

    for option, given in (("--property", term), ("--text", words), ("--page", page)):
        if given is not None and not given.strip():
            raise click.UsageError(f"{option} is empty.")
    if output and output.exists() and Path(source).exists() and output.samefile(source):
        raise click.UsageError("--output would overwrite SOURCE. Name another file.")
    try:
        settings = make_settings(**reading)
    except GetessError as error:
        raise click.UsageError(str(error)) from None

    from getess.workbench.explain.ask import Question, ask
    from getess.workbench.explain.html import as_html
    from getess.workbench.explain.terminal import as_text

    answer = ask(source, Question(site, page, term, words), settings, lambda problem: say(str(problem)))
    is_html = format == "html" if format else output is not None and output.suffix.lower() in (".html", ".htm")
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() and not output else None
    text = as_html(*answer, everything=everything) if is_html else as_text(*answer, everything=everything, width=width)
    if output is None:
        sys.stdout.write(text)
        return
    try:
        output.write_text(text, "utf-8")
    except OSError as error:
        raise GetessError(f"{output} cannot be written: {cause_of(error)}.") from None
    say(f"Wrote {output}.")
