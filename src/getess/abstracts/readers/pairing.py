"""The attribute-value method: which value stands beside, below or before a label."""

import re
from collections.abc import Iterable, Iterator

from getess.abstracts.readers.label_finder import Label, Labels
from getess.abstracts.readers.table_fields import Fields, fields_of
from getess.abstracts.reading import Reading
from getess.frozen import frozen
from getess.knowledge import terms
from getess.language.values.value import Value
from getess.structure.document import EMPHASISED_LINE, Cell, Line

MAX_DISTANCE = 60
"""Characters between a label and a value that speaks for itself, such as a number."""
MAX_DOUBTFUL_DISTANCE = 4
MAX_LABEL_LINE_LENGTH = 130
LINES_BELOW = 3
MAX_LIST_LINES = 15
MAX_STACK = 30
"""A cell with more lines, or a row with more cells, is layout."""
DOUBTFUL = 0.5
"""A value of this weight or less is one only right beside its label."""

_LIST_JOINT = re.compile(
    r"(?:\W{0,60}\([^)]{0,60}\))?\W*+(?:\w{1,5}\.?\s\W*+)?"
    r"|,[^:;\n\d]{1,45};\s|(?:\s\([^)]{0,60}\))?,\s[A-Z]\w+\s[A-Z]\w+,\s"
)
# Between name and label in 'Anna Muster, Gründerin und Inhaberin' or 'ist Anna Muster inhaltlich verantwortlich'.
_APPOSITION = re.compile(
    r"\s?[,(–-]\s?(?:(?:\w+\.\s)?[A-ZÄÖÜ][\w.-]+(?:,|\s\w{1,3}|\s?[&/])\s?){1,3}|,?\s[a-zäöü]{4,14}\s"
)
_ASIDE = re.compile(r"\([^()]*\)")
_SENTENCE_END = re.compile(r"(?:^|[a-zäöüß]{7})[.!?]\s")


@frozen
class Pair:
    label: Label
    value: Value
    rule: str


