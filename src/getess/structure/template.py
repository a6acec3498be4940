"""The template of a site: the blocks that most of its pages repeat."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import groupby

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
    counts = Counter(key for document in documents for key in {line_key(document, line) for line in document.lines[1:]})
    needed = max(2, MIN_SHARE * sum(len(document.lines) > 1 for document in documents))
    common = {key for key, count in counts.items() if count >= needed}
    return [_template_lines(document, common, number in originals) for number, document in enumerate(documents)]


def line_key(document: Document, line: Line) -> tuple[int, str]:
    return document.blocks[line.block].path, line.text


def _template_lines(document: Document, common: set[tuple[int, str]], is_original: bool) -> frozenset[int]:
    found: set[int] = set()
    for repeated, group in groupby(document.lines[1:], key=lambda line: line_key(document, line) in common):
        run = list(group)
        at_edge = run[0].index == 1 or run[-1] is document.lines[-1] or run[0].zone is not Zone.MAIN
        if repeated and (at_edge or (not is_original and run[-1].end - run[0].start >= MIN_LENGTH)):
            found.update(line.index for line in run)
    return frozenset(found)
