"""The contexts that a place in the text stands in: negated, nearby, included, and whatever a domain adds."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Hashable
from functools import lru_cache

from getess.knowledge import terms
from getess.knowledge.grammar import Grammar
from getess.knowledge.load import Knowledge
from getess.knowledge.ontology import Reach, Use
from getess.language.analysis import Analysis, Span
from getess.language.mentions import Mention
from getess.structure.document import Line, Zone

NEXT_WORDS = 3
MAX_REACH = 400
"""No word reaches further than this many characters, however long a sentence without stops may be."""

_FOOTER = Zone.FOOTER
_CLAUSE_END = re.compile(r"(?<!\d)[,;]|,(?!\d)|\s[-–|]\s|[()]")


class _Reaches:
    """How far the cues of one sentence reach. A sentence without stops may have thousands."""

    def __init__(self, reaches: list[tuple[str, Span]]) -> None:
        self._reaches = sorted(reaches, key=lambda reach: reach[1].start)
        self._starts = [span.start for _, span in self._reaches]
        self._longest = max((span.end - span.start for _, span in reaches), default=0)

    def over(self, position: int) -> set[str]:
        first, last = bisect_left(self._starts, position - self._longest), bisect_right(self._starts, position)
        return {iri for iri, span in self._reaches[first:last] if position < span.end}


class Contexts:
    def __init__(self, analysis: Analysis, page_wide: frozenset[str]) -> None:
        self._analysis, self._page_wide = analysis, page_wide
        self._contexts = analysis.knowledge.ontology.contexts
        self._sections: dict[Hashable, tuple[str, ...]] = {}
        self._cues: dict[Span, _Reaches] = {}

    def of_section(self, line: Line) -> tuple[str, ...]:
        """The contexts that the line's headings and the page open, nearest first."""
        key = (
            line.index if line.level else (line.heading, line.zone is _FOOTER)
        )  # Plain lines under a heading are alike.
        if (found := self._sections.get(key)) is None:
            if line.heading is not None:
                outer = self.of_section(self._analysis.document.lines[line.heading])
            else:
                outer = () if line.zone is _FOOTER else tuple(sorted(self._page_wide))
            own = [mention.term for mention in self._analysis.mentions(Use.HEADING, line)] if line.level else []
            found = self._sections[key] = self._unended(own, outer) if own or outer else ()
        return found

    def _unended(self, own: list[str], outer: tuple[str, ...]) -> tuple[str, ...]:
        return tuple({iri: None for iri in (*own, *outer) if self._contexts[iri].unless.isdisjoint(own or outer)})

    def at(self, target: Span | Mention) -> frozenset[str]:
        line = self._analysis.document.line_at(target.start)
        near = self._cues_in(self._analysis.sentence_at(target.start)).over(target.start)
        found = {*near, *self.of_section(line)}
        if isinstance(target, Mention) and target.plural:
            found.add(terms.PLURAL)
        if line.zone is Zone.QUOTATION:
            found.add(terms.QUOTATION)
        return frozenset(iri for iri in found if iri not in self._contexts or not self._contexts[iri].unless & near)

    def _cues_in(self, sentence: Span) -> _Reaches:
        if sentence not in self._cues:
            found = [
                (mention.term, Span(mention.start, mention.end))
                for mention in self._analysis.mentions(Use.CUE, sentence)
                if mention.term in self._contexts
            ]
            text = self._analysis.quote(sentence)
            for iri, grammar in _grammars_of_contexts(self._analysis.knowledge):
                for match in grammar.find(text):
                    found.append((iri, Span(sentence.start + match.start, sentence.start + match.end)))
            reaches = [(iri, self._reach(self._contexts[iri].reach, cue, sentence)) for iri, cue in found]
            self._cues[sentence] = _Reaches(reaches)
        return self._cues[sentence]

    def _reach(self, reach: Reach, cue: Span, sentence: Span) -> Span:
        text = self._analysis.document.text
        first, last = max(sentence.start, cue.start - MAX_REACH), min(sentence.end, cue.end + MAX_REACH)
        if reach is Reach.SENTENCE:
            return Span(first, last)
        if reach is Reach.REST:
            return Span(cue.start, last)
        if reach is Reach.CLAUSE:
            before = [stop.end() for stop in _CLAUSE_END.finditer(text, first, cue.start) if stop[0] != "("]
            stop = _CLAUSE_END.search(text, cue.end, last)
            return Span(before[-1] if before else first, stop.start() if stop else last)
        if reach is Reach.NEXT_WORDS:
            stop = _CLAUSE_END.search(text, cue.end, last)
            rest = text[cue.end : stop.start() if stop else last]
            return Span(cue.start, cue.end + len(" ".join(rest.split(" ")[: NEXT_WORDS + 1])))
        if reach is Reach.FOLLOWING:
            found = self._analysis.knowledge.grammars["governed"].find(text[cue.end : last])
            return Span(cue.start, cue.end + (found[0].end if found else 0))
        return cue  # Labels and cards are a matter of layout, which their readers know.


@lru_cache(maxsize=4)
def _grammars_of_contexts(knowledge: Knowledge) -> list[tuple[str, Grammar]]:
    contexts = (context for context in knowledge.ontology.contexts.values() if context.reach is not Reach.CARD)
    return [(context.iri, knowledge.grammars[name]) for context in contexts for name in context.grammars]