class Pairing:
    def __init__(self, reading: Reading, labels: Labels) -> None:
        self._reading, self._labels = reading, labels
        self._lines, self._text = reading.document.lines, reading.document.text
        self._words = reading.analysis.knowledge.grammars.words

    def pairs(self, label: Label) -> list[Pair]:
        """'Telefon / Fax' with two numbers gives each its own; with one, both have it."""
        found, (rank, count) = list(self._pairs(label)), label.place
        return (
            [found[rank]] if label.property.contact and len(found) == count > 1 and self._are_unlike(label) else found
        )

    def _are_unlike(self, label: Label) -> bool:
        chain = [other.property for other in self._labels[label.line.index] if other.start == label.start]
        return len(set(chain)) == len(chain)

    def _pairs(self, label: Label) -> Iterator[Pair]:
        if self._is_a_word_in_prose(label):
            return
        after = self._after(label)
        before = [] if after and not label.bracketed else self._before(label)
        if before:
            yield from (Pair(label, value, "value_then_label") for value in before)
        elif after:
            yield from (Pair(label, value, "label_then_value") for value in after)
            if label.until == label.line.end and _LIST_JOINT.fullmatch(self._text, after[-1].end, label.line.end):
                yield from self._further_lines(label, label.line.index + 1, "label_then_value")
        elif label.open and (len(label.line.text) <= MAX_LABEL_LINE_LENGTH or label.line.text.endswith(":")):
            yield from self._in_columns(label) or self._under_a_header(label) or self._elsewhere(label)

    def _is_a_word_in_prose(self, label: Label) -> bool:
        """Any text would do as the value, so its label needs a colon after it, or a line of its own."""
        if label.property.grammars != (terms.ANY_TEXT,) or ":" in self._text[label.end : label.until]:
            return False
        rest = self._text[label.line.start : label.start] + self._text[label.end : label.line.end]
        return any(map(str.isalpha, _ASIDE.sub("", rest)))

    def _elsewhere(self, label: Label) -> Iterable[Pair]:
        """In a content table the next line may belong to another record, so the grid decides."""
        fields = fields_of(label.line, self._reading.analysis.grid)
        if fields is None or (fields.beside and self._in_cell(label, fields.beside)):
            return self._in_other_lines(label)
        pairs = self._in_fields(label, fields)
        return pairs if pairs or fields.closed else self._in_other_lines(label)

    def opening(self, label: Label, line: Line) -> list[Value]:
        """The values that a line begins with, unless another label claims them."""
        values = self.values(label, line.start, line.end)
        if not values or values[0].start - line.start > MAX_DISTANCE // 2 or not self._is_close(line.start, values[0]):
            return []
        rivals = [other for other in self._labels.get(line.index, ()) if other.start < values[0].start]
        if any(other.weight >= 1 and other.property is not label.property for other in rivals):
            return []
        rest = self._text[values[0].end : line.end]
        goes_on = rest[:1] == " " and rest[1:2].isalpha() and len(values) == 1
        return [] if goes_on and values[0].weight < 1 and label.property.range else self._list(values)

    def values(self, label: Label, start: int, end: int) -> list[Value]:
        scanner = self._reading.scanner
        found = (
            [v for name in label.property.grammars for v in scanner.between(name, start, end)] if start < end else []
        )
        if len(found) < 2:
            return found
        kept: list[Value] = []
        for value in sorted(found, key=lambda value: (value.start, -value.weight)):
            if not kept or value.start >= kept[-1].end:
                kept.append(value)
        return kept

    def _after(self, label: Label) -> list[Value]:
        """Where the label runs on to a colon, as in 'Geschäftsführer der Nord Bau: ...', its values follow that."""
        colon = self._text.find(":", label.end, min(label.until, label.end + 2 * MAX_DISTANCE))
        values = self.values(label, label.end, label.until)
        if values and values[0].weight < 1 and values[0].end <= colon:
            values = self.values(label, colon + 1, label.until)
        sure = next((value for value in values if value.weight >= 1), None)
        if sure and label.property.range and not self._is_joint(values[0].end, sure.start):
            values = values[values.index(sure) :] if self._is_close(label.end, sure) else values
        return self._list(values) if values and self._is_close(label.end, values[0]) else []

    def _before(self, label: Label) -> list[Value]:
        values = self.values(label, label.since, label.start)
        if not values or (self._is_labelled(values[-1], label) and not label.bracketed):
            return []
        if self._is_joint(values[-1].end, label.start):
            return values[-1:] if values[-1].weight >= 1 or self._text[values[-1].end : label.start].strip() else []
        named = [value for value in values if value.weight > DOUBTFUL and value.parsed.fields.get("name")]
        if named and _APPOSITION.fullmatch(self._text, named[-1].end, label.start):
            return named[-2:] if self._is_joint(named[-2:][0].end, named[-1].start) else named[-1:]
        return []

    def _is_close(self, position: int, value: Value) -> bool:
        between = self._text[position : value.start]
        gap = between.rpartition(":")[2].strip()
        last_word = gap.rpartition(" ")[2].lower()
        if len(between) > 2 * MAX_DISTANCE and gap:
            return False
        if value.parsed.fields.get("name"):  # Unlike a number, a name may well begin a sentence or end a phrase.
            if _SENTENCE_END.search(between) and self._text[position - 1].islower() and ":" not in between:
                return (
                    len(self._text[max(0, position - MAX_DISTANCE) : position].rsplit(maxsplit=1)[-1])
                    < MAX_DOUBTFUL_DISTANCE + 2
                )
            if last_word in self._words("genitive_article"):
                return False
        if value.weight >= 1:
            return len(between) <= MAX_DISTANCE or not gap or last_word in self._words("copula")
        return len(gap) <= MAX_DOUBTFUL_DISTANCE or last_word in self._words("copula") | self._words("number_word")

    def _is_joint(self, start: int, end: int) -> bool:
        return bool(_LIST_JOINT.fullmatch(self._text, start, max(start, end)))

    def _is_labelled(self, value: Value, label: Label) -> bool:
        """By a label that announces it. One that is itself a caption, as in 'A (Vorsitz), B (Kasse)', does not."""
        return any(
            other.end <= value.start
            and other.property.grammars == label.property.grammars
            and not self.values(other, other.since, other.start)
            for other in self._labels[label.line.index]
        )

    def _list(self, values: list[Value]) -> list[Value]:
        """After a sure name, a doubtful one is more often a trade or a firm, unless a conjunction joins them."""
        kept = values[:1]
        for value in values[1:]:
            if not self._is_joint(kept[-1].end, value.start):
                break
            if value.weight > kept[0].weight / 2 or not value.parsed.fields.get("name"):
                kept.append(value)
        return kept

    def _in_columns(self, label: Label) -> list[Pair]:
        """A block of labels, one to a line, and their values in the next block: two cells, or two boxes."""
        document = self._reading.document
        own = document.blocks[label.line.cell.block if label.line.cell else label.line.block].lines
        labelled = [self._labels[index] for index in own[: MAX_STACK + 1] if index in self._labels]
        if len(own) > MAX_STACK or len(labelled) < 2 or own.stop >= len(self._lines):
            return []
        following = self._lines[own.stop]
        beside = document.blocks[following.cell.block if following.cell and label.line.cell else following.block].lines
        stack, values = list(self._lines[own.start : own.stop]), list(self._lines[own.stop : beside.stop][:MAX_STACK])
        holds_values = any(self.opening(label, line) for line in stack if line.index not in self._labels)
        if holds_values or not all(labels[-1].open for labels in labelled):
            return []
        return [Pair(label, value, "stacked_labels") for value in self._stacked(label, stack, values)]

    def _in_fields(self, label: Label, fields: Fields) -> list[Pair]:
        found: list[Value] = []
        for cell in fields.cells:
            if not fields.headed and cell.lines.start in self._labels and not self._in_cell(label, cell):
                break
            found += self._in_cell(label, cell)
            if found and not fields.headed:
                break
        return [Pair(label, value, fields.rule) for value in found]

    def _in_cell(self, label: Label, cell: Cell) -> list[Value]:
        """The first line with a value, and the list that it begins."""
        for index in cell.lines[:LINES_BELOW]:
            values = self.opening(label, self._lines[index])
            if values and (index == cell.lines.start or values[0].weight > DOUBTFUL):
                more = self._further_lines(label, index + 1, "label_above_value")
                return values + [pair.value for pair in more if self._lines[cell.lines[-1]].end >= pair.value.end]
        return []

    def _under_a_header(self, label: Label) -> list[Pair]:
        """Labels side by side make a header row, even one that the grid has not taken for such."""
        cell, grid = label.line.cell, self._reading.analysis.grid
        if cell is None or len(grid.lines(cell)) > 1 or len(grid.row(cell)) > MAX_STACK:
            return []
        heads = [other for other in grid.row(cell) if grid.lines(other)[0].index in self._labels]
        beside, below = grid.beside(cell), grid.in_column(cell, 1)
        if len(heads) < 2 or not below or (beside and self.opening(label, grid.lines(beside)[0])):
            return []
        cells = grid.headed_by(cell) if grid.table(cell).role(cell) == "column_header" else [below]
        lines = [line for other in cells for line in grid.lines(other)]
        return [Pair(label, value, "header_row") for line in lines for value in self.opening(label, line)]

    def _stacked(self, label: Label, stack: list[Line], values: list[Line]) -> list[Value]:
        """Line by line where both cells have as many; else the n-th label of a kind takes the n-th value of it."""
        if len(stack) == len(values):
            return self.opening(label, values[stack.index(label.line)])
        firsts = [other for line in stack for other in self._labels.get(line.index, ())[:1]]
        like = [other.line for other in firsts if other.property.grammars == label.property.grammars]
        found = [opening for line in values if (opening := self.opening(label, line))]
        return found[like.index(label.line)] if label.line in like[: len(found)] else []

    def _in_other_lines(self, label: Label) -> Iterator[Pair]:
        index = label.line.index
        if self._is_a_caption(label):
            yield from (Pair(label, v, "label_below_value") for v in self.opening(label, self._lines[index - 1]))
            return
        found: list[tuple[Line, list[Value]]] = []
        for line in self._lines[index + 1 : index + 1 + LINES_BELOW]:
            if values := self.opening(label, line):
                found.append((line, values))
            ends = any(other.property is not label.property for other in self._labels.get(line.index, ()))
            outranks = line.level and line.level <= label.line.level and line.block != label.line.block
            if ends or outranks or label.property.contact or len(line.text) > MAX_LABEL_LINE_LENGTH:
                break
        # A very doubtful value counts only right below its label, and gives way to a surer one.
        likely = [pair for pair in found if pair[1][0].weight > DOUBTFUL]
        for line, values in (likely or [pair for pair in found if pair[0].index == index + 1])[:1]:
            yield from (Pair(label, value, "label_above_value") for value in values)
            yield from self._further_lines(label, line.index + 1, "label_above_value")

    def _is_a_caption(self, label: Label) -> bool:
        """It stands under a name when the markup binds it upwards, or the last of its run has nothing below."""
        document, line = self._reading.document, label.line
        if line.text.endswith(":") or label.property.contact or line.index < 2 or line.index - 1 in self._labels:
            return False
        above = self._lines[line.index - 1]
        named = self.opening(label, above)
        below = self.opening(label, self._lines[line.index + 1]) if line.index + 1 < len(self._lines) else []
        if (
            not named
            or (below and below[0].weight > named[0].weight)
            or (named[0].weight <= DOUBTFUL and not above.level)
        ):
            return False
        for index in range(line.index + 1, line.index + 2 * MAX_LIST_LINES, 2):
            if index >= len(self._lines) or not self.opening(label, self._lines[index]):
                return not 0 < line.level < EMPHASISED_LINE or line.level > above.level > 0
            caption = self._lines[index - 1]
            upwards = document.kinship(caption, self._lines[index - 2]) - document.kinship(caption, self._lines[index])
            if upwards:
                return upwards > 0
            if index + 1 not in self._labels:
                break
        return bool(above.level and not line.level)

    def _further_lines(self, label: Label, first: int, rule: str) -> Iterator[Pair]:
        """A list of values goes on while each line begins with one and is set like the line before."""
        shared = label.place[1] - 1 if rule == "label_above_value" else 0  # 'Telefon / Fax' above two numbers.
        most = shared if label.property.contact else 0 if label.property.functional else MAX_LIST_LINES
        for line in self._lines[first : first + most]:
            values, previous = self.opening(label, line), self._lines[line.index - 1]
            if not values or values[0].weight <= DOUBTFUL or values[0].start > line.start + len("• "):
                return
            alike = self._reading.document.blocks[line.block].path == self._reading.document.blocks[previous.block].path
            if (line.level and line.level != previous.level) or (values[0].weight < 1 and not alike):
                return
            yield from (Pair(label, value, rule) for value in values)
