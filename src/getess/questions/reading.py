"""Read a question once for each class that it could be about, and keep the reading that explains it best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from getess.questions.amounts import Amounts
from getess.questions.compose import compose
from getess.questions.days import Calendar
from getess.questions.forms import form_pieces
from getess.questions.names import Names
from getess.questions.pieces import Piece, best_cover
from getess.questions.plan import HasText, Plan
from getess.questions.question import Question
from getess.questions.senses import Hit, find_hits, function_pieces, names_class, word_pieces
from getess.questions.shapes import Shape
from getess.questions.strangers import with_strangers
from getess.questions.texts import Fit
from getess.questions.values import StoredValues
from getess.questions.vocabulary import AMBIGUOUS, GUESSED, Vocabulary
from getess.questions.words import PRICE_ROLES, UNITS, Role, Token, key_of, lead, split

HEAD_BONUS, GUESSED_HEAD_BONUS = 0.9, 0.4
"""The first word for a class says what is sought, even if another class could explain more of the rest."""
IN_A_NAME_BONUS = 0.05
"""Within a name, as in 'Hotel Möwe', it only settles a tie."""
ABSENT = 0.2
"""Less for a class of which the store has nothing."""
MIN_MODIFIER_LETTERS, MIN_HEAD_LETTERS = 3, 4

_ABOUT_VALUES = (None, Role.WHEN, Role.NEXT, Role.LAST, Role.THIS, *UNITS, *PRICE_ROLES)
_OPENERS = (Role.FILLER, Role.VERB, Role.WHAT, Role.COUNT)


@dataclass(frozen=True, slots=True)
class Reading:
    question: Question
    plan: Plan | None
    unknown: Sequence[tuple[int, int]]
    misplaced: Sequence[tuple[int, int]]
    """Those of the unknown words that mean something for another class."""
    rivals: Sequence[tuple[Shape, str]]
    """The things of other classes whose names fit as well."""


@dataclass(frozen=True, slots=True)
class _Try:
    shape: Shape
    score: float
    pieces: tuple[Piece, ...]


def read_question(text: str, vocabulary: Vocabulary, values: StoredValues, today: date) -> Reading:
    wording, language = vocabulary.wording, _language(split(text), vocabulary)
    tokens = list(_split_compounds(wording.with_roles(split(text), language), vocabulary, values))
    question, hits = Question(text, language, tokens, wording, values), list(find_hits(tokens, vocabulary))
    calendar, amounts = Calendar(text, tokens, wording, today), Amounts(text, tokens, wording)
    words = {shape: list(word_pieces(hits, tokens, shape, vocabulary)) for shape in vocabulary.shapes}
    pieces = {
        shape: [*function_pieces(tokens, shape), *calendar.pieces(shape), *amounts.pieces(shape, found), *found]
        for shape, found in words.items()
    }
    known = {
        shape: {index for piece in found if piece.is_sure for index in range(piece.first, piece.end)}
        for shape, found in pieces.items()
    }
    anywhere, tries = set[int]().union(*known.values()), []
    for shape in _candidates(hits, tokens, vocabulary):
        found = pieces[shape]
        found += (
            *Names(question, shape, words[shape], known[shape]).pieces(),
            *form_pieces(question, shape, words[shape], anywhere),
        )
        score, cover = best_cover(found, len(tokens))
        tries.append(_Try(shape, score - ABSENT * (not values.has(shape.concept.iri)), cover))
    tries = _with_head(tries, hits, question, vocabulary)
    best = max(tries, key=lambda one: one.score)
    plan = compose(tokens, with_strangers(question, best.pieces, best.shape, anywhere), best.shape, today)
    unknown = plan.unknown if plan else [(token.start, token.end) for token in tokens if token.key and not token.role]
    meant = {tokens[index].start for index in anywhere if tokens[index].role in _ABOUT_VALUES}
    misplaced = [span for span in unknown if span[0] in meant]
    return Reading(question, plan, unknown, misplaced, list(_rivals(best, tries)))


def _candidates(hits: Sequence[Hit], tokens: Sequence[Token], vocabulary: Vocabulary) -> list[Shape]:
    """A question that opens with a class in the plural is about that, and no other's values need be read."""
    first = next((n for n, token in enumerate(tokens) if token.role not in _OPENERS), None)
    heads = [
        hit for hit in hits if hit.first == first and any(one.inflected and one.weight > GUESSED for one in hit.entries)
    ]
    named = [shape for shape in vocabulary.shapes if any(names_class(hit, shape, vocabulary) for hit in heads)]
    return named or vocabulary.shapes


