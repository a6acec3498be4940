"""Words as the index holds them: stems in the language of their page."""

import re
from functools import cache, lru_cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

WORD = re.compile(r"[^\W_]+")

# Not the "ue" of "neue", "Bauer" or "Quelle".
_SPELT_OUT = re.compile("ae|oe|(?<![aeq])ue")
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_WITHOUT_UMLAUTS = str.maketrans({umlaut: pair for pair, umlaut in _UMLAUTS.items()})


def page_stems(text: str, language: str | None) -> list[str]:
    """A page in a third language is read as a German one: a word is still found as it is written."""
    return _english(text) if language == "en" else _german(text)


@lru_cache(maxsize=4096)
def query_stems(text: str) -> tuple[tuple[str, ...], ...]:
    """Each way in which a page may hold these words, since a few typed words do not tell their language."""
    lower = text.lower()
    ways = (_german(lower), *map(_english, (lower, _with_umlauts(lower), lower.translate(_WITHOUT_UMLAUTS))))
    return tuple(dict.fromkeys(tuple(stems) for stems in ways if stems))


def _german(text: str) -> list[str]:
    return _analyzer("german").analyze(_with_umlauts(text.lower()))


def _english(text: str) -> list[str]:
    return _analyzer("english").analyze(text.lower())


def _with_umlauts(text: str) -> str:
    return _SPELT_OUT.sub(lambda found: _UMLAUTS[found[0]], text)


@cache
def _analyzer(language: str) -> TextAnalyzer:
    return TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.ascii_fold()).filter(Filter.stemmer(language)).build()
