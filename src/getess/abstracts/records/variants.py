"""Several values of one record's anchor, and what tells them apart: 'klein 5,50 € / groß 7,50 €'."""

import re
from collections.abc import Iterator, Sequence

from getess.abstracts.reading import Reading
from getess.abstracts.records.binding import bind
from getess.abstracts.records.fillers import is_set_as_a_title
from getess.abstracts.records.kind import Kind
from getess.abstracts.records.statements import Statement, option_value
from getess.abstracts.records.words import Words
from getess.knowledge.ontology import Use
from getess.language.analysis import Span
from getess.language.mentions import Mention
from getess.language.values.value import Value
from getess.structure.document import Line
from getess.structure.records.nodes import child_at, first_name

MAX_GAP, MAX_NAMED_LABEL = 40, 20
MAX_VARIANTS = 6
"""More values in a row are a column beside one of titles."""
QUALIFIER_WEIGHT = 0.8
SIZE = "size"

_TO_THE_VALUE = re.compile(r"[\s:.()…_]*")
_AFTER_THE_VALUE = re.compile(r" ?[(/]? ?")
_LEAD = re.compile(r"(?<!\w)([^\W\d]+) $")


class Variants:
    def __init__(self, reading: Reading, kind: Kind, words: Words) -> None:
        self._reading, self._document, self._kind, self._words = reading, reading.document, kind, words
        self._grammars = kind.knowledge.grammars

    def runs(self, values: Sequence[Value]) -> Iterator[tuple[Span, tuple[Value, ...]]]:
        """The values with no other words between them, each run with the stretch that it and its labels fill."""
        runs: list[list[Value]] = []
        for value in values:
            if runs and self._is_bare(runs[-1][-1].end, value.start) and not self._in_two_cards(runs[-1][-1], value):
                runs[-1].append(value)
            else:
                runs.append([value])
        floor = 0
        for run in (part for one in runs for part in ([one] if len(one) <= MAX_VARIANTS else [[v] for v in one])):
            span = Span(self._start(run[0], floor), self._end(run[-1]))
            floor = span.end
            yield span, tuple(run)

    def qualifiers(self, values: Sequence[Value], record: Span) -> list[tuple[Statement, ...]]:
        """For each value, the option that stands beside it or heads its column."""
        if not values or not self._kind.qualifiers or not self._kind.anchor.range:
            return [() for _ in values]
        first, last = self._document.line_at(values[0].start), self._document.line_at(values[-1].start)
        above = self._document.lines[first.index - 1]
        start = above.start if first.start == values[0].start and self._is_bare(above.start, above.end) else first.start
        labels = self._options(max(record.start, start), min(record.end, last.end))
        bound = bind(self._document.text, values, labels, lambda _: False)
        found = (own[-1:] or self._in_the_header(value) for own, value in zip(bound, values, strict=True))
        return [tuple(map(self._statement, own)) for own in found]

    def _in_the_header(self, value: Value) -> list[Mention]:
        grid, cell = self._reading.analysis.grid, self._document.line_at(value.start).cell
        headers = [header for header in grid.column_headers(cell) if header.lines] if cell else []
        return [option for header in headers for option in self._options(*grid.span(header))][:1]

    def _statement(self, label: Mention) -> Statement:
        prop, option = self._kind.qualifiers[label.term]
        evidence = self._reading.evidence(label.start, label.end, "qualifier", QUALIFIER_WEIGHT)
        return Statement(prop, option_value(option, label.lemma), evidence)

    def _options(self, start: int, end: int) -> list[Mention]:
        found = [mention for mention in self._words.between(start, end) if mention.term in self._kind.qualifiers]
        for key, (_, option) in self._kind.qualifiers.items():
            for match in (
                m for name in option.grammars for m in self._grammars[name].find(self._document.text[start:end])
            ):
                found.append(Mention(start + match.start, start + match.end, key, Use.CUE, match.text, match.text))
        return sorted(found, key=lambda mention: mention.start)

    def _labels(self, start: int, end: int) -> list[Span]:
        """Sizes, options, the anchor's own indicators, and any words that open an element named for it."""
        sizes = self._grammars[SIZE].find(self._document.text[start:end])
        own = [mention for mention in self._words.between(start, end) if mention.term == self._kind.anchor.iri]
        found = [
            Span(start + size.start, start + size.end) for size in sizes if not self._is_a_title(start + size.start)
        ]
        line = self._document.line_at(max(start, end - 1))
        last_name = re.split(r"[-_]", first_name(self._document.blocks[line.block].names))[-1]
        if last_name in self._kind.anchor.element_names and start <= line.start < end <= line.start + MAX_NAMED_LABEL:
            found.append(Span(line.start, end))
        return found + [Span(mention.start, mention.end) for mention in (*own, *self._options(start, end))]

    def _is_a_title(self, position: int) -> bool:
        """'Single' and 'Double' may name things. Where a class asks for sizes, they do so only in headings."""
        asks_for_sizes = any(SIZE in option.grammars for _, option in self._kind.qualifiers.values())
        may_be_one = self._document.line_at(position).is_heading or not asks_for_sizes
        return may_be_one and is_set_as_a_title(self._document, position)

    def _is_bare(self, start: int, end: int) -> bool:
        if end - start > MAX_GAP:
            return False
        labels = self._labels(start, end)
        letters = (at for at in range(start, end) if self._document.text[at].isalpha())
        return all(any(label.holds(at) for label in labels) for at in letters)

    def _in_two_cards(self, one: Value, other: Value) -> bool:
        """One ends an element with words in it, and the other begins the next."""
        document = self._document
        first, second = document.line_at(one.start), document.line_at(other.start)
        parent = next(block for block in document.ancestors(first) if second.index in block.lines)
        before, after = (child_at(document, parent, line.index).lines for line in (first, second))
        rests = (document.lines[before.start : first.index], document.lines[second.index + 1 : after.stop])
        return all(any(not self._is_a_variant(line) for line in rest[:MAX_VARIANTS]) for rest in rests)

    def _is_a_variant(self, line: Line) -> bool:
        amounts = (v for name in self._kind.anchor.grammars for v in self._reading.scanner.in_line(name, line))
        return self._is_bare(line.start, next((value.start for value in amounts), line.end))

    def _start(self, value: Value, floor: int) -> int:
        """A label that only ends a name stays with it: 'Salat der Saison im Glas'."""
        text, line = self._document.text, self._document.line_at(value.start)
        floor, start = max(floor, line.start), value.start
        if (lead := _LEAD.search(text, floor, start)) and lead[1].lower() in self._grammars.words("value_lead"):
            start = lead.start()
        for label in sorted(self._labels(floor, start), key=lambda label: -label.end):
            before = _LEAD.search(text, max(floor, label.start - MAX_GAP), label.start)
            is_governed = before and before[1] in self._grammars.words("preposition")
            if label.end <= start and _TO_THE_VALUE.fullmatch(text, label.end, start) and not is_governed:
                start = label.start
        return start

    def _end(self, value: Value) -> int:
        text, line = self._document.text, self._document.line_at(value.end - 1)
        for label in self._labels(value.end, line.end) if line.end - value.end <= MAX_GAP else ():
            if _AFTER_THE_VALUE.fullmatch(text, value.end, label.start) and text[label.end : line.end] in ("", ")"):
                return line.end
        return value.end
