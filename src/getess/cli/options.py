"""The options that several commands share."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from getess.errors import GetessError
from getess.run.crew import PAGE_MEGABYTES, PAGE_SECONDS, Crew
from getess.store.durations import parse_duration

if TYPE_CHECKING:
    from getess.store.embedded import EmbeddedStore

_Command = TypeVar("_Command", bound=Callable[..., Any])

sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
domains = click.option(
    "--domain", "domains", metavar="NAME|PATH", multiple=True, help="Use only these domains. Repeatable."
)
base_url = click.option("--base-url", metavar="URL", help="Where the files came from.")
as_of = click.option("--as-of", metavar="DATE", help="When the files were saved.  [default: their modification time]")
ignore = click.option(
    "--ignore", metavar="[HOST=]SELECTOR", multiple=True, help="Leave out these parts (CSS). Repeatable."
)
names = click.option("--names", metavar="FILE", help="Names that are known, such as those of performers: one a line.")
table_model = click.option(
    "--table-model", metavar="FILE", help="Tell the types of tables with this model from train-tables."
)


_CREW = (
    click.option(
        "--workers", metavar="N", type=int, help="Read N sites at a time.  [default: the cores, for a large input]"
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Read the sites on this Dask cluster."),
    click.option(
        "--page-timeout",
        metavar="SECONDS",
        type=float,
        help=f"Give up a page after so long.  [default: {PAGE_SECONDS}]",
    ),
    click.option(
        "--page-memory", metavar="MB", type=int, help=f"Give up a page that takes more.  [default: {PAGE_MEGABYTES}]"
    ),
)


def crew(command: Callable[..., int]) -> Callable[..., int]:
    """Adds the options that say who reads the pages. The command gets them as one, `crew`."""

    @wraps(command)
    def with_crew(**given: Any) -> int:
        try:
            chosen = Crew(apart=True).taking(given)
        except GetessError as error:
            raise click.UsageError(str(error)) from None
        return command(crew=chosen, **given)

    decorated: Callable[..., int] = with_crew
    for option in reversed(_CREW):
        decorated = option(decorated)
    return decorated


def duration(text: str) -> timedelta:
    """The type of an option."""
    try:
        return parse_duration(text)
    except GetessError as error:
        raise click.BadParameter(str(error)) from None


_HOLDING = (
    click.option(
        "--exclude",
        metavar="PROPERTY",
        multiple=True,
        help="Do not keep this property or class; Person for all people. A store remembers it. Repeatable.",
    ),
    click.option("--include", metavar="PROPERTY", multiple=True, help="Lift the store's exclusion of it. Repeatable."),
    click.option("--keep-pages", type=duration, help="How long the store keeps pages: 30d, 12h, no or forever."),
    click.option("--keep-history", type=duration, help="How long the store keeps changes."),
)


def holding(command: _Command) -> _Command:
    """Adds `exclude`, `include`, `keep_pages` and `keep_history`, which `open_holding` takes."""
    for option in reversed(_HOLDING):
        command = option(command)
    return command


def split_holding(values: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values of those options, and all others."""
    ours = ("exclude", "include", "keep_pages", "keep_history")
    return {name: values[name] for name in ours}, {name: value for name, value in values.items() if name not in ours}


def open_holding(path: str | None, domains: Sequence[str], *, create: bool = True, **holding: Any) -> "EmbeddedStore":
    """The store, with these options in its policy. A mistake in them leaves no new store behind."""
    from getess.api import open_store
    from getess.cli.console import say
    from getess.knowledge.domains import find_domains
    from getess.knowledge.findings import Mistakes
    from getess.run.holding import hold
    from getess.store.folder import MANIFEST
    from getess.store.policy import Policy

    old = open_store(path).policy() if path and Path(path, MANIFEST).exists() else Policy()
    try:
        old.changed(domains=find_domains(domains), **holding)
    except Mistakes:
        raise
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    store = open_store(path, create=create)
    say(*(f"Warning: {warning}" for warning in hold(store, domains, **holding)))
    return store
