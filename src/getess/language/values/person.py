"""People's names, with their titles apart."""

import re
from functools import lru_cache

import simplemma

from getess.knowledge.grammar import Found
from getess.knowledge.spelling import plain_words
from getess.language.values.value import Parsed, Scalar, Scope

UNKNOWN_WORD_WEIGHT, DICTIONARY_WORD_WEIGHT = 0.8, 0.5
"""For capitalised words with no title or listed given name, by what the first of them is."""
SHORT_WORD = 4
"""With an ending added, a word as short as this is often just another word."""


def parse_person(found: Found, scope: Scope) -> Parsed | None:
    words = f"{found.fields['name']} {found.fields.get('family', '')}".split()
    name = " ".join(word.title() if word.isupper() and len(word) > len("A.") else word for word in words)
    fields: dict[str, Scalar] = {"name": name}
    if title := found.fields.get("title", "").strip(" ,"):
        fields["title"] = title
    given = re.split(r"[-\s]", name)[0].lower()
    certain = title or found.fields.get("salutation") or given in scope.grammars.words("given_name")
    weight = 1.0 if certain else _weight_of_unlisted(words[0].rpartition("-")[2].title())
    parts = plain_words(name)
    # Middle names and initials come and go.
    return Parsed(name, fields, weight=weight, key=f"{parts[0]} {parts[-1]}") if weight and parts else None


@lru_cache(maxsize=10_000)
def _weight_of_unlisted(word: str) -> float:
    """German dictionaries hold some given names too, but no plurals of them."""
    if word.endswith(".") or not simplemma.is_known(word, "de"):
        return UNKNOWN_WORD_WEIGHT
    lemma = simplemma.lemmatize(word, "de")
    inflects = any(simplemma.is_known(word + ending, "de") for ending in ("n", "en", "e"))
    return 0.0 if lemma != word or (inflects and len(word) > SHORT_WORD) else DICTIONARY_WORD_WEIGHT
