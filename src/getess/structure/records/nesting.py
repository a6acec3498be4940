"""Settle regions that overlap: a second anchor in a record is one of its fields, several are a list of their own."""

from __future__ import annotations

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter

from getess.structure.document import Document
from getess.structure.records.regions import Anchor, Record

MIN_SHARE_FOR_A_FIELD = 0.4
"""An anchor that fewer of the outer records have is no field of theirs, but a record written in another way."""

_start = attrgetter("start")


class Claimed:
    """The stretches of a page that records hold."""

    def __init__(self) -> None:
        self._layers: list[list[Record]] = []
        self._singles: list[Record] = []

    def add_region(self, records: Sequence[Record]) -> None:
        self._layers.append(list(records))

    def add_single(self, record: Record) -> None:
        insort(self._singles, record, key=_start)

    def at(self, position: int) -> tuple[Record, int] | None:
        """The innermost record there, and the number of records in its region."""
        for layer in (self._singles, *reversed(self._layers)):
            index = bisect_right(layer, position, key=_start)
            if index and position < layer[index - 1].end:
                return layer[index - 1], 1 if layer is self._singles else len(layer)
        return None

    def free_around(self, position: int, limit: int) -> tuple[int, int]:
        floor, ceiling = 0, limit
        for layer in (self._singles, *self._layers):
            index = bisect_right(layer, position, key=_start)
            if index and layer[index - 1].end <= position:
                floor = max(floor, layer[index - 1].end + 1)
            if index < len(layer):
                ceiling = min(ceiling, layer[index].start - 1)
        return floor, ceiling


def settle(
    document: Document,
    regions: Sequence[list[Record]],
    lone: Sequence[Anchor],
    alone: Callable[[Anchor, int, int], Record],
) -> tuple[list[list[Record]], Claimed]:
    """Anchors that begin their lines come first, then larger records.

    `alone` makes the record of an anchor without peers, between a floor and a ceiling.
    """
    claimed, kept = Claimed(), []
    for region in sorted(regions, key=lambda records: _precedence(document, records)):
        keys: dict[Record, set[Hashable]] = defaultdict(set)
        for record in region:
            if outer := claimed.at(record.anchor.start):
                keys[outer[0]].add(record.anchor.key)
        records = [record for record in region if _stands(document, record, claimed, keys)]
        if records:
            claimed.add_region(records)
            kept.append(records)
    for anchor in lone:
        if around := claimed.at(anchor.start):
            single = Record(anchor, anchor.start, around[0].end, document.line_at(anchor.end - 1).end)
        else:
            single = alone(anchor, *claimed.free_around(anchor.start, len(document.text)))
        if not around or _splits(document, single, around[0]):
            claimed.add_single(single)
            kept.append([single])
    return sorted(kept, key=lambda records: records[0].start), claimed


def _stands(document: Document, record: Record, claimed: Claimed, keys: dict[Record, set[Hashable]]) -> bool:
    if (found := claimed.at(record.anchor.start)) is None:
        floor, ceiling = claimed.free_around(record.anchor.start, len(document.text))
        record.start, record.end = max(record.start, floor), max(record.anchor.end, min(record.end, ceiling))
        return True
    outer, peers = found
    if len(keys[outer]) > 1:
        record.outer = outer
        return True
    return len(keys) < MIN_SHARE_FOR_A_FIELD * peers and _splits(document, record, outer)


def _splits(document: Document, record: Record, outer: Record) -> bool:
    """Another anchor that begins a line among the siblings after a record ends that record."""
    anchor = record.anchor
    begins_line = document.line_at(anchor.start).start == anchor.start
    if anchor.key == outer.anchor.key or anchor.start <= outer.core_end or not begins_line:
        return False
    record.start, record.end = anchor.start, outer.end
    outer.end = anchor.start - 1
    return True


def _precedence(document: Document, records: Sequence[Record]) -> tuple[bool, int, int]:
    first = records[0].anchor.start
    usual_length = sorted(record.end - record.start for record in records)[len(records) // 2]
    return document.line_at(first).start != first, -usual_length, first
