"""The state of a record, such as 'abgesagt': where its words mean it, and where they are a title or a template's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from getess.abstracts.model import Ref
from getess.abstracts.reading import Reading
from getess.abstracts.records.elements import element_words
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.statements import Statement, option_value
from getess.abstracts.records.values import PROSE_LENGTH, Row
from getess.abstracts.records.words import MAX_SEARCHED
from getess.knowledge.grammar import Found
from getess.knowledge.ontology import Property
from getess.knowledge.spelling import plain
from getess.language.analysis import Span
from getess.language.mentions import Mention, find_mentions
from getess.language.values.value import Scalar

STATE_WEIGHT, STATE_IN_A_SENTENCE = 0.9, 0.6
MIN_RECORDS_OF_A_TEMPLATE = 3
BADGE, PHRASE = "badge", "phrase"
"""In the evidence: the words fill an element, or they are part of a clause that might be a title."""

_HIDDEN = frozenset(("hidden", "invisible", "hide"))
_REMARK = re.compile(r"(?: [a-zäöü][^:!|–)\]]*?)?(?=\s?[:!|–)\]]| - |$)")
_FLOURISH = re.compile(r"!*(?: ?[+*!]{2,})?")
_GOES_ON = re.compile(r"[ /*:_-]?[^\W\d]| ?\(\w/")
_STANDS_APART = re.compile(r"(?:^|[^\w\s]\s?|\d\s)$")


class Wording:
    """What the grammars of a state's property say about its words in a text."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        names = dict.fromkeys(name for prop, _ in kind.states.values() for name in prop.grammars)
        grammars = [kind.knowledge.grammars[name] for name in names]
        self._paraphrases = [one for one in grammars if any("means" in rule.constants for rule in one.rules)]
        self._clauses = [one for one in grammars if one not in self._paraphrases]

    def states(self, text: str, mentions: Sequence[Mention], offset: int = 0) -> list[tuple[Mention, bool]]:
        """Those that are said of the thing, each with whether it is in a phrase. The text begins at `offset`."""
        found = [*mentions]
        for grammar in self._paraphrases:
            for paraphrase in grammar.find(text):
                found += self._meant(paraphrase, offset)
        if not found or not (found := [mention for mention in found if mention.term in self._kind.states]):
            return []
        clauses, said = [clause for grammar in self._clauses for clause in grammar.find(text)], []
        for mention in found:
            senses = {c.fields.get("sense") for c in clauses if c.start <= mention.start - offset < c.end}
            if "other" not in senses and not any(_holds(other, mention) for other in found):
                said.append((mention, PHRASE in senses))
        return said

    def _meant(self, found: Found, offset: int) -> Iterator[Mention]:
        for mention in find_mentions(found.fields.get("means", ""), None, self._kind.knowledge, in_record=True):
            yield replace(mention, start=offset + found.start, end=offset + found.end, lemma=found.text)


@lru_cache(maxsize=32)
def wording_of(kind: Kind) -> Wording:
    return Wording(kind)


