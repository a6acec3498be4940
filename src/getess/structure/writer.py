"""Pieces of text put together into lines, with the spaces that a browser shows between them."""

import re
import unicodedata
from dataclasses import dataclass, field

from getess.structure.document import EMPHASISED_LINE, LABEL_LINE, Cell, Line, Zone
from getess.structure.tables.cursor import TableCursor
from getess.structure.text import visible

MAX_HEADING_LENGTH = 80

_MAIN = Zone.MAIN
# Style sheets set neighbouring boxes apart; where a word or number plainly begins, so does the text.
_NEW_WORD = re.compile(
    r"[a-zäöüß](?:[A-ZÄÖÜ].|[0+(]|\d.*\s)|[\dA-Z€…][A-ZÄÖÜ][a-z]{2}|\d{2,3}[:.]\d\d\b"
    r"|[a-z](?:[£$€]\s?\d|\d\d?[:./]\d)|[«“”][A-ZÄÖÜ][a-z]{2}"
)
_TWO_WORDS = re.compile(r"(?:\w\w|[\d€…!)]|[\d.]\.)\|(?:\w\w|[\d€$£(„]|\+ )")


@dataclass(slots=True)
class RawLink:
    href: str
    start: int
    end: int
    description: str
    frame: bool = False


@dataclass(slots=True)
class State:
    """What an element hands down to its content."""

    level: int
    cell: Cell | None
    table: TableCursor | None
    emphasised: bool
    link: RawLink | None
    preformatted: bool


OpenBox = tuple[int, str, str | None]
"""Of an inline element: its start, its class names and its `datetime`."""


@dataclass(slots=True)
class LineWriter:
    position: int
    """Where the next character goes in the document's text."""
    lines: list[Line] = field(default_factory=list)
    """Without the title, and as yet without their zones and headings."""
    emphasis: list[tuple[int, int]] = field(default_factory=list)
    _block: int = 0
    _box: OpenBox | None = None
    """That of the innermost element."""
    _pieces: list[str] = field(default_factory=list)
    _line: Line | None = None
    _line_is_emphasised: bool = True
    _space: bool = False
    _box_ended: bool = False
    _ended_names: str = ""
    _gap: bool = False

    def _ends_in_a_number(self) -> bool:
        """Raised digits would run into it: cents and minutes, or the mark of a footnote."""
        return bool(self._pieces) and not self._space and self._pieces[-1][-1:] in tuple("0123456789€£$")

    def _text(self, text: str, state: State) -> None:
        if state.preformatted and "\n" in text:
            *ended, text = text.split("\n")
            for part in ended:
                self._text(part, state)
                self._end_line()
        words = " ".join(text.split())
        if not (words.isascii() and words.isprintable()) and (shown := visible(words)) != words:
            text, words = visible(text), " ".join(shown.split())
        if text[:1].isspace():
            self._space = True
        if words:
            self._append(words, state)
            self._space = text[-1].isspace()

    def _append(self, words: str, state: State) -> None:
        if self._line is None:
            opens = self._gap or not self.lines or self.lines[-1].block != self._block
            index, start = len(self.lines) + 1, self.position
            self._line = Line(index, start, start, "", self._block, _MAIN, state.level, None, state.cell, True, opens)
            self._gap, self._line_is_emphasised = False, True
        elif self._space or (self._box_ended and self._is_set_apart(words)):
            self._pieces.append(" ")
            self.position += 1
        elif unicodedata.combining(words[0]):  # A tag stands between a letter and its accent.
            words = visible(self._pieces[-1][-1] + words)
            self._pieces[-1] = self._pieces[-1][:-1]
            self.position -= 1
        start = self.position
        self._pieces.append(words)
        self.position += len(words)
        self._box_ended, self._ended_names = False, ""
        if state.emphasised:
            self.emphasis.append((start, self.position))
        if state.link:
            state.link.start = start if state.link.start < 0 else state.link.start
            state.link.end = self.position
        if len(words) > 1 or words.isalnum():  # A lone colon or separator does not spoil a bold or linked line.
            if not state.emphasised:
                self._line_is_emphasised = False
            if state.link is None:
                self._line.linked = False

    def _is_set_apart(self, words: str) -> bool:
        """Neighbours with different class names are apart, unless they split a word after its first letter."""
        before = self._pieces[-1]
        named_apart = self._ended_names and self._box and self._box[1] and self._box[1] != self._ended_names
        return bool(
            _NEW_WORD.match(before[-1] + words) or (named_apart and _TWO_WORDS.search(f"{before[-2:]}|{words[:2]}"))
        )

    def _end_line(self) -> None:
        if (line := self._line) is not None:
            line.text, line.end = (text := "".join(self._pieces)), self.position
            if not line.level and (self._line_is_emphasised or text[-1:] == ":") and _may_head(text):
                line.level = EMPHASISED_LINE if self._line_is_emphasised else LABEL_LINE
            self.lines.append(line)
            self.position += 1
            self._line = None
            self._pieces.clear()


def _may_head(text: str) -> bool:
    return len(text) <= MAX_HEADING_LENGTH and any(map(str.isalpha, text))
