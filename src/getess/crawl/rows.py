"""One thing that the user asked for: an address on the command line, or a row of a list."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    """The address as it was written."""
    urls: tuple[str, ...]
    """Where to try it, in order, as `web_url` writes them. None of them if it is no web address."""
    fault: str = ""
    """Why it is none."""
    path: str = ""
    """What the paths of its site's pages must begin with, such as "/berlin/"."""
    columns: tuple[tuple[str, str], ...] = ()
    """The row's other cells that are filled, each with its header."""
    list_name: str = ""
    line: int | None = None
