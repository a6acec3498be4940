"""A text as terms: the stems of its words, without the stop words."""

import re
import threading
from functools import cache, lru_cache

from Stemmer import Stemmer

from getess.knowledge.domains import GRAMMAR_FOLDER
from getess.knowledge.grammar_files import read_grammar_file
from getess.structure.text import visible

LANGUAGES = ("de", "en")
"""A text without stop words counts as one of the first."""
MAX_WORD_LENGTH = 40
"""What is longer is a key, a digest or text that lost its spaces."""
LANGUAGE_SAMPLE = 1000

_WORD = re.compile(rf"\b[^\W\d_][^\W_]{{1,{MAX_WORD_LENGTH - 1}}}\b")
_STEMMING = threading.Lock()  # A stemmer has a state.


def terms(text: str) -> list[str]:
    """In the order of the text."""
    return [term for _, term in words_and_terms(text)]


def words_and_terms(text: str) -> list[tuple[str, str]]:
    """Each word that is no stop word, as it is written and as a term."""
    words = _words(text)
    language = _language(words)
    return [(word, term) for word in words if (term := _term(word, language))]


def language_of(text: str) -> str:
    return _language(_words(text))


def stem(word: str, language: str) -> str:
    """In lower case. The German stemmer also folds `ä` and `ae` to `a`, and `ß` to `ss`."""
    with _STEMMING:
        return str(_stemmer(language).stemWord(word.casefold()))


@cache
def stop_words(language: str) -> frozenset[str]:
    """In lower case, with `ss` for `ß`."""
    listed = read_grammar_file(GRAMMAR_FOLDER / language / "stop-words.toml")["words"]["stop_word"]
    return frozenset(word.strip().casefold() for word in listed.split(","))


def _words(text: str) -> list[str]:
    return _WORD.findall(visible(text).replace("_", " "))


def _language(words: list[str]) -> str:
    sample = [word.casefold() for word in words[:LANGUAGE_SAMPLE]]
    return max(LANGUAGES, key=lambda language: sum(map(stop_words(language).__contains__, sample)))


@lru_cache(maxsize=1 << 17)
def _term(word: str, language: str) -> str:
    return "" if word.casefold() in stop_words(language) else stem(word, language)


@cache
def _stemmer(language: str) -> Stemmer:
    return Stemmer(language, 0)  # Without its own cache: `_term` has one.
