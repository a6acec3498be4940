"""A document with its language analysed: mentions at once, sentences where they are asked for."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from operator import attrgetter

from getess.frozen import frozen
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Use
from getess.language.detect import detect_language
from getess.language.mentions import Mention, find_mentions
from getess.language.passages import passage_of
from getess.language.phrases import split_sentences
from getess.structure.document import Document, Line
from getess.structure.tables import Grid

MAX_LIST_ITEM_LENGTH = 40
LIST_NEIGHBOURS = 2

_start = attrgetter("start")
_USES = tuple(Use)


@frozen
class Span:
    start: int
    end: int

    def holds(self, position: int) -> bool:
        return self.start <= position < self.end


class Analysis:
    def __init__(self, document: Document, knowledge: Knowledge) -> None:
        self.document, self.knowledge = document, knowledge
        self.language = detect_language(document, knowledge.grammars)
        self._by_use: dict[Use, list[Mention]] = defaultdict(list)
        self._passages: dict[int, range] = {}
        self._sentences: dict[int, list[Span]] = {}
        for mention in find_mentions(document.text, self.language, knowledge):
            self._by_use[mention.use].append(mention)
        self.index()
        meant = [mention for mention in self._by_use[Use.AMBIGUOUS] if self._stands_among_its_like(mention)]
        if meant:
            self._by_use[Use.CONCEPT] = sorted(self._by_use[Use.CONCEPT] + meant, key=_start)
            self.index()

    def index(self) -> None:
        self._starts = {use: [*map(_start, self._by_use[use])] for use in _USES}

    def mentions(self, use: Use, within: Span | Line | None = None) -> list[Mention]:
        found = self._by_use[use]
        if within is None:
            return found
        starts = self._starts[use]
        return found[bisect_left(starts, within.start) : bisect_left(starts, within.end)]

    def quote(self, span: Span | Mention) -> str:
        return self.document.text[span.start : span.end]

    def sentences(self, line: Line) -> list[Span]:
        """The sentences of the passage that the line is part of."""
        passage = self.passage(line)
        if passage.start not in self._sentences:
            start, end = self.document.lines[passage[0]].start, self.document.lines[passage[-1]].end
            spans = split_sentences(self.document.text[start:end], self.language, self.knowledge.grammars)
            self._sentences[passage.start] = [Span(start + first, start + last) for first, last in spans]
        return self._sentences[passage.start]

    def sentence_at(self, position: int) -> Span:
        sentences = self.sentences(self.document.line_at(position))
        return sentences[max(0, bisect_left(sentences, position + 1, key=_start) - 1)]

    def passage(self, line: Line) -> range:
        return passage_of(line, self.document, self.knowledge.grammars, self._passages)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.document)

    def _stands_among_its_like(self, mention: Mention) -> bool:
        """An ambiguous word counts beside a kindred concept, unless it begins a name such as a town's."""
        lines, concepts = self.document.lines, self.knowledge.ontology.concepts
        line = self.document.line_at(mention.start)
        after = self.document.text[mention.end : min(mention.end + 3, line.end)]
        if (
            after[:1] == " "
            and after[1:].istitle()
            and not self.mentions(Use.CONCEPT, Span(mention.end, mention.end + 2))
        ):
            return False
        reach = LIST_NEIGHBOURS if len(line.text) <= MAX_LIST_ITEM_LENGTH else 0
        around = Span(lines[max(0, line.index - reach)].start, lines[min(len(lines) - 1, line.index + reach)].end)
        kin = set(concepts[mention.term].ancestors)
        others = [
            other for other in self.mentions(Use.CONCEPT, around) if kin.intersection(concepts[other.term].ancestors)
        ]
        return bool(others) and (bool(reach) or any(self.sentence_at(mention.start).holds(o.start) for o in others))
