"""Columns and tables, from the gutters between runs.

Both look alike on the page. They differ in the order of drawing: one column after the other, but a table row by row.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from statistics import median
from typing import TypeAlias

from getess.structure.pdf.model import Run

# Distances, as multiples of the font size.
MAX_LINE_GAP = 0.65
"""Between two lines of a paragraph or cell."""
MAX_ROW_GAP = 3.5
LARGER = 1.15
MAX_VALUE_LETTERS = 3
"""A column of numbers or labels, each level with a line of its neighbour, belongs to a table however it was drawn."""
MAX_TURNS = 3
"""The left column, the right one, and what follows them at the left."""
MAX_NESTING = 6

Strip: TypeAlias = list[Run]
"""Runs that stand side by side."""
Span: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Flow:
    lines: list[Run]


@dataclass(frozen=True, slots=True)
class Column:
    parts: list[Part]


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[list[list[Run]]]
    """The lines of each cell of each row."""


Part: TypeAlias = Flow | Column | Table


def arrange(runs: Iterable[Run], depth: int = 0) -> list[Part]:
    """In the order of reading."""
    parts: list[Part] = []
    plain: list[Strip] = []
    for band in _bands(strips_of(runs)):
        if depth < MAX_NESTING and (columns := _columns(band)):
            parts += [*_flows_and_tables(plain), *(Column(arrange(column, depth + 1)) for column in columns)]
            plain = []
        else:
            plain += band
    return [*parts, *_flows_and_tables(plain)]


def strips_of(runs: Iterable[Run]) -> list[Strip]:
    strips: list[Strip] = []
    bottom = float("-inf")
    for run in sorted(runs, key=lambda run: (run.top, run.left)):
        if run.top >= bottom:
            strips.append([])
        strips[-1].append(run)
        bottom = max(bottom, run.bottom)
    return strips


def follows(upper: Run, lower: Run) -> bool:
    """As the next line of a paragraph does."""
    return upper.size == lower.size and upper.top < lower.top <= upper.bottom + MAX_LINE_GAP * upper.size


def _spans(runs: Iterable[Run], known: Sequence[Span] = ()) -> list[Span]:
    """The stretches from left to right that text covers. Between them are the gutters."""
    spans: list[Span] = []
    for left, right in sorted([*known, *((run.left, run.right) for run in runs)]):
        if spans and left <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(right, spans[-1][1])
        else:
            spans.append((left, right))
    return spans


def _is_far_below(upper: Strip, lower: Strip) -> bool:
    return lower[0].top - max(run.bottom for run in upper) > MAX_ROW_GAP * lower[0].size


def _bands(strips: list[Strip]) -> Iterator[list[Strip]]:
    """Strips that a gutter runs through, and those between."""
    band: list[Strip] = []
    spans: list[Span] = []
    for strip in strips:
        wider = _spans(strip, spans)
        closes_the_gutter = len(wider) == 1 and max(len(spans), len(_spans(strip))) > 1
        if band and (closes_the_gutter or _is_far_below(band[-1], strip)):
            yield band
            band, wider = [], _spans(strip)
        band.append(strip)
        spans = wider
    if band:
        yield band


def _columns(band: list[Strip]) -> list[list[Run]]:
    runs = sorted(chain(*band), key=lambda run: run.order)
    for edge, _ in _spans(runs)[1:]:
        turns = [list(turn) for _, turn in groupby(runs, key=lambda run: run.left >= edge)]
        sides = [run for run in runs if run.left < edge], [run for run in runs if run.left >= edge]
        tall = sorted(len(strips_of(turn)) > 1 for turn in turns)[-2:]
        if len(turns) <= MAX_TURNS and all(tall) and not _are_values(*sides) and not _are_values(*sides[::-1]):
            return list(sides) if len(turns) == 2 else turns
    return []


def _are_values(runs: list[Run], others: list[Run]) -> bool:
    baselines = {round(run.main.baseline) for run in others}
    are_numbers = median(sum(map(str.isalpha, run.text)) for run in runs) <= MAX_VALUE_LETTERS
    return (are_numbers or all(run.text[-1:] == ":" for run in runs)) and all(
        round(run.main.baseline) in baselines for run in runs
    )


def _flows_and_tables(strips: list[Strip]) -> Iterator[Part]:
    lines: list[Run] = []
    start = 0
    while start < len(strips):
        if len(_spans(strips[start])) == 1:
            lines += sorted(strips[start], key=lambda run: run.order)
            start += 1
            continue
        if lines:
            yield Flow(lines)
        end = _table_end(strips, start)
        yield _table(strips[start:end])
        lines, start = [], end
    if lines:
        yield Flow(lines)


def _table_end(strips: list[Strip], start: int) -> int:
    """A line in the first column alone stays in the table only if a row follows it, and it is no heading."""
    spans, end = _spans(strips[start]), start + 1
    size, drawn = (max(values) for values in zip(*((run.size, run.order) for run in strips[start]), strict=True))
    for index in range(end, len(strips)):
        strip = strips[index]
        joins_columns = any(sum(run.left <= b and a <= run.right for a, b in spans) > 1 for run in strip)
        if joins_columns or _is_far_below(strips[index - 1], strip):
            break
        if all(run.left < spans[0][1] and run.order > drawn for run in strip):
            if strip[0].size >= LARGER * size or index > end + 1:
                break
            continue
        spans, end = _spans(chain(*strips[end : index + 1]), spans), index + 1
        drawn = max(drawn, *(run.order for run in strip))
    return end


def _table(strips: list[Strip]) -> Table:
    runs = sorted(chain(*strips), key=lambda run: run.order)
    edges = [left for left, _ in _spans(runs)]
    column = {run: bisect_right(edges, run.left) - 1 for run in runs}
    rows = [[runs[0]]]
    for before, run in pairwise(runs):
        if column[run] < column[before]:
            rows.append([])
        rows[-1].append(run)
    rows = [part for row in rows for part in _with_subheadings_apart(row, column)]
    is_drawn_by_row = all(min(run.top for run in b) > max(run.top for run in a) for a, b in pairwise(rows))
    if not is_drawn_by_row or len(rows) == 1 < sum(len(_spans(strip)) > 1 for strip in strips):
        rows = strips
    return Table([[[run for run in row if column[run] == place] for place in range(len(edges))] for row in rows])


def _with_subheadings_apart(row: list[Run], column: dict[Run, int]) -> Iterator[list[Run]]:
    """Lines of the first column that end above the other cells, and do not go on below, are rows of their own."""
    top, start = min((run.top for run in row if column[run]), default=float("-inf")), 0
    for index, (run, following) in enumerate(pairwise(row), start=1):
        if run.bottom <= top and not (follows(run, following) and run.bold == following.bold):
            yield row[start:index]
            start = index
    yield row[start:]
