"""Words that stand where the ontology's words do, and are none of them: labels, and items in lists of concepts."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from getess.abstracts.model import Evidence
from getess.abstracts.reading import Reading
from getess.knowledge import terms
from getess.knowledge.ontology import Use
from getess.structure.document import Line, Zone
from getess.workbench.explain.model import Decision, Sighting, Status
from getess.workbench.explain.places import Places
from getess.workbench.explain.recording import Recording

MAX_ITEM_WORDS = 4
MIN_KNOWN_ITEMS = 2

_LABEL = re.compile(r"([^\W\d_][\w./&-]{2,30}(?: [^\W\d_][\w./&-]{0,30}){0,2}) ?:(?: |$)")


def unknown_words(
    recording: Recording, sightings: Mapping[str, Sequence[Sighting]], claimed: Places[Decision]
) -> list[Decision]:
    """Labels before a known kind of value come first, then the most frequent."""
    places: dict[tuple[str, str, str, tuple[str, ...]], list[Evidence]] = defaultdict(list)
    for url, reading in recording.readings.items():
        page = _Page(reading, sightings[url], recording, claimed)
        for quote, reason, remedy, related in (*page.labels(), *page.items()):
            places[quote.quote, reason, remedy, related].append(quote)
    found = [
        Decision(Status.UNKNOWN, related, words, tuple(quotes), reason=reason, remedy=remedy)
        for (words, reason, remedy, related), quotes in places.items()
    ]
    return sorted(found, key=lambda decision: (not decision.terms, -len(decision.evidence)))


_Unknown = tuple[Evidence, str, str, tuple[str, ...]]
"""The words, the reason, the remedy, and the terms that they may be missing from."""


class _Page:
    def __init__(
        self, reading: Reading, sightings: Sequence[Sighting], recording: Recording, claimed: Places[Decision]
    ) -> None:
        self._reading, self._sightings, self._recording, self._claimed = reading, sightings, recording, claimed
        self._ontology = recording.knowledge.ontology
        self._lines = [
            line
            for line in reading.document.lines
            if line.zone in (Zone.MAIN, Zone.FOOTER) and not line.linked and line.index not in reading.repeated
            if terms.PRIVACY_NOTICE not in reading.kinds_at(line)
        ]

    def labels(self) -> Iterator[_Unknown]:
        lines = self._reading.document.lines
        for line in self._lines:
            if not (label := _LABEL.match(line.text)) or not self._is_free(line.start, line.start + label.end(1)):
                continue
            follows = line.start + label.end() if label.end() < len(line.text) else line.end + 1
            if follows > line.end and (line.is_heading or line is lines[-1]):
                continue
            quote = self._quote(line.start, line.start + label.end(1))
            kinds = [one.term for one in self._starting_in(follows, follows + 1) if one.kind == "value"]
            fitting = (p.iri for p in self._ontology.properties.values() if p.domains and set(kinds) & {*p.grammars})
            if kinds:
                gave = [one.terms[0] for one in self._claimed.at(self._quote(follows, follows + 1))]
                reason = f'an unknown label before a value of the grammar "{kinds[0]}"'
                reason += f", which went to {self._recording.vocabulary.names(gave, 2)}" if gave else ""
                remedy = "If it says what the value is, add it to gx:indicator of that property."
                yield quote, reason, remedy, tuple(fitting)
            elif follows < line.end:
                yield quote, "an unknown label", "Add it to gx:indicator of a property.", ()

    def items(self) -> Iterator[_Unknown]:
        document, analysis = self._reading.document, self._reading.analysis
        lists: dict[int | None, list[Line]] = defaultdict(list)
        for line in self._lines:
            if (block := document.blocks[line.block]).tag == "li" and len(line.text.split()) <= MAX_ITEM_WORDS:
                lists[block.parent].append(line)
        for items in lists.values():
            known = [found[0].term for line in items if (found := analysis.mentions(Use.CONCEPT, line))]
            if len(known) >= MIN_KNOWN_ITEMS and (parent := self._common_class(known)):
                vocabulary = self._recording.vocabulary
                reason = f"unknown words in a list of {vocabulary.name(parent)}"
                remedy = f"Add them to gx:words of a subclass of {vocabulary.located(parent)}."
                free = (line for line in items if self._is_free(line.start, line.end))
                yield from ((self._quote(line.start, line.end), reason, remedy, (parent,)) for line in free)

    def _common_class(self, known: Sequence[str]) -> str | None:
        """The nearest that most of them are."""
        ancestors = (iri for term in dict.fromkeys(known) for iri in self._ontology.concepts[term].ancestors[1:])
        shared = (iri for iri in ancestors if 2 * sum(self._ontology.is_a(term, iri) for term in known) > len(known))
        return next(shared, None)

    def _is_free(self, start: int, end: int) -> bool:
        return not self._starting_in(start, end) and not self._claimed.at(self._quote(start, end))

    def _starting_in(self, start: int, end: int) -> Sequence[Sighting]:
        first, last = (bisect_left(self._sightings, bound, key=lambda one: one.start) for bound in (start, end))
        return self._sightings[first:last]

    def _quote(self, start: int, end: int) -> Evidence:
        return self._recording.quote(self._reading.document.url, start, end)
