"""The anchors of a page: the values of which every record of a class has one."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from getess.abstracts import trace
from getess.abstracts.reading import Reading
from getess.abstracts.records.columns import bare_amounts
from getess.abstracts.records.elements import is_a_caption
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.neighbours import Neighbours
from getess.abstracts.records.periods import Periods
from getess.abstracts.records.sheets import side_values
from getess.abstracts.records.variants import Variants
from getess.abstracts.records.words import MAX_SEARCHED, Words
from getess.abstracts.trace import Cause
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.language.values.dates import DatePhrase, WrittenDate, find_named_days
from getess.language.values.value import Value
from getess.language.values.years import Dated, resolve_years
from getess.structure.document import Zone
from getess.structure.records.regions import Anchor

MAX_LABEL_DISTANCE = 14
"""So many characters may stand between a word such as 'posted' and the date that it rules out."""
LOOK_BACK = 50
MAX_LEAD = 24
MAX_LINE_LENGTH = 120
"""In a longer line, a value that neither begins it nor has an element of its own is part of a sentence."""

_STAMP = re.compile(r"((?:19|20)\d\d)-(\d\d)-(\d\d)")
_LABEL_GAP = re.compile(r"[\s:(]*+(?:[a-zäöü]{2,4} ){0,3}[\s:]*")
_NEXT_WORD = re.compile(r" ([a-zäöü]{2,})\b")
_LEADS_ON = re.compile(r":| \W{0,2}\d")
_RUNS_ON = re.compile(r"(?m)^(?>.*?\b[a-zäöü]{2,}\b).*\b[a-zäöü]{3,}\b")

_start = attrgetter("anchor.start")


@dataclass(slots=True, eq=False)
class Spot:
    """An anchor with what it says: dates as written, other values, or a title."""

    anchor: Anchor
    dates: tuple[WrittenDate, ...] = ()
    values: tuple[Value, ...] = ()
    """Several where they stand side by side, as the prices of two sizes do."""
    decoy: bool = False
    is_a_title: bool = False

    @property
    def is_a_bare_number(self) -> bool:
        """It is a day only among others."""
        return any(written.from_heading and written.weekday is None for written in self.dates)

    @property
    def parts(self) -> list[Span]:
        """Without what stands between its dates, such as their times."""
        if self.is_a_title:
            return []
        dates = [Span(one.start, one.end) for written in self.dates for one in (written, written.until) if one]
        return dates or [Span(self.anchor.start, self.anchor.end)]


class Spots:
    def __init__(self, reading: Reading, kind: Kind, words: Words) -> None:
        self._reading, self._document, self._kind, self._words = reading, reading.document, kind, words

    @cached_property
    def periods(self) -> Periods:
        return Periods(self._reading, self._reading.scanner.date_phrases)

    @cached_property
    def all(self) -> list[Spot]:
        if self._kind.is_titled:
            return []
        if self._kind.is_dated:
            found = [Spot(Anchor(p.start, p.end, _key(p)), p.dates) for p in self._phrases()]
        else:
            values = [value for name in self._kind.anchor.grammars for value in self._reading.scanner.everywhere(name)]
            values += bare_amounts(self._reading, self._kind, self._words, values)
            found = [
                Spot(Anchor(value.start, value.end, value.parsed.value), values=(value,)) for value in _apart(values)
            ]
            found = [spot for spot in found if not self._is_a_rivals(spot.anchor)]
            found = found if self._kind.is_timed else self._without_side_values(found)
        found = [spot for spot in found if self._is_in_the_body(spot.anchor)]
        found = sorted(
            (replace(spot, decoy=True) if self._is_decoy(spot.anchor) else spot for spot in found), key=_start
        )
        if not found or not self._kind.is_dated:
            return found if self._kind.is_timed else self._side_by_side(found)
        neighbours = Neighbours(self._reading, self._kind, self._words)
        return neighbours.joined(neighbours.without_the_struck(found))

    def between(self, start: int, end: int) -> list[Spot]:
        return self.all[bisect_left(self.all, start, key=_start) : bisect_left(self.all, end, key=_start)]

    def in_line_of(self, spot: Spot) -> list[Spot]:
        line = self._document.line_at(spot.anchor.start)
        return self.between(
            max(line.start, spot.anchor.start - MAX_SEARCHED), min(line.end, spot.anchor.end + MAX_SEARCHED)
        )

    def at(self, anchor: Anchor) -> Spot:
        if self._kind.is_titled:
            return Spot(anchor, is_a_title=True)
        return self.all[bisect_left(self.all, anchor.start, key=_start)]

    def resolve(self, spots: Sequence[Spot], extents: Sequence[Span] = ()) -> list[list[Dated]]:
        """For each spot. The years of a list are inferred together; another mention in its record may give one."""
        written = [
            self._completed(one, extents[index]) if extents and len(spot.dates) == 1 and not one.year else one
            for index, spot in enumerate(spots)
            for one in spot.dates
        ]
        stated = [None if one.year else self.periods.year_above(one, spots[0].anchor.start) for one in written]
        resolved = iter(resolve_years(written, stated, self._document.fetched_at.date()))
        return [[next(resolved) for _ in spot.dates] for spot in spots]

    def _completed(self, written: WrittenDate, extent: Span) -> WrittenDate:
        others = (one for spot in self.between(extent.start, extent.end) for one in spot.dates if one.year)
        same = (one.year for one in others if (one.day, one.month) == (written.day, written.month))
        return replace(written, year=next(same, None))

    def stands_out(self, anchor: Anchor) -> bool:
        """It is not amid a sentence."""
        document, grammars = self._document, self._kind.knowledge.grammars
        line = document.line_at(anchor.start)
        if anchor.start == line.start or (anchor.end == line.end and not self._kind.is_timed):
            return True
        lead = document.text[max(line.start, anchor.start - LOOK_BACK) : anchor.start]
        following = _NEXT_WORD.match(document.text, anchor.end, line.end)
        leads_on = following and following[1] not in grammars.words("value_lead") | grammars.words("preposition")
        if leads_on and lead[-2:-1].isalpha() and not self._labels_a_decoy(following):
            return False
        for box in document.boxes_at(anchor.start)[:1]:
            if (box.names or box.stamp) and max(anchor.start - box.start, box.end - anchor.end) <= MAX_LEAD:
                return True
        around = lead + document.text[anchor.start : min(line.end, anchor.end + LOOK_BACK)]
        if line.text.endswith((".", "!")) and not line.level and _RUNS_ON.search(around):
            return False
        return len(lead) <= MAX_LEAD or len(line.text) <= MAX_LINE_LENGTH or lead.rstrip()[-1:] in "|•·;"

    def _side_by_side(self, spots: Sequence[Spot]) -> list[Spot]:
        runs = Variants(self._reading, self._kind, self._words).runs([s.values[0] for s in spots if not s.decoy])
        joined = [Spot(Anchor(span.start, span.end, run[0].parsed.value), values=run) for span, run in runs]
        return sorted([*joined, *(spot for spot in spots if spot.decoy)], key=_start)

    def _without_side_values(self, spots: Sequence[Spot]) -> list[Spot]:
        aside = [*side_values(self._document, self._kind, self._words, [spot.anchor for spot in spots])]
        for anchor in aside:
            trace.passed(Cause.UNLABELLED, self._kind.anchor.iri, self._document.url, anchor)
        starts = {anchor.start for anchor in aside}
        return [spot for spot in spots if spot.anchor.start not in starts]

    def _is_a_rivals(self, anchor: Anchor) -> bool:
        """A label or the header of its column gives it to another property."""
        rivals, own = self._kind.rivals, self._kind.anchor.iri
        label = self._label_of(anchor, {own, *rivals}) or self._label_after(anchor, {own, *rivals}) if rivals else None
        if label and label.term != own:
            trace.passed(Cause.OTHER_LABEL, own, self._document.url, anchor, [label.term], label)
        return label is not None and label.term != own

    def _label_after(self, anchor: Anchor, terms: Collection[str]) -> Mention | None:
        """In its line or as a caption below it; else in the header of its column."""
        document, line = self._document, self._document.line_at(anchor.start)
        last = document.line_at(min(anchor.end + 1, len(document.text)))
        end = min(last.end, anchor.end + LOOK_BACK) if last is line or is_a_caption(document, last) else anchor.end
        after = (m for m in self._words.between(anchor.end, end) if m.start == anchor.end + 1)
        found = [m for m in after if not _LEADS_ON.match(document.text, m.end)]
        grid = self._reading.analysis.grid
        for header in grid.column_headers(line.cell)[:1] if line.cell else ():
            found += self._words.between(*grid.span(header)) if header.lines else ()
        return next((mention for mention in found if mention.term in terms), None)

    def _labels_a_decoy(self, word: re.Match[str] | None) -> bool:
        """As in '900 € statt 1.200 €'."""
        return word is not None and any(spot.decoy for spot in self.between(word.end(), word.end() + 2))

    def _phrases(self) -> list[DatePhrase]:
        written = self._reading.scanner.date_phrases
        found = [*written, *self.periods.lone_days()]
        if found:
            today, grammars = self._document.fetched_at.date(), self._kind.knowledge.grammars
            found += find_named_days(self._document.text, today, grammars)
        return list(self._with_stamps(sorted(found, key=lambda phrase: phrase.start)))

    def _with_stamps(self, phrases: Sequence[DatePhrase]) -> Iterator[DatePhrase]:
        """A `<time datetime>` completes the date in it, or stands in for one that no grammar reads."""
        completed = dict(enumerate(phrases))
        starts, numbers = [phrase.start for phrase in phrases], self._kind.knowledge.grammars["possible_day"]
        for box in self._document.stamped_boxes():
            if not (stamp := _STAMP.match(box.stamp or "")):
                continue
            year, month, day = map(int, stamp.groups())
            index = bisect_left(starts, box.end) - 1
            if index >= 0 and phrases[index].end > box.start:
                first, *rest = completed[index].dates
                if first.day == day and first.month == month and not first.year:
                    completed[index] = replace(phrases[index], dates=(replace(first, year=year), *rest))
            elif any(int(number.text) == day for number in numbers.find(self._document.text[box.start : box.end])):
                yield DatePhrase(box.start, box.end, (WrittenDate(box.start, box.end, day, month, year),))
        yield from completed.values()

    def _is_in_the_body(self, anchor: Anchor) -> bool:
        if self._document.line_at(anchor.start).zone not in (Zone.TITLE, Zone.BANNER):
            return True
        trace.passed(Cause.OUTSIDE_THE_BODY, self._kind.anchor.iri, self._document.url, anchor)
        return False

    def _is_decoy(self, anchor: Anchor) -> bool:
        """Its label opens a context that excludes it, or is that of another date."""
        kind = self._kind
        if label := self._label_of(anchor, kind.anchor.conditions.excluded_by):
            trace.passed(Cause.RULED_OUT, kind.anchor.iri, self._document.url, anchor, [label.term], label)
        return label is not None or (kind.is_dated and self._is_a_rivals(anchor))

    def _label_of(self, anchor: Anchor, terms: Collection[str]) -> Mention | None:
        """A word of one of these terms before it, in its line or alone in the one above."""
        text = self._document.text
        line = self._document.line_at(anchor.start)
        start = max(line.start, anchor.start - LOOK_BACK)
        above = anchor.start == line.start
        if above:
            start = self._document.lines[line.index - 1].start
            if line.start - start > MAX_LEAD:
                return None
            if self._kind.rivals and is_a_caption(self._document, self._document.lines[line.index - 1]):
                return None
        for mention in self._words.between(start, anchor.start) if terms else ():
            gap = text[mention.end : anchor.start]
            if mention.term in terms and len(gap) <= MAX_LABEL_DISTANCE and _LABEL_GAP.fullmatch(gap):
                heads_it = (
                    not above
                    or ":" in gap
                    or self._document.kinship(line, self._document.line_at(start)) >= self._own_depth(anchor) - 1
                )
                if heads_it and not (above and self._follows_a_date(start)):
                    return mention
        return None

    def _own_depth(self, anchor: Anchor) -> int:
        return self._document.blocks[self._document.line_at(anchor.start).block].depth

    def _follows_a_date(self, position: int) -> bool:
        """'geschlossen' under a date is that day's entry, and no label of the next."""
        phrases = self._reading.scanner.date_phrases
        index = bisect_left(phrases, self._document.line_at(position).end, key=lambda phrase: phrase.start)
        return index > 0 and phrases[index - 1].end >= position - 2


def _apart(values: Sequence[Value]) -> Iterator[Value]:
    """Of those that overlap, the one that begins first."""
    end = 0
    for value in sorted(values, key=lambda value: (value.start, -value.end)):
        if value.start >= end:
            end = value.end
            yield value


def _key(phrase: DatePhrase) -> tuple[int | None, int]:
    return phrase.dates[0].month, phrase.dates[0].day
