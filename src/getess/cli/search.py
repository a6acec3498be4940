"""The commands that search a store's pages, and other sites through their forms."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from getess.cli import fetching, options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.knowledge.plural import counted
from getess.search.model import MAX_LIMIT, ORDERS, Hit, Hits, Request

if TYPE_CHECKING:
    from getess.abstracts.model import Filing

NOTABLE_SITES = 50
"""Fewer are indexed in silence."""
MAX_WIDTH = 100
_INDENT = "   "

_store = options.store("The store.")
_format = click.option(
    "--format", type=click.Choice(["text", "jsonl", "csv", "csv-exact"]), default="text", show_default=True
)
_topic = fetching.together(
    click.option("--topic", metavar="PATH", help="Only this topic and those below it."),
    click.option("--tree", metavar="NAME", help="Only the topics of this tree."),
)


class _TakesExclusions(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A word with a minus is no option."""
        return super().parse_args(ctx, [f" {arg}" if re.match("-[^-].", arg) else arg for arg in args])


@getess.command(cls=_TakesExclusions)
@click.argument("words", metavar="[WORDS]...", nargs=-1)
@_store
@_topic
@click.option("--order", type=click.Choice(ORDERS), default="relevance", show_default=True)
@click.option("--within", metavar="WORDS", multiple=True, help="Only what this search finds too. Repeatable.")
@click.option("--site", metavar="HOST", help="Only this site's pages.")
@click.option("--near", metavar="URL", help="Only the pages that link to this one, or that it links to.")
@click.option("--like", metavar="URL", help="Only the pages that are similar to this one.")
@click.option("--limit", metavar="N", type=click.IntRange(0, MAX_LIMIT), default=10, show_default=True)
@click.option("--offset", metavar="N", type=click.IntRange(0), default=0, help="Skip so many hits.")
@_format
def search(words: tuple[str, ...], store: options.StoreName, format: str, **choices: Any) -> None:
    """Find the pages that have all WORDS, in any inflection.

    Put a phrase in double quotes, and a minus before what must not occur. Without words, all pages are listed.
    """
    from getess.api import open_at_hand
    from getess.search.portal import Portal

    def progress(sites: int) -> None:
        if sites >= NOTABLE_SITES:
            say(f"Indexing {counted(sites, 'site')}. Later searches only index what has changed.")

    request, opened = Request(" ".join(words), **choices), open_at_hand(store)
    found = Portal(opened).pages.search(request, progress)
    if format == "text":
        for number, hit in enumerate(found.hits, request.offset + 1):
            _print(number, _bold(hit.title, hit.title_marks), hit.url, hit.snippet, hit.marks, _standing(hit))
    else:
        _write(found.hits, format, Hit, without=("title_marks", "marks"))
    sys.stdout.flush()
    say(*_summary(found, request))
    if opened.policy().limits_pages and not found.total:
        say("Where a store no longer keeps a page, only its title is searched.")


@getess.group()
def forms() -> None:
    """List the search forms of stored sites, and send a query to one."""


@forms.command("list")
@_store
@_topic
@options.domains
@_format
def list_forms(
    store: options.StoreName, tree: str | None, topic: str | None, domains: tuple[str, ...], format: str
) -> None:
    """List the search forms on the stored pages, by topic."""
    from getess.api import Store
    from getess.search.forms.sources import SearchForm

    found = Store(store).forms(tree=tree, topic=topic, domains=domains)
    _write(found, format, SearchForm, without=("url", "title", "field") if format == "text" else ())


@forms.command()
@click.argument("form", metavar="ID|SITE")
@click.argument("words", metavar="WORDS...", nargs=-1, required=True)
@_store
@options.domains
@fetching.manners
@_format
def send(
    form: str, words: tuple[str, ...], store: options.StoreName, domains: tuple[str, ...], format: str, **manners: Any
) -> None:
    """Send WORDS to a site's search form, and print its results. Nothing is stored."""
    from getess.api import Store
    from getess.search.forms.results import FormResult

    answer = Store(store).send_form(form, " ".join(words), domains=domains, **fetching.given(manners))
    if format == "text":
        for number, result in enumerate(answer.results, 1):
            _print(number, _bold(result.title, ()), result.url, result.snippet, (), "")
    else:
        _write(answer.results, format, FormResult)
    sys.stdout.flush()
    say(f"Read {counted(len(answer.results), 'result')} from {answer.url}")


def _summary(found: Hits, request: Request) -> Iterable[str]:
    shown = request.offset + len(found.hits)
    more = f" The next ones: --offset {shown}" if found.hits and shown < found.total else ""
    yield f"Found {counted(found.total, 'page')}.{more}"
    for tree in dict.fromkeys(count.tree for count in found.topics):
        depth = (request.topic or "").strip("/").count("/") + bool(request.topic) if request.tree in (None, tree) else 0
        counts = [f"{c.topic} {c.pages:,}" for c in found.topics if c.tree == tree and c.topic.count("/") <= depth]
        yield f"{tree}: {', '.join(counts)}"


def _standing(hit: Hit) -> str:
    parts = [
        f"{hit.date:%Y-%m-%d}",
        *(f"{_named(filing)} ({filing.confidence:.2f})" for filing in hit.topics),
        hit.authority and f"authority {hit.authority:.2f}",
        hit.rating and f"rated {hit.rating:.1f} of 5",
        hit.visits and counted(hit.visits, "visit"),
    ]
    return " · ".join(part for part in parts if isinstance(part, str))


def _named(filing: "Filing") -> str:
    return f"{filing.tree}: {filing.topic}"


def _print(number: int, title: str, url: str, snippet: str, marks: Sequence[tuple[int, int]], note: str) -> None:
    width = min(shutil.get_terminal_size().columns, MAX_WIDTH) - len(_INDENT)
    head, *lines = filter(
        None, [title, _bold(url, ()), *textwrap.wrap(_bold(snippet, marks), max(width, 20)), _bold(note, ())]
    )
    print(f"{number}. {head}", *(_INDENT + line for line in lines), "", sep="\n")


def _bold(text: str, marks: Sequence[tuple[int, int]]) -> str:
    """Nothing in the page's own text reaches the terminal as a command."""
    text = "".join(character if character.isprintable() else " " for character in text)
    for start, end in reversed(marks) if sys.stdout.isatty() else ():
        text = text[:start] + click.style(text[start:end], bold=True) + text[end:]
    return text


def _write(items: Sequence[Any], format: str, kind: Any, without: Sequence[str] = ()) -> None:
    from getess.export.write import write_result
    from getess.store.nodes import iso
    from getess.store.query import Table

    if format == "jsonl":
        for item in items:
            print(json.dumps(asdict(item), ensure_ascii=False, default=iso))
        return
    columns = tuple(name for name in kind.__dataclass_fields__ if name not in without)

    def cell(item: Any, column: str) -> Any:
        value = getattr(item, column)
        return list(map(_named, value)) if column == "topics" else iso(value) if column == "date" else value

    rows = tuple({column: cell(item, column) for column in columns} for item in items)
    write_result(Table(columns, rows), sys.stdout.buffer, format)
