"""The cells of the user's rows, which may fill what a site's pages leave open."""

from collections.abc import Iterable
from urllib.parse import unquote

from pyoxigraph import NamedNode, Store

from getess.abstracts.model import Defaults
from getess.store import vocabulary as v
from getess.store.ledger import entries_with
from getess.store.nodes import string


def defaults_of(database: Store, visits: Iterable[NamedNode]) -> tuple[Defaults, ...]:
    """In the order of the rows."""
    rows = (row for visit in visits for row in entries_with(database, v.INPUT_VISIT, visit))
    found = []
    for row in sorted(rows, key=lambda row: int(row.text(v.INPUT_NUMBER) or 0)):
        cells = ((key.value, cell.value) for key, cell in row.statements if key.value.startswith(v.COLUMN))
        if columns := tuple(sorted((unquote(name.removeprefix(v.COLUMN)), cell) for name, cell in cells)):
            found.append(Defaults(row.text(v.INPUT_PATH) or "", row.node.value, columns))
    return tuple(found)


def site_defaults(database: Store, site: str) -> tuple[Defaults, ...]:
    return defaults_of(database, (entry.node for entry in entries_with(database, v.SITE, string(site))))
