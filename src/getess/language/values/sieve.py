"""Which lines of a text are worth a grammar's time."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property
from itertools import accumulate

from getess.knowledge.grammar import Grammar
from getess.knowledge.spelling import searchable

_DIGITS = re.compile(r"[0-9]+")


class Sieve:
    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def span(self, line: int) -> tuple[int, int]:
        return self._starts[line], self._starts[line + 1] - 1

    def lines_for(self, grammar: Grammar) -> list[int]:
        """Those with one of the grammar's keywords, or with as many digits as it asks for; all if it names neither."""
        if not grammar.keywords and not grammar.digits:
            return list(range(len(self)))
        found = {line for line, count in self._digits.items() if count >= grammar.digits} if grammar.digits else set()
        if grammar.keywords:
            hits = grammar.keywords.find_matches_as_indexes(self._folded)
            found.update(bisect_right(self._starts, start) - 1 for _, start, _ in hits)
        return sorted(found)

    @cached_property
    def _folded(self) -> str:
        return searchable(self.text) + "\n"

    @cached_property
    def _digits(self) -> Counter[int]:
        counts: Counter[int] = Counter()
        for number in _DIGITS.finditer(self.text):
            counts[bisect_right(self._starts, number.start()) - 1] += len(number[0])
        return counts
