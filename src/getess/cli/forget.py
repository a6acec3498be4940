"""The commands that make a store hold less."""

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from getess.cli import options
from getess.cli.commands import getess
from getess.cli.console import say
from getess.errors import GetessError
from getess.gather.capture import printable
from getess.knowledge.plural import counted

if TYPE_CHECKING:
    from getess.store.forgetting import Forgetting, Held

MAX_SHOWN_FINDS = 5

_store = options.store("The store.")


@getess.command()
@click.argument("hosts", metavar="[HOST]...", nargs=-1)
@click.option("--person", "people", metavar="NAME", multiple=True, help="Every site that names them. Repeatable.")
@click.option(
    "--address", "addresses", metavar="TEXT", multiple=True, help="The same for a postal or e-mail address. Repeatable."
)
@_store
@click.option("--dry-run", is_flag=True, help="Only list what is held.")
@click.option("--allow", is_flag=True, help="Let what was forgotten be collected again.")
@click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
def forget(
    hosts: tuple[str, ...],
    people: tuple[str, ...],
    addresses: tuple[str, ...],
    store: options.StoreName,
    dry_run: bool,
    allow: bool,
    format: str,
) -> None:
    """Remove sites from a store for good, and keep them out.

    Their facts, evidence, pages and history go, and old snapshots too. It cannot be undone: try --dry-run first.
    """
    from getess.api import open_store
    from getess.knowledge.findings import suggest
    from getess.run.holding import STILL_READ
    from getess.store.forgetting import Request

    try:
        request = Request.of(hosts, people, addresses)
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    if allow and dry_run:
        raise click.UsageError("--allow removes nothing, so it has no --dry-run.")
    target = open_store(store)
    if allow:
        unknown = target.allow(request)
        say(*(f'"{name}" was not forgotten.' for name in unknown))
        say(*(f'"{name}" may be collected again.' for name in (*hosts, *people, *addresses) if name not in unknown))
        return

    done = target.forget(request, dry_run=dry_run)
    for held in done.held:
        lines = [json.dumps(asdict(held), ensure_ascii=False)] if format == "jsonl" else map(printable, _lines(held))
        print(*lines, sep="\n")
    sys.stdout.flush()
    for name in done.unknown_sites:
        advice = suggest(name, target.site_names())
        if target.is_forgotten(name):
            say(f'The store has nothing of "{name}", and keeps it out until --allow.{advice}')
        else:
            say(f'The store has nothing of "{name}".{advice}')
    say(_closing_line(done, dry_run=dry_run), *[f"Warning: {STILL_READ}"] * done.still_read)


@getess.command()
@_store
@options.holding
@options.domains
def hold(store: options.StoreName, domains: tuple[str, ...], **holding: Any) -> None:
    """Show or change how much a store holds.

    A stricter policy applies to what is stored at once. With no option, only what is past its time goes.
    """
    from getess.store.durations import format_duration
    from getess.store.exclusions import short_name

    target = options.open_holding(store, domains, create=False, **holding)
    policy, prefixes = target.policy(), target.snapshot().prefixes
    print("exclude:", ", ".join(sorted(short_name(term, prefixes) for term in policy.excluded)) or "nothing")
    print("keep-pages:", format_duration(policy.keep_pages))
    print("keep-history:", format_duration(policy.keep_history))


def _lines(held: "Held") -> list[str]:
    name = (held.site or "(no site)") + (f" (also {', '.join(held.aliases)})" if held.aliases else "")
    counts = {
        "fact": held.facts,
        "page": held.pages,
        "archived page": held.archived_pages,
        "change": held.changes,
        "input row": held.inputs,
        "correction": held.corrections,
    }
    rest = "examples of topics" if {find.place for find in held.finds} == {"examples"} else "the state of its crawl"
    lines = [f"{name}: " + (", ".join(counted(n, noun) for noun, n in counts.items() if n) or rest)]
    lines += [f"  {find.place}{f' of {find.url}' if find.url else ''}: {find.quote}" for find in held.finds]
    if (more := len(held.finds) - MAX_SHOWN_FINDS) > 0:
        lines[-more:] = [f"  and {more:,} more, which --format jsonl lists"]
    return lines


def _closing_line(done: "Forgetting", *, dry_run: bool) -> str:
    sites = counted(sum(held.site is not None for held in done.held), "site")
    return f"Would forget {sites}. Nothing was changed." if dry_run else f"Forgot {sites}."
