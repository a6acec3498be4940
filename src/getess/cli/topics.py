"""The commands that learn topics, file documents in them, and propose new ones."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from getess.cli import fetching, options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError
from getess.knowledge.plural import counted

if TYPE_CHECKING:
    from getess.crawl.options import Fetching
    from getess.run.topics.front import Topics
    from getess.run.topics.training import Training
    from getess.store.query import Table

with_store = options.store("The store that has the topics.")
_tree = click.option("--tree", metavar="NAME", help="Only this tree.")
_format = click.option(
    "--format", type=click.Choice(["text", "jsonl", "csv", "csv-exact"]), default="text", show_default=True
)
_number = click.argument("id", metavar="PROPOSAL", type=int)


@getess.group()
def topics() -> None:
    """Learn topics from examples, and crawl for them."""


@topics.command()
@click.argument("tree", type=click.Path(path_type=Path))
@options.store("Keep the model in this store, made if need be.")
@click.option("--name", metavar="NAME", help="Of the tree in the store.  [default: that of its folder or file]")
@options.domains
@fetching.manners
def train(tree: Path, store: options.StoreName, name: str | None, domains: tuple[str, ...], **asking: Any) -> None:
    """Learn a tree of topics, and file the store's pages in it.

    TREE is a folder with a subfolder of examples for each topic, a browser's bookmark file, or SKOS. Give 10 to 15
    examples a topic. A tree of the same name is replaced, and others stay beside it.
    """
    from getess.api import open_store
    from getess.knowledge.domains import find_domains
    from getess.run.topics.training import train
    from getess.topics.reading import read_trees

    manners, trees = _fetching(asking), read_trees(tree, name)
    find_domains(domains)
    target = open_store(store, create=True)
    for one in trees:
        _tell(train(target, one, manners, domains))


@topics.command()
@with_store
@_tree
def retrain(store: options.StoreName, tree: str | None) -> None:
    """Learn again, from reports and the best stored pages too."""
    for done in _front(store).retrain(tree):
        _tell(done)


@topics.command()
@options.sources
@with_store
@_tree
@click.option("--no-others", is_flag=True, help="Give each document its nearest topic, however far that is.")
@_format
@options.base_url
@fetching.manners
def classify(
    sources: tuple[str, ...],
    store: options.StoreName,
    tree: str | None,
    no_others: bool,
    format: str,
    base_url: str | None,
    **asking: Any,
) -> int:
    """Print the topic of each document. Nothing is stored.

    A SOURCE is a text, HTML or PDF file, a folder of them, a WARC archive, - for standard input, or the URL of a page.
    """
    from getess.api import open_at_hand
    from getess.cli.progress import showing_progress
    from getess.run.topics.classify import classify
    from getess.store.query import Table

    manners, target = _fetching(asking), open_at_hand(store)
    with showing_progress() as listener:
        done = classify(target, sources, listener, manners, tree=tree, others=not no_others, base_url=base_url)
    if done.table.rows:
        # A file's URL is made up, and tells people less than its path.
        shown = ("source", "topic", "confidence", "tree") if format == "text" else done.table.columns
        _print(Table(shown, tuple({name: row[name] for name in shown} for row in done.table.rows)), format)
    return 1 if done.unread_sources else 0


@topics.command("list")
@with_store
@_tree
@_format
def list_(store: options.StoreName, tree: str | None, format: str) -> None:
    """Show the topics, with the numbers of their examples and pages."""
    from getess.api import open_at_hand
    from getess.run.topics.choice import overview

    _print(overview(open_at_hand(store), tree), format)


@topics.command()
@with_store
@_tree
@_format
def propose(store: options.StoreName, tree: str | None, format: str) -> None:
    """Look for new topics among the pages that fit none.

    It shows them with the pages and topics that users have proposed.
    """
    from getess.store.query import Cell, Table

    rows: list[dict[str, Cell]] = [
        {
            "id": one.id,
            "kind": one.kind,
            "tree": one.tree,
            "topic": one.topic or None,
            "label": one.label or None,
            "terms": list(one.terms),
            "pages": len(one.members) or None,
            "url": one.url,
            "note": one.note or None,
        }
        for one in _front(store).propose(tree)
    ]
    if rows:
        _print(Table(tuple(rows[0]), tuple(rows)), format)
    else:
        say("Nothing is proposed: the store has too few pages that fit no topic and are like each other.")


@topics.command()
@_number
@with_store
@click.option("--label", metavar="NAME", help="Of the new topic.  [default: the one proposed]")
@click.option("--page", "pages", metavar="URL", multiple=True, help="A stored page as an example of it. Repeatable.")
def accept(id: int, store: options.StoreName, label: str | None, pages: tuple[str, ...]) -> None:
    """Make a proposal part of its tree, and train that again."""
    _tell(_front(store).accept(id, label=label, pages=pages))


@topics.command()
@_number
@with_store
def dismiss(id: int, store: options.StoreName) -> None:
    """Drop a proposal."""
    _front(store).dismiss(id)


@topics.command()
@click.argument("url")
@click.argument("topic", required=False)
@with_store
@click.option("--tree", metavar="NAME", help="In this tree, where the store has several.")
def report(url: str, topic: str | None, store: options.StoreName, tree: str | None) -> None:
    """Say that a stored page has the wrong topic.

    TOPIC is the right one, or OTHERS. The next training learns from it.
    """
    _front(store).report(url, topic, tree=tree)
    say("Noted. It takes effect at the next train, retrain or crawl.")


@topics.command()
@click.argument("tree", metavar="NAME")
@with_store
def remove(tree: str, store: options.StoreName) -> None:
    """Remove a tree with its model and reports. The pages stay."""
    _front(store).remove(tree)
    say(f'Removed the tree "{tree}".')


def _front(store: options.StoreName) -> "Topics":
    from getess.api import open_at_hand
    from getess.run.report import Listener
    from getess.run.topics.front import Topics

    return Topics(open_at_hand(store), Listener())


def _fetching(asking: dict[str, Any]) -> "Fetching":
    from getess.crawl.options import Fetching

    try:
        return Fetching(**fetching.given(asking))
    except GetessError as error:
        raise click.UsageError(str(error)) from None


def _print(table: "Table", format: str) -> None:
    from getess.export.write import write_result

    write_result(table, sys.stdout.buffer, format)
    sys.stdout.flush()


def _tell(done: "Training") -> None:
    teachers = {"example": done.examples, "report": done.reports, "archetype": done.archetypes}
    line = f'Learned {counted(len(done.topics), "topic")} of "{done.tree}" from '
    line += ", ".join(counted(number, noun) for noun, number in teachers.items() if number) + "."
    if pages := done.filed + done.others:
        line += f" Of {counted(pages, 'stored page')}, {done.filed:,} fit a topic."
    say(*(f"Warning: {warning}" for warning in done.warnings), line)
