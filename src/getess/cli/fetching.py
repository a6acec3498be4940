"""The options of the commands that fetch."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])


def together(*decorators: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


read_noindex = click.option(
    "--read-noindex", is_flag=True, default=None, help="Also read pages that ask not to be indexed."
)
manners = together(
    click.option("--same-host", is_flag=True, default=None, help="Contact no host but those named."),
    click.option("--delay", metavar="SECONDS", type=float, help="Between two requests to a site.  [default: 1]"),
    click.option("--timeout", metavar="SECONDS", type=float, help="For one request.  [default: 30]"),
    click.option("--contact", metavar="URL|EMAIL", help="Tell sites in the user agent how to reach you."),
    click.option(
        "--allow-network",
        "allow_networks",
        metavar="CIDR",
        multiple=True,
        help="Follow links into this private network. Repeatable.",
    ),
)
options = together(
    click.option("--max-requests", metavar="N", type=int, help="At most so many for a site.  [default: 30]"),
    click.option("--all-links", is_flag=True, default=None, help="Also follow the links that promise nothing."),
    click.option("--render", is_flag=True, default=None, help="Let Chromium run the pages' scripts."),
    read_noindex,
    manners,
)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that the user left out."""
    return {name: value for name, value in values.items() if value is not None and value != ()}
