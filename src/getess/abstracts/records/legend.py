"""What a page says that its marks mean: 'V = vegetarisch', '(gf) gluten free', '* vegan'."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.words import Words
from getess.knowledge.spelling import searchable
from getess.structure.document import Line

MAX_LINE_LENGTH = 600
MAX_CAPTION_LENGTH = 20
MAX_MEANING_LENGTH = 40

SYMBOL = r"(?:\*{1,3}|[†‡°¹²³⁴-⁹\u24b6-\u24e9\u25a0-\u27bf\U0001f100-\U0001faff])"
_ENTRY = re.compile(
    rf"(?<![\w(])(?:(?P<stated>\w{{1,3}}) ?=|[(\[](?P<bracketed>\w{{1,3}})[)\]]|(?P<symbol>{SYMBOL})\ufe0f?"
    r"|(?P<capitals>[A-Z]{1,3}|[a-z]{1,2}(?= ?[-–:] )|\d\d?(?=\)))\)?(?= |:))[ =:–-]*(?=[^\W\d]{3})"
)


class Legend:
    def __init__(self, reading: Reading, kind: Kind, words: Words) -> None:
        self._document, self._kind, self._words = reading.document, kind, words

    @cached_property
    def meanings(self) -> dict[str, list[str]]:
        """The options that each mark stands for, which may be none. An icon's mark is its description."""
        return {mark: options for entries in self._entries.values() for mark, options in entries}

    def holds(self, line: Line) -> bool:
        """Most pages have no legend, and most lines that are asked about have no word of an option."""
        words = self._words.in_text(line.text)
        may_explain = "=" in line.text or (words and any(word.term in self._kind.states for word in words))
        return bool(may_explain) and line.index in self.lines

    @cached_property
    def lines(self) -> set[int]:
        """They are part of no record. A symbol beside its word may be a record's badge, unless it also stands alone."""
        document = self._document
        explained = Counter(mark for entries in self._entries.values() for mark, _ in entries)
        icons = Counter(note.text for note in document.notes)
        used = {mark for mark, count in explained.items() if document.text.count(mark) + icons[mark] > count}
        return {i for i, entries in self._entries.items() if entries[0][0] in used or "=" in document.lines[i].text}

    @cached_property
    def _entries(self) -> dict[int, list[tuple[str, list[str]]]]:
        found = {}
        for line in self._candidates() if self._kind.states else ():
            entries = list(self._written(line)) or list(self._drawn(line))
            if any(options for _, options in entries) or (entries and "=" in line.text and not self._kind.is_timed):
                found[line.index] = entries
        return found

    def _candidates(self) -> list[Line]:
        """The lines with the word of an option, or with a sign that explains."""
        document = self._document
        lines = {document.line_at(start) for start, _, _ in self._kind.state_lexicon.search(searchable(document.text))}
        return [line for line in document.lines[1:] if line in lines or "=" in line.text]

    def _may_be_a_notice(self, entry: re.Match[str], line: Line) -> bool:
        """'VVK ausverkauft' and '*** abgesagt ***' are about one date, and explain nothing."""
        if not self._kind.is_timed or "=" in entry[0] or entry["bracketed"]:
            return False
        mark = entry["symbol"]
        return not mark or mark in line.text[entry.end() :] or self._first_characters[mark[0]] > 1

    @cached_property
    def _first_characters(self) -> Counter[str]:
        return Counter(line.text[:1] for line in self._document.lines)

    def _written(self, line: Line) -> Iterator[tuple[str, list[str]]]:
        entries = list(_ENTRY.finditer(line.text)) if len(line.text) <= MAX_LINE_LENGTH else []
        caption = line.text[: entries[0].start()].strip() if entries else ""
        follows_words = bool(caption) and not caption.endswith((":", "."))
        if not entries or (follows_words and ("=" not in entries[0][0] or self._kind.is_timed)):
            return
        if self._may_be_a_notice(entries[0], line):
            return
        ends = [*(entry.start() for entry in entries[1:]), len(line.text)]
        for entry, end in zip(entries, ends, strict=True):
            meaning = line.text[entry.end() : min(end, entry.end() + MAX_MEANING_LENGTH)]
            yield entry[entry.lastgroup or 0], self._options(meaning, is_stated="=" in entry[0])

    def _drawn(self, line: Line) -> Iterator[tuple[str, list[str]]]:
        if self._kind.is_timed and "=" not in line.text:  # The icon before a notice may stand before any other.
            return
        icons = [n for n in self._document.notes_in(line.start, line.end) if n.kind == "icon" and not n.trails]
        if icons and icons[0].position - line.start <= MAX_CAPTION_LENGTH:
            for icon, end in zip(icons, [*(icon.position for icon in icons[1:]), line.end], strict=True):
                if options := self._options(self._document.text[icon.position : end].strip(" =:"), is_stated=False):
                    yield icon.text, options

    def _options(self, meaning: str, *, is_stated: bool) -> list[str]:
        """Unless a sign says that it is a meaning, the option's words must be all of it."""
        found = [m for m in self._words.in_text(meaning) if m.term in self._kind.states and m.start == 0]
        return [m.term for m in found if is_stated or not meaning[m.end :].lstrip()[:1].isalnum()]
