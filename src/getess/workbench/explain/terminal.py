"""An explanation as plain text. Nothing here or later reads it as markup."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from getess.abstracts.model import Evidence
from getess.gather.capture import printable
from getess.knowledge.plural import counted
from getess.workbench.explain.model import Decision, Explanation, Found, Status, Weighing
from getess.workbench.explain.recording import path_of
from getess.workbench.explain.wording import Vocabulary, figure, listed, quoted, shortened

SIGNS = {Status.WON: "+", Status.LOST: "-", Status.PASSED: "·", Status.UNKNOWN: "?"}
MAX_SHORT_QUOTE = 40
INDENT = "  "

_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Limits:
    """How many are shown; None for all."""

    things: int | None = None
    """Of one class."""
    winners: int | None = None
    """Of one property."""
    losers: int | None = None
    evidence: int | None = None
    cues: int | None = None
    regions: int | None = None
    """Of one class, that gave no records."""
    others: int | None = None


OVERVIEW = Limits(things=2, winners=3, losers=1, evidence=1, cues=3, regions=1, others=5)
FOCUSED = Limits(things=5, winners=20, losers=5, evidence=3, cues=12, regions=3, others=10)


def as_text(explanation: Explanation, vocabulary: Vocabulary, *, everything: bool, width: int | None) -> str:
    lines = map(printable, _Writer(explanation, vocabulary, everything=everything).lines())
    return "".join((_wrapped(line, width) if width else line).rstrip() + "\n" for line in lines)


def _wrapped(line: str, width: int) -> str:
    hanging = " " * (len(line) - len(line.lstrip())) + INDENT * 3
    return textwrap.fill(line, width, subsequent_indent=hanging, break_long_words=False, break_on_hyphens=False)


class _Writer:
    def __init__(self, explanation: Explanation, vocabulary: Vocabulary, *, everything: bool) -> None:
        self._explanation, self._vocabulary = explanation, vocabulary
        self._limits = Limits() if everything else FOCUSED if explanation.is_focused else OVERVIEW
        self._is_brief = self._limits is OVERVIEW
        self._only_page = explanation.pages[0].document.url if len(explanation.pages) == 1 else None
        self._shown: set[Weighing] = set()
        self._is_cut = False

    def lines(self) -> Iterator[str]:
        explanation = self._explanation
        pages = path_of(self._only_page) if self._only_page else counted(len(explanation.pages), "page")
        yield f"{explanation.site}: {pages}"
        remarks, rest = self._first(explanation.remarks, self._limits.things, "place")
        for remark in remarks:
            yield from ("", remark.text + (f"  {self._place(remark.quote)}" if remark.quote else ""))
            yield from _indented(remark.details)
        yield from rest
        for concept, things in _grouped(explanation.found):
            shown, rest = self._first(things, self._limits.things, f"{self._vocabulary.name(concept)} thing")
            yield from (line for thing in shown for line in ("", *self._thing(thing)))
            yield from ("", *rest) if rest else ()
        yield from _section("Not found", self._missed())
        yield from _section("Passed over", self._unused(Status.PASSED, Status.LOST))
        yield from _section("Unknown to the ontology", self._unused(Status.UNKNOWN))
        if self._is_brief:
            yield from ("", "+ fact, - lost, · passed over, ? unknown. Evidence is: rule, weight, quote, offsets.")
            yield "For reasons in full, ask with --property NAME or --text WORDS, or add --all or --format html."
        elif self._is_cut:
            yield from ("", "Add --all for the rest.")

    def _thing(self, found: Found) -> Iterator[str]:
        yield self._vocabulary.name(found.concept) + (f" {quoted(found.name)}" if found.name else "")
        weighings = [one for one in found.weighings if one.stands or not self._is_brief]
        for weighing in (one for one in weighings if one.stands or one.has_signs or len(weighings) == 1):
            if weighing in self._shown:
                yield f"{INDENT}= in the same list of records as above"
            else:
                yield from _indented(self._weighing(weighing))
            self._shown.add(weighing)
        yield from _indented(self._decisions(found.decisions))

    def _decisions(self, decisions: Sequence[Decision]) -> Iterator[str]:
        for (_, status), alike in groupby(decisions, key=lambda decision: (decision.terms, decision.status)):
            own, most = list(alike), self._limits.winners if status is Status.WON else self._limits.losers
            yield from (line for decision in own[:most] for line in self._decision(decision))
            if rest := own[len(own[:most]) :]:
                self._is_cut = True
                yield f"{INDENT}… {len(rest)} more: {listed((shortened(one.value, 24) for one in rest), 5)}"

    def _decision(self, decision: Decision) -> Iterator[str]:
        head, value = SIGNS[decision.status], shortened(decision.value)
        if decision.status in (Status.PASSED, Status.UNKNOWN):
            meant = f" for {self._vocabulary.names(decision.terms, 2)}" if decision.terms else ""
            head += f" {quoted(value)}{meant if decision.status is Status.PASSED else ''}"
            head += f"  {listed(map(self._place, decision.evidence), self._limits.evidence or len(decision.evidence))}"
            if self._is_brief and decision.status is Status.UNKNOWN:
                yield f"{head}  {decision.reason}"
                return
            yield head
        else:
            head += f" {self._vocabulary.name(decision.terms[0])}  {value}"
            head += f" ({self._vocabulary.name(decision.concept)})" if decision.concept and not self._is_brief else ""
            head += "" if decision.confidence is None else f"  {decision.confidence:.2f}"
            if self._is_brief and decision.evidence:
                more = f" +{len(decision.evidence) - 1}" if len(decision.evidence) > 1 else ""
                yield f"{head}  ← {self._evidence(decision.evidence[0], besides=decision.value)}{more}"
            else:
                shown, rest = self._first(decision.evidence, self._limits.evidence, "claim")
                yield from (head, *_indented([*(f"← {self._evidence(one)}" for one in shown), *rest], 2))
        remedy = "" if self._is_brief and decision.status is not Status.PASSED else decision.remedy
        yield from _indented(filter(None, (decision.reason, remedy)), 2)
        yield from _indented(self._parts(decision), 2)

    def _parts(self, decision: Decision) -> Iterator[str]:
        """A name or a field that was read with the thing says nothing new."""
        own = set(decision.evidence)
        parts = [
            part
            for part in decision.parts
            if part.status is not Status.WON
            or part.concept
            or not (own.issuperset(part.evidence) or (own and part.value == decision.value))
        ]
        if not self._is_brief:
            fields = [part for part in decision.parts if part not in parts and part.value != decision.value]
            if fields:
                yield ", ".join(f"{self._vocabulary.name(one.terms[0])} {shortened(one.value)}" for one in fields)
            yield from self._decisions(parts)
        elif things := [part.terms[0] for part in parts if part.concept]:
            yield f"with {self._vocabulary.names(things)}"

    def _weighing(self, weighing: Weighing) -> Iterator[str]:
        head = f"{'=' if weighing.stands else '-'} {self._vocabulary.name(weighing.concept)}: {weighing.summary}"
        if weighing.records:
            head += f"  from {quoted(weighing.records[0].quote, MAX_SHORT_QUOTE)} {self._place(weighing.records[0])}"
        yield head
        if self._is_brief and weighing.stands:
            return
        cues = [
            one for one in weighing.points if one.points or not (weighing.stands or weighing.minor or self._is_brief)
        ]
        shown, rest = self._first(cues, self._limits.cues, "cue")
        for one in shown:
            points = "untried" if one.points is None else figure(one.points, "+" if one.points else "")
            signs = f": {listed((quoted(sign.quote, 30) for sign in one.signs), 3)}" if one.signs else ""
            yield f"{INDENT}{points:>7}  {one.cue}{signs}  {one.position}"
        yield from _indented([*rest, weighing.remedy] if weighing.remedy and not weighing.minor else rest, 2)

    def _missed(self) -> Iterator[str]:
        for concept, weighings in _grouped(self._explanation.missed):
            shown, rest = self._first(weighings, self._limits.regions, f"{self._vocabulary.name(concept)} candidate")
            for weighing in shown:
                lines = list(self._weighing(weighing))
                # Of a class that the site shows no sign of, the verdict is enough.
                yield from lines[:1] if self._is_brief and weighing.total <= 0 and not weighing.records else lines
            yield from rest

    def _unused(self, *statuses: Status) -> Iterator[str]:
        """One of each reason comes before the second of any."""
        own = [one for one in self._explanation.unused if one.status in statuses and not (one.minor and self._is_brief)]
        turns, ranks = Counter[tuple[bool, str]](), {}
        for decision in own:
            turns[decision.minor, decision.reason] += 1
            ranks[decision] = decision.minor, turns[decision.minor, decision.reason]
        shown, rest = self._first(sorted(own, key=ranks.__getitem__), self._limits.others, "")
        yield from (line for decision in shown for line in self._decision(decision))
        yield from rest

    def _evidence(self, evidence: Evidence, besides: str | None = None) -> str:
        """A quote that only repeats `besides` is left out."""
        quote = (
            ""
            if " ".join(evidence.quote.split()) == besides
            else quoted(evidence.quote, MAX_SHORT_QUOTE * (2 - self._is_brief))
        )
        note = f"({evidence.note})" if evidence.note else ""
        return " ".join(filter(None, (evidence.rule, figure(evidence.weight), quote, self._place(evidence), note)))

    def _place(self, evidence: Evidence) -> str:
        page = "" if evidence.url == self._only_page else path_of(evidence.url)
        if evidence.start is None:
            return f"{page} [{evidence.origin}]".lstrip()
        return f"{page}@{evidence.start}-{evidence.end}"

    def _first(self, items: Sequence[_Item], most: int | None, noun: str) -> tuple[Sequence[_Item], list[str]]:
        """With a line for the rest."""
        if most is None or len(items) <= most:
            return items, []
        self._is_cut, rest = True, len(items) - most
        return items[:most], [f"… {counted(rest, f'more {noun}')}" if noun else f"… {rest:,} more"]


_OfAClass = TypeVar("_OfAClass", Found, Weighing)


def _grouped(items: Iterable[_OfAClass]) -> Iterable[tuple[str, list[_OfAClass]]]:
    groups: dict[str, list[_OfAClass]] = {}
    for item in items:
        groups.setdefault(item.concept, []).append(item)
    return groups.items()


def _section(title: str, lines: Iterable[str]) -> list[str]:
    body = list(_indented(lines))
    return ["", title, *body] if body else []


def _indented(lines: Iterable[str], depth: int = 1) -> Iterator[str]:
    return (INDENT * depth + line for line in lines)
