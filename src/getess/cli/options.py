"""The options that several commands share."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import click

from getess.errors import GetessError
from getess.run.crew import PAGE_MEGABYTES, PAGE_SECONDS, Crew
from getess.store.durations import parse_duration
from getess.store.remote.address import DEFAULT_GRAPH, UNNAMED, Address, locate

if TYPE_CHECKING:
    from getess.store.embedded import EmbeddedStore

StoreName: TypeAlias = str | Address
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


_SERVICE_OPTIONS = (
    ("update-url", "URL", "Where the service takes updates.  [default: follows from its URL]"),
    ("graph", "IRI", f'Its graph for the facts, or "{UNNAMED}".  [default: {DEFAULT_GRAPH}]'),
    ("local-store", "FOLDER", "Where its pages and crawl state stay.  [default: in ~/.local/share/getess]"),
)


def store(help: str, *, required: bool = True) -> Callable[[_Command], _Command]:
    """Adds --store and the options of a service. The command gets them as one, `store`."""

    def note(context: click.Context, option: click.Parameter, value: str | None) -> None:
        context.meta[f"getess.{option.opts[0]}"] = value

    def located(context: click.Context, _: click.Parameter, name: str | None) -> StoreName | None:
        if name == "":  # It is refused when it is opened, like any other that is not there.
            return name
        try:
            place = locate(name, *(context.meta[f"getess.--{flag}"] for flag, _, _ in _SERVICE_OPTIONS))
        except GetessError as error:
            raise click.UsageError(str(error)) from None
        return place if isinstance(place, Address) else name

    def add(command: _Command) -> _Command:
        for flag, metavar, text in reversed(_SERVICE_OPTIONS):  # Eager ones are read before --store.
            option = click.option(
                f"--{flag}", metavar=metavar, help=text, is_eager=True, expose_value=False, callback=note
            )
            command = option(command)
        text = f"{help} A folder, or the URL of a SPARQL service."
        return click.option("--store", metavar="FOLDER|URL", required=required, callback=located, help=text)(command)

    return add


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


def open_holding(
    path: StoreName | None, domains: Sequence[str], *, create: bool = True, **holding: Any
) -> "EmbeddedStore":
    """The store, with these options in its policy. A mistake in them leaves no new store behind."""
    from getess.api import open_store
    from getess.cli.console import say
    from getess.knowledge.domains import find_domains
    from getess.knowledge.findings import Mistakes
    from getess.run.holding import hold
    from getess.store.opening import present_policy

    old = present_policy(locate(path))
    try:
        old.changed(domains=find_domains(domains), **holding)
    except Mistakes:
        raise
    except GetessError as error:
        raise click.UsageError(str(error)) from None
    store = open_store(path, create=create)
    click.get_current_context().call_on_close(store.check_delivery)
    say(*(f"Warning: {warning}" for warning in hold(store, domains, **holding)))
    return store
