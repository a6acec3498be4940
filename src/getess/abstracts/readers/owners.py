"""Which thing a value without a label belongs to: the one that its sentence, its headers or its headings name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from getess.abstracts import trace
from getess.abstracts.claims import Node, slug, words_of
from getess.abstracts.parts import Phrase, Phrases
from getess.abstracts.readers.exclusions import Exclusions
from getess.abstracts.readers.qualifiers import Qualifiers
from getess.abstracts.readers.stretches import MAX_DISTANCE
from getess.abstracts.readers.surroundings import MAX_TAIL_WORDS, Surroundings, first_words
from getess.abstracts.readers.wording import Wording
from getess.abstracts.reading import Reading
from getess.abstracts.subject import Subject
from getess.frozen import frozen
from getess.knowledge import terms
from getess.knowledge.ontology import Property, Use
from getess.language.analysis import Span
from getess.language.values.value import Value
from getess.structure.document import Line

MAX_PREPOSITION_LENGTH = 5


@frozen
class Owners:
    rule: str
    nodes: tuple[Node, ...] = ()
    label: Span | None = None
    """The header or label that names them. Without nodes, it names a part of no known class."""
    is_direct: bool = False
    """The value's own sentence or headers say that it is one of this property."""
    heading: Line | None = None
    """It is the label."""
    name: Span | None = None
    """The label without what qualifies the value."""
    phrases: tuple[Phrase, ...] = ()
    """Where its sentence or header names the nodes."""


