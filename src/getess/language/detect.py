"""The language of a page."""

from getess.knowledge.grammar import Grammars
from getess.structure.document import Document

SAMPLE_LENGTH = 6000
MIN_FUNCTION_WORDS = 3
MIN_SHARE = 0.25
"""To overrule a declared third language, which has some of the same short words."""


def detect_language(document: Document, grammars: Grammars) -> str | None:
    """By its function words. Templates so often declare the wrong language that `lang` only settles bare pages."""
    middle = max(0, len(document.text) - SAMPLE_LENGTH) // 2
    words = document.text[middle : middle + SAMPLE_LENGTH].lower().split()
    count, language = max(
        (sum(map(grammars.words("function_word", language).__contains__, words)), language)
        for language in grammars.languages("function_word")
    )
    declared = document.declared_language
    foreign = declared and declared not in grammars.languages("function_word") and count < MIN_SHARE * len(words)
    return language if count >= MIN_FUNCTION_WORDS and not foreign else declared or (language if count else None)
