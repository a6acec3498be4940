"""The template of a site: the blocks that most of its pages repeat."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain, groupby

from getess.structure.document import Document, Line, Zone

MIN_SHARE = 0.6
"""Of the site's pages with text, so many repeat a line of the template."""
MIN_LENGTH = 60
"""Amid a page's own content, a shorter run of repeated lines is coincidence."""


def find_template(documents: Sequence[Document], originals: Collection[int] = ()) -> list[frozenset[int]]:
    """For each document, the numbers of its lines that belong to the template.

    What stands amid the content of one of the `originals` is its own, even if other pages repeat it.
    """
    if len(documents) < 2:
        return [frozenset()] * len(documents)
    keys = [[(document.blocks[line.block].path, line.text) for line in document.lines[1:]] for document in documents]
    counts = Counter(chain.from_iterable(map(set, keys)))
    needed = max(2, MIN_SHARE * sum(map(bool, keys)))
    return [
        _template_lines(document, [counts[key] >= needed for key in keys[number]], number in originals)
        for number, document in enumerate(documents)
    ]


def line_key(document: Document, line: Line) -> tuple[int, str]:
    return document.blocks[line.block].path, line.text


def _template_lines(document: Document, are_common: list[bool], is_original: bool) -> frozenset[int]:
    found: set[int] = set()
    lines, stop = document.lines, 1
    for is_common, run in groupby(are_common):
        start, stop = stop, stop + len([*run])
        if is_common:
            at_edge = start == 1 or stop == len(lines) or lines[start].zone is not Zone.MAIN
            if at_edge or (not is_original and lines[stop - 1].end - lines[start].start >= MIN_LENGTH):
                found.update(range(start, stop))
    return frozenset(found)
