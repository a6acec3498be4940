"""People's names, with their titles apart."""

from functools import lru_cache

from getess.knowledge.grammar import Found
from getess.knowledge.spelling import plain, plain_words, searchable
from getess.language.dictionary import is_known, lemma_of
from getess.language.values.value import Parsed, Scalar, Scope

UNKNOWN_WORD_WEIGHT, DOUBTFUL_WEIGHT = 0.8, 0.5
"""For capitalised words with no title or listed given name, by whether they are common words."""
MAX_HONOURS_LENGTH = 4
SHORT_WORD = 5
"""With an ending added, a word as short as this is often just another word."""


def parse_person(found: Found, scope: Scope) -> Parsed | None:
    if not found.fields.get("name", "").strip():
        return None
    words = _in_order(f"{found.fields['name']} {found.fields.get('family', '')}".split(), scope)
    name = " ".join(word.title() if word.isupper() and not word.endswith(".") else word for word in words)
    fields: dict[str, Scalar] = {"name": name}
    if title := found.fields.get("title", "").strip(" ,"):
        fields["title"] = title
    certain = title or found.fields.get("salutation") or _is_given(words[0], scope)
    weight = 1.0 if certain else _weight_of_unlisted(words)
    parts = plain_words(name)
    # Middle names and initials come and go.
    return Parsed(name, fields, weight=weight, key=f"{plain(words[0])} {parts[-1]}") if weight and parts else None


def _is_given(word: str, scope: Scope) -> bool:
    return searchable(word.partition("-")[0]) in scope.grammars.words("given_name")


def _in_order(words: list[str], scope: Scope) -> list[str]:
    """Given name first, and without the letters of honours and degrees after the name."""
    if len(words) > 2 and words[-1].isupper() and len(words[-1]) <= MAX_HONOURS_LENGTH and not words[-2].isupper():
        words = words[:-1]
    shouted = len(words) == 2 and words[0].isupper() and words[0].isalpha() and not words[1].isupper()
    return words[::-1] if shouted and len(words[0]) > MAX_HONOURS_LENGTH else words


def _weight_of_unlisted(words: list[str]) -> float:
    first, last = words[0].rstrip("-").rpartition("-")[2].title(), words[-1].title()
    if first.endswith(".") or not is_known(first, "de"):
        return UNKNOWN_WORD_WEIGHT
    if _is_common(first):
        return DOUBTFUL_WEIGHT if len(first) <= SHORT_WORD and not is_known(last, "de") else 0.0
    return DOUBTFUL_WEIGHT if _is_common(last) else UNKNOWN_WORD_WEIGHT


@lru_cache(maxsize=10_000)
def _is_common(word: str) -> bool:
    """German dictionaries hold names too, but only common words inflect."""
    if not is_known(word, "de"):
        return False
    return lemma_of(word, "de") != word or any(is_known(word + end, "de") for end in ("n", "en", "e"))
