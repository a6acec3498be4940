"""What a word is by itself: a stop word, a name, a modifier or a noun."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

import simplemma

from getess.abstracts.survey import Survey
from getess.knowledge.grammar import Grammars
from getess.knowledge.lexicon import COMPOUNDING_LANGUAGE
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Use
from getess.knowledge.spelling import plain_words
from getess.language.analysis import Analysis

MIN_HEAD_LETTERS = 3
MAX_ABBREVIATION_LETTERS = 4
MAX_SAMPLE = 20
TIME_LISTS = ("weekday", "month_name", "relative_day", "every_day", "working_days", "weekend")
STOP_LISTS = ("function_word", "preposition", "conjunction", "unit_word", *TIME_LISTS)
NAME_LISTS = ("given_name", "salutation", "country", "town_region")

WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")


class Vocabulary:
    """For the pages of one site, whose own names are no words."""

    def __init__(self, site: Survey, grammars: Grammars) -> None:
        self._grammars = grammars
        self._own_names = {word for name in _names_in_addresses(site, grammars) for word in plain_words(name)}

    def is_stop_word(self, word: str, language: str | None) -> bool:
        lower = word.lower()
        return lower in _stop_words(language) or any(lower in self._grammars.words(name) for name in STOP_LISTS)

    def is_name(self, word: str) -> bool:
        listed = any(word.lower() in self._grammars.words(name) for name in NAME_LISTS)
        return word[0].isupper() and (listed or self._own_names.issuperset(plain_words(word)))

    def names_a_time(self, word: str) -> bool:
        parts = word.lower().split("-")
        return all(any(part in self._grammars.words(name) for name in TIME_LISTS) for part in parts)

    def is_praise(self, word: str, language: str | None) -> bool:
        return lemma(word.lower(), language) in self._grammars.words("praise")


def _names_in_addresses(site: Survey, grammars: Grammars) -> Iterable[str]:
    names = [grammar.name for grammar in grammars.by_name.values() if grammar.type == "address"]
    values = (value for reading in site.readings for name in names for value in reading.scanner.everywhere(name))
    return (str(value.parsed.fields.get("city", "")) for value in values)


def language_of(analysis: Analysis) -> str | None:
    """A bare list has no function words to tell by, but the ontology's words on it have their languages."""
    if analysis.language:
        return analysis.language
    languages = _languages(analysis.knowledge)
    found = (m for use in (Use.CONCEPT, Use.INDICATOR) for m in analysis.mentions(use)[:MAX_SAMPLE])
    counts = Counter(languages[m.label] for m in found if m.label in languages)
    return max(counts, key=counts.__getitem__, default=None)


@lru_cache(maxsize=4)
def _languages(knowledge: Knowledge) -> dict[str, str]:
    return {word.text: word.language for word in knowledge.ontology.words if word.language}


@cache
def _stop_words(language: str | None) -> frozenset[str]:
    from spacy.util import get_lang_class

    if language and language.isalpha():
        with suppress(ImportError):  # A page may declare anything as its language.
            return frozenset(get_lang_class(language).Defaults.stop_words)
    return frozenset()


@lru_cache(maxsize=20_000)
def lemma(word: str, language: str | None) -> str:
    """Only where the engine finds inflected forms, so that the lemma finds the word again."""
    if language not in (COMPOUNDING_LANGUAGE, "en"):
        return word
    first, hyphen, last = word.rpartition("-")
    return first + hyphen + (last and simplemma.lemmatize(last, lang=language))


@lru_cache(maxsize=20_000)
def is_in_dictionary(word: str, language: str | None) -> bool:
    """Or it ends in such a word, or is an abbreviation. What is left is mostly a name."""
    last = word.rpartition("-")[2]
    if language not in (COMPOUNDING_LANGUAGE, "en") or (last.isupper() and len(last) <= MAX_ABBREVIATION_LETTERS):
        return True
    starts = range(MIN_HEAD_LETTERS, len(last) - MIN_HEAD_LETTERS) if language == COMPOUNDING_LANGUAGE else ()
    return any(simplemma.is_known(last[start:], lang=language) for start in (0, *starts))
