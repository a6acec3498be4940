"""Cut what remains of a line without its values into pieces: at dividers, labels and the edges of elements."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

from getess.abstracts.records.elements import name_words
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.looks import MAX_FIELD_LENGTH, Looks
from getess.abstracts.records.values import PROSE_LENGTH, Row
from getess.language.analysis import Span
from getess.structure.document import Box, Document, Line
from getess.structure.records.nodes import first_name

MAX_LEAD_WORD = 10
MAX_DATE_LABEL = 20
"""A date with more text than this before it, and words after it, is part of a title."""
MAX_JOINT = 4
WEAK_LOOK = 0.5
"""A part that looks no more than this like a value is cut off only after a dash."""

_EDGE = " \t,;|/·•*~>–—-@"
_DIVIDER = re.compile(r"\s[|·•]\s|\s//\s|\s?\|\s?")
_DIVIDER_HINT, _SOFT_DIVIDER_HINT = re.compile("[|·•/]"), re.compile("[-–—,@(]")
_SOFT_DIVIDER = re.compile(
    r"\s[-–—]\s?|,\s|\s(?=@\s?\w|\([^()]+\)$)|(?P<space>\s)(?=([a-z]{2,3}(?: [a-z]{3})?) [A-ZÄÖÜ])"
)
_LAST_WORD = re.compile(r"(?<![\w.])([^\W\d]+\.?) $")
_LETTER = re.compile(r"[^\W\d_]")
_WORD_BEFORE = re.compile(r"[^\W\d_]{2} $")
_WORD_AFTER = re.compile(r",? [^\W\d_]")
_PLACE = attrgetter("start", "end")


class Cutter:
    def __init__(self, document: Document, kind: Kind, looks: Looks) -> None:
        self._document, self._text, self._kind, self._looks = document, document.text, kind, looks
        self._labels = {prop.iri for prop in kind.worded}
        self._element_names = {name for prop in (kind.title, *kind.worded) for name in prop.element_names}

    def pieces(self, row: Row) -> Iterator[Span]:
        line, position, last = row.line, row.span.start, row.span.end
        for gap in (*self._gaps(row), Span(last, last)):
            end = self._before_lead(position, gap.start) if gap.end > gap.start > position else gap.start
            if position < end and (piece := self._trimmed(position, end if end < last else last, line)):
                if lead := self._introduction(piece):
                    yield lead
                    piece = Span(lead.end + 1, piece.end)
                if not row.dates and (line.linked or line.is_heading or self._document.is_emphasised(piece.start)):
                    yield piece
                else:
                    yield from self._by_looks(piece, in_a_row=bool(row.dates or row.taken))
            if gap.end > position:
                position = gap.end

    def _introduction(self, piece: Span) -> Span | None:
        """The 'Nordlicht presents:' before a title."""
        rest = self._looks.introduced(self._text[piece.start : piece.end])
        return Span(piece.start, piece.end - len(rest) - 1) if rest else None

    def _gaps(self, row: Row) -> list[Span]:
        """What belongs to no piece. An empty gap only cuts."""
        start, end, line = row.span.start, row.span.end, row.line
        gaps = [*row.marks]
        if row.dates or row.taken:
            gaps += [span for span in (*row.dates, *row.taken) if not self._is_amid_words(span, row)]
        if gaps or not (line.level or line.linked):
            limit = min(end, start + MAX_FIELD_LENGTH)
            if _DIVIDER_HINT.search(self._text, start, limit):
                gaps += [Span(*divider.span()) for divider in _DIVIDER.finditer(self._text, start, limit)]
        cuts = [*self._inner_labels(row)] if row.mentions else []
        if boxes := self._document.boxes_in(start, end):
            cuts += self._element_edges(boxes, row.span, gaps)
        if cuts:
            gaps += [Span(cut, cut) for cut in cuts if self._text[start:cut].strip(" /+")]
        return sorted(gaps, key=_PLACE)

    def _is_amid_words(self, span: Span, row: Row) -> bool:
        """A date in a title, and any value deep in a description, belongs to that text."""
        lead = span.start - row.span.start
        if row.span.end - row.span.start > PROSE_LENGTH and lead > PROSE_LENGTH / 2:
            return True
        if span in row.taken or not self._follows_a_word(span.start, row.span.start):
            return False
        if span not in row.own_dates:
            return True
        joined = any(0 <= span.start - other.end <= MAX_JOINT for other in (*row.dates, *row.taken))
        return not joined and lead > MAX_DATE_LABEL and bool(_WORD_AFTER.match(self._text, span.end, row.span.end))

    def _follows_a_word(self, position: int, floor: int) -> bool:
        return bool(_WORD_BEFORE.search(self._text, max(floor, position - 3), position))

    def _before_lead(self, start: int, end: int) -> int:
        """Without the 'ab' or 'at' that leads to the value after it."""
        leads = self._kind.knowledge.grammars.words("value_lead")
        while (word := _LAST_WORD.search(self._text, max(start, end - MAX_LEAD_WORD), end)) and word[
            1
        ].lower() in leads:
            end = word.start()
        return end

    def _trimmed(self, start: int, end: int, line: Line) -> Span | None:
        """A bullet stays, since it tells what the line is. A number is a piece only where it is set off."""
        text = self._text[start:end]
        rest = text if text.startswith("//") and start == line.start else text.lstrip(_EDGE + ":.)]")
        first, kept = end - len(rest), rest.rstrip(_EDGE + "([")
        is_a_number = kept.isdigit() and (line.level or self._document.is_emphasised(first))
        return Span(first, first + len(kept)) if is_a_number or _LETTER.search(kept) else None

    def _element_edges(self, inside: list[Box], span: Span, gaps: list[Span]) -> Iterator[int]:
        """Not those between two elements of one kind, into which an editor has cut a text."""
        if not (boxes := [box for box in inside if box.start != span.start or box.end != span.end]):
            return
        starts = {(box.start, first_name(box.names), box.tag) for box in boxes}
        ends = {(box.end, first_name(box.names), box.tag) for box in boxes}
        edges = {edge for box in boxes for edge in (box.start, box.end)} | {gap.end for gap in gaps}
        for box in boxes:
            if self._stands_apart(box, span, edges):
                kind = first_name(box.names), box.tag
                if ends.isdisjoint(((box.start, *kind), (box.start - 1, *kind))):
                    yield box.start
                if starts.isdisjoint(((box.end, *kind), (box.end + 1, *kind))):
                    yield box.end

    def _stands_apart(self, box: Box, row: Span, edges: set[int]) -> bool:
        """It is named as others on the page are and is not amid words, or it stresses the start of a piece."""
        open_left = box.start - 1 in edges or not self._follows_a_word(box.start, row.start)
        open_right = box.end + 1 in edges or not _WORD_AFTER.match(self._text, box.end, row.end)
        name = first_name(box.names)
        if (
            box.tag in ("small", "time")
            or (name and self._name_counts[name] > 1)
            or name_words(box.names) & self._element_names
        ):
            return open_left or open_right
        in_brackets = "[" in self._text[box.start - 1 : box.start + 1]
        is_a_link = box.tag == "a" and not in_brackets and not self._document.line_at(box.start).level
        if is_a_link and box.end == row.end and self._is_a_button(box):
            return True
        return (
            (box.tag in ("b", "strong") or is_a_link) and open_left and not self._text[box.end : box.end + 1].isalpha()
        )

    def _is_a_button(self, box: Box) -> bool:
        return self._text[box.start].isupper() and not self._looks.is_a_title_anywhere(self._text[box.start : box.end])

    def _inner_labels(self, row: Row) -> Iterator[int]:
        for mention in row.mentions:
            is_a_title = mention.term == self._kind.title.iri and not self._follows_a_word(
                mention.start, row.span.start
            )
            if (mention.term in self._labels or is_a_title) and self._text[mention.end : mention.end + 1] == ":":
                yield mention.start

    def _by_looks(self, span: Span, *, in_a_row: bool) -> list[Span]:
        """'Stadtkirche, Orgelkonzert' and 'Nachtfalter - Indie Rock' are two pieces each."""
        may_have_parts = in_a_row or _SOFT_DIVIDER_HINT.search(self._text, span.start, span.end)
        if span.end - span.start > MAX_FIELD_LENGTH or not may_have_parts:
            return [span]
        parts = self._parts(span, in_a_row=in_a_row)
        for index, (earlier, later) in enumerate(pairwise(map(self._is_known, parts)), start=1):
            if later and not earlier:
                head, rest = _cut(parts, index)
                return [head, *self._by_looks(rest, in_a_row=False)]
            ends_in_a_title = earlier and not later and self._looks.title_within(self._quote(parts[-1]))
            if ends_in_a_title or (index == len(parts) - 1 and self._is_a_part_of_a_value(parts[-1])):
                return _cut(parts, len(parts) - 1)
            opens_with_a_value = earlier and not later and not self._kind.is_timed
            if index == 1 and (opens_with_a_value or self._is_a_part_of_a_value(parts[0])):
                return _cut(parts, 1)
        return [span]

    def _parts(self, span: Span, *, in_a_row: bool) -> list[Span]:
        """A line that holds a whole record is also cut before a preposition."""
        leads = self._kind.knowledge.grammars.words("place_lead")
        found = _SOFT_DIVIDER.finditer(self._text, span.start, span.end)
        dividers = [divider for divider in found if not divider["space"] or (in_a_row and divider[2] in leads)]
        cuts = [span.start, *(edge for divider in dividers for edge in divider.span()), span.end]
        return [Span(start, end) for start, end in zip(cuts[::2], cuts[1::2], strict=True)]

    def _is_known(self, part: Span) -> bool:
        after_a_dash = "-" in self._text[part.start - 2 : part.start]
        found = self._looks.roles(self._quote(part)).items()
        return any(prop is not self._kind.names and (after_a_dash or m.weight > WEAK_LOOK) for prop, m in found)

    def _is_a_part_of_a_value(self, part: Span) -> bool:
        """As a town is of an address."""
        return any(prop.field for prop in self._looks.roles(self._quote(part)))

    def _quote(self, span: Span) -> str:
        return self._text[span.start : span.end]

    @cached_property
    def _name_counts(self) -> Counter[str]:
        return Counter(map(first_name, self._document.box_names()))


def _cut(parts: Sequence[Span], index: int) -> list[Span]:
    return [Span(parts[0].start, parts[index - 1].end), Span(parts[index].start, parts[-1].end)]