class OwnerFinder:
    def __init__(
        self, prop: Property, reading: Reading, subject: Subject, phrases: Phrases, qualifiers: Qualifiers
    ) -> None:
        self._prop, self._reading, self._analysis, self._subject = prop, reading, reading.analysis, subject
        self._phrases, self._qualifiers = phrases, qualifiers
        self.wording = Wording(prop, reading, subject, phrases, qualifiers)
        self.exclusions = Exclusions(prop, reading, subject, self.wording)

    def candidates(self, value: Value, around: Surroundings) -> Iterator[Owners]:
        """Best first. None where the nearest stretch that names anything names something else."""
        close = [around.lead, first_words(around.tail, self._reading), *around.labels]
        if self._is_ruled_out(value, (*close, *filter(self.wording.is_short, around.titles[:1]))):
            return
        if self.exclusions.is_added(around.lead) or self.exclusions.is_in_an_aside(around):
            trace.passed(trace.Cause.RULED_OUT, self._prop.iri, self._reading.document.url, value, by=around.lead)
            return
        vague: list[Owners] = []
        under = [Span(heading.start, heading.end) for heading in around.headings[:1] if not around.cell]
        for owners in self._nearby(value, around, close):
            if owners is None or (not owners.nodes and self._is_ruled_out(value, under)):
                return
            if owners.nodes and self._is_vague(owners):
                vague.append(owners)
            else:
                yield owners
                if owners.nodes:
                    return
        is_an_item = self.wording.is_short(around.lead) and self.wording.is_short(around.tail)
        above = [Span(heading.start, heading.end) for heading in around.headings[:1] if is_an_item]
        announced = any(map(self.wording.is_announced, (around.sentence, *around.labels, *around.titles, *above)))
        for heading in around.headings:
            span = Span(heading.start, heading.end)
            if self._is_ruled_out(value, [span]):
                break
            if able := self.wording.able(span):
                found = Owners("heading", _first_group(able), span, announced or bool(vague))
                if not self._is_vague(found) or (not vague and not able[0].mention.plural):
                    yield found
                    return
                vague.append(found)
            elif (
                heading.is_heading
                and self.wording.is_short(span)
                and any(map(self._is_the_topic, self._phrases.within(span.start, span.end)[:1]))
                and not self.wording.is_announced(span)
            ):
                break
            elif name := self.wording.new_name(span, heading):
                yield Owners("heading", (), name, announced or bool(vague), heading)
        else:
            yield from self._from_afar(value, around, vague, announced=announced)
            return
        yield from (owners for owners in vague if owners.rule != "heading")

    def is_vouched_for(self, around: Surroundings) -> bool:
        """Its own words, its headers or its nearest heading speak of the property, or of what can have it."""
        close = (around.tail, around.lead, *around.labels, *around.titles)
        above = [Span(heading.start, heading.end) for heading in around.headings if heading.level][:1]
        has_an_option = any(
            one.prop.options[0].value or around.cell for span in close for one in self._qualifiers.options_in(span)
        )
        is_remarked = any(map(self.wording.is_announced, around.remarks))
        return (
            has_an_option
            or is_remarked
            or any(self.wording.is_announced(s) or self.wording.able(s) for s in (*close, *above))
        )

    def _is_ruled_out(self, value: Value, spans: Sequence[Span]) -> bool:
        for word in filter(None, map(self.exclusions.excluding_word, spans)):
            trace.passed(trace.Cause.RULED_OUT, self._prop.iri, self._reading.document.url, value, [word.term], word)
            return True
        return False

    def _nearby(self, value: Value, around: Surroundings, close: Sequence[Span]) -> Iterator[Owners | None]:
        earlier, unknown = Span(around.sentence.start, around.lead.start), list[Span]()
        rule = "table" if around.cell else "label"
        own = [("sentence", around.lead), ("sentence", around.tail), ("sentence", earlier)]
        for name, span in (*own, *((rule, label) for label in around.labels)):
            found, able = self._phrases.within(span.start, span.end), self.wording.able(span)
            if span is earlier and (self.exclusions.is_excluded(span) or unknown):
                yield from [None] if not unknown else ()
            elif able:
                group = able[-1].group if span in (around.lead, earlier) else able[0].group
                if span is around.lead and any(p.group > group and self._is_the_topic(p) for p in found):
                    yield None
                label = span if self.wording.is_short(span) and span is not earlier else None
                if label and self._is_only_the_place(able[0], label):
                    yield None
                once = {p.node.concept if name == "table" else p.node: p for p in reversed(able) if p.group == group}
                named = tuple(reversed(once.values()))
                yield Owners(
                    name, tuple(p.node for p in named), label, True, name=self.wording.name_in(label), phrases=named
                )
            elif span is not earlier and not self.wording.is_announced(span):
                near = [p for p in found if span in close or p.mention.start <= value.end + MAX_PREPOSITION_LENGTH]
                near = [p for p in near if not self._qualifiers.can_be(p)]
                if any(map(self._is_the_topic, near)) and not self._only_describes(name, span, around):
                    yield None
                is_a_label = (
                    name == "table" or span is around.lead or (span is around.tail and self._stands_free(around))
                )
                is_a_label &= self.wording.is_short(span) and (
                    name == "table" or self.wording.is_short(around.tail, MAX_TAIL_WORDS + 1)
                )
                unknown += filter(None, [self.wording.new_name(span)] if is_a_label else ())
        for span in filter(self.wording.is_short, around.titles):
            if not unknown and (able := self.wording.able(span)):
                yield Owners("table", _first_group(able), span, is_direct=True)
        for label in unknown[:1]:
            yield Owners(rule, (), label)

    def _from_afar(
        self, value: Value, around: Surroundings, vague: Sequence[Owners], *, announced: bool
    ) -> Iterator[Owners]:
        """The paragraph's earlier sentences; then whatever was too vague; then the subject itself."""
        line = self._reading.document.line_at(value.start)
        near = [owners for owners in vague if owners.rule != "heading"]
        earlier = self.wording.able(Span(max(line.start, value.start - MAX_DISTANCE), around.sentence.start))
        opening = [phrase for phrase in earlier[:1] if self._reading.document.is_emphasised(phrase.mention.start)]
        if near or (earlier and announced) or (opening and self.wording.is_short(around.sentence, small_words=0)):
            yield near[0] if near else Owners("unit", ((opening or earlier)[-1].node,), is_direct=True)
            return
        named = [Owners("heading", _first_group(able), s, announced) for s in around.above if (able := self._heads(s))]
        if len(named := [owners for owners in named if not self._is_vague(owners)]) == 1:
            yield named[0]
            return
        headed = any(self.wording.is_announced(Span(heading.start, heading.end)) for heading in around.headings)
        in_prose = not self.wording.is_short(around.lead) or not self.wording.is_short(around.tail)
        if vague and (announced or not in_prose):
            yield vague[0]
        elif (announced or headed) and self.wording.can_have(self._subject.node):
            yield Owners("title", (self._subject.node,), is_direct=announced)

    def _stands_free(self, around: Surroundings) -> bool:
        """What follows the value is its label, and not its unit."""
        return not self.wording.words(around.lead) and not self._analysis.quote(around.tail).lstrip().startswith("/")

    def _heads(self, line: Span) -> list[Phrase]:
        """A short line that begins with a thing serves as its heading, whatever its tag and rank."""
        able = self.wording.able(line) if self.wording.is_short(line) else []
        return able if able and able[0].mention.start == line.start else []

    def _is_vague(self, owners: Owners) -> bool:
        """'Zimmer' or 'Wohnungen' with no name: a heading may know better which."""
        line = owners.label
        if not self._prop.names_parts:
            return False
        is_broad = all(map(self._is_broad, owners.nodes))
        if owners.rule == "heading" and line:
            return any(phrase.mention.plural for phrase in self.wording.able(line)) or (
                is_broad and not self.wording.residue(line)
            )
        return is_broad and (line is None or self._is_a_clause(line))

    def _is_a_clause(self, label: Span) -> bool:
        """'This room is'."""
        words = self.wording.words(label)
        return bool(words) and words[-1][0] in self._subject.knowledge.grammars.words("copula")

    def _is_broad(self, node: Node) -> bool:
        """It is of a general class, and no compound or name narrows it."""
        is_general = self._prop.names_parts in self._subject.ontology.concepts[node.concept].ancestors[:2]
        return is_general and node.path.endswith(f"/{slug(words_of(node.concept))}")

    def _is_only_the_place(self, phrase: Phrase, label: Span) -> bool:
        """'Champagne in your room'."""
        before = Span(label.start, phrase.mention.start)
        prepositions = self._subject.knowledge.grammars.words("preposition")
        joined = any(word[0] in prepositions for word in self.wording.words(before))
        return self._is_broad(phrase.node) and joined and bool(self.wording.residue(before))

    def _is_the_topic(self, phrase: Phrase) -> bool:
        """'Sauna: 5 €' is about the sauna; 'with sauna: 80 €' is not."""
        governed = {terms.INCLUDED, terms.WITHOUT} & self._reading.contexts.at(phrase.mention)
        line = self._reading.document.line_at(phrase.mention.start)
        start = max(line.start, self._analysis.sentence_at(phrase.mention.start).start)
        listed = bool(self._phrases.within(max(start, phrase.mention.start - MAX_DISTANCE), phrase.mention.start))
        is_another = phrase.node != self._subject.node and not self.wording.can_have(phrase.node)
        return is_another and not governed and not listed and not self.wording.stands_for_its_whole(phrase.mention)

    def is_for_an_option(self, around: Surroundings) -> bool:
        """'Halbpension: 52 €' is a rate with that meal, or a surcharge for it."""
        close = (around.lead, first_words(around.tail, self._reading), *around.labels)
        labels = (m for span in close for m in self._analysis.mentions(Use.INDICATOR, span) if m.start == span.start)
        if any(label.term == self._prop.iri for label in labels):
            return False
        phrases = (phrase for span in close for phrase in self._phrases.within(span.start, span.end))
        return any(self._qualifiers.can_be(phrase) and self._is_the_topic(phrase) for phrase in phrases)

    def _only_describes(self, rule: str, span: Span, around: Surroundings) -> bool:
        """What follows a value in its cell, or the last line of a description above it, is not what it is for."""
        if span is around.tail:
            return around.cell is not None and any(map(self.wording.able, around.labels))
        is_long = len(self.wording.words(span)) > 2 and not self._analysis.quote(span).endswith("?")
        return rule == "label" and (is_long or self.wording.is_announced(around.tail))


def _first_group(able: Sequence[Phrase]) -> tuple[Node, ...]:
    return tuple(phrase.node for phrase in able if phrase.group == able[0].group)
