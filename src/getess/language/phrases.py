"""Sentences, coordination and prepositional phrases, from spaCy's tokens and its Matcher."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from getess.frozen import frozen
from getess.knowledge.grammar import Grammars
from getess.knowledge.lexicon import COMPOUNDING_LANGUAGE

if TYPE_CHECKING:
    from spacy.tokenizer import Tokenizer

DEFAULT_LANGUAGE = "de"
MAX_MODIFIERS = 3
"""Words between a preposition or conjunction and its noun: 'mit einem großen, sonnigen Balkon'."""
MAX_GAP_LENGTH = 70
MAX_WORD_LENGTH = 200
"""In a longer run without a space, no sentence begins after so many characters."""
MAX_WORDS_KEPT = 100_000

_STOPS = frozenset(".!?")
_WORD, _WORD_WITH_A_STOP = re.compile(r"\S+"), re.compile(r"(?<!\S)[^\s.!?]*+[.!?]\S*")
_PLAIN = ((0, False, False),)
_INNER_STOP = re.compile(r"[.!?]\S?\s")


@frozen
class Joint:
    """How a noun phrase hangs on the one before it."""

    coordinated: bool = False
    preposition: str | None = None


class Phraser:
    def __init__(
        self, language: str, abbreviations: Sequence[str], prepositions: Sequence[str], conjunctions: Sequence[str]
    ) -> None:
        import spacy  # Takes over a second, and a page without prose never needs it.
        from spacy.matcher import Matcher

        self._nlp = spacy.blank(language)
        tokenizer = cast("Tokenizer", self._nlp.tokenizer)
        # German tokenisation keeps the stop on any number, as an ordinal's. A year is none.
        suffixes = [r"(?<=\d{4})\.", *(self._nlp.Defaults.suffixes or ())]
        tokenizer.suffix_search = spacy.util.compile_suffix_regex(suffixes).search
        for abbreviation in " ".join(abbreviations).split():
            for spelling in {abbreviation, abbreviation.capitalize()}:
                tokenizer.add_special_case(spelling, [{"ORTH": spelling}])
        word = {"LOWER": {"NOT_IN": [*prepositions, *conjunctions, ":", ";"]}}
        words = [{**word, "OP": "?"}] * MAX_MODIFIERS
        self._matcher = Matcher(self._nlp.vocab)
        self._matcher.add("preposition", [[{"LOWER": {"IN": list(prepositions)}}, *words]])
        self._matcher.add("conjunction", [[{"LOWER": {"IN": list(conjunctions)}}, *words]])
        self._prepositions = frozenset(prepositions)
        self._nouns_are_capitalised = language == COMPOUNDING_LANGUAGE
        self.joint = lru_cache(maxsize=20_000)(self._joint)
        self._tokens = lru_cache(maxsize=20_000)(self._tokenised)

    def sentences(self, text: str) -> list[tuple[int, int]]:
        """One begins at the first token after a stop that is no punctuation. Only words at stops are tokenised."""
        spans, start, position, ended = [], 0, 0, False
        while found := (_WORD if ended else _WORD_WITH_A_STOP).search(text, position):
            word, position = found[0], found.end()
            for offset, is_a_stop, is_punctuation in _PLAIN if word.isalnum() else self._tokens(word[:MAX_WORD_LENGTH]):
                if ended and not is_a_stop and not is_punctuation:
                    end = found.start() + offset
                    spans.append((start, end - (text[end - 1] == " ")))
                    start, ended = end, False
                else:
                    ended = ended or is_a_stop
        return [*spans, (start, len(text))]

    @property
    def is_bloated(self) -> bool:
        """spaCy keeps every word that it has seen."""
        return len(self._nlp.vocab) > MAX_WORDS_KEPT

    def _tokenised(self, word: str) -> tuple[tuple[int, bool, bool], ...]:
        return tuple((token.idx, token.text in _STOPS, token.is_punct) for token in self._nlp.tokenizer(word))

    def _joint(self, gap: str) -> Joint:
        tokens = self._nlp.make_doc(gap)
        last = [span for span in self._matcher(tokens, as_spans=True) if span.end == len(tokens)]
        if not last:
            return Joint()
        if last[0].label_ == "preposition":
            return Joint(preposition=last[0][0].lower_)
        governing = [token for token in tokens if token.lower_ in self._prepositions]
        if governing and all(token.is_lower or token.is_punct for token in tokens[governing[-1].i :]):
            return Joint(preposition=governing[-1].lower_ if self._nouns_are_capitalised else None)  # Only adjectives.
        return Joint(coordinated=not governing)


_shared_phraser = lru_cache(maxsize=16)(Phraser)
"""Most domains add none of its words."""


@lru_cache(maxsize=64)
def _phraser(language: str | None, grammars: Grammars) -> Phraser:
    language = language if language and language in grammars.languages("preposition") else DEFAULT_LANGUAGE
    lists = grammars.meanings("abbreviation"), grammars.words("preposition"), grammars.words("conjunction")
    return _shared_phraser(language, *(tuple(sorted(words)) for words in lists))


def _for(language: str | None, grammars: Grammars) -> Phraser:
    phraser = _phraser(language, grammars)
    if phraser.is_bloated:
        _phraser.cache_clear()
        _shared_phraser.cache_clear()
    return phraser


def split_sentences(text: str, language: str | None, grammars: Grammars) -> list[tuple[int, int]]:
    return _for(language, grammars).sentences(text) if _INNER_STOP.search(text) else [(0, len(text))]


def join_phrases(text: str, spans: Sequence[tuple[int, int]], language: str | None, grammars: Grammars) -> list[Joint]:
    """For each span but the first, its joint to the span before it."""
    gaps = (" ".join(text[end:start].split()) for (_, end), (start, _) in pairwise(spans))
    return [_for(language, grammars).joint(gap) if 0 < len(gap) <= MAX_GAP_LENGTH else Joint() for gap in gaps]
