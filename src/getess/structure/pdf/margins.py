"""Running heads and page numbers, which would part a list and count once for each page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from getess.structure.pdf.layout import strips_of
from getess.structure.pdf.model import Run, Sheet

MIN_MARGIN_GAP = 1.5
"""Between a running head and the text, as a multiple of its font size."""

_OF_TOTAL = r"(?: ?(?:/|von|of) ?\d+)?"


def without_running_heads(sheets: Sequence[Sheet]) -> Iterator[Sheet]:
    """A head is kept where it first stands, a foot where it last does."""
    heads = [_margin(sheet, number, at_top=True) for number, sheet in enumerate(sheets, start=1)]
    feet = [_margin(sheet, number, at_top=False) for number, sheet in enumerate(sheets, start=1)]
    keepers = {_key(bare): bare for margin in (*reversed(heads), *feet) for bare in margin.values() if bare}
    for sheet, head, foot in zip(sheets, heads, feet, strict=True):
        kept = {run: bare if bare and keepers[_key(bare)] is bare else None for run, bare in (head | foot).items()}
        layers = (tuple(filter(None, (kept.get(run, run) for run in layer))) for layer in sheet.layers)
        yield replace(sheet, layers=tuple(layers))


def _key(run: Run) -> tuple[int, str]:
    return round(run.top), run.text


def _margin(sheet: Sheet, number: int, *, at_top: bool) -> dict[Run, Run | None]:
    """The runs that stand apart at one end of the page, and what is left of each without the page's number."""
    strips = strips_of(sheet.layers[0]) if sheet.layers else []
    if len(strips) < 2:
        return {}
    upper, lower = strips[:2] if at_top else strips[-2:]
    edge = upper if at_top else lower
    if lower[0].top - upper[0].bottom <= MIN_MARGIN_GAP * edge[0].size:
        return {}
    return {run: _unnumbered(run, number) for run in edge}


def _unnumbered(run: Run, number: int) -> Run | None:
    named = rf"(?:Seite|Page) {number}{_OF_TOTAL}"
    if re.fullmatch(rf"\W*(?:{named}|{number}{_OF_TOTAL})\W*", run.text, re.I):
        return None
    start = re.match(rf"{named}(?: [^\w\s])? ", run.text, re.I)
    end = re.search(rf"(?: [^\w\s])? {named}$", run.text, re.I)
    words = run.words[len(start[0].split()) if start else 0 : -len(end[0].split()) if end else None]
    return Run(words, run.order) if words else None