def _language(tokens: Sequence[Token], vocabulary: Vocabulary) -> str:
    languages = (language for token in tokens for language in {one.language for one in vocabulary.find(token.key)})
    votes = vocabulary.wording.votes(tokens) + Counter(filter(None, languages))
    return max(vocabulary.wording.languages, key=lambda language: votes[language])


def _split_compounds(tokens: Sequence[Token], vocabulary: Vocabulary, values: StoredValues) -> Iterator[Token]:
    """'Jazzkonzerte' is 'Jazz Konzerte', unless it is a word or a name as it stands."""

    def is_a_head(word: str) -> bool:
        entries = (entry for entry in vocabulary.find(key_of(word)) if "*" not in entry.text)
        return any(vocabulary.class_of(entry) and entry.weight > AMBIGUOUS for entry in entries)

    def stands_alone(index: int, token: Token) -> bool:
        return (
            lead(tokens, index)[0] is Role.IN
            or token.key in vocabulary.wording.table("large_town")
            or vocabulary.is_blocked(token.key)
            or any("*" not in entry.text for entry in vocabulary.find(token.key))
            or any(texts.has_word(token.key) for shape in vocabulary.shapes for texts in values.all_of(shape))
        )

    for index, token in enumerate(tokens):
        cuts = () if token.role else range(MIN_MODIFIER_LETTERS, len(token.text) - MIN_HEAD_LETTERS + 1)
        cut = next((cut for cut in cuts if is_a_head(token.text[cut:])), None)
        if cut is None or stands_alone(index, token):
            yield token
        else:
            for start, part in ((token.start, token.text[:cut]), (token.start + cut, token.text[cut:])):
                yield Token(start, start + len(part), part, key_of(part))


def _with_head(tries: Sequence[_Try], hits: Sequence[Hit], question: Question, vocabulary: Vocabulary) -> list[_Try]:
    names = (p for one in tries for p in one.pieces if isinstance(p.sense, HasText) and p.sense.fit >= Fit.WORDS)
    in_names = {index for piece in names if piece.end - piece.first > 1 for index in range(piece.first, piece.end)}

    def is_weak(hit: Hit) -> bool:
        return hit.first in in_names or question.role_before(hit.first) is Role.IN

    heads = [hit for hit in hits if any(names_class(hit, one.shape, vocabulary) for one in tries)]
    if not (head := min(heads, key=lambda hit: (is_weak(hit), hit.first, -hit.end), default=None)):
        return list(tries)
    is_guessed = all(entry.weight <= GUESSED for entry in head.entries if vocabulary.class_of(entry))
    bonus = IN_A_NAME_BONUS if is_weak(head) else GUESSED_HEAD_BONUS if is_guessed else HEAD_BONUS
    return [replace(one, score=one.score + bonus * names_class(head, one.shape, vocabulary)) for one in tries]


def _rivals(best: _Try, tries: Sequence[_Try]) -> Iterator[tuple[Shape, str]]:
    def names(one: _Try) -> list[str]:
        texts = (piece.sense for piece in one.pieces if isinstance(piece.sense, HasText) and piece.sense.fit)
        return [value for test in texts for match in test.matches if match.route.is_own_name for value in match.values]

    shown = names(best)
    for other in tries:
        if shown and other.score > best.score - IN_A_NAME_BONUS:
            yield from [(other.shape, name) for name in names(other) if name not in shown][:1]
