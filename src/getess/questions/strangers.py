"""Tell a name that the store lacks from a word that is not understood.

Without this, a question about a firm that is not in the store would be answered for all firms.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from getess.questions.matching import lacking_name
from getess.questions.pieces import Asks, Piece, beside, is_a_name, is_yes_or_no
from getess.questions.plan import HasText, IsA
from getess.questions.question import Question
from getess.questions.shapes import Shape
from getess.questions.texts import Fit
from getess.questions.words import Role

_ASKING = (Role.WHO, Role.WHERE, Role.WHEN, Role.COST)


def with_strangers(question: Question, pieces: Sequence[Piece], shape: Shape, known: Container[int]) -> list[Piece]:
    """The `known` tokens have a sense for some class, and are no names."""
    asked = [route for piece in pieces if isinstance(piece.sense, Asks) for route in piece.sense.routes]
    result = list(pieces)
    for start, end in reversed(list(_runs(question, pieces, known))):
        if _is_one_name(question, pieces, start, end, shape):
            span = pieces[start].first, pieces[end - 1].end
            result[start:end] = [Piece(*span, lacking_name(question.typed(*span), shape, asked), 0)]
    return result


def _runs(question: Question, pieces: Sequence[Piece], known: Container[int]) -> Iterator[tuple[int, int]]:
    """Of unknown words, halves of names, and what is derived from names, such as a legal form."""

    def belongs(index: int) -> bool:
        piece, sense = pieces[index], pieces[index].sense
        if not isinstance(sense, HasText):
            return sense is None and piece.first not in known and question.tokens[piece.first].key.isalpha()
        is_half = sense.is_a_name and Fit.NONE < sense.fit < Fit.WHOLE
        return is_half or _is_derived(sense)

    for is_a_run, indices in groupby(range(len(pieces)), belongs):
        if is_a_run:
            run = list(indices)
            yield run[0], run[-1] + 1


def _is_derived(sense: object) -> bool:
    return isinstance(sense, HasText) and any(match.route.last.derived_from for match in sense.matches)


def _is_one_name(question: Question, pieces: Sequence[Piece], start: int, end: int, shape: Shape) -> bool:
    run, others = pieces[start:end], [*pieces[:start], *pieces[end:]]
    unknown = [piece for piece in run if piece.sense is None]
    before, after = beside(pieces, start, -1), beside(pieces, end - 1, 1)
    if not unknown:
        # "Beispiel GmbH" is not each GmbH that a Mrs Beispiel runs. A record may well be sought by title and venue.
        return len(run) > 1 and not shape.is_listed
    if before in (Role.WITH, Role.NOT) and len(unknown) == len(run):
        return False
    is_asking = any(isinstance(piece.sense, Asks) or piece.sense in _ASKING for piece in others)
    is_capital = all(question.tokens[piece.first].text[0].isupper() for piece in unknown)
    if len(unknown) < len(run):
        has_a_form = any(_is_derived(piece.sense) for piece in run)
        return is_asking or has_a_form or before is Role.OF or (is_capital and isinstance(before, IsA))
    if before is Role.OF or (isinstance(before, IsA) and is_capital and not pieces[start - 1].plural):
        return True
    if any(is_a_name(piece.sense) for piece in others) or isinstance(after, IsA):
        return False
    # "Who runs X?" and "Hat X WLAN?" need something to be about. "Wo gibt es ruhige Hotels?" has it.
    has_a_subject = any(piece.plural or isinstance(piece.sense, HasText) for piece in others)
    if has_a_subject:
        return isinstance(before, Asks) or (is_asking and is_capital and before is not Role.FOR)
    return is_asking or is_yes_or_no(pieces)
