"""How far records reach that have no element of their own: over which siblings before and after their anchors."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile
from statistics import fmean

from getess.frozen import frozen
from getess.structure.document import Block, Document
from getess.structure.records.nodes import LOOSE_LINE, Node, Shape, children, children_backwards

MAX_LEAD, MAX_TAIL = 5, 40
"""So many siblings before and after its anchor can belong to a record."""
MOST = 0.7
MAX_CONTINUATION = 4
MAX_BARE_LENGTH = 30
"""A line this short holds its anchor and no title."""


@frozen
class Core:
    """The children of a block that hold one anchor and no other."""

    parent: Block
    lines: range
    shape: Shape


@frozen
class _Around:
    before: list[Node]
    """Nearest first."""
    after: list[Node]
    first: bool
    last: bool


def extend(document: Document, cores: Sequence[Core]) -> list[range]:
    """The lines of each record. What stands between most pairs of cores is part of the pattern; the rest is not."""
    around = [_around(document, cores, index) for index in range(len(cores))]
    gaps = [one.after for one in around if not one.last]
    if sum(map(bool, gaps)) <= len(gaps) / 2:
        return [_with_continuation(document, core, one.after) for core, one in zip(cores, around, strict=True)]
    opening = _opening_shapes(cores, around)
    starts = [_start(core, one.before, opening) for core, one in zip(cores, around, strict=True)]
    ceilings = [*starts[1:], len(document.lines)]
    tails = [[n for n in one.after if n.lines.start < ceiling] for one, ceiling in zip(around, ceilings, strict=True)]
    inner = [tail for tail, one in zip(tails, around, strict=True) if not one.last]
    seen = Counter(shape for tail in inner for shape in {node.shape for node in tail})
    longest = max(map(len, inner))
    headed = sum(tail[0].shape.is_heading for tail in inner if tail) > len(inner) / 2

    def ends_before(index: int, shape: Shape, *, last: bool) -> bool:
        if shape.is_heading:
            return seen[shape] <= len(inner) / 2 and not (headed and index == 0)
        return last and (index > longest or not (seen[shape] or shape.level))

    records = []
    for core, one, start, tail in zip(cores, around, starts, tails, strict=True):
        end = next((index for index, node in enumerate(tail) if ends_before(index, node.shape, last=one.last)), None)
        kept = _without_second_heading(tail[:end])
        records.append(range(start, kept[-1].lines.stop if kept else core.lines.stop))
    return records


def _around(document: Document, cores: Sequence[Core], index: int) -> _Around:
    core, parent = cores[index], cores[index].parent
    earlier = cores[index - 1] if index else None
    later = cores[index + 1] if index + 1 < len(cores) else None
    floor = max(parent.lines.start, earlier.lines.stop if earlier else 0)
    ceiling = min(parent.lines.stop, later.lines.start if later else parent.lines.stop)
    before = islice(children_backwards(document, parent, range(floor, core.lines.start)), MAX_LEAD)
    after = islice(children(document, parent, range(core.lines.stop, ceiling)), MAX_TAIL)
    return _Around(
        [node for node in before if node.lines.start >= floor],
        [node for node in after if node.lines.stop <= ceiling],
        first=not earlier or earlier.lines[0] not in parent.lines,
        last=not later or later.lines[0] not in parent.lines,
    )


def _with_continuation(document: Document, core: Core, after: Sequence[Node]) -> range:
    """Most records are one node. Some run on into further lines, rows or paragraphs."""

    is_bare = len(core.lines) == 1 and len(document.lines[core.lines[0]].text) <= MAX_BARE_LENGTH

    def continues(node: Node) -> bool:
        plain = not node.shape.level or (is_bare and node is after[0])
        if node.shape.tag == LOOSE_LINE:
            return not node.shape.opens and plain
        thin = len(core.lines) == 1 and plain and node.shape.tag in ("p", "dd")
        return thin or node.shape.tag == core.shape.tag == "tr"

    kept = list(takewhile(continues, after[:MAX_CONTINUATION]))
    return range(core.lines.start, kept[-1].lines.stop if kept else core.lines.stop)


def _opening_shapes(cores: Sequence[Core], around: Sequence[_Around]) -> list[Shape]:
    """Those that stand before the first anchor as before the others, and do not rather follow the last. Outer first."""
    inner = [one for one in around if not one.first]
    gaps = [one.after for one in around if not one.last]
    longest = max(map(len, gaps))
    found = {}
    for shape in dict.fromkeys(node.shape for one in around if one.first for node in one.before):
        distances = [d for one in inner if (d := _distance(shape, one.before)) is not None]
        if len(distances) < MOST * len(inner):
            continue
        ends = [one.after[:longest] for one in around if one.last]
        follows_the_last = sum(any(_is_like(shape, node.shape) for node in end) for end in ends) > len(ends) / 2
        from_earlier = [d for gap in gaps if (d := _distance(shape, gap)) is not None]
        is_nearer = shape.level > cores[0].shape.level == 0 and sum(distances) <= sum(from_earlier)
        opens_a_paragraph = shape.tag == LOOSE_LINE and shape.opens and not cores[0].shape.opens
        if not follows_the_last or is_nearer or opens_a_paragraph:
            found[shape] = fmean(distances or [0])
    return sorted(found, key=found.__getitem__, reverse=True)


def _is_like(shape: Shape, other: Shape) -> bool:
    return shape == other or (shape.is_heading and other.is_heading and other.level > shape.level)


def _distance(shape: Shape, nodes: Sequence[Node]) -> int | None:
    return next((index for index, node in enumerate(nodes) if node.shape == shape), None)


def _start(core: Core, before: Sequence[Node], opening: Sequence[Shape]) -> int:
    before = list(takewhile(lambda node: not node.shape.is_heading or any(s.is_heading for s in opening), before))
    distances = [distance for shape in opening if (distance := _distance(shape, before)) is not None]
    foreign = next(
        (i for i, node in enumerate(before) if node.shape.is_heading and node.shape not in opening), MAX_LEAD
    )
    return next((before[distance].lines.start for distance in distances if distance <= foreign), core.lines.start)


def _without_second_heading(tail: list[Node]) -> list[Node]:
    """A heading after a record's own heading and text begins something else."""
    first = next((index for index, node in enumerate(tail) if node.shape.is_heading), len(tail))
    for index in range(first + 2, len(tail)):
        if 0 < tail[index].shape.level < tail[first].shape.level and not tail[index - 1].shape.is_heading:
            return tail[:index]
    return tail
