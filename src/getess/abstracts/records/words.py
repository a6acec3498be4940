"""The ontology's words in the lines of records. Lines repeat, so each text is searched once a page."""

import re

from getess.abstracts.reading import Reading
from getess.abstracts.records.kind import Kind
from getess.language.mentions import Mention, find_mentions

MAX_SEARCHED = 1200
"""Of a longer line, the rest is not searched."""
MIN_SMALL_WORDS = 3

_SMALL_WORD = re.compile(r"\b[a-zäöüß]{2,}\b")


class Words:
    def __init__(self, reading: Reading, kind: Kind) -> None:
        self._analysis, self._foreign = reading.analysis, kind.foreign
        self._found: dict[str, list[Mention]] = {}

    def in_text(self, text: str) -> list[Mention]:
        if text not in self._found:
            knowledge = self._analysis.knowledge
            self._found[text] = find_mentions(
                text[:MAX_SEARCHED], None, knowledge, in_record=True, without=self._foreign
            )
        return self._found[text]

    def between(self, start: int, end: int) -> list[Mention]:
        found = self.in_text(self._analysis.document.text[start:end])
        return [Mention(start + m.start, start + m.end, m.term, m.use, m.lemma, m.label, m.plural) for m in found]


def is_sentence(text: str) -> bool:
    return text.endswith((".", "!", "?", "…")) and has_small_words(text)


def has_small_words(text: str) -> bool:
    """As many as a clause has, and a name or a label has not."""
    return len(_SMALL_WORD.findall(text, 0, MAX_SEARCHED // 4)) >= MIN_SMALL_WORDS
