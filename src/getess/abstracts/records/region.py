"""Read the records of one data region together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from getess.abstracts import trace
from getess.abstracts.model import Evidence
from getess.abstracts.records.anchors import Spot
from getess.abstracts.records.calendars import cells_below
from getess.abstracts.records.context import FROM_PAGE, PageContext, lent
from getess.abstracts.records.days import divide
from getess.abstracts.records.drafts import make_drafts
from getess.abstracts.records.links import detail_links
from getess.abstracts.records.matrices import shows_in_cells
from getess.abstracts.records.names import read_names
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.statements import Draft
from getess.abstracts.records.states import BADGE, template_badges
from getess.abstracts.records.tails import settle_tails
from getess.language.analysis import Span
from getess.language.values.years import Dated
from getess.structure.document import Line
from getess.structure.records.regions import Record

LINK_WEIGHT, OWN_PAGE_WEIGHT = 0.8, 0.9


class DataRegion:
    def __init__(
        self, scene: Scene, records: Sequence[Record], around: PageContext, *, in_prose: bool, is_main: bool
    ) -> None:
        """A main record is what the page as a whole is about."""
        self._scene, self._around, self._is_main = scene, around, is_main
        spots = [scene.spots.at(record.anchor) for record in records]
        cells = cells_below(spots, scene.document)
        spans = cells or [(Span(record.start, record.end), spot) for record, spot in zip(records, spots, strict=True)]
        wholes = [scene.reader.read(span, spot, in_prose=in_prose) for span, spot in spans]
        settle_tails(wholes, scene)
        scene.titles.choose(wholes)
        is_whole = is_main or scene.kind.is_titled
        parts = wholes if is_whole else (cells and shows_in_cells(wholes, scene)) or self._divided(wholes)
        if not scene.kind.is_titled:
            around.lend_titles(parts)
        self._drop_hidden_states(parts)
        self.contents = [content for content in parts if content.title]
        for content in [content for content in parts if not content.title] if trace.is_on() else ():
            cause = trace.Cause.VOID if content.is_void else trace.Cause.UNTITLED
            trace.passed(cause, scene.kind.concept.iri, scene.document.url, content.span)
        for content, link in zip(self.contents, detail_links(self.contents, scene), strict=True):
            content.link = None if is_main else link
        self._extents = {content.spot: content.span for content in self.contents if content.spot}
        self.spots = list(self._extents)

    def drafts(self, known: tuple[str, ...], page_heading: Line | None) -> Iterator[Draft]:
        scene = self._scene
        if not scene.kind.is_timed:
            self._share_what_follows()
        priced = {s.prop for content in self.contents for s in content.statements if s.prop.range}
        for content, names in zip(self.contents, read_names(self.contents, scene, known), strict=True):
            assert content.spot
            for draft in make_drafts(
                content, self._dates[content.spot], scene.reading, scene.kind, self._around, priced
            ):
                draft.statements += names
                draft.listed = None if self._is_main else (scene.reading.number, self.contents[0].span.start)
                draft.link = self._link(content, page_heading)
                yield draft

    def impossible(self) -> Iterator[Evidence]:
        for spot, resolved in self._dates.items():
            for written, dated in zip(spot.dates, resolved, strict=True):
                wrong, note = (written, dated.reason) if dated.day is None else (written.until, dated.lost_end)
                if wrong and note:
                    yield replace(self._scene.reading.evidence(wrong.start, wrong.end, "anchor", 0), note=note)

    @cached_property
    def _dates(self) -> dict[Spot, list[Dated]]:
        return dict(zip(self.spots, self._scene.spots.resolve(self.spots, list(self._extents.values())), strict=True))

    def _share_what_follows(self) -> None:
        """The last record may run on into words about them all, such as whom to write to."""
        *others, last = self.contents
        document, stated = self._scene.document, {s.prop for content in others for s in content.statements}
        if not others or not last.spot:
            return
        own = document.line_at(last.spot.anchor.start)
        level = document.kinship(own, document.line_at(others[-1].span.start))
        for found in (s for s in last.statements if s.prop.inherited and s.prop in self._scene.kind.valued):
            line = document.line_at(found.position)
            if found.prop not in stated and line.index > own.index and document.kinship(own, line) <= level:
                for content in others:
                    content.statements.append(lent(found, "page", FROM_PAGE))

    def _link(self, content: Content, page_heading: Line | None) -> tuple[str, Evidence] | None:
        reading = self._scene.reading
        if content.link:
            return content.link.url, reading.hidden_evidence(content.link.url, "link", "attribute", LINK_WEIGHT)
        takes_the_pages_title = page_heading and content.title and content.title.position == page_heading.start
        if self._is_main or (content.outer and takes_the_pages_title):
            url = reading.document.url
            return url, reading.hidden_evidence(url, "own page", "attribute", OWN_PAGE_WEIGHT)
        return None

    def _divided(self, wholes: Sequence[Content]) -> list[Content]:
        counts = Counter(whole.title.value for whole in wholes if whole.title)
        parts = []
        for whole in wholes:
            parts += divide(whole, self._scene, in_a_series=whole.title is not None and counts[whole.title.value] > 1)
        if len(parts) > len(wholes):
            self._scene.titles.choose(parts)
        return parts

    def _drop_hidden_states(self, contents: Sequence[Content]) -> None:
        badges = template_badges([content.statements for content in contents])
        for content in contents if badges else ():
            content.statements = [s for s in content.statements if s.evidence.rule != BADGE or s.value not in badges]
