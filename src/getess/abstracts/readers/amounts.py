"""Values that need no label, such as prices and capacities: each goes to the nearest thing that can have it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from getess.abstracts.claims import Claim, Node, key_of, value_claims, value_node
from getess.abstracts.partition import leads
from getess.abstracts.parts import Phrase, Phrases
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.knowledge.ontology import Property, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.language.values.value import Value
from getess.structure.document import Line

MAX_HEADER_ROWS = 3
MAX_TABLE_ROWS = 200
"""How far above a cell its column's header is looked for."""
MAX_LABEL_LENGTH = 70
MAX_TAIL_WORDS = 3
NOTES_PER_PAGE = 20
MAX_REACH = 300
"""Of a sentence without end, so many characters on either side bear on a value."""

_CLAUSE_END = re.compile(r"[,;(]")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """The stretches of text that can explain a value."""

    lead: Span
    tail: Span
    sentence: Span
    labels: tuple[Span, ...]
    """Its row's and its column's header, or the line above it."""
    headings: tuple[Span, ...]


def read_amounts(region: Region, subject: Subject, phrases: Phrases) -> Iterator[Claim]:
    reading = region.reading
    for prop in subject.ontology.attached_properties(subject.concept.iri):
        for grammar in prop.grammars:
            values = reading.scanner.starting_in(grammar, *region.bounds)
            notes = _page_notes(prop, grammar, region, subject) if values else []
            for position, value in enumerate(values):
                if region.holds(reading.document.line_at(value.start)):
                    around = _surroundings(value, values[max(0, position - 1) : position + 2], reading)
                    yield from _claims(prop, value, around, notes, _Reader(reading, subject, phrases))


@dataclass(frozen=True)
class _Reader:
    reading: Reading
    subject: Subject
    phrases: Phrases

    def owners(self, prop: Property, value: Value, around: Surroundings) -> tuple[str, list[Node]] | None:
        """The nearest stretch that names an owner decides. None where it names something else instead."""
        earlier = Span(around.sentence.start, around.lead.start)
        stretches = [
            ("sentence", around.lead),
            ("sentence", around.tail),
            ("sentence", earlier),
            *(
                ("table" if self.reading.document.line_at(value.start).cell else "label", span)
                for span in around.labels
            ),
            *(("heading", span) for span in around.headings),
        ]
        close = {around.lead, _first_words(around.tail, self.reading), *around.labels}
        if any(self._is_excluded(prop, span) for span in close):
            return None
        for rule, span in stretches:
            found = self.phrases.within(span.start, span.end)
            able = [p for p in found if p.node != self.subject.node and self._can_have(p.node, prop) and p.polarity > 0]
            if span is not around.tail and self._is_excluded(prop, span):
                return None
            if able:
                group = able[-1].group if span in (around.lead, earlier) else able[0].group
                rival = span is around.lead and any(p.group > group and self._is_the_topic(p) for p in found)
                return None if rival else (rule, [phrase.node for phrase in able if phrase.group == group])
            topics = [p for p in found if (span in close or self._follows(p, value)) and self._is_the_topic(p)]
            if topics and rule != "heading" and span is not earlier and not self._is_announced(prop, span):
                return None
        announced = any(self._is_announced(prop, span) for _, span in stretches)
        return ("title", [self.subject.node]) if announced and self._can_have(self.subject.node, prop) else None

    def _follows(self, phrase: Phrase, value: Value) -> bool:
        return phrase.mention.start <= value.end + len(" für ")

    def _can_have(self, node: Node, prop: Property) -> bool:
        return prop in self.subject.ontology.properties_of(node.concept)

    def _is_the_topic(self, phrase: Phrase) -> bool:
        """'Sauna: 5 €' is about the sauna; 'with sauna: 80 €' is not."""
        governed = {terms.INCLUDED, terms.WITHOUT} & self.reading.contexts.at(phrase.mention)
        line = self.reading.document.line_at(phrase.mention.start)
        listed = any(other.mention.start < phrase.mention.start for other in self.phrases.within(line.start, line.end))
        return phrase.node != self.subject.node and not governed and not listed

    def _is_excluded(self, prop: Property, span: Span) -> bool:
        cues = [cue for cue in self.reading.analysis.mentions(Use.CUE, span) if cue.term in prop.conditions.excluded_by]
        return any(cue.term in self.reading.contexts.at(cue) for cue in cues)

    def _is_announced(self, prop: Property, span: Span) -> bool:
        return any(mention.term == prop.iri for mention in self.reading.analysis.mentions(Use.INDICATOR, span))


def _claims(
    prop: Property, value: Value, around: Surroundings, notes: Sequence[Span], reader: _Reader
) -> Iterator[Claim]:
    reading, ontology = reader.reading, reader.subject.ontology
    if prop.conditions.excluded_by.intersection(reading.contexts.of_section(reading.document.line_at(value.start))):
        return
    if not (found := reader.owners(prop, value, around)):
        return
    rule, owners = found
    evidence = reading.evidence(value.start, value.end, rule, prop.unlabelled * value.weight)
    spans = (around.tail, around.lead, *around.labels, around.sentence, *around.headings)
    qualifiers = list(_qualifiers(prop, spans, notes, reader))
    key = " ".join([str(value.parsed.value), *(str(said) for _, said, _ in qualifiers if not isinstance(said, Node))])
    keyed = replace(value, parsed=replace(value.parsed, key=key)) if prop.range else value
    for owner in owners:
        yield from value_claims(owner, prop, keyed, evidence, ontology)
        for qualifier, said, mention in qualifiers:
            stated = reading.evidence(mention.start, mention.end, "qualifier", evidence.weight)
            yield Claim(value_node(owner, prop, key_of(keyed.parsed)), qualifier.iri, said, stated)