class StateReader:
    def __init__(self, reading: Reading, kind: Kind) -> None:
        self._reading, self._document, self._kind, self._wording = reading, reading.document, kind, wording_of(kind)

    def read(self, row: Row) -> Iterator[Statement]:
        """A state counts in a short line, or where it stands apart in a long one. A title's record is all about it."""
        text, (start, end) = self._document.text, (row.span.start, row.span.end)
        for mention, in_a_phrase in self._wording.states(text[start:end][:MAX_SEARCHED], row.mentions, start):
            prop, option = self._kind.states[mention.term]
            apart = self._stands_apart(mention, row)
            rule = BADGE if self._fills_an_element(mention, row) else PHRASE if in_a_phrase and not apart else "state"
            hidden = _HIDDEN & element_words(self._document, mention.start, mention.end)
            is_meant = not any(m.term in prop.conditions.excluded_by and m.end <= mention.start for m in row.mentions)
            if not hidden and (apart or (is_meant and (end - start <= PROSE_LENGTH or self._kind.is_titled))):
                weight = STATE_WEIGHT if apart else STATE_IN_A_SENTENCE
                evidence = self._reading.evidence(mention.start, mention.end, rule, weight)
                yield Statement(prop, option_value(option, mention.lemma), evidence)
            if not self._kind.is_timed:
                row.taken += [Span(mention.start, mention.end)] if apart and self._ends_apart(mention, row) else []
                continue
            remark = _REMARK.match(text, mention.end, end) if apart else None
            if apart or (mention.end >= end - 1 and not in_a_phrase):
                flourish = _FLOURISH.match(text, remark.end() if remark else mention.end, end)
                row.taken.append(Span(mention.start, flourish.end() if flourish else mention.end))

    def _stands_apart(self, mention: Mention, row: Row) -> bool:
        """By punctuation, by an element, or by capitals where the words before it have none."""
        lead = self._document.text[max(row.span.start, mention.start - 12) : mention.start]
        if _STANDS_APART.search(lead) or (mention.lemma.isupper() and not self._is_amid_capitals(mention, row)):
            return True
        return any(box.start == mention.start for box in self._document.boxes_at(mention.start))

    def _ends_apart(self, mention: Mention, row: Row) -> bool:
        """A quality, unlike a notice, may well begin a name: 'Veganer Eintopf'."""
        rest = self._document.text[mention.end : row.span.end]
        is_shouted = mention.lemma.isupper() and not rest.isupper()
        in_a_box = any(box.end == mention.end for box in self._document.boxes_at(mention.start))
        return is_shouted or in_a_box or not _GOES_ON.match(rest)

    def _is_amid_capitals(self, mention: Mention, row: Row) -> bool:
        is_short = row.span.end - row.span.start <= PROSE_LENGTH
        return is_short and self._document.text[row.span.start : mention.start].isupper()

    def _fills_an_element(self, mention: Mention, row: Row) -> bool:
        around = [row.span, *(Span(box.start, box.end) for box in self._document.boxes_at(mention.start))]
        return any(one.start == mention.start and 0 <= one.end - mention.end <= 1 for one in around)


def without_phrases(statements: Sequence[Statement], title: Span) -> list[Statement]:
    """'Die Hochzeit fällt aus' says nothing about the play of that name."""
    return [s for s in statements if s.evidence.rule != PHRASE or not title.holds(s.position)]


def template_badges(records: Sequence[Sequence[Statement]]) -> set[Scalar | Ref]:
    """Where every record has the badges of several states, a style sheet shows only those that apply."""
    if len(records) < MIN_RECORDS_OF_A_TEMPLATE:
        return set()
    badges = [{s.value for s in statements if s.evidence.rule == BADGE} for statements in records]
    in_all = set.intersection(*badges)
    return in_all if len(in_all) > 1 else set()


def split_state(title: str, kind: Kind) -> tuple[str, list[tuple[Property, Scalar | Ref]]]:
    """A title from markup without the state at either end of it, and that state."""
    states = []
    found = wording_of(kind).states(title, find_mentions(title, None, kind.knowledge, in_record=True))
    for mention, in_a_phrase in sorted(found, key=lambda pair: -pair[0].start):
        before, after = title[: mention.start], title[mention.end :]
        is_a_title = in_a_phrase and not (mention.lemma.isupper() and not before.isupper())
        if not is_a_title and mention.end <= len(title) and bool(plain(before)) != bool(plain(after)):
            prop, option = kind.states[mention.term]
            states.append((prop, option_value(option, mention.lemma)))
            title = before.rstrip(" -–—:|([*+!") if plain(before) else after.lstrip(" -–—:|)]*+!")
    return title, states


def _holds(longer: Mention, mention: Mention) -> bool:
    return (
        longer.start <= mention.start
        and mention.end <= longer.end
        and (longer.start, longer.end) != (mention.start, mention.end)
    )
