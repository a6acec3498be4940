"""The concept mentions of a sentence as phrases: each with the node it stands for and its joint to the others."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import groupby

from getess.abstracts import trace
from getess.abstracts.claims import Node, words_of
from getess.abstracts.naming import is_filler, name_around
from getess.abstracts.reading import Reading
from getess.abstracts.subject import Subject
from getess.abstracts.trace import Cause
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.ontology import Concept, Use
from getess.knowledge.spelling import plain, plain_words
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.language.phrases import Joint, join_phrases
from getess.structure.document import Line, Zone

MAX_LABEL_LENGTH = 60
MAX_WORDS_BEFORE_HEAD = 2
MAX_PHRASES = 60
"""A sentence with more concepts is a list of keywords, and is read no further."""

_LABEL_END = re.compile(
    r"[,:;(|€£$]|\s[-–]\s|\.{2}|\s\d+(?:[.,-]|\s?(?:€|[A-Za-z]{2}|m²))|\s\d{2,}|\s[a-zäöü]|\s[&+]\s"
)


@frozen
class Phrase:
    mention: Mention
    node: Node
    name: str
    group: int
    """Equal for coordinated phrases."""
    preposition: str | None
    """The one that joins its group to the group before."""
    polarity: int
    """1, -1 where the page denies it, 0 where it is meant for someone else."""


class Phrases:
    def __init__(self, subject: Subject, reading: Reading, own_names: frozenset[str]) -> None:
        self._subject, self._reading, self._own_names = subject, reading, own_names
        self._sentences: dict[Span, list[Phrase]] = {}

    def of(self, sentence: Span) -> list[Phrase]:
        if sentence not in self._sentences:
            self._sentences[sentence] = self._find(sentence)
        return self._sentences[sentence]

    def within(self, start: int, end: int) -> list[Phrase]:
        analysis = self._reading.analysis
        sentences = {analysis.sentence_at(m.start): None for m in analysis.mentions(Use.CONCEPT, Span(start, end))}
        return [phrase for sentence in sentences for phrase in self.of(sentence) if start <= phrase.mention.start < end]

    def _find(self, sentence: Span) -> list[Phrase]:
        analysis = self._reading.analysis
        spans = groupby(analysis.mentions(Use.CONCEPT, sentence)[:MAX_PHRASES], key=lambda m: (m.start, m.end))
        readings = [(span, meant) for span, mentions in spans if (meant := self._meant(list(mentions)))]
        joints = join_phrases(
            analysis.document.text, [span for span, _ in readings], analysis.language, analysis.knowledge.grammars
        )
        phrases, group, preposition = [], 0, None
        for (_, mentions), joint in zip(readings, [Joint(), *joints], strict=False):
            if not joint.coordinated:
                group, preposition = group + 1, joint.preposition
            for mention in mentions:
                node, name = self._node(mention)
                phrases.append(Phrase(mention, node, name, group, preposition, self._polarity(mention)))
        return phrases

    def _meant(self, mentions: list[Mention]) -> list[Mention]:
        """Of the concepts that one word names: the parts, unless the word is the subject's own name."""
        ontology, root = self._subject.ontology, self._subject.concept.iri
        itself = [mention for mention in mentions if ontology.is_a(mention.term, root)]
        parts = [mention for mention in mentions if ontology.path(root, mention.term) and mention not in itself]
        if itself and parts:
            proper = name_around(itself[0], self._reading.analysis).proper
            if proper and proper >= self._own_names and proper & self._own_names:
                return itself[:1]
        return list({mention.term: mention for mention in parts}.values()) or itself[:1]

    def _node(self, mention: Mention) -> tuple[Node, str]:
        ontology, root = self._subject.ontology, self._subject.node
        if ontology.is_a(mention.term, root.concept):
            return root, mention.lemma
        concept, kind = ontology.concepts[mention.term], ontology.path(root.concept, mention.term)[-1].range or ""
        if terms.NAME not in concept.key:
            return root.part(concept.iri, words_of(kind), words_of(concept.iri)), label_of(concept, self._reading)
        before, after = self._name_parts(mention)
        head = words_of(concept.iri) if plain(mention.lemma) == plain(mention.label) else mention.lemma
        return root.part(concept.iri, words_of(kind), f"{before} {head} {after}"), f"{before}{mention.lemma}{after}"

    def _name_parts(self, mention: Mention) -> tuple[str, str]:
        """In a heading, cell or price line, the words around the concept belong to its name."""
        line, grammars = self._reading.document.line_at(mention.start), self._reading.analysis.knowledge.grammars
        label = self._bold_opening(line, mention) or line.text
        before, after = label[: mention.start - line.start], label[mention.end - line.start :]
        if (
            mention.plural
            or line.zone in (Zone.TITLE, Zone.NAVIGATION)
            or len(label) > MAX_LABEL_LENGTH
            or label.endswith((".", "!", "?"))
        ):
            return "", ""
        words = before.split()
        if len(words) > MAX_WORDS_BEFORE_HEAD or (words and is_filler(words[-1], grammars) and not words[-1].istitle()):
            return "", ""
        kept = (
            before
            if all(word[0].isupper() and word[-1] != ":" and not is_filler(word, grammars) for word in words)
            else ""
        )
        if before.endswith("-"):
            kept = words[-1]
        for amount in self._reading.scanner.starting_in("money", mention.end, line.end)[:1]:
            after = after[: amount.start - mention.end]
        after = _LABEL_END.split(after, maxsplit=1)[0].rstrip(" &/-+")
        others = self._reading.analysis.mentions(Use.CONCEPT, Span(mention.end, mention.end + len(after)))
        if others:
            after = after[: others[0].start - mention.end].rstrip(" &/-+")
        return kept, after if plain_words(after) else ""

    def _bold_opening(self, line: Line, mention: Mention) -> str:
        """It is a label, however long the line goes on."""
        emphasis = self._reading.document.emphasis
        index = bisect_left(emphasis, (line.start, 0))
        ends = [end for start, end in emphasis[index : index + 1] if start == line.start and end >= mention.end]
        return line.text[: ends[0] - line.start] if ends and len(line.text) > MAX_LABEL_LENGTH else ""

    def _polarity(self, mention: Mention) -> int:
        conditions = self._subject.ontology.concepts[mention.term].conditions
        contexts, url = self._reading.contexts.at(mention), self._reading.document.url
        if excluding := conditions.excluded_by & contexts:
            trace.passed(Cause.IN_CONTEXT, mention.term, url, mention, excluding)
            return 0
        if denying := conditions.denied_by & contexts:
            trace.passed(Cause.DENIED, mention.term, url, mention, denying)
            return -1
        if conditions.requires and not conditions.requires & contexts:
            trace.passed(Cause.OUT_OF_CONTEXT, mention.term, url, mention, conditions.requires)
            return 0
        return 1


def label_of(concept: Concept, reading: Reading) -> str:
    return concept.labels.get(reading.analysis.language) or next(iter(concept.labels.values()), words_of(concept.iri))
