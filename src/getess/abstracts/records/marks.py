"""Options that a record shows without their words: by a letter, a symbol, an icon or a class name."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.legend import SYMBOL, Legend
from getess.abstracts.records.statements import Statement, option_value
from getess.abstracts.records.states import wording_of
from getess.abstracts.records.values import Row
from getess.abstracts.records.words import Words, words_in
from getess.language.analysis import Span

MARK_WEIGHT, ICON_WEIGHT, CLASS_WEIGHT = 0.85, 0.8, 0.6
MAX_DESCRIPTION_WORDS = 5
"""A longer text describes a photograph."""

_LETTERS = r"\w{1,3}(?:(?: ?[,/|·] ?| )\w{1,3}){0,12}"
_LIST = re.compile(rf"[(\[]?{_LETTERS}[)\]]?")
_CAPITALS = r"(?<![^ \n])[A-Z]{1,3}(?:(?: ?[,/|] ?| )[A-Z]{1,3}){0,5}(?= ?(?:$|[-–|.…€£$\d]))"
_IN_A_LINE = re.compile(rf"[(\[]{_LETTERS}[)\]]|{SYMBOL}\ufe0f?|{_CAPITALS}")
_MARK = re.compile(rf"{SYMBOL}|\w+")
_DENIED = re.compile(r"\b(?:no|not|non)[-_]\w+|\b\w+[-_](?:no|false|0)\b")


class Marks:
    def __init__(self, reading: Reading, kind: Kind, words: Words) -> None:
        self._reading, self._document, self._kind, self._words = reading, reading.document, kind, words
        self.legend = Legend(reading, kind, words)

    def read(self, rows: Sequence[Row]) -> list[Statement]:
        """The rows lose their marks, and the words that the ontology has for them."""
        has_marks = self._kind.has_marks or self.legend.meanings or not self._kind.is_timed
        found = [statement for row in rows for statement in self._written(row)] if has_marks else []
        if rows and self._kind.states:
            if self._document.notes_in(rows[0].span.start, rows[-1].span.end):
                found += [statement for row in rows for statement in self._drawn(row)]
            found += self._named(rows)
        return found

    def _written(self, row: Row) -> Iterator[Statement]:
        text, (start, end) = self._document.text, (row.span.start, row.span.end)
        boxes = [box for box in self._document.boxes_in(start, end) if _LIST.fullmatch(text, box.start, box.end)]
        raised = [Span(b.start, b.end) for b in boxes if b.tag == "sup" and not _is_in_a_measure(text, b.start)]
        spans = [*raised, *(Span(box.start, box.end) for box in boxes if box.tag != "sup")]
        spans += [Span(*match.span()) for match in _IN_A_LINE.finditer(text, start, end)]
        spans += [row.span] if _LIST.fullmatch(text, start, end) else []
        for span in (span for span in dict.fromkeys(spans) if not any(date.holds(span.start) for date in row.dates)):
            marks = _MARK.findall(text, span.start, span.end)
            options = [option for mark in marks for option in self._meaning(mark)]
            is_a_footnote = span in raised and not self._kind.is_timed  # The names of shows play with type.
            if options or is_a_footnote or self.legend.meanings.keys() >= {*marks}:
                row.marks.append(span)
                row.mentions = [m for m in row.mentions if not (span.start - 1 <= m.start and m.end <= span.end + 1)]
                yield from self._statements(options, self._reading.evidence(span.start, span.end, "mark", MARK_WEIGHT))

    def _meaning(self, mark: str) -> list[str]:
        """The page's legend comes before the ontology, which has a letter in brackets."""
        for spelling in (mark, mark.upper(), mark.lower()):
            if spelling in self.legend.meanings:
                return self.legend.meanings[spelling]
        written = f"({mark})" if mark.isalnum() else mark
        return [m.term for m in self._words.in_text(written) if m.term in self._kind.states and m.lemma == written]

    def _drawn(self, row: Row) -> Iterator[Statement]:
        for note in self._document.notes_in(row.span.start, row.span.end):
            is_an_icon = not note.is_an_address and len(note.text.split()) <= MAX_DESCRIPTION_WORDS
            if options := is_an_icon and (_in_names(note.text, self._kind) or self.legend.meanings.get(note.text)):
                evidence = self._reading.hidden_evidence(note.text, "icon", "attribute", ICON_WEIGHT)
                yield from self._statements(options, evidence)

    def _named(self, rows: Sequence[Row]) -> Iterator[Statement]:
        """By the class names of the elements that lie within the record."""
        blocks, first, last = self._document.blocks, rows[0].line.index, rows[-1].line.index
        within: dict[int, str] = {}
        for row in rows:
            index: int | None = row.line.block
            while index is not None and index not in within:
                block = blocks[index]
                if block.lines.start < first or block.lines.stop > last + 1:
                    break
                within[index], index = block.names, block.parent
        for names in dict.fromkeys(within.values()):
            if options := names and _in_names(names, self._kind):
                evidence = self._reading.hidden_evidence(names, "element", "attribute", CLASS_WEIGHT)
                yield from self._statements(options, evidence)

    def _statements(self, options: Sequence[str], evidence: Evidence) -> Iterator[Statement]:
        for prop, option in map(self._kind.states.__getitem__, options):
            yield Statement(prop, option_value(option, evidence.quote), evidence)


@lru_cache(maxsize=4096)
def _in_names(names: str, kind: Kind) -> Sequence[str]:
    """The poster of 'Die Hochzeit fällt aus' cancels nothing."""
    text = _DENIED.sub("", names).replace("_", " ")
    found = wording_of(kind).states(text, words_in(text, kind))
    return [mention.term for mention, in_a_phrase in found if not in_a_phrase]


def _is_in_a_measure(text: str, position: int) -> bool:
    """As in '1st' and '40 m2'."""
    return bool(re.search(r"\d(?: ?[ck]?m)?$", text[max(0, position - 4) : position]))
