"""The senses that stretches of a question may have, and the choice among those that overlap."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from getess.questions.plan import HasText, Test
from getess.questions.shapes import Route
from getess.questions.words import Role

PIECE_COST = 0.25
"""One sense for several words is likelier than one for each."""

_QUESTION_WORDS = (Role.WHAT, Role.WHO, Role.WHERE, Role.WHEN, Role.COUNT)


@dataclass(frozen=True, slots=True)
class Asks:
    """A word for properties. Without routes, it asks for the page that the thing stands on."""

    routes: tuple[Route, ...]


@dataclass(frozen=True, slots=True)
class Count:
    """A number that says how many things are wanted."""

    number: int


@dataclass(frozen=True, slots=True)
class Piece:
    first: int
    end: int
    """These count tokens."""
    sense: Test | Asks | Count | Role | None
    """None for a word that is not understood."""
    weight: float
    """Of each of its words."""
    plural: bool = False
    also: Test | None = None
    """A second condition in the same word, as in 'tonight'."""
    is_sure: bool = True
    """If not, its words may as well be part of a name."""

    @property
    def score(self) -> float:
        return 0 if self.sense is None else self.weight * (self.end - self.first) - PIECE_COST


def beside(pieces: Sequence[Piece], index: int, step: int) -> object:
    """The sense of the next piece or the previous one, past any articles."""
    index += step
    while 0 <= index < len(pieces) and pieces[index].sense is Role.FILLER:
        index += step
    return pieces[index].sense if 0 <= index < len(pieces) else Role.FILLER


def is_a_name(sense: object) -> bool:
    return isinstance(sense, HasText) and sense.is_a_name


def is_yes_or_no(pieces: Sequence[Piece]) -> bool:
    return beside(pieces, -1, 1) is Role.VERB and not any(piece.sense in _QUESTION_WORDS for piece in pieces)


_Cover: TypeAlias = tuple[float, tuple[Piece, ...]]


def best_cover(pieces: Iterable[Piece], length: int) -> _Cover:
    """The pieces that cover all tokens with the highest score. Of equals, the one given first wins."""
    starting: dict[int, list[Piece]] = defaultdict(list)
    for piece in pieces:
        starting[piece.first].append(piece)
    best: dict[int, _Cover] = {length: (0, ())}
    for first in reversed(range(length)):
        choices = (*starting[first], Piece(first, first + 1, None, 0))
        covers = ((round(piece.score + best[piece.end][0], 6), (piece, *best[piece.end][1])) for piece in choices)
        best[first] = max(covers, key=lambda cover: cover[0])
    return best[0]
