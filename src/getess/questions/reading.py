"""Read a question once for each class that it could be about, and keep the reading that explains it best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from getess.questions.amounts import Amounts
from getess.questions.compose import compose
from getess.questions.days import Calendar
from getess.questions.names import Names
from getess.questions.pieces import Asks, Piece, best_cover
from getess.questions.plan import HasText, Plan
from getess.questions.senses import LONE_WEIGHT, Hit, find_hits, function_pieces, names_class, word_pieces
from getess.questions.shapes import Shape
from getess.questions.values import Fit, StoredValues
from getess.questions.vocabulary import AMBIGUOUS, Vocabulary
from getess.questions.words import Role, Token, key_of, lead, split

HEAD_BONUS = 0.9
"""The first word for a class says what is sought, even if another class could explain more of the rest."""
IN_A_NAME_BONUS = 0.05
ABSENT = 0.2
"""Less for a class of which the store has nothing."""
MIN_PART_LETTERS = 3
MIN_HEAD_LETTERS = 4


@dataclass(frozen=True, slots=True)
class Reading:
    text: str
    language: str
    tokens: Sequence[Token]
    plan: Plan | None
    unknown: Sequence[tuple[int, int]]
    misplaced: Sequence[tuple[int, int]]
    """Those of the unknown words that mean something for another class."""
    rivals: Sequence[tuple[Shape, HasText]] = ()
    """The other classes with a thing whose name fits as well."""


@dataclass(frozen=True, slots=True)
class _Try:
    shape: Shape
    score: float
    pieces: tuple[Piece, ...]


def read_question(text: str, vocabulary: Vocabulary, values: StoredValues, today: date) -> Reading:
    wording, shapes = vocabulary.wording, vocabulary.shapes
    language = _language(split(text), vocabulary)
    tokens = list(_split_compounds(wording.with_roles(split(text), language), vocabulary, values))
    hits = list(find_hits(tokens, vocabulary))
    calendar, amounts = Calendar(text, tokens, wording, today), Amounts(text, tokens, wording)
    pieces = {}
    for shape in shapes:
        words = list(word_pieces(hits, tokens, shape, vocabulary))
        pieces[shape] = [*function_pieces(tokens, shape), *calendar.pieces(shape), *amounts.pieces(shape, words), *words]
    known = {shape: _covered(found, tokens) for shape, found in pieces.items()}
    anywhere = set[int]().union(*known.values())
    tries = []
    for shape, found in pieces.items():
        asks = [piece for piece in found if isinstance(piece.sense, Asks)]
        found += Names(text, tokens, language, wording, values, shape, asks, known[shape], anywhere).pieces()
        score, cover = best_cover(found, len(tokens))
        tries.append(_Try(shape, score - ABSENT * (not values.has(shape.concept.iri)), cover))
    tries = _with_head(tries, hits, tokens, vocabulary)
    best = max(tries, key=lambda one: one.score)
    plan = compose(text, tokens, best.pieces, best.shape, anywhere, today)
    unknown = plan.unknown if plan else [(t.start, t.end) for n, t in enumerate(tokens) if t.key and not t.role]
    meant = {tokens[n].start for n in anywhere}
    misplaced = [span for span in unknown if plan and span[0] in meant]
    return Reading(text, language, tokens, plan, unknown, misplaced, list(_rivals(best, tries)))


def _language(tokens: Sequence[Token], vocabulary: Vocabulary) -> str:
    votes = vocabulary.wording.votes(tokens)
    votes += Counter(
        language for token in tokens for language in {entry.language for entry in vocabulary.find(token.key)} if language
    )
    return max(vocabulary.wording.languages, key=lambda language: votes[language])


def _split_compounds(tokens: Sequence[Token], vocabulary: Vocabulary, values: StoredValues) -> Iterator[Token]:
    """'Jazzkonzerte' is 'Jazz Konzerte', unless it is a word or a name as it stands."""
    for index, token in enumerate(tokens):
        is_closed = token.role or lead(tokens, index)[0] is Role.IN or vocabulary.is_blocked(token.key)
        is_a_word = any("*" not in entry.text for entry in vocabulary.find(token.key))
        cuts = range(MIN_PART_LETTERS, len(token.text) - MIN_HEAD_LETTERS + 1) if not (is_closed or is_a_word) else ()
        cut = next((cut for cut in cuts if _is_a_head(token.text[cut:], vocabulary)), None)
        texts = (values.of(shape.concept.iri, route) for shape in vocabulary.shapes for route in shape.texts)
        if cut is None or token.key in vocabulary.wording.table("large_town") or any(t.has_word(token.key) for t in texts):
            yield token
        else:
            for start, part in ((token.start, token.text[:cut]), (token.start + cut, token.text[cut:])):
                yield Token(start, start + len(part), part, key_of(part), vocabulary.wording.role_of(part))


def _is_a_head(word: str, vocabulary: Vocabulary) -> bool:
    entries = vocabulary.find(key_of(word))
    return any(vocabulary.class_of(entry) and entry.weight > AMBIGUOUS and "*" not in entry.text for entry in entries)


def _covered(pieces: Sequence[Piece], tokens: Sequence[Token]) -> set[int]:
    sure = (piece for piece in pieces if piece.weight > 0.85 or isinstance(piece.sense, Role) or (piece.weight == LONE_WEIGHT and not hasattr(piece.sense, "option")))
    return {index for piece in sure for index in range(piece.first, piece.end)}


def _with_head(tries: Sequence[_Try], hits: Sequence[Hit], tokens: Sequence[Token], vocabulary: Vocabulary) -> list[_Try]:
    """A word for a class that is part of a name, as in 'Hotel Möwe', says little about what is sought."""
    names = (p for one in tries for p in one.pieces if isinstance(p.sense, HasText) and p.sense.fit >= Fit.WORDS)
    in_names = {index for piece in names if piece.end - piece.first > 1 for index in range(piece.first, piece.end)}
    heads = [hit for hit in hits if any(names_class(hit, one.shape, vocabulary) for one in tries)]
    heads.sort(key=lambda hit: (hit.first in in_names, lead(tokens, hit.first)[0] is Role.IN, hit.first, -hit.end))
    if not heads:
        return list(tries)
    head = heads[0]
    is_weak = head.first in in_names or lead(tokens, head.first)[0] is Role.IN
    bonus = IN_A_NAME_BONUS if is_weak or max(entry.weight for entry in head.entries) <= AMBIGUOUS - 0.1 else HEAD_BONUS
    return [replace(one, score=one.score + bonus * names_class(head, one.shape, vocabulary)) for one in tries]


def _rivals(best: _Try, tries: Sequence[_Try]) -> Iterator[tuple[Shape, HasText]]:
    def own_names(one: _Try) -> list[HasText]:
        texts = (piece.sense for piece in one.pieces if isinstance(piece.sense, HasText))
        return [test for test in texts if test.fit and test.matches[0].route.is_own_name and test.matches[0].values]

    shown = {value for test in own_names(best) for match in test.matches for value in match.values}
    for other in tries:
        if other is not best and shown and other.score > best.score - IN_A_NAME_BONUS:
            yield from ((other.shape, test) for test in own_names(other)[:1] if not shown.issuperset(test.matches[0].values))
