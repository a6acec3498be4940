"""Amounts without a currency, which are prices only as a column: 'Linsensuppe 6,50' above 'Forelle 17,00'."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from getess.abstracts.reading import Reading
from getess.abstracts.records.elements import element_words, header_terms
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.words import Words
from getess.language.values.value import Value
from getess.structure.document import Zone
from getess.structure.records.nodes import first_name

MIN_AMOUNTS, MIN_WHOLE_NUMBERS = 3, 4
MIN_SHARE_WITH_CENTS = 0.25
MAX_SPREAD = 40
MAX_SHARE_COUNTING = 0.6
"""Whole numbers of which more are one above the last are those of items or pages."""


def bare_amounts(reading: Reading, kind: Kind, words: Words, signed: Sequence[Value]) -> list[Value]:
    """`signed` are the page's amounts that have a currency."""
    if kind.type_of(kind.anchor) != "money":
        return []
    document, starts = reading.document, sorted(value.start for value in signed)
    covered = {position for value in signed for position in range(value.start, value.end)}
    columns: dict[tuple[int, str, int | None], list[Value]] = defaultdict(list)
    for value in reading.scanner.everywhere("listed_amount"):
        line = document.line_at(value.start)
        block, boxes = document.blocks[line.block], document.boxes_at(value.start)
        if value.start not in covered and line.zone is not Zone.FOOTER and all(box.tag != "sup" for box in boxes):
            columns[block.path, first_name(block.names), line.cell.column if line.cell else None].append(value)

    def is_named(value: Value) -> bool:
        said = header_terms(reading, document.line_at(value.start), words)
        return kind.anchor.iri in said or bool(
            kind.anchor.element_names & element_words(document, value.start, value.end)
        )

    def is_free(column: Sequence[Value]) -> bool:
        """Its records have no amounts with a sign."""
        return bisect_left(starts, column[-1].end) - bisect_left(starts, column[0].start) < (len(column) - 1) / 2

    found: list[Value] = []
    sure = {key[:2] for key, c in columns.items() if is_free(c) and _are_prices(c, has_rivals=len(signed) >= len(c))}
    for key, column in columns.items():
        has_rivals = len(signed) >= len(column) and key[:2] not in sure
        if is_free(column) and _are_prices(column, has_rivals=has_rivals):
            found += column
        else:
            found += filter(is_named, column)
    return found


def _are_prices(column: Sequence[Value], *, has_rivals: bool) -> bool:
    with_cents = sum(value.weight == 1 for value in column)
    if with_cents >= MIN_SHARE_WITH_CENTS * len(column):
        return len(column) >= (MIN_AMOUNTS if has_rivals else 2)
    numbers = [int(str(value.parsed.value).split()[0].partition(".")[0]) for value in column]
    counting = sum(later - earlier == 1 for earlier, later in pairwise(numbers))
    are_alike = max(numbers) <= MAX_SPREAD * min(numbers) and counting <= MAX_SHARE_COUNTING * (len(column) - 1)
    return len(column) >= MIN_WHOLE_NUMBERS and not has_rivals and are_alike
