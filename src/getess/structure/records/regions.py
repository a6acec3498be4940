"""Data regions. Every record holds an anchor, such as a date or a price; anchors on one tag path make a region."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import mode, multimode

from getess.frozen import frozen
from getess.structure.document import Block, Document, Line
from getess.structure.records.nodes import child_at, first_name, struck_at
from getess.structure.records.siblings import Core, extend

MAX_STRAY_DISTANCE = 15
MIN_OTHER_TEXT = 8
"""A node with no more characters beside its anchor holds nothing else."""

_PLAIN_BOXES = frozenset(("div", "section", "article", "center"))


@frozen
class Anchor:
    start: int
    end: int
    key: Hashable
    """Equal for anchors that say the same."""


@dataclass(slots=True, eq=False)
class Record:
    anchor: Anchor
    start: int
    end: int
    core_end: int
    """Where the nodes around the anchor end. What follows are siblings."""
    outer: Record | None = None
    """The record in which its list stands."""


def find_regions(
    document: Document, anchors: Iterable[Anchor], *, as_prices: bool = False
) -> tuple[list[list[Record]], list[Anchor]]:
    """The regions, which may overlap, and the anchors that have no peer.

    `as_prices` is for values that may well be equal in neighbours, and that may end their records within a line.
    """
    groups: dict[tuple[int, Hashable], list[Anchor]] = defaultdict(list)
    for anchor in anchors:
        groups[_path(document, anchor)].append(anchor)
    regions, lone = [], []
    wholes = _rejoined(document, _interwoven(document, groups))
    for group in (part for whole in wholes for part in _by_role(document, whole)):
        peers = _once_a_record(document, group)
        # A page about one thing may say its anchor twice.
        is_a_pair = as_prices and len(peers) == 2 and _are_twins(document, *peers)
        if len(peers) > 2 or len({anchor.key for anchor in peers}) > 1 or is_a_pair:
            regions.append(find_records(document, peers, as_prices=as_prices))
        else:
            lone += peers
    return regions, sorted(lone, key=lambda anchor: anchor.start)


def find_records(document: Document, anchors: Sequence[Anchor], *, as_prices: bool = False) -> list[Record]:
    """For two anchors or more that are peers, in their order."""
    by_line = [list(group) for _, group in groupby(anchors, key=lambda a: document.line_at(a.start).index)]
    spans = [range(document.line_at(g[0].start).index, document.line_at(g[-1].end - 1).index + 1) for g in by_line]
    cores = _cores(document, spans) if len(spans) > 1 else []
    extents = extend(document, cores) if cores else spans
    records, lines = list[Record](), document.lines
    for group, extent, core in zip(by_line, extents, [core.lines for core in cores] or spans, strict=True):
        whole = Record(group[0], lines[extent[0]].start, lines[extent[-1]].end, lines[core[-1]].end)
        records += _within_a_line(document, group, as_prices=as_prices) if len(group) > 1 else [whole]
    return records


def _path(document: Document, anchor: Anchor) -> tuple[int, Hashable]:
    line = document.line_at(anchor.start)
    boxes = document.boxes_at(anchor.start)
    named = first_name(boxes[0].names) if boxes else ""
    struck = struck_at(document, line.start) if anchor.start > line.start else None
    first = struck.end if struck and struck.end <= anchor.start else line.start
    begins = not any(map(str.isalnum, document.text[first : min(anchor.start, first + MIN_OTHER_TEXT)]))
    begins_a_box = any(box.start == anchor.start and box.end > anchor.end + MIN_OTHER_TEXT for box in boxes)
    return document.blocks[line.block].path, begins or begins_a_box or named


def _interwoven(document: Document, groups: Mapping[tuple[int, Hashable], list[Anchor]]) -> list[list[Anchor]]:
    """Groups that take turns, and differ only in the boxes around their records, are one."""
    if len(groups) < 2:
        return list(groups.values())
    joined: list[list[Anchor]] = []
    latest: dict[Hashable, tuple[list[Anchor], int]] = {}
    for (_, place), group in groups.items():
        key = _tags_above(document, document.line_at(group[0].start)), place
        earlier, reach = latest.get(key, ([], -1))
        if group[0].start > reach:
            joined.append(earlier := [])
        earlier += group
        latest[key] = earlier, max(reach, group[-1].start)
    return [sorted(group, key=lambda anchor: anchor.start) for group in joined]


def _tags_above(document: Document, line: Line) -> tuple[str, ...]:
    """Without the boxes that hold nothing but one block of several lines."""
    block = document.blocks[line.block]
    tags = [block.tag]
    while block.parent is not None:
        inner, block = block, document.blocks[block.parent]
        if block.lines != inner.lines or len(inner.lines) == 1 or block.tag not in _PLAIN_BOXES:
            tags.append(block.tag)
    return tuple(tags)


def _rejoined(document: Document, groups: list[list[Anchor]]) -> list[list[Anchor]]:
    """Unclosed tags put each next record deeper. A stray anchor joins the group just before it that looks the same."""
    joined: list[list[Anchor]] = []
    latest: dict[Hashable, list[Anchor]] = {}
    for group in groups:
        line = document.line_at(group[0].start)
        block = document.blocks[line.block]
        look = block.tag, first_name(block.names), line.level, group[0].start == line.start
        earlier = latest.get(look)
        gap = line.index - document.line_at(earlier[-1].start).index if earlier else 0
        if (
            earlier
            and 0 < gap <= MAX_STRAY_DISTANCE
            and (look[3] or look[1])
            and _drifts(document, earlier[-1], group[0])
        ):
            earlier += group
        else:
            joined.append(group)
            latest[look] = group
    return joined


def _drifts(document: Document, earlier: Anchor, later: Anchor) -> bool:
    """One of them stands within the other's parent, or one level further out."""
    first, second = document.line_at(earlier.start), document.line_at(later.start)
    return document.kinship(first, second) >= min(document.blocks[line.block].depth for line in (first, second)) - 1


