"""Cards: the smallest runs of lines that hold one party's contact data, and whose they are."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from getess.abstracts.parties import OWN_NAME_SHARE, Party, stated_party
from getess.abstracts.site_name import SiteName
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.language.analysis import Analysis
from getess.language.contexts import Contexts
from getess.language.values.address import same_place
from getess.language.values.scan import Scanner
from getess.language.values.value import Value
from getess.structure.document import EMPHASISED_LINE, Line, Zone

MAX_LEAD_LINES = 4
MAX_GAP_LINES = 4
MAX_CARD_LINE_LENGTH = 100


@dataclass(eq=False)
class Card:
    start: int
    """The first line: a name or label above the first value."""
    first: int
    """The line of the first value."""
    last: int
    party: Party = Party.UNSTATED
    address: Value | None = None
    values: list[Value] = field(default_factory=list)

    @property
    def lines(self) -> range:
        return range(self.start, self.last + 1)

    @property
    def fixed_lines(self) -> list[Value]:
        return [value for value in self.values if value.parsed.variant == "fixed"]

    def value_from(self, position: int) -> Value | None:
        """The first that begins there or later."""
        index = bisect_left(self.values, position, key=lambda value: value.start)
        return self.values[index] if index < len(self.values) else None

    def has_mail_at(self, site_name: SiteName) -> bool:
        return any(site_name.owns(str(v.parsed.fields["host"])) for v in self.values if "host" in v.parsed.fields)


@dataclass
class CardFinder:
    analysis: Analysis
    scanner: Scanner
    contexts: Contexts
    template: frozenset[int]
    site_name: SiteName

    def cards(self, within: range) -> list[Card]:
        document, cards = self.analysis.document, list[Card]()
        for index in filter(self.values_by_line.__contains__, within):
            line, values = document.lines[index], self.values_by_line[index]
            if not cards or not self._continues(cards[-1], line, values):
                floor = cards[-1].last if cards else max(0, within.start - 1)
                cards.append(Card(self._lead(line, floor), index, index))
                cards[-1].party, stating = self._party(cards[-1], values, floor)
                if cards[-1].party is Party.THIRD:  # What stands above its announcement is not its own.
                    cards[-1].start = max(cards[-1].start, stating)
            card = cards[-1]
            card.values += values
            card.address = card.address or self._address(values)
            card.last = max(card.last, index, *(document.line_at(max(v.start, v.end - 1)).index for v in values))
        return cards

    @cached_property
    def values_by_line(self) -> dict[int, list[Value]]:
        document, found = self.analysis.document, defaultdict(list)
        properties = self.analysis.knowledge.ontology.properties.values()
        for grammar in dict.fromkeys(name for prop in properties if prop.contact for name in prop.grammars):
            for value in self.scanner.everywhere(grammar):
                if value.weight > 0.5 or value.parsed.key:
                    found[document.line_at(value.start).index].append(value)
            for note in document.addresses:
                for value in self.scanner.in_text(grammar, note.text):
                    placed = Value(note.position, note.position, grammar, value.parsed, value.weight)
                    found[document.line_at(note.position).index].append(placed)
        found.pop(0, None)
        return {index: sorted(values, key=lambda value: value.start) for index, values in found.items()}

    def _address(self, values: Sequence[Value]) -> Value | None:
        return next((v for v in values if self.analysis.knowledge.grammars[v.grammar].type == "address"), None)

    def _continues(self, card: Card, line: Line, values: list[Value]) -> bool:
        if line.index <= card.last:
            return True
        lines = self.analysis.document.lines
        gap, address = lines[card.last + 1 : line.index], self._address(values)
        if len(gap) > MAX_GAP_LINES or self._part(line) != self._part(lines[card.last]):
            return False
        if address and card.address and not same_place(address.parsed.key, card.address.parsed.key):
            return False
        stated = {self._stated(other, other.end) for other in gap} | {self._stated(line, values[0].start)}
        if stated - {Party.UNSTATED, card.party} or self.scanner.in_line("copyright", line):
            return False
        strangers = [other for other in gap if not self._is_label(other)]
        headed = [other for other in (*gap, line) if 0 < other.level < EMPHASISED_LINE]
        if any(len(other.text) > MAX_CARD_LINE_LENGTH for other in strangers) or set(headed) & set(strangers):
            return False
        if headed and card.address and card.first > self._first_address:
            return False  # 'Kontakt' after a second address is about the site again.
        starts_over = address or values[0].grammar in {value.grammar for value in card.values} or len(strangers) > 2
        return not (headed and card.party is Party.THIRD) and not (strangers and starts_over)

    def _part(self, line: Line) -> tuple[bool, bool]:
        return line.zone is Zone.FOOTER, line.index in self.template

    def _is_label(self, line: Line) -> bool:
        labelled = self.analysis.mentions(Use.INDICATOR, line) or self.analysis.mentions(Use.HEADING, line)
        return bool(labelled or self.scanner.in_line("web_address", line)) or not any(map(str.isalpha, line.text))

    def _lead(self, line: Line, floor: int) -> int:
        lines, start = self.analysis.document.lines, line.index
        while start - 1 > floor and line.index - start < MAX_LEAD_LINES:
            above = lines[start - 1]
            if len(above.text) > MAX_CARD_LINE_LENGTH or above.zone is Zone.NAVIGATION:
                break
            if (above.zone is Zone.FOOTER) != (line.zone is Zone.FOOTER):
                break
            start -= 1
            stated = self._stated(above, above.end)
            announces = above.level or (stated is Party.THIRD and ":" in above.text)
            heads = 0 < above.level < EMPHASISED_LINE and lines[start - 1].level != above.level
            if (stated is not Party.UNSTATED and announces) or (heads and not self._is_label(above)):
                break
        return start

    def _party(self, card: Card, values: list[Value], floor: int) -> tuple[Party, int]:
        """The nearest statement, and its line: on the card, in the sentence that leads to it, or in a heading."""
        document = self.analysis.document
        line = document.lines[card.first]
        above = list(
            takewhile(
                lambda other: not 0 < other.level < EMPHASISED_LINE, reversed(document.lines[card.start : card.first])
            )
        )
        opener = document.lines[card.start - 1]
        leads_in = opener.index > floor and len(opener.text) > MAX_CARD_LINE_LENGTH and not opener.text.endswith(".")
        above += [opener] if leads_in and opener.heading == line.heading else []
        for other in (line, *above, *(heading for heading in document.headings(line) if heading.level > 1)):
            party = self._stated(other, values[0].start if other is line else other.end)
            if party is Party.OWN or (party is Party.THIRD and not self._names_a_trade(other, card, floor)):
                return party, other.index
        return Party.UNSTATED, card.start

    def _names_a_trade(self, line: Line, card: Card, floor: int) -> bool:
        """'Webdesign' without a colon, in the operator's own card: beside its name, or first in its legal notice."""
        if ":" in line.text or line.index < card.start or 0 < line.level < EMPHASISED_LINE:
            return False
        head = self.analysis.document.lines[card.start : card.first]
        if any(self.site_name.host_share(other.text) >= OWN_NAME_SHARE for other in head if other.index < line.index):
            return True
        opens_the_notice = terms.LEGAL_NOTICE in self.contexts.of_section(line) and self._first_address > floor
        return opens_the_notice and not line.opens

    @cached_property
    def _first_address(self) -> int:
        return min(
            (i for i, found in self.values_by_line.items() if self._address(found) and i not in self.template),
            default=0,
        )

    def _stated(self, line: Line, until: int) -> Party:
        return stated_party(self.analysis, self.site_name, line, until)
