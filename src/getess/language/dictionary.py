"""Lemmas and known words, from simplemma's dictionaries.

Unpacking the German one takes seconds and 150 MB, so simplemma keeps it as a trie in the user's cache folder.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simplemma import Lemmatizer
    from simplemma.strategies import DictionaryLookupStrategy


def lemma_of(word: str, language: str) -> str:
    return _dictionaries()[0].lemmatize(word, language)


@lru_cache(maxsize=10_000)
def is_known(word: str, language: str) -> bool:
    """The word's accents must be composed, as they are in a page's text."""
    return bool(word) and _dictionaries()[1].get_lemma(word, language) is not None


@cache
def _dictionaries() -> "tuple[Lemmatizer, DictionaryLookupStrategy]":
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy, TrieDictionaryFactory

    tries = TrieDictionaryFactory()
    lemmatizer = Lemmatizer(cache_max_size=10_000, lemmatization_strategy=DefaultStrategy(dictionary_factory=tries))
    return lemmatizer, DictionaryLookupStrategy(tries)
