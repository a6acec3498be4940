"""Other questions to try: with a word spelt otherwise, or with a condition less."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from getess.questions.plan import Condition, HasText, IsA
from getess.questions.reading import Reading
from getess.questions.values import StoredValues
from getess.questions.vocabulary import AMBIGUOUS, Vocabulary
from getess.questions.words import Role

MIN_LETTERS = 4
LETTERS_PER_SLIP = 4
MAX_SLIPS = 3

_JOINTS = (Role.AND, Role.OR, Role.COMMA)


def near_word(word: str, language: str, vocabulary: Vocabulary, values: StoredValues) -> str | None:
    grammars = vocabulary.knowledge.grammars
    entries = sorted(vocabulary.entries, key=lambda entry: (entry.language not in (language, None), -entry.weight))
    own = [entry.text.strip("*") for entry in entries if entry.weight > AMBIGUOUS]
    own += (one for name in ("question_word", "question_day", "month_name", "weekday", "currency") for one in grammars.meanings(name))
    stored = {id(texts): texts for shape in vocabulary.shapes for texts in values.all_of(shape)}
    return _nearest(word, [own, *(texts.words for texts in stored.values())])


def near_value(test: HasText, concept: str, values: StoredValues) -> str | None:
    """For a town or a name that the store lacks."""
    texts = [values.of(concept, match.route) for match in test.matches]
    if test.text.isdigit():
        return None
    if whole := _nearest(test.text, [one.values for one in texts]):
        return whole

    def corrected(word: re.Match[str]) -> str:
        is_known = any(one.has_word(word[0].lower()) for one in texts)
        return word[0] if is_known else _nearest(word[0], [one.words for one in texts]) or word[0]

    return None if (words := re.sub(r"\w+", corrected, test.text)) == test.text else words


def _nearest(word: str, lists: Iterable[Sequence[str]]) -> str | None:
    """Of equally near ones, the first."""
    slips = min(max(len(word) // LETTERS_PER_SLIP, 1), MAX_SLIPS)
    found = (process.extractOne(word, one, scorer=OSA.distance, processor=str.lower, score_cutoff=slips) for one in lists)
    best = min((one for one in found if one), key=lambda one: one[1], default=None)
    return best[0] if best and best[1] and len(word) >= MIN_LETTERS else None


def droppable(reading: Reading) -> list[Condition]:
    """Not the word for the class, and not the only name: without that it is another question."""
    assert reading.plan
    plan = reading.plan
    found = {(one.start, one.end): one for one in plan.conditions if one.plain != IsA(plan.shape.concept.iri)}
    is_a_name = [isinstance(one.plain, HasText) and one.plain.is_a_name for one in plan.conditions]
    return [] if is_a_name == [True] else list(found.values())


def without(reading: Reading, conditions: Sequence[Condition], vocabulary: Vocabulary) -> str:
    """The question as it reads without these. A class gives way to the class that heads its abstracts."""
    assert reading.plan
    text, done = reading.text, len(reading.text)
    for condition in sorted(conditions, key=lambda one: -one.start):
        start, end = _cut(reading, condition, [one for one in reading.plan.conditions if one not in conditions])
        is_a_class = not condition.negated and all(isinstance(test, IsA) for test in condition.tests)
        label = vocabulary.label(reading.plan.shape.concept.iri, reading.language) if is_a_class else None
        if label:
            start, end = condition.start, condition.end
        rest = text[min(end, done) :]
        text, done = f"{text[:start]} {label or ''} {rest[:1].upper() if rest[:1].isalpha() and reading.text[start].isupper() and reading.text[end - 1].isalpha() else rest[:1]}{rest[1:]}", start
    return re.sub(r" (?=[?!.,]( |$))|\"\s*\"", "", " ".join(text.split())).strip(" ,")


def _cut(reading: Reading, condition: Condition, kept: Sequence[Condition]) -> tuple[int, int]:
    """Of 'mit Sauna und Pool', the 'mit' stays and the 'und' goes."""
    tokens = reading.tokens
    before = [token for token in tokens if token.end <= condition.start][-1:]
    inside = [token for token in tokens if condition.start <= token.start < condition.end]
    after = [token for token in tokens if token.start >= condition.end][:2]
    if len(after) == 2 and after[0].role in _JOINTS and any(one.start == after[1].start for one in kept):
        start = next((token.start for token in inside if not token.role), condition.start)
        return (condition.start if after[1].role else start), after[1].start
    return (before[0].start if before and before[0].role in _JOINTS else condition.start), condition.end

