"""The command that answers plain questions."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from getess.cli import options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError
from getess.gather.capture import printable
from getess.knowledge.plural import counted

if TYPE_CHECKING:
    from getess.questions.model import Answer


@getess.command()
@click.argument("words", metavar="QUESTION", nargs=-1, required=True)
@options.store("The store to read.")
@options.domains
@click.option("--as-of", metavar="DATE", help="The day that counts as today.  [default: today]")
@click.option(
    "--format",
    type=click.Choice(["text", "jsonl", "csv", "csv-exact", "sparql"]),
    default="text",
    show_default=True,
    help="Of the rows; sparql prints the query instead.",
)
def ask(
    words: tuple[str, ...], store: options.StoreName, domains: tuple[str, ...], as_of: str | None, format: str
) -> int:
    """Answer a question in German or English.

    Prints how it was understood, its SPARQL and its rows. In other formats than text, all but the rows goes to
    standard error. The exit status is 1 if nothing of the question is understood.
    """
    from getess.api import read_store
    from getess.export.write import write_result
    from getess.knowledge.load import load_knowledge
    from getess.questions.answer import Asker, checked, day_of
    from getess.store.catalogue import domains_to_use
    from getess.store.query import Table

    try:
        question, today = checked(" ".join(words)), day_of(as_of)
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    snapshot = read_store(store)
    used, warnings = domains_to_use(snapshot.domains, domains)
    say(*(f"Warning: {warning}" for warning in warnings))
    answer = Asker(snapshot, load_knowledge(used), today).ask(question)
    if answer.sparql is None:
        say(*_not_understood(answer))
        raise GetessError(
            "Nothing in the question is understood. Name a kind of thing, a place or a name in the store."
        )
    tell = _print if format == "text" else say
    if format == "sparql":
        _print(*answer.sparql.split("\n"))
    else:
        tell(*answer.sparql.split("\n"), "")
    tell(*_understood(answer))
    if format != "sparql":
        # With the long id, no table would fit a terminal.
        columns = answer.columns[:-1] if format == "text" else answer.columns
        write_result(Table(columns, answer.rows), sys.stdout.buffer, format)
        sys.stdout.flush()
    tell(*_not_understood(answer), *_closing(answer))
    return 0


def _print(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def _understood(answer: "Answer") -> Iterator[str]:
    width = max((len(phrase.text) for phrase in answer.phrases), default=0)
    yield from (f"{phrase.text:<{width}}  →  {phrase.meaning}" for phrase in answer.phrases)
    yield ""


def _not_understood(answer: "Answer") -> Iterator[str]:
    for word in answer.unknown:
        yield f'Not understood: "{word.text}".' + (f' Did you mean "{word.suggestion}"?' if word.suggestion else "")


def _closing(answer: "Answer") -> Iterator[str]:
    yield from answer.notes
    for one in answer.relaxations:
        yield f'Drop "{one.drop}" to get {counted(one.rows, "row")}: {one.question}'
    if answer.count is not None:
        yield f"Answer: {answer.count:,}"
    if answer.verdict is not None:
        yield "Answer: yes" if answer.verdict else "Answer: no, as far as the store knows"
