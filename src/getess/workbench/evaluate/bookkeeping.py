"""The columns of a view that say nothing about the world, and so are not scored."""

import re
from collections.abc import Collection, Sequence

from pyoxigraph import DefaultGraph, NamedNode

from getess.knowledge.terms import DEFAULT_BASE_IRI
from getess.store import vocabulary as v
from getess.store.query import Cell, Table
from getess.store.snapshot import Snapshot
from getess.workbench.evaluate.sheets import Sheet

_PROVENANCE = re.compile(r"(?:\bgx:source|/core#source>|\bprov:generatedAtTime|#generatedAtTime>)\s*[?$](\w+)")


def bookkeeping(table: Table, query: str, key: Collection[str], sheet: Sheet, snapshot: Snapshot) -> set[str]:
    """Those that hold the IRIs of things, and those that tell where and when a thing was read."""
    columns = set(_PROVENANCE.findall(query))
    for column in table.columns:
        if found := _filled([row[column] for row in table.rows]):
            holds_things = all(_is_a_thing(value, snapshot) for value in found)
        else:
            # The labels may come from a store with another base IRI.
            start = "http" if column in key else DEFAULT_BASE_IRI
            labelled = _filled([row.cells.get(column) for row in sheet.rows])
            holds_things = any(str(value).startswith(start) for value in labelled)
        if holds_things:
            columns.add(column)
    return columns


def _filled(cells: Sequence[Cell]) -> list[object]:
    return [value for cell in cells for value in (cell if isinstance(cell, list) else [cell]) if value is not None]


def _is_a_thing(value: object, snapshot: Snapshot) -> bool:
    try:
        node = NamedNode(str(value))
    except ValueError:
        return False
    return any(True for _ in snapshot.database.quads_for_pattern(node, v.TYPE, None, DefaultGraph()))
