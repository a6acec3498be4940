"""The values of a property, searchable by their words."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import accumulate

from getess.questions.words import fold

MIN_START_LETTERS, MIN_END_LETTERS = 4, 5
"""So long a word must be to count as the start or the end of a longer one."""


class Fit(IntEnum):
    """How well some words fit a text."""

    NONE = 0
    LOOSE = 1
    """They begin or end its words."""
    WORDS = 2
    """They are among its words."""
    WHOLE = 3


class Texts:
    """The values of one property. They are folded and searched as one string, which takes no loop in Python."""

    def __init__(self, values: Iterable[str]) -> None:
        self.values = sorted(values)
        folded = fold("\n".join(value.replace("\n", " ") for value in self.values))
        self._text = " " + folded.replace("\n", " \n ") + " "
        self.lines = self._text.split("\n")
        self._ends = list(accumulate(len(line) + 1 for line in self.lines))
        self._whole: dict[str, list[int]] = defaultdict(list)
        for number, key in enumerate(folded.replace(" ", "").split("\n") if self.values else ()):
            self._whole[key].append(number)

    def whole(self, key: str) -> list[int]:
        return self._whole.get(key, [])

    def with_word(self, stems: Sequence[str], among: dict[int, Fit] | None = None) -> dict[int, Fit]:
        """The lines that have a form of one word, or those among the lines that had the words before it."""
        found: dict[int, Fit] = {}
        for needle, fit in sorted(_needles(stems), key=lambda pair: pair[1]):
            if among is None:
                places = (match.start() for match in re.finditer(re.escape(needle), self._text))
                found |= {bisect_right(self._ends, place): fit for place in places}
            else:
                found |= {line: min(fit, before) for line, before in among.items() if needle in self.lines[line]}
        return found

    def has_word(self, key: str) -> bool:
        return f" {key} " in self._text

    @cached_property
    def words(self) -> list[str]:
        """As they are written, for suggestions."""
        return sorted(set(re.findall(r"[^\W\d_]{3,}", " ".join(self.values))))


def _needles(stems: Sequence[str]) -> list[tuple[str, Fit]]:
    word, is_long = stems[0], [stem for stem in stems if len(stem) >= MIN_START_LETTERS]
    if word.isdigit():
        return [(f" {word} ", Fit.WORDS)]
    return [
        (f" {word} ", Fit.WORDS),
        *((f" {stem} ", Fit.LOOSE) for stem in is_long[1:]),
        *((f" {stem}", Fit.LOOSE) for stem in is_long if stem == word or len(stem) > MIN_START_LETTERS),
        *((f"{stem} ", Fit.LOOSE) for stem in stems if len(stem) >= MIN_END_LETTERS),
    ]


def spellings(stems: Sequence[str], values: Iterable[str], least: Fit) -> str:
    """A pattern for the forms of a word that these values have, in lower case."""
    needles = [needle for needle, fit in _needles(stems) if fit >= min(least, Fit.WORDS)]
    words = set(re.findall(r"[^\W\d_]+|\d+", " ".join(values).lower()))
    forms = sorted(word for word in words for folded in [f" {fold(word)} "] if any(one in folded for one in needles))
    edge = r"\D" if stems[0].isdigit() else r"\P{L}"
    return f"(^|{edge})({'|'.join(forms)})({edge}|$)"