def _kinships(document: Document, anchors: Sequence[Anchor]) -> list[int]:
    return [document.kinship(document.line_at(a.start), document.line_at(b.start)) for a, b in pairwise(anchors)]


def _by_role(document: Document, group: list[Anchor]) -> Iterator[list[Anchor]]:
    """Two anchors of one record may share their tags, and differ in their class names."""
    names = [first_name(document.blocks[document.line_at(anchor.start).block].names) for anchor in group]
    commonest = Counter(names).most_common(1)[0][0]
    alike = [anchor for anchor, name in zip(group, names, strict=True) if name == commonest]
    if 1 < len(alike) < len(group):
        between_records = max(_kinships(document, alike))
        mixed = zip(_kinships(document, group), pairwise(names), strict=True)
        if any(kinship > between_records for kinship, (a, b) in mixed if a != b):
            for role in dict.fromkeys(names):
                yield [anchor for anchor, name in zip(group, names, strict=True) if name == role]
            return
    yield group


def _once_a_record(document: Document, group: list[Anchor]) -> list[Anchor]:
    """Without those that repeat their neighbour at closer range than records stand to each other."""
    kinships = _kinships(document, group)
    apart = [kinship for kinship, (a, b) in zip(kinships, pairwise(group), strict=True) if a.key != b.key]
    usual = mode(apart) if apart else min(kinships, default=0)
    later = zip(kinships, pairwise(group), strict=True)
    return [
        group[0],
        *(b for kinship, (a, b) in later if a.key != b.key or kinship <= usual or _are_twins(document, a, b)),
    ]


def _are_twins(document: Document, one: Anchor, other: Anchor) -> bool:
    """They stand in siblings that are built alike and hold more than them."""
    first, second = document.line_at(one.start), document.line_at(other.start)
    parent = next(block for block in document.ancestors(first) if second.index in block.lines)
    nodes = [child_at(document, parent, line.index) for line in (first, second)]
    lengths = [document.lines[node.lines[-1]].end - document.lines[node.lines[0]].start for node in nodes]
    alike = (nodes[0].shape.tag, nodes[0].shape.name) == (nodes[1].shape.tag, nodes[1].shape.name)
    return (
        alike and min(len(node.lines) for node in nodes) > 1 and min(lengths) > 2 * MIN_OTHER_TEXT + one.end - one.start
    )


def _cores(document: Document, spans: Sequence[range]) -> list[Core]:
    """Each is the largest node that holds no other anchor, but no larger than is usual among them."""
    bounds = [range(0), *spans, range(0)]
    parents = [
        _shared_with_a_neighbour(document, own, before, after)
        for before, own, after in zip(bounds, spans, bounds[2:], strict=False)
    ]
    depths = [parent.depth for parent in parents]
    # Where most months have one record, the others show how small a record is.
    filled = Counter(
        p.depth for p, span in zip(parents, spans, strict=True) if len(child_at(document, p, span[0]).lines) > len(span)
    )
    usual = max([*multimode(depths), *(depth for depth, count in filled.items() if count >= len(spans) / 4)])
    cores: list[Core] = []
    for parent, span in zip(parents, spans, strict=True):
        if parent.depth < usual:
            deeper = (
                b
                for b in document.ancestors(document.lines[span[0]])
                if b.depth <= usual and span[-1] in b.lines and len(b.lines) > len(span)
            )
            parent = next(deeper, parent)
        first, last = child_at(document, parent, span[0]), child_at(document, parent, span[-1])
        floor = cores[-1].lines.stop if cores else 0
        cores.append(Core(parent, range(min(max(first.lines.start, floor), span[0]), last.lines.stop), first.shape))
    return cores


def _shared_with_a_neighbour(document: Document, own: range, before: range, after: range) -> Block:
    neighbours = [*before[-1:], *after[:1]]
    ancestors = document.ancestors(document.lines[own[0]])
    return next((b for b in ancestors if any(index in b.lines for index in neighbours)), document.blocks[0])


def _within_a_line(document: Document, anchors: Sequence[Anchor], *, as_prices: bool) -> Iterator[Record]:
    """Each record is the largest inline element with no other anchor, or else runs from its anchor to the next."""
    line = document.line_at(anchors[0].start)
    floors, ceilings = [line.start, *(a.end for a in anchors)], [*(a.start for a in anchors[1:]), line.end]
    trails = as_prices and anchors[0].start > line.start and line.end - anchors[-1].end <= 1
    for anchor, floor, ceiling in zip(anchors, floors, ceilings, strict=False):
        own = [box for box in document.boxes_at(anchor.start) if floor <= box.start and box.end <= ceiling]
        if own and own[-1].end - own[-1].start > 2 * (anchor.end - anchor.start):
            yield Record(anchor, own[-1].start, own[-1].end, own[-1].end)
        elif trails:
            yield Record(anchor, floor, anchor.end, anchor.end)
        else:
            yield Record(anchor, anchor.start, max(ceiling, anchor.end), max(ceiling, anchor.end))
