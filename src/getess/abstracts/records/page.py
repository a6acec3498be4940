"""The drafts that one page gives of a class: find its regions, and read those that score as lists of that class."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from getess.abstracts import trace
from getess.abstracts.model import Evidence
from getess.abstracts.records.anchors import Spot
from getess.abstracts.records.context import PageContext
from getess.abstracts.records.lone import LoneRecords
from getess.abstracts.records.region import DataRegion
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.score import Scores
from getess.abstracts.records.sections import end_before_sections
from getess.abstracts.records.statements import Draft
from getess.abstracts.trace import Cause, Outcome
from getess.language.analysis import Span
from getess.structure.records.nesting import settle
from getess.structure.records.regions import Anchor, Record, find_regions

MAX_FROM_READING, MAX_FROM_A_SENTENCE = 3.5, 2.5
"""What lacks more than this of the threshold before it is read is not read."""
FROM_THE_REST = 1.8
"""What the title and the rest of a record may add to a glimpse of it."""
LONG_LIST = 10
"""So many records are worth a glimpse even if little is lacking, for it may show that they are articles."""
GLIMPSES, GLIMPSE_BEFORE, GLIMPSE_AFTER = 3, 40, 160

_start = attrgetter("start")


@dataclass
class Mined:
    drafts: list[Draft] = field(default_factory=list)
    doubtful: list[Draft] = field(default_factory=list)
    """Of the page's own subject, where that scores too low. They can only add to what is known from elsewhere."""
    dropped: list[Evidence] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    """Of the records that gave drafts."""
    announced: bool = False
    """A heading or the page's name announces a list that gave drafts."""


def mine_page(scene: Scene, known: tuple[str, ...], taken: Sequence[Span], *, is_linked: bool = False) -> Mined:
    """`taken` are the records of other classes. A page that a record links to is read, however it scores."""
    if not is_linked:  # A linked page is mined again, but its anchors are found only once.
        trace.begin((scene.kind.anchor.iri, scene.kind.concept.iri, scene.document.url))
    spots = [spot for spot in scene.spots.all if not spot.decoy and not _within(taken, spot.anchor.start)]
    if trace.is_on():
        _note_anchors(scene, spots)
    return _Miner(scene, known, spots, taken, is_linked=is_linked).mine() if spots else Mined()


def _note_anchors(scene: Scene, free: Sequence[Spot]) -> None:
    concept, url = scene.kind.concept.iri, scene.document.url
    trace.begin((concept, url))
    if not free:
        trace.note(trace.Passed(Cause.NO_ANCHOR, concept, url))
    for spot in {spot for spot in scene.spots.all if not spot.decoy}.difference(free):
        trace.passed(Cause.IN_ANOTHER_RECORD, scene.kind.anchor.iri, url, spot.anchor, [concept])


