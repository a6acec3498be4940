"""Values that need no label, such as prices and capacities: each goes to the nearest thing that can have it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from getess.abstracts.claims import Claim, Node, key_of, value_claims, value_node, words_of
from getess.abstracts.parts import Phrase, Phrases
from getess.abstracts.readers.surroundings import MAX_DISTANCE, Surroundings, first_words, surroundings_of
from getess.abstracts.reading import Reading, Region
from getess.abstracts.subject import Subject
from getess.knowledge import terms
from getess.knowledge.ontology import Property, Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.language.values.value import Value

LABELLED_WEIGHT = 0.85
NOTES_PER_PAGE = 20
MAX_PREPOSITION_LENGTH = 5


def read_amounts(region: Region, subject: Subject, phrases: Phrases) -> Iterator[Claim]:
    reading = region.reading
    for prop in subject.attached_properties:
        for grammar in prop.grammars:
            values = reading.scanner.starting_in(grammar, *region.bounds)
            notes = _page_notes(prop, grammar, region, subject) if values else []
            for position, value in enumerate(values):
                if region.holds(reading.document.line_at(value.start)):
                    around = surroundings_of(value, values[max(0, position - 1) : position + 2], reading)
                    yield from _claims(prop, value, around, notes, _Attacher(reading, subject, phrases))


@dataclass(frozen=True)
class _Attacher:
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
        close = {around.lead, first_words(around.tail, self.reading), *around.labels}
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
            if topics and rule != "heading" and span is not earlier and not self.is_announced(prop, span):
                return None
        announced = any(self.is_announced(prop, span) for _, span in stretches)
        return ("title", [self.subject.node]) if announced and self._can_have(self.subject.node, prop) else None

    def _follows(self, phrase: Phrase, value: Value) -> bool:
        return phrase.mention.start <= value.end + MAX_PREPOSITION_LENGTH

    def _can_have(self, node: Node, prop: Property) -> bool:
        return prop in self.subject.ontology.properties_of(node.concept)

    def _is_the_topic(self, phrase: Phrase) -> bool:
        """'Sauna: 5 €' is about the sauna; 'with sauna: 80 €' is not."""
        governed = {terms.INCLUDED, terms.WITHOUT} & self.reading.contexts.at(phrase.mention)
        line = self.reading.document.line_at(phrase.mention.start)
        start = max(line.start, self.reading.analysis.sentence_at(phrase.mention.start).start)
        listed = bool(self.phrases.within(max(start, phrase.mention.start - MAX_DISTANCE), phrase.mention.start))
        return phrase.node != self.subject.node and not governed and not listed

    def _is_excluded(self, prop: Property, span: Span) -> bool:
        cues = [cue for cue in self.reading.analysis.mentions(Use.CUE, span) if cue.term in prop.conditions.excluded_by]
        return any(cue.term in self.reading.contexts.at(cue) for cue in cues)

    def is_announced(self, prop: Property, span: Span) -> bool:
        return any(mention.term == prop.iri for mention in self.reading.analysis.mentions(Use.INDICATOR, span))


def _claims(
    prop: Property, value: Value, around: Surroundings, notes: Sequence[Span], reader: _Attacher
) -> Iterator[Claim]:
    reading, ontology = reader.reading, reader.subject.ontology
    if prop.conditions.excluded_by.intersection(reading.contexts.of_section(reading.document.line_at(value.start))):
        return
    weight = prop.unlabelled or LABELLED_WEIGHT * any(
        reader.is_announced(prop, s) for s in (around.lead, *around.labels)
    )
    if not weight or not (found := reader.owners(prop, value, around)):
        return
    rule, owners = found
    evidence = reading.evidence(value.start, value.end, rule, weight * value.weight)
    spans = (around.tail, around.lead, *around.labels, around.sentence, *around.headings)
    qualifiers = list(_qualifiers(prop, spans, notes, reader))
    key = " ".join(
        [
            str(value.parsed.value),
            *(said if isinstance(said, str) else words_of(said.concept) for _, said, _ in qualifiers),
        ]
    )
    keyed = replace(value, parsed=replace(value.parsed, key=key)) if prop.range else value
    for owner in owners:
        yield from value_claims(owner, prop, keyed, evidence, ontology)
        for qualifier, said, mention in qualifiers:
            stated = reading.evidence(mention.start, mention.end, "qualifier", evidence.weight)
            yield Claim(value_node(owner, prop, key_of(keyed.parsed)), qualifier.iri, said, stated)


def _qualifiers(
    prop: Property, spans: Sequence[Span], notes: Sequence[Span], reader: _Attacher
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
    short = [span for span in sentences if span.end - span.start <= MAX_DISTANCE]
    return [span for span in short if not region.reading.scanner.starting_in(grammar, span.start, span.end)]
