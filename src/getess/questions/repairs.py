"""Other questions to try: with a word spelt otherwise, or with a condition less."""

import re
from collections.abc import Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from getess.questions.plan import Condition, HasText, IsA, Plan
from getess.questions.question import Question
from getess.questions.values import StoredValues
from getess.questions.vocabulary import AMBIGUOUS, Vocabulary
from getess.questions.words import JOINTS, Role, key_of

MIN_LETTERS = 4
LETTERS_PER_SLIP = 5
MAX_SLIPS = 2

_WORD_LISTS = ("question_word", "question_day", "month_name", "weekday", "currency")


def near_word(word: str, language: str, vocabulary: Vocabulary, values: StoredValues) -> str | None:
    entries = sorted(vocabulary.entries, key=lambda entry: (entry.language not in (language, None), -entry.weight))
    own = [entry.text.strip("*") for entry in entries if entry.weight > AMBIGUOUS]
    own += (one for name in _WORD_LISTS for one in vocabulary.wording.grammars.meanings(name))
    stored = dict.fromkeys(texts for shape in vocabulary.shapes for texts in values.all_of(shape))
    return _nearest(word, [own, *(texts.words for texts in stored)])


def near_value(test: HasText, concept: str, values: StoredValues) -> str | None:
    """For a town or a name that the store lacks."""
    texts = [values.of(concept, match.route) for match in test.matches]

    def corrected(word: re.Match[str]) -> str:
        is_known = any(one.has_word(key_of(word[0])) for one in texts)
        return word[0] if is_known else _nearest(word[0], [one.words for one in texts]) or word[0]

    return None if (words := re.sub(r"[^\W\d_]+", corrected, test.text)) == test.text else words


def _nearest(word: str, lists: Iterable[Sequence[str]]) -> str | None:
    """Of equally near ones, the first."""
    if len(word) < MIN_LETTERS or not word.isalpha():
        return None
    slips = min(max(len(word) // LETTERS_PER_SLIP, 1), MAX_SLIPS)
    found = (
        process.extractOne(word, one, scorer=OSA.distance, processor=str.lower, score_cutoff=slips) for one in lists
    )
    best = min((one for one in found if one), key=lambda one: one[1], default=None)
    return best[0] if best and best[1] else None


def droppable(plan: Plan) -> list[Condition]:
    """Not the word for the class, and not the name that something is asked about."""

    def is_needed(condition: Condition) -> bool:
        test = condition.plain
        is_the_topic = bool(plan.asked) or plan.is_yes_or_no or len(plan.conditions) == 1
        return test == IsA(plan.shape.concept.iri) or (isinstance(test, HasText) and test.is_a_name and is_the_topic)

    return list({(one.start, one.end): one for one in plan.conditions if not is_needed(one)}.values())


def without(question: Question, plan: Plan, dropped: Sequence[Condition], things: str) -> str:
    """The question as it reads without these. A class gives way to `things`, the word for all of its sort."""
    text, done = question.text, len(question.text)
    kept = [condition for condition in plan.conditions if condition not in dropped]
    for condition in sorted(dropped, key=lambda one: -one.start):
        is_a_class = not condition.negated and all(isinstance(test, IsA) for test in condition.tests)
        start, end = (condition.start, condition.end) if is_a_class else _cut(question, condition, kept)
        rest = text[min(end, done) :]
        if rest[:1].isalpha() and text[end - 1].isalpha() and text[start].isupper():  # The head of a compound.
            rest = rest[0].upper() + rest[1:]
        text, done = f"{text[:start]} {things if is_a_class else ''} {rest.lstrip('-')}", start
    return " ".join(re.sub(r'(?<!\s)\s+(?=[?!.,](\s|$))|["„“]\s+["“”]', "", text).split()).strip(" ,")


def _cut(question: Question, condition: Condition, kept: Sequence[Condition]) -> tuple[int, int]:
    before = [token for token in question.tokens if token.end <= condition.start]
    inside = [token for token in question.tokens if condition.start <= token.start < condition.end]
    after = [token for token in question.tokens if token.start >= condition.end][:2]
    if len(after) == 2 and after[0].role in JOINTS and any(one.start == after[1].start for one in kept):
        # Of "mit Sauna und Pool", the "mit" stays and the "und" goes.
        start = next((token.start for token in inside if not token.role), condition.start)
        return (condition.start if after[1].role else start), after[1].start
    start, is_before_a_noun = condition.start, bool(after) and not after[0].role
    while before and not is_before_a_noun and before[-1].role is Role.FILLER:
        start = before.pop().start
    return (before[-1].start if before and before[-1].role in JOINTS else start), condition.end
