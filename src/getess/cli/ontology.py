"""The commands for writing a domain."""

from getess.cli.commands import getess


@getess.group()
def ontology() -> None:
    """Start, check, extend and export a domain."""
