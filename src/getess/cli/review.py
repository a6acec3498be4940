"""The commands that review facts and keep the corrections."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from getess.cli import options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.knowledge.plural import counted

if TYPE_CHECKING:
    from getess.review.vocabulary import Vocabulary
    from getess.store.embedded import EmbeddedStore
    from getess.store.query import Cell

_store = options.store("The store.")
_sites = click.option("--site", "sites", metavar="HOST", multiple=True, help="Only this site. Repeatable.")
_format = click.option("--format", type=click.Choice(["text", "jsonl", "csv"]), default="text", show_default=True)
_thing = click.argument("thing")
_property = click.argument("prop", metavar="PROPERTY")


@getess.command()
@_store
@click.option("--kind", type=click.Choice(["changed", "conflict", "doubtful", "suggested"]), help="Only this kind.")
@_sites
@click.option("--limit", metavar="N", type=click.IntRange(0), default=20, help="List N; 0 for all.  [default: 20]")
@_format
@options.domains
def review(
    store: options.StoreName, kind: str | None, sites: Sequence[str], limit: int, format: str, domains: Sequence[str]
) -> None:
    """List the facts that are worth a look, the most useful first.

    Decide them with getess corrections, or on the page of getess serve.
    """
    from getess.api import stored_names
    from getess.gather.capture import printable
    from getess.review.queue import Queue

    target, vocabulary = _opened(store, domains)
    found = Queue(target).page(vocabulary, kind=kind, sites=stored_names(target, sites), limit=limit or None)
    rows: list[dict[str, Cell]] = []
    for doubt in found.items:
        prop, value = doubt.property and vocabulary.name(doubt.property), doubt.value
        evidence = value.evidence[0] if value and value.evidence else None
        rows.append(
            {
                "kind": doubt.kind,
                "site": doubt.site,
                "name": doubt.name,
                "property": prop,
                "value": value.text if value else None,
                "confidence": value.confidence if value else None,
                "rivals": [rival.text for rival in doubt.rivals],
                "thing": doubt.thing,
                "quote": evidence.quote if evidence else None,
                "url": evidence.url if evidence else None,
            }
        )
        if format == "text":
            lines = [f"{doubt.kind}: {prop or vocabulary.name(doubt.class_)} of {doubt.name}", f"  {doubt.thing}"]
            for sign, one in (("=", value), *(("?", rival) for rival in doubt.rivals)):
                where = "".join(f"  {e.url}" for e in one.evidence[:1] if e.origin != "user") if one else ""
                lines += [f'  {sign} "{one.text}"  {one.confidence:.2f}{where}'] if one else []
            print(*map(printable, lines), "", sep="\n")
    if format != "text":
        _print(
            rows, ("kind", "site", "name", "property", "value", "confidence", "rivals", "quote", "url", "thing"), format
        )
    sys.stdout.flush()
    kinds = ", ".join(f"{count:,} {one}" for one, count in found.counts.items() if count and kind in (None, one))
    say(f"Listed {len(found.items):,} of {found.total:,}: {kinds}." if found.total else "There is nothing to review.")


@getess.group()
def corrections() -> None:
    """Confirm, correct, reject or add facts, and keep that in a file.

    THING is an IRI, as in the column id of a view. Corrections hold through every later extraction and refresh.
    """


@corrections.command()
@_thing
@click.argument("prop", metavar="[PROPERTY", required=False)
@click.argument("value", metavar="[VALUE]]", required=False)
@_store
@options.domains
def confirm(thing: str, prop: str | None, value: str | None, store: options.StoreName, domains: Sequence[str]) -> None:
    """Say that a value is right, or that the thing exists."""
    _decide(store, domains, thing, "confirm", prop, value, None)


@corrections.command()
@_thing
@_property
@click.argument("values", metavar="[OLD] NEW", nargs=-1, required=True)
@_store
@options.domains
def correct(thing: str, prop: str, values: Sequence[str], store: options.StoreName, domains: Sequence[str]) -> None:
    """Replace a value. OLD is needed where there are several."""
    if len(values) > 2:
        raise click.UsageError("Give the old and the new value, each in quotation marks.")
    _decide(store, domains, thing, "correct", prop, values[0] if values[1:] else None, values[-1])


@corrections.command()
@_thing
@click.argument("prop", metavar="[PROPERTY", required=False)
@click.argument("value", metavar="[VALUE]]", required=False)
@_store
@options.domains
def reject(thing: str, prop: str | None, value: str | None, store: options.StoreName, domains: Sequence[str]) -> None:
    """Remove a value, or the whole thing."""
    _decide(store, domains, thing, "reject", prop, value, None)


@corrections.command()
@_thing
@_property
@click.argument("value")
@_store
@options.domains
def add(thing: str, prop: str, value: str, store: options.StoreName, domains: Sequence[str]) -> None:
    """Add a value that was missed."""
    _decide(store, domains, thing, "add", prop, None, value)


@corrections.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@_store
def undo(ids: Sequence[str], store: options.StoreName) -> None:
    """Take corrections back, so that what was read holds again."""
    from getess.api import open_at_hand
    from getess.review.corrections import undo

    say(f"Undid {counted(len(undo(open_at_hand(store), ids)), 'correction')}.")


@corrections.command("list")
@_store
@_sites
@click.option("--status", type=click.Choice(["applied", "changed", "lost"]), help="Only those in this state.")
@_format
def list_(store: options.StoreName, sites: Sequence[str], status: str | None, format: str) -> None:
    """List the corrections, the newest first."""
    from dataclasses import asdict

    from getess.api import open_at_hand
    from getess.review.corrections import list_corrections
    from getess.store.exclusions import short_name

    snapshot = open_at_hand(store).snapshot()
    rows = [
        asdict(one)
        | {"property": one.property and short_name(one.property, snapshot.prefixes), "made_at": one.made_at.isoformat()}
        for one in list_corrections(snapshot, sites=sites, status=status)
    ]
    columns = ("id", "status", "site", "name", "action", "property", "value", "new")
    _print(rows, columns if format == "text" else (*columns, "made_at", "thing"), format)


@corrections.command()
@_store
@_sites
def export(store: options.StoreName, sites: Sequence[str]) -> None:
    """Print the corrections as a file for import and for getess evaluate."""
    from getess.api import open_at_hand
    from getess.review.corrections import export_corrections

    sys.stdout.buffer.write(export_corrections(open_at_hand(store).snapshot(), sites=sites))


@corrections.command("import")
@click.argument("file", type=click.Path(allow_dash=True))
@_store
@click.option("--replace", is_flag=True, help="Remove the stored corrections that the file lacks.")
@options.domains
def import_(file: str, store: options.StoreName, replace: bool, domains: Sequence[str]) -> None:
    """Add the corrections of a file: all of them, or after a mistake none."""
    from getess.review.corrections import import_corrections, list_corrections
    from getess.review.text_file import MAX_BYTES, read_bytes

    data = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else read_bytes(Path(file))
    target, vocabulary = _opened(store, domains)
    done = import_corrections(target, vocabulary, data, file, replace=replace)
    say(*(f"Left out {line}" for line in done.left_out))
    say(f"Added {counted(done.added, 'correction')}, removed {done.removed:,}, and left {done.unchanged:,} unchanged.")
    if lost := list_corrections(target.snapshot(), status="lost"):
        say(f"Kept without a thing to apply to: {len(lost):,}. See getess corrections list --status lost.")


def _decide(
    store: options.StoreName,
    domains: Sequence[str],
    thing: str,
    action: str,
    prop: str | None,
    value: str | None,
    new: str | None,
) -> None:
    from getess.review.corrections import correct

    target, vocabulary = _opened(store, domains)
    if not (made := correct(target, vocabulary, thing, action, prop, value, new)):
        say("Took back your own addition.")
        return
    print(made.id, flush=True)
    values = " -> ".join(f'"{one}"' for one in (made.value, made.new) if one is not None)
    say(f"{made.name}: {made.action} " + (f"{vocabulary.name(made.property)} {values}" if made.property else "thing"))


def _opened(store: options.StoreName, domains: Sequence[str]) -> tuple[EmbeddedStore, Vocabulary]:
    from getess.api import open_at_hand
    from getess.review.vocabulary import vocabulary_for

    vocabulary, warnings = vocabulary_for((target := open_at_hand(store)).snapshot(), domains)
    say(*(f"Warning: {warning}" for warning in warnings))
    return target, vocabulary


def _print(rows: Sequence[dict[str, Cell]], columns: tuple[str, ...], format: str) -> None:
    from getess.export.write import write_result
    from getess.store.query import Table

    write_result(
        Table(columns, tuple({name: row[name] for name in columns} for row in rows)), sys.stdout.buffer, format
    )