class _Miner:
    def __init__(
        self, scene: Scene, known: tuple[str, ...], spots: Sequence[Spot], taken: Sequence[Span], *, is_linked: bool
    ) -> None:
        self._taken = taken
        self._scene, self._known, self._is_linked = scene, known, is_linked
        self._scores, self._lone = Scores(scene), LoneRecords(scene.reading, scene.kind)
        self._threshold, self._mined = scene.kind.concept.threshold, Mined()
        prominent = {spot.anchor: None for spot in spots if scene.spots.stands_out(spot.anchor)}
        self._in_prose = [spot for spot in spots if spot.anchor not in prominent]
        peers, lone = find_regions(scene.document, prominent, as_prices=not scene.kind.is_timed)
        lone = [anchor for anchor in lone if not scene.spots.at(anchor).is_a_bare_number]
        for region in peers if not scene.kind.is_timed else ():
            end_before_sections(region, scene)
        self._regions, claimed = settle(scene.document, peers, lone, self._alone)
        self._around = PageContext(scene, claimed)

    def mine(self) -> Mined:
        lists = {record.outer for records in self._regions for record in records}
        for region in self._regions:
            for contexts, records in self._by_context([record for record in region if record not in lists]):
                self._read(records, contexts, in_prose=False)
        self._mined.spans.sort(key=_start)
        for spot in [spot for spot in self._in_prose if not _within(self._mined.spans, spot.anchor.start)]:
            contexts = self._scores.contexts_at(spot.anchor.start)
            if self._scores.before_reading([spot], contexts) + MAX_FROM_A_SENTENCE >= self._threshold:
                neighbours = [other.anchor for other in self._scene.spots.in_line_of(spot) if not other.decoy]
                self._read([self._lone.sentence(spot.anchor, neighbours)], contexts, in_prose=True)
            elif trace.is_on():
                self._scores.note(Outcome.UNREAD, [spot.anchor], self._scores.tallies([spot], contexts), contexts)
        return self._mined

    def _alone(self, anchor: Anchor, floor: int, ceiling: int) -> Record:
        """It ends at the records of other classes too."""
        index = bisect_right(self._taken, anchor.start, key=_start)
        floor = max(floor, self._taken[index - 1].end + 1) if index else floor
        ceiling = min(ceiling, self._taken[index].start - 1) if index < len(self._taken) else ceiling
        return self._lone.around(anchor, floor, ceiling)

    def _by_context(self, region: Sequence[Record]) -> Iterator[tuple[frozenset[str], list[Record]]]:
        """News and events may be built alike, and differ in their headings."""

        def is_a_title(position: int) -> bool:
            index = bisect_right(region, position, key=lambda record: record.start)
            return index > 1 and position < region[index - 1].end

        groups: dict[frozenset[str], list[Record]] = defaultdict(list)
        for record in region:
            position = record.anchor.start if len(region) == 1 else record.start
            groups[self._scores.contexts_at(position, is_a_title)].append(record)
        return iter(groups.items())

    def _read(self, records: Sequence[Record], contexts: frozenset[str], *, in_prose: bool) -> None:
        mined, is_main = self._mined, records[0] is self._lone.main
        spots = [self._scene.spots.at(record.anchor) for record in records]
        lacking = self._threshold - self._scores.before_reading(spots, contexts, is_main=is_main)
        if not (self._is_linked and is_main) and not self._may_reach(lacking, records):
            if trace.is_on():
                self._scores.note(
                    Outcome.UNREAD, records, self._scores.tallies(spots, contexts, is_main=is_main), contexts
                )
            return
        region = DataRegion(self._scene, records, self._around, in_prose=in_prose, is_main=is_main)
        if not region.contents:
            return
        score = self._scores.before_reading(region.spots, contexts, is_main=is_main)
        score += self._scores.of_contents(region.contents) + self._scores.of_links(region.contents, contexts)
        if trace.is_on():
            outcome = Outcome.FOUND if score >= self._threshold else Outcome.DOUBTFUL if is_main else Outcome.TOO_LOW
            tallies = self._scores.tallies(region.spots, contexts, region.contents, is_main=is_main)
            self._scores.note(outcome, [content.span for content in region.contents], tallies, contexts)
        if score >= self._threshold:
            mined.drafts += region.drafts(self._known, self._lone.heading)
            mined.dropped += region.impossible()
            mined.spans += [content.span for content in region.contents]
            mined.announced |= bool(contexts & self._scene.kind.concept.listed_under)
        elif is_main:
            mined.doubtful += region.drafts(self._known, self._lone.heading)

    def _may_reach(self, lacking: float, records: Sequence[Record]) -> bool:
        """Most dates on the web are those of articles. A look around a few anchors tells, and spares the reading."""
        if not self._scene.kind.is_timed:
            return lacking <= self._scores.most_from_reading
        free = FROM_THE_REST if len(records) < LONG_LIST else 0
        if not free < lacking <= MAX_FROM_READING:
            return lacking <= free
        glimpses = []
        for record in records[:GLIMPSES]:
            start, end = record.anchor.start - GLIMPSE_BEFORE, record.anchor.end + GLIMPSE_AFTER
            span = Span(max(record.start, start), min(record.end, end))
            glimpses.append(self._scene.reader.glimpse(span, self._scene.spots.at(record.anchor)))
        return self._scores.of_contents(glimpses) + FROM_THE_REST >= lacking


def _within(spans: Sequence[Span], position: int) -> bool:
    index = bisect_right(spans, position, key=_start)
    return index > 0 and spans[index - 1].holds(position)
