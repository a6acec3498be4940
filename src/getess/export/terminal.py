"""The format for people. It is plain text: nothing here or later reads it as markup."""

import re
import shutil
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from rich.cells import cell_len

from getess.abstracts.model import Ref, Site, Thing
from getess.export.tables import LIST_SEPARATOR, plain
from getess.export.trees import Branch, Tree, abstracts, class_of, name_of, note_of
from getess.knowledge.plural import counted
from getess.knowledge.terms import KIND, NAME, local_name
from getess.store.confidence import class_confidence
from getess.store.nodes import clean
from getess.store.query import Cell, Table

_GAP = "  "
_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def write_sites(sites: Iterable[Site], out: BinaryIO) -> None:
    for number, site in enumerate(sites):
        _write([""] * bool(number) + list(_site(site)), out)


def write_table(table: Table, out: BinaryIO) -> None:
    """A table if it fits the terminal, else one record after another."""
    rows = [[_cell(row[column]) for column in table.columns] for row in table.rows]
    widths = [max(map(cell_len, column)) for column in zip(table.columns, *rows, strict=True)]
    if not rows:
        lines = []
    elif sum(widths) + len(_GAP) * (len(widths) - 1) <= shutil.get_terminal_size((120, 24)).columns:
        lines = [_aligned(row, widths) for row in (table.columns, ["─" * width for width in widths], *rows)] + [""]
    else:
        widths = [max(map(cell_len, table.columns)), 0]
        lines = []
        for row in rows:
            lines += [_aligned(pair, widths) for pair in zip(table.columns, row, strict=True) if pair[1]] + [""]
    _write([*lines, counted(len(rows), "row")], out)


def _site(site: Site) -> Iterator[str]:
    yield f"{_safe(site.name)}: {counted(len(site.pages), 'page')}, {counted(len(site.abstracts), 'abstract')}"
    for tree in abstracts(site):
        yield ""
        yield _heading(tree.thing) + _confidence(class_confidence(tree.thing))
        yield from _branches(tree, "")
    dropped = [_safe(f'"{seen.quote}": {seen.note or seen.rule}') + _GAP + _safe(seen.url) for seen in site.dropped]
    yield from _list("Dropped", dropped)
    yield from _list("New names", [_safe(name) for name in site.new_names])


def _list(heading: str, items: list[str]) -> list[str]:
    return ["", heading, *(f"├─ {item}" for item in items[:-1]), f"└─ {items[-1]}"] if items else []


def _branches(tree: Tree, indent: str) -> Iterator[str]:
    # Below the head, the heading says all there is to say about name and kind, if there is one of each.
    branches = [branch for branch in _distinct(tree.branches) if not (indent and _is_in_heading(branch, tree.thing))]
    for branch in branches:
        fork, stem = ("└─ ", "   ") if branch is branches[-1] else ("├─ ", "│  ")
        fact = branch.fact
        if branch.target:
            value = _heading(branch.target)
        else:
            value = _safe(fact.value.iri if isinstance(fact.value, Ref) else plain(fact.value))
        note = _GAP + _safe(noted) if (noted := note_of(fact)) else ""
        yield f"{indent}{fork}{local_name(fact.property)}: {value}{_confidence(fact.confidence)}{note}"
        if branch.tree:
            yield from _branches(branch.tree, indent + stem)


def _distinct(branches: Iterable[Branch]) -> Iterable[Branch]:
    """Equivalent properties may differ only in their namespaces, which are not shown."""
    kept: dict[tuple[str, object], Branch] = {}
    for branch in branches:
        key = local_name(branch.fact.property), branch.fact.value
        if key not in kept or branch.tree:
            kept[key] = branch
    return kept.values()


def _is_in_heading(branch: Branch, thing: Thing) -> bool:
    if branch.fact.property == KIND:
        return str(branch.fact.value).replace("_", "").casefold() == class_of(thing).casefold()
    return branch.fact.property == NAME and branch.fact.value == name_of(thing)


def _heading(thing: Thing) -> str:
    name = name_of(thing)
    return _safe(f'{class_of(thing)} "{name}"' if name else class_of(thing))


def _confidence(confidence: float | None) -> str:
    return "" if confidence is None else f"{_GAP}({confidence:.2f})"


def _cell(cell: Cell) -> str:
    if isinstance(cell, list):
        return LIST_SEPARATOR.join(map(_cell, cell))
    return "" if cell is None else _safe(plain(cell))


def _safe(text: str) -> str:
    """One line, without anything that a terminal would obey."""
    return " ".join(_REORDERING.sub("", clean(text)).split())


def _aligned(cells: Iterable[str], widths: list[int]) -> str:
    return _GAP.join(cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True)).rstrip()


def _write(lines: Iterable[str], out: BinaryIO) -> None:
    out.write("".join(f"{line}\n" for line in lines).encode())
