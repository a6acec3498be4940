"""The drafts that one page gives of a class without an anchor: its lists of titles, and the thing that it is about."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from getess.abstracts import trace
from getess.abstracts.records.context import PageContext
from getess.abstracts.records.headlines import Headline, Headlines, Setting
from getess.abstracts.records.lone import LoneRecords
from getess.abstracts.records.page import Mined
from getess.abstracts.records.peers import OWN_LINK, Peers, TitledList, is_alike
from getess.abstracts.records.reach import record_below, record_of_the_page
from getess.abstracts.records.region import DataRegion
from getess.abstracts.records.scene import Scene
from getess.abstracts.records.score import Scores
from getess.abstracts.trace import Cause, Outcome
from getess.knowledge.spelling import plain_words
from getess.language.analysis import Span
from getess.structure.records.nesting import Claimed
from getess.structure.records.regions import Record

MIN_FACTS = 2
"""A lone title that does not name a thing needs so many facts below it."""


def mine_by_titles(
    scene: Scene, known: tuple[str, ...], taken: Sequence[Span], expected: Collection[str] = ()
) -> Mined:
    """`expected` has the titles of the records that link to this page."""
    trace.begin((scene.kind.concept.iri, scene.document.url))
    return _Miner(scene, known, expected).mine()


class _Miner:
    def __init__(self, scene: Scene, known: tuple[str, ...], expected: Collection[str]) -> None:
        self._scene, self._known, self._concept = scene, known, scene.kind.concept
        self._scores, self._headlines, self._claimed = Scores(scene), Headlines(scene), Claimed()
        self._around = PageContext(scene, self._claimed)
        self._peers = Peers(scene, self._headlines, self._around)
        self._expected = [frozenset(plain_words(title)) for title in expected]
        self._found: list[DataRegion] = []
        self._mined = Mined()

    def mine(self) -> Mined:
        """Lists come first, for a page that has one is seldom about one thing."""
        own, lists = self._own_title(), list(self._lists())
        sure = [one for one in lists if (one.strength or one.usual) and self._stands_beside(one, own)]
        for one in sorted(_without_sections(sure), key=lambda one: (not one.strength, -one.setting, -one.strength)):
            self._read_list(one)
        if own and not self._claimed.at(own.anchor.start):
            self._read_own(own)
        for one in sorted(lists, key=lambda one: -one.setting):
            if not self._found and not self._mined.doubtful and one not in sure and self._is_announced(one):
                self._read_list(one)
        if not self._found and not (self._expected and self._mined.doubtful):
            self._read_sections()
        self._mined.drafts += [draft for region in self._found for draft in region.drafts(self._known, None)]
        self._mined.spans += [content.span for region in self._found for content in region.contents]
        return self._mined

    def _own_title(self) -> Headline | None:
        """The one by which a list links here, else the page's heading."""
        for one in sorted(self._headlines.all, key=lambda one: -one.setting) if self._expected else ():
            if one.words in self._expected and not one.line.linked:
                return one
        heading = LoneRecords(self._scene.reading, self._scene.kind).heading
        return next((one for one in self._headlines.all if heading and one.line.block == heading.block), None)

    def _lists(self) -> Iterator[TitledList]:
        for group in self._headlines.groups():
            by_context: dict[frozenset[str], list[Headline]] = defaultdict(list)
            for one in group:
                by_context[self._scores.contexts_at(one.anchor.start)].append(one)
            for contexts, titles in by_context.items():
                if self._may_reach(titles, contexts) and (found := self._peers.list_of(titles)):
                    yield found

    def _may_reach(self, titles: Sequence[Headline], contexts: frozenset[str]) -> bool:
        spots = [self._scene.spots.at(title.anchor) for title in titles]
        if self._scores.before_reading(spots, contexts) + self._scores.most_from_reading >= self._concept.threshold:
            return True
        if trace.is_on() and (titles[0].setting > Setting.PLAIN or titles[0].strength):
            self._scores.note(
                Outcome.UNREAD, [t.anchor for t in titles], self._scores.tallies(spots, contexts), contexts
            )
        return False

    def _stands_beside(self, found: TitledList, own: Headline | None) -> bool:
        """The sections of a thing's own page are no list, and its title is said again in its text."""
        if own is None:
            return True
        others = [title for title in found.titles if not is_alike(title, own)]
        if (
            len(found.titles) > 1
            and (OWN_LINK in found.usual or own in found.titles)
            and found.strength >= own.strength
        ):
            return bool(others) and not (self._expected and own in found.titles)
        if own.strength or self._expected:
            is_a_list = len(others) > 1 and bool(found.usual) and found.setting > Setting.PLAIN
            return (
                bool(others) and not self._expected and found.strength + is_a_list > own.strength and found.strength > 0
            )
        return bool(others)

    def _is_announced(self, found: TitledList) -> bool:
        """The heading right above it says what it lists."""
        heading = next(self._scene.document.headings(found.titles[0].line), None)
        wanted = {iri for cue in self._concept.cues if cue.weight > 0 for iri in cue.under}
        return heading is not None and found.setting > Setting.LINKED and bool(self._scores.opened_by(heading) & wanted)

    def _read_list(self, found: TitledList) -> None:
        """Of a record that holds another's, only a title that names a thing stands."""
        records = []
        for title, record in zip(found.titles, found.records, strict=True):
            free = self._free(record)
            if free and (title.strength or free.end == record.end) and not self._heads_others(title, free):
                records.append(free)
        if len(records) > len(found.records) / 2 or (records and found.strength):
            self._read(records, is_main=False)

    def _heads_others(self, title: Headline, record: Record) -> bool:
        """It names a kind of thing, and nothing stands between it and a surer title."""
        later = self._headlines.all[
            bisect_left(self._headlines.all, title.line.index + 1, key=lambda one: one.line.index) :
        ]
        is_empty = record.end == title.line.end and title.line.is_heading
        return is_empty and any(one.strength and one.line.heading == title.line.index for one in later[:1])

    def _read_own(self, title: Headline) -> None:
        if record := self._free(record_of_the_page(self._scene.document, title.anchor)):
            self._read([record], is_main=True, is_named=title.strength > 0 and not self._lists_below(title))

    def _lists_below(self, title: Headline) -> bool:
        """Things without pages of their own follow it, so it is the heading of their list."""
        contents = [content for region in self._found for content in region.contents]
        return any(content.span.start > title.line.end and not content.link for content in contents)

    def _read_sections(self) -> None:
        """One thing on a page that is named otherwise."""
        titles = [title for title in self._headlines.all if title.setting >= Setting.STRESSED]
        for title, following in zip_longest(titles, titles[1:]):
            if not title.strength and title.line.level != 1:
                ceiling = following.line.index if following and title.setting is Setting.STRESSED else None
                record = record_below(self._scene.document, title.anchor, with_peers=False, ceiling=ceiling)
                if record.end > title.line.end and (free := self._free(record)):
                    self._read([free], is_main=False, is_named=False)

    def _free(self, record: Record) -> Record | None:
        if self._claimed.at(record.anchor.start):
            return None
        floor, ceiling = self._claimed.free_around(record.anchor.start, len(self._scene.document.text))
        return replace(record, start=max(record.start, floor), end=min(record.end, ceiling))

    def _read(self, records: Sequence[Record], *, is_main: bool, is_named: bool = True) -> None:
        scores, contexts = self._scores, self._scores.contexts_at(records[0].anchor.start)
        spots = [self._scene.spots.at(record.anchor) for record in records]
        score = scores.before_reading(spots, contexts, is_main=is_main)
        if score + scores.most_from_reading < self._concept.threshold and not (is_main and self._expected):
            if trace.is_on():
                scores.note(Outcome.UNREAD, records, scores.tallies(spots, contexts, is_main=is_main), contexts)
            return
        region = DataRegion(self._scene, records, self._around, in_prose=False, is_main=is_main)
        if not region.contents:
            return
        is_a_thing = is_named or self._has_facts(region, is_main=is_main)
        score += scores.of_contents(region.contents) + scores.of_links(region.contents, contexts)
        is_found = is_a_thing and score >= self._concept.threshold
        if trace.is_on() and is_a_thing:
            outcome = Outcome.FOUND if is_found else Outcome.DOUBTFUL if is_main else Outcome.TOO_LOW
            scores.note(outcome, records, scores.tallies(spots, contexts, region.contents, is_main=is_main), contexts)
        elif is_main and not is_a_thing:
            trace.passed(Cause.UNTITLED, self._concept.iri, self._scene.document.url, records[0].anchor)
        if is_found:
            self._claimed.add_region(records)
            self._found.append(region)
            self._mined.announced |= not is_main and bool(contexts & self._concept.listed_under)
        elif is_main and (is_a_thing or self._expected):
            self._mined.doubtful += region.drafts(self._known, None)

    def _has_facts(self, region: DataRegion, *, is_main: bool) -> bool:
        """Under the page's heading one will do, if a cue asks for it and it has a label."""
        (content,) = region.contents
        facts, telling = (self._peers.facts(content, telling=flag) - {OWN_LINK} for flag in (False, True))
        labelled = {field.role.iri for field in content.fields if field.labelled and field.role} & telling
        labelled |= {statement.prop.iri for statement in content.statements if statement.labelled} & telling
        is_asked_for = is_main and any(cue.fact in labelled and cue.weight > 0 for cue in self._concept.cues)
        return is_asked_for or (bool(telling if is_main else labelled) and len(facts) >= MIN_FACTS)


def _without_sections(lists: Sequence[TitledList]) -> Iterator[TitledList]:
    """Headings that each stand above several records have all that those have."""
    for outer in lists:
        if not any(_divides(outer, inner) for inner in lists if inner is not outer):
            yield outer


def _divides(outer: TitledList, inner: TitledList) -> bool:
    is_as_good = inner.strength > outer.strength or (
        inner.strength == outer.strength and bool(inner.usual) and inner.usual >= outer.usual - {OWN_LINK}
    )
    if not is_as_good or (outer.strength and outer.setting <= inner.setting):
        return False
    starts = [title.anchor.start for title in inner.titles]
    held = [bisect_left(starts, record.end) - bisect_left(starts, record.start) for record in outer.records]
    return max(held) > 1 and sum(map(bool, held)) > len(held) / 2