def _qualifiers(
    prop: Property, spans: Sequence[Span], notes: Sequence[Span], reader: _Reader
) -> Iterator[tuple[Property, str | Node, Mention]]:
    """For each qualifier, what the nearest stretch says that says anything. Notes speak for the whole page."""
    analysis, ontology = reader.reading.analysis, reader.subject.ontology
    for qualifier in ontology.properties_of(prop.range) if prop.range else ():
        options = {option.id: option.value for option in qualifier.options}
        fixed = all(options.values())
        for span in (*spans, *(notes if fixed else ())) if qualifier.qualifies else ():
            if cue := next((cue for cue in analysis.mentions(Use.CUE, span) if cue.term in options), None):
                yield qualifier, options[cue.term] or analysis.quote(cue), cue
                break
            named = [
                p for p in reader.phrases.within(span.start, span.end) if ontology.is_a(p.node.concept, qualifier.range)
            ]
            if named:
                if named[0].polarity > 0 and qualifier.conditions.requires <= reader.reading.contexts.at(
                    named[0].mention
                ):
                    yield qualifier, named[0].node, named[0].mention
                break


def _page_notes(prop: Property, grammar: str, region: Region, subject: Subject) -> list[Span]:
    """Sentences that speak of the property without giving a value: 'All prices are per night.'"""
    analysis = region.reading.analysis
    labels = [mention for mention in analysis.mentions(Use.INDICATOR, Span(*region.bounds)) if mention.term == prop.iri]
    sentences = {analysis.sentence_at(mention.start): None for mention in labels[:NOTES_PER_PAGE]}
    short = [span for span in sentences if span.end - span.start <= MAX_REACH]
    return [span for span in short if not region.reading.scanner.starting_in(grammar, span.start, span.end)]


def _surroundings(value: Value, neighbours: Sequence[Value], reading: Reading) -> Surroundings:
    document, sentence = reading.document, reading.analysis.sentence_at(value.start)
    sentence = Span(max(sentence.start, value.start - MAX_REACH), min(sentence.end, value.end + MAX_REACH))
    start, end = sentence.start, max(sentence.end, value.end)
    for other in neighbours:
        if sentence.start < other.end <= value.start:
            start = _divide(other.end, value.start, reading)
        elif value.end <= other.start < sentence.end:
            end = _divide(value.end, other.start, reading)
    line = document.line_at(value.start)
    labels = _headers(line, value, reading) or _line_above(line, value, Span(start, value.start), reading)
    headings = tuple(Span(lead.start, lead.end) for lead in leads(document, line))
    return Surroundings(Span(start, value.start), Span(value.end, end), sentence, tuple(labels), headings)


def _divide(start: int, end: int, reading: Reading) -> int:
    """Where the words after one value end and those before the next begin."""
    text = reading.document.text
    if stop := _CLAUSE_END.search(text, start, end):
        return stop.start()
    named = reading.analysis.mentions(Use.CONCEPT, Span(start, end))
    return named[0].start if named and text[start:end].lstrip()[:1].isupper() else end


def _headers(line: Line, value: Value, reading: Reading) -> list[Span]:
    if line.cell is None:
        return []
    grid = reading.analysis.grid
    own = grid.lines(line.cell)
    if len(own) > MAX_HEADER_ROWS:
        return []  # A cell of a layout table.
    cells = [cell for cell in grid.row(line.cell)[:MAX_HEADER_ROWS] if cell.column < line.cell.column]
    above = min(grid.rows_above(line.cell), MAX_TABLE_ROWS)
    cells += [
        c for offset in range(above, max(0, above - MAX_HEADER_ROWS), -1) if (c := grid.in_column(line.cell, -offset))
    ]
    spans = [Span(first.start, first.end) for cell in cells for first in grid.lines(cell)[:1]]
    return [
        span for span in spans if span.end - span.start <= MAX_LABEL_LENGTH and not _has_value(span, value, reading)
    ]


def _line_above(line: Line, value: Value, lead: Span, reading: Reading) -> list[Span]:
    above = reading.document.lines[line.index - 1]
    span = Span(above.start, above.end)
    bare = lead.end - lead.start <= len("from ") and above.index and len(above.text) <= MAX_LABEL_LENGTH
    in_a_list = reading.document.blocks[above.block].tag == "li" and above.block != line.block
    return [span] if bare and not in_a_list and not _has_value(span, value, reading) else []


def _has_value(span: Span, like: Value, reading: Reading) -> bool:
    return bool(reading.scanner.starting_in(like.grammar, span.start, span.end))


def _first_words(span: Span, reading: Reading) -> Span:
    """What stands right after a value names its purpose, unless it is added to it: '30 € Endreinigung'."""
    words = re.match(rf"(?:\s[^\W\d]+){{0,{MAX_TAIL_WORDS}}}", reading.analysis.quote(span))
    return Span(span.start, span.start + len(words[0] if words else ""))
