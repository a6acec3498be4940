"""Which lines of a text are worth a grammar's time."""

from bisect import bisect_right
from collections.abc import Iterable, Sized
from functools import cached_property
from itertools import accumulate

from getess.knowledge.grammar import Grammar
from getess.knowledge.spelling import searchable

_NO_DIGITS = bytes(set(range(256)) - set(b"0123456789\n"))


class Sieve:
    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = _line_starts(text.split("\n"))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def span(self, line: int) -> tuple[int, int]:
        return self._starts[line], self._starts[line + 1] - 1

    def spans_for(self, grammar: Grammar) -> list[tuple[int, int]]:
        starts = self._starts
        return [(starts[line], starts[line + 1] - 1) for line in self.lines_for(grammar)]

    def lines_for(self, grammar: Grammar) -> list[int]:
        """Those with one of the grammar's keywords, or with as many digits as it asks for; all if it names neither."""
        if not grammar.keywords and not grammar.digits:
            return list(range(len(self)))
        found = {line for line, count in self._digits if count >= grammar.digits} if grammar.digits else set()
        if grammar.keywords:
            starts = self._byte_starts
            for _, start, _ in grammar.keywords.find_matches_as_indexes(self._folded):
                found.add(bisect_right(starts, start) - 1)
        return sorted(found)

    @cached_property
    def _folded(self) -> bytes:
        """Encoded once: given a string, each automaton would encode it and map its offsets anew."""
        return searchable(self.text).encode(errors="replace") + b"\n"

    @cached_property
    def _byte_starts(self) -> list[int]:
        return _line_starts(self._folded.split(b"\n"))

    @cached_property
    def _digits(self) -> list[tuple[int, int]]:
        """The lines that have digits, and how many."""
        lines = self._folded.translate(None, _NO_DIGITS).split(b"\n")
        return [(number, len(digits)) for number, digits in enumerate(lines) if digits]


def _line_starts(lines: Iterable[Sized]) -> list[int]:
    return list(accumulate([len(line) + 1 for line in lines], initial=0))
