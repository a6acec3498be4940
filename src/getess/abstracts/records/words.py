"""The ontology's words in the lines of records. Lines repeat, so a text is seldom searched twice."""

import re
from collections.abc import Sequence
from functools import lru_cache

from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.language.mentions import Mention, find_mentions

MAX_SEARCHED = 1200
"""Of a longer line, the rest is not searched."""
MIN_SMALL_WORDS = 3

_SMALL_WORD = re.compile(r"\b[a-zäöüß]{2,}\b")


class Words:
    def __init__(self, reading: Reading, kind: Kind) -> None:
        self._text, self._kind = reading.document.text, kind

    def in_text(self, text: str) -> Sequence[Mention]:
        return words_in(text[:MAX_SEARCHED], self._kind)

    def between(self, start: int, end: int) -> list[Mention]:
        found = words_in(self._text[start:end][:MAX_SEARCHED], self._kind)
        return (
            [Mention(start + m.start, start + m.end, m.term, m.use, m.lemma, m.label, m.plural) for m in found]
            if found
            else []
        )


@lru_cache(maxsize=4096)
def words_in(text: str, kind: Kind) -> Sequence[Mention]:
    return find_mentions(text, None, kind.knowledge, in_record=True, without=kind.foreign)


def is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", "…")) and has_small_words(text)


def has_small_words(text: str) -> bool:
    """As many as a clause has, and a name or a label has not."""
    return len(_SMALL_WORD.findall(text, 0, MAX_SEARCHED // 4)) >= MIN_SMALL_WORDS
