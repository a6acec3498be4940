"""The noun phrase that a piece of an enumeration begins or ends with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from getess.knowledge.lexicon import COMPOUNDING_LANGUAGE
from getess.knowledge.ontology import Use
from getess.language.analysis import Analysis, Span
from getess.language.phrases import MAX_MODIFIERS
from getess.workbench.suggest.vocabulary import WORD, Vocabulary, is_in_dictionary, language_of, lemma

MIN_LETTERS, MAX_LETTERS = 3, 40
NEARBY = 150
MAX_WORDS = 3
"""In a language whose nouns have no capital: 'ironing board'."""

_TOKEN = re.compile(r"\w+(?:[-'’.]\w+)*-?")


@dataclass(frozen=True, slots=True)
class Noun:
    span: Span
    concepts: tuple[str, ...] = ()
    word: str | None = None
    """Its lemma, where it is neither known nor a name."""


@dataclass(frozen=True, slots=True)
class Piece:
    first: Noun | None
    last: Noun | None
    """The same as the first where the piece is nothing else."""


class NounFinder:
    def __init__(self, analysis: Analysis, vocabulary: Vocabulary) -> None:
        self._analysis, self._vocabulary, self._language = analysis, vocabulary, language_of(analysis)
        self._has_capitals = self._language == COMPOUNDING_LANGUAGE
        self._prepositions = analysis.knowledge.grammars.words("preposition")

    def piece(self, span: Span) -> Piece:
        tokens = [Span(*match.span()) for match in _TOKEN.finditer(self._analysis.document.text, span.start, span.end)]
        runs: list[list[Span]] = []
        for token in filter(self._is_nominal, tokens):
            if runs and self._analysis.quote(Span(runs[-1][-1].end, token.start)) == " ":
                runs[-1].append(token)
            else:
                runs.append([token])
        if not runs:
            return Piece(None, None)
        lead = [self._analysis.quote(token).lower() for token in tokens if token.start < runs[0][0].start]
        # More stop words than an article begin a clause: 'Zimmer, die keine Wünsche offen lassen'.
        is_clause = sum(self._vocabulary.is_stop_word(word, self._language) for word in lead) > 1
        opens = len(lead) <= MAX_MODIFIERS and self._prepositions.isdisjoint(lead) and not is_clause
        return Piece(
            self._noun(runs[0], span) if opens else None,
            self._noun(runs[-1], span) if runs[-1][-1] == tokens[-1] else None,
        )

    def _is_nominal(self, token: Span) -> bool:
        word, language = self._analysis.quote(token), self._language
        if self._analysis.mentions(Use.CONCEPT, token):
            return True
        if word[0].isdigit() or self._vocabulary.is_stop_word(word, language):
            return False
        if self._vocabulary.is_praise(word, language):
            return False
        return not self._has_capitals or (word[0].isupper() and not lemma(word, language).islower())

    def _noun(self, run: Sequence[Span], piece: Span) -> Noun:
        analysis, span = self._analysis, Span(run[0].start, run[-1].end)
        reaching = [m for m in analysis.mentions(Use.CONCEPT, Span(piece.start, span.end)) if m.end > span.start]
        if reaching:
            # In 'Hotel Linde' a name follows, and the concept is only its beginning.
            named = self._has_capitals and reaching[-1].end < run[-1].start
            return Noun(span, () if named else tuple(m.term for m in reaching if m.start == reaching[-1].start))
        words = [analysis.quote(token) for token in run]
        if len(words) > (1 if self._has_capitals else MAX_WORDS) or not all(map(self._is_common, words)):
            return Noun(span)
        if self._is_known(span) or not MIN_LETTERS <= span.end - span.start <= MAX_LETTERS:
            return Noun(span)
        if not self._has_capitals:
            if any(word.istitle() for word in words) and not self._may_have_capitals(span):
                return Noun(span)
            words = [word if word.isupper() and len(word) <= MIN_LETTERS else word.lower() for word in words]
        return Noun(span, word=" ".join((*words[:-1], self._singular(words[-1]))))

    def _is_common(self, word: str) -> bool:
        is_word = all(part.isalpha() for part in word.split("-")) and is_in_dictionary(word, self._language)
        return is_word and not self._vocabulary.is_name(word)

    def _is_known(self, span: Span) -> bool:
        """As an ambiguous word that does not count here, or as a label."""
        uses = (Use.AMBIGUOUS, Use.INDICATOR)
        return any(m.end >= span.end for use in uses for m in self._analysis.mentions(use, span))

    def _may_have_capitals(self, span: Span) -> bool:
        """Lists are often written so, with the known words too; in prose, capitals mark a name."""
        document = self._analysis.document
        line = document.line_at(span.start)
        around = Span(max(line.start, span.start - NEARBY), min(line.end, span.end + NEARBY))
        is_first = not WORD.search(document.text, line.start, span.start)
        return is_first or all(document.text[m.start].isupper() for m in self._analysis.mentions(Use.CONCEPT, around))

    def _singular(self, word: str) -> str:
        """A lemma of another part of speech would be no label: 'heating' is not 'heat'."""
        found = lemma(word, self._language)
        if self._has_capitals:
            return found if found[0].isupper() else word
        return found.lower() if word.endswith("s") else word
