"""What the words around a value say about it: per what, in which season, with which meal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from getess.abstracts.claims import Node
from getess.abstracts.parts import Phrase, Phrases
from getess.abstracts.readers.surroundings import Surroundings
from getess.abstracts.reading import Reading
from getess.frozen import frozen
from getess.knowledge.ontology import Ontology, Property, Use
from getess.language.analysis import Span


@frozen
class Qualifier:
    prop: Property
    value: str | Node
    span: Span
    by_grammar: bool = False


class Qualifiers:
    """Those of one property's values on one page."""

    def __init__(self, prop: Property, reading: Reading, phrases: Phrases, ontology: Ontology) -> None:
        self._reading, self._phrases, self._ontology = reading, phrases, ontology
        self._props = [part for part in ontology.properties_of(prop.range) if part.qualifies] if prop.range else []
        self._options = {option.id: (prop, option) for prop in self._props for option in prop.options}
        self._by_grammar = [(prop, option) for prop, option in self._options.values() if option.grammars]
        self._found: dict[Span, list[Qualifier]] = {}

    def nearest(self, around: Surroundings, notes: Sequence[Span]) -> Iterator[Qualifier]:
        """For each qualifying property, what the nearest stretch says that says anything. Notes speak for the page."""
        headings = [Span(heading.start, heading.end) for heading in around.headings]
        close = (around.tail, around.lead, *around.labels, *around.remarks, *around.titles)
        # A season or condition further on is that of a later value; 'per night' at the end holds for all.
        earlier = Span(around.sentence.start, around.lead.end)
        counted = list(self._counted(around))
        for prop in self._props:
            fixed = all(option.value for option in prop.options)
            if found := next((one for one in counted if one.prop is prop), None):
                yield found
                continue
            spans = (
                (*close, around.sentence, *around.contents, *headings, *notes)
                if fixed
                else (*close, earlier, *headings)
            )
            for span in spans:
                said = [one for one in self.options_in(span) if one.prop is prop]
                if said and (
                    found := next((one for one in said if not fixed or _counts(one, span, around, notes)), None)
                ):
                    yield self._as_headed(found, span) if around.cell and span in around.labels and not fixed else found
                    break
                named = self._phrases.within(span.start, span.end) if prop.range else ()
                if phrase := next((p for p in named if self._ontology.is_a(p.node.concept, prop.range)), None):
                    if phrase.polarity > 0 and prop.conditions.requires <= self._reading.contexts.at(phrase.mention):
                        yield Qualifier(prop, phrase.node, Span(phrase.mention.start, phrase.mention.end))
                    break

    def can_be(self, phrase: Phrase) -> bool:
        return any(prop.range and self._ontology.is_a(phrase.node.concept, prop.range) for prop in self._props)

    def _counted(self, around: Surroundings) -> Iterator[Qualifier]:
        """A row that is named '3' under the corner 'Nächte' is for three of them."""
        quote, scanner = self._reading.analysis.quote, self._reading.scanner
        for label in around.labels[:1] if around.titles else ():
            text = f"{quote(label)} {quote(around.titles[-1]).rpartition(' ')[2]}" if quote(label).isdigit() else ""
            for prop in self._props if text else ():
                for option in prop.options:
                    if any(scanner.in_text(name, text) for name in option.grammars):
                        yield Qualifier(prop, option.value or text, label)

    def _as_headed(self, found: Qualifier, header: Span) -> Qualifier:
        """A header that says nothing else is the value as a whole: 'Absolute Hochsaison'."""
        alone = len(self.options_in(header)) == 1 and not self._phrases.within(header.start, header.end)
        text = " ".join(self._reading.analysis.quote(header).split()).strip(" :*")
        return Qualifier(found.prop, text, header) if alone else found

    def options_in(self, span: Span) -> list[Qualifier]:
        """Words come before the matches of grammars."""
        if span not in self._found:
            analysis, scanner = self._reading.analysis, self._reading.scanner
            options, found = self._options, []
            for cue in (cue for cue in analysis.mentions(Use.CUE, span) if cue.term in options):
                prop, option = options[cue.term]
                found.append(Qualifier(prop, option.value or analysis.quote(cue), Span(cue.start, cue.end)))
            for prop, option in self._by_grammar if span.end > span.start else ():
                for match in (one for name in option.grammars for one in scanner.in_text(name, analysis.quote(span))):
                    place = Span(span.start + match.start, span.start + match.end)
                    found.append(Qualifier(prop, option.value or str(match.parsed.value), place, by_grammar=True))
            self._found[span] = found
        return self._found[span]


def _counts(option: Qualifier, span: Span, around: Surroundings, notes: Sequence[Span]) -> bool:
    """A package's list has an item '2 Nächte'. A remark may give the least stay, which is not what is paid for."""
    if span in around.contents:
        return option.by_grammar and option.span.start == span.start
    return not (option.by_grammar and span in (*around.remarks, *notes))
