"""Text as a PDF places it. Lengths are in points; x runs along the text, and y down the page."""

from dataclasses import dataclass
from functools import cached_property

_ASCENT, _DESCENT = 0.75, 0.2


@dataclass(slots=True)  # One is made for each character, and a frozen one takes three times as long to make.
class Word:
    """Characters of one look with no space between them."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    link: str | None
    spaced: bool
    """A space stands before it."""


@dataclass(frozen=True, eq=False)
class Run:
    """Words that follow one another closely: a line of a column or of a cell."""

    words: tuple[Word, ...]
    order: int
    """Its place in the order of drawing, which is that of reading more often than not."""

    @cached_property
    def text(self) -> str:
        return "".join(" " * word.spaced + word.text for word in self.words).strip()

    @cached_property
    def main(self) -> Word:
        """The word that stands for its size and baseline, whatever is raised or enlarged beside it."""
        return max(self.words, key=lambda word: len(word.text))

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    @property
    def size(self) -> float:
        return self.main.size

    @property
    def top(self) -> float:
        return self.main.baseline - _ASCENT * self.size

    @property
    def bottom(self) -> float:
        return self.main.baseline + _DESCENT * self.size

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words)


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page."""

    layers: tuple[tuple[Run, ...], ...]
    """The text of each direction, the commonest first."""
    links: tuple[str, ...]
    """Those that lie over no text."""


@dataclass(frozen=True, slots=True)
class Pdf:
    title: str
    sheets: tuple[Sheet, ...]
