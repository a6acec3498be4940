"""Dates that stand side by side in one record: several days of one show, or a struck one and the one that holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from getess.abstracts import trace
from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.words import Words
from getess.structure.document import Block, Line
from getess.structure.records.nodes import child_at, first_name, struck_at
from getess.structure.records.regions import Anchor

if TYPE_CHECKING:
    from getess.abstracts.records.anchors import Spot

MAX_GAP = 60
"""Characters between two dates that are said together."""
MAX_RECORD_LINES = 14

_RECORD_TAGS = ("li", "tr", "article")


class Neighbours:
    def __init__(self, reading: Reading, kind: Kind, words: Words) -> None:
        self._document, self._kind, self._words = reading.document, kind, words

    def without_the_struck(self, spots: Sequence[Spot]) -> list[Spot]:
        """A struck date is a decoy where another takes its place. Alone, it is the day of what was called off."""
        spots = [part for spot in spots for part in self._apart(spot)]
        struck = [struck_at(self._document, spot.anchor.end - 1) is not None for spot in spots]
        for indices in (range(len(spots)), reversed(range(len(spots)))) if any(struck) else ():
            holding: int | None = None
            for index in indices:
                if not struck[index]:
                    holding = None if spots[index].decoy else index
                elif holding is not None and self._is_replaced(index, holding, spots):
                    spots[index] = replace(spots[index], decoy=True)
                    old, new = spots[index].anchor, spots[holding].anchor
                    trace.passed(trace.Cause.STRUCK, self._kind.anchor.iri, self._document.url, old, by=new)
        return spots

    def joined(self, spots: Sequence[Spot]) -> list[Spot]:
        """In a list of cards, the bare dates of one card are one anchor."""
        runs: list[list[Spot]] = []
        for spot in (spot for spot in spots if not spot.decoy):
            if runs and self._goes_on(runs[-1][-1], spot):
                runs[-1].append(spot)
            else:
                runs.append([spot])
        found = [spot for spot in spots if spot.decoy]
        for index, run in enumerate(runs):
            others = [*(runs[index - 1][-1:] if index else ()), *(after[0] for after in runs[index + 1 : index + 2])]
            if len(run) > 1 and self._ends_bare(run[-1]) and self._fills_a_card(run, others):
                anchor = replace(run[0].anchor, end=run[-1].anchor.end)
                found.append(replace(run[0], anchor=anchor, dates=tuple(one for spot in run for one in spot.dates)))
            else:
                found += run
        return sorted(found, key=lambda spot: spot.anchor.start)

    def _apart(self, spot: Spot) -> Iterator[Spot]:
        """A comma or a dash after a struck date makes neither a list nor a range."""
        dates = list(spot.dates)
        if len(dates) == 1 and (until := dates[0].until) and not struck_at(self._document, until.end - 1):
            dates = [replace(dates[0], until=None), until]
        if len(dates) < 2 or len({not struck_at(self._document, one.end - 1) for one in dates}) < 2:
            yield spot
            return
        for one in dates:
            yield replace(spot, anchor=Anchor(one.start, (one.until or one).end, (one.month, one.day)), dates=(one,))

    def _is_replaced(self, struck: int, holding: int, spots: Sequence[Spot]) -> bool:
        first, last = sorted((struck, holding))
        earlier, later = spots[first].anchor, spots[last].anchor
        one, other = self._line(spots[first]), self._line(spots[last])
        if other.index - one.index > MAX_RECORD_LINES or (struck < holding and self._leads_away(earlier, later)):
            return False
        is_near = later.start - earlier.end <= MAX_GAP
        if one is other:
            return is_near
        around = self._around(one, other)
        outside = [*(spots[first - 1 : first] if first else ()), *spots[last + 1 : last + 2]]
        if around.tag in _RECORD_TAGS and not any(self._line(spot).index in around.lines for spot in outside):
            return True
        are_siblings = all(self._document.blocks[line.block].depth <= around.depth + 1 for line in (one, other))
        return is_near and are_siblings and self._is_bare(earlier.end, other.start)

    def _leads_away(self, earlier: Anchor, later: Anchor) -> bool:
        """With 'verschoben auf' between them the record is that of the old date, and has that state."""
        said = {m.term for m in self._words.between(max(earlier.end, later.start - MAX_GAP), later.start)}
        return self._kind.anchor.iri not in said and not said.isdisjoint(self._kind.states)

    def _goes_on(self, earlier: Spot, later: Spot) -> bool:
        if later.anchor.start - earlier.anchor.end > MAX_GAP or later.dates[0].from_heading:
            return False
        return (
            earlier.anchor.key != later.anchor.key
            and self._line(earlier).cell is self._line(later).cell
            and self._role(earlier) == self._role(later)
            and self._is_bare(earlier.anchor.end, later.anchor.start)
        )

    def _fills_a_card(self, run: Sequence[Spot], others: Sequence[Spot]) -> bool:
        """A node with more text holds the run and no other date, and a sibling that is built alike holds the next."""
        document, first, last = self._document, self._line(run[0]), self._line(run[-1])
        for other in sorted(map(self._line, others), key=lambda line: -document.kinship(first, line))[:1]:
            parent = self._around(first, other)
            card, sibling = (child_at(document, parent, line.index) for line in (first, other))
            is_alike = (card.shape.tag, card.shape.name) == (sibling.shape.tag, sibling.shape.name)
            return is_alike and last.index in card.lines and len(card.lines) > last.index - first.index + 1
        return False

    def _role(self, spot: Spot) -> tuple[int, str, str]:
        """A first and a last day differ in their class names."""
        block, boxes = self._document.blocks[self._line(spot).block], self._document.boxes_at(spot.anchor.start)
        return block.path, first_name(block.names), first_name(boxes[0].names) if boxes else ""

    def _ends_bare(self, spot: Spot) -> bool:
        return self._is_bare(spot.anchor.end, self._document.line_at(spot.anchor.end - 1).end)

    def _is_bare(self, start: int, end: int) -> bool:
        text = self._document.text[start:end]
        return not text or bool(self._kind.knowledge.grammars["only_times"].find(text))

    def _around(self, one: Line, other: Line) -> Block:
        blocks = (block for block in self._document.ancestors(one) if other.index in block.lines)
        return next(blocks, self._document.blocks[0])

    def _line(self, spot: Spot) -> Line:
        return self._document.line_at(spot.anchor.start)
