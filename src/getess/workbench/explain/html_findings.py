"""The things, scores and decisions of an explanation as HTML, and the marks that they put on the pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from getess.abstracts.model import Evidence
from getess.workbench.explain.html_text import Mark, anchor
from getess.workbench.explain.model import Decision, Explanation, Found, Points, Remark, Status, Weighing, walk
from getess.workbench.explain.recording import path_of
from getess.workbench.explain.tags import Content, Html, tag
from getess.workbench.explain.wording import Vocabulary, figure, quoted, shortened

MAX_OPEN_THINGS = 3
MAX_OPEN_DECISIONS = 6
MAX_SHOWN_QUOTE = 120

_STATUS = {Status.WON: "fact", Status.LOST: "lost", Status.PASSED: "passed over", Status.UNKNOWN: "unknown"}


class Findings:
    def __init__(self, explanation: Explanation, vocabulary: Vocabulary, *, everything: bool) -> None:
        self._vocabulary = vocabulary
        self._pages = {reading.document.url: reading.number for reading in explanation.pages}
        self._ids: dict[Decision | Weighing, str] = {}
        self.marks: dict[str, list[Mark]] = defaultdict(list)
        self.bars: dict[str, list[Mark]] = defaultdict(list)
        self.sections: dict[str, tuple[int, Html]] = {}
        """By title, each with the number of its entries."""
        decisions = [*walk(decision for one in explanation.found for decision in one.decisions), *explanation.unused]
        self._is_open = explanation.is_focused and len(decisions) <= MAX_OPEN_DECISIONS
        self._shows_minor = everything or explanation.is_focused
        unused = [one for one in explanation.unused if self._shows_minor or not one.minor]
        self._add("Question", [self._remark(one, number) for number, one in enumerate(explanation.remarks)])
        self._add("Found", [self._thing(one, rank < MAX_OPEN_THINGS) for rank, one in enumerate(explanation.found)])
        self._add("Not found", [self._weighing(one) for one in explanation.missed])
        self._add("Passed over", [self._decision(one) for one in unused if one.status is not Status.UNKNOWN])
        self._add("Unknown words", [self._decision(one) for one in unused if one.status is Status.UNKNOWN])

    def _add(self, title: str, entries: Sequence[Html]) -> None:
        if entries:
            self.sections[title] = len(entries), tag("div", entries, class_="entries")

    def _remark(self, remark: Remark, number: int) -> Html:
        own = f"q{number}"
        place = self._evidence([remark.quote], "asked", own) if remark.quote else None
        details = tag("ul", (tag("li", line) for line in remark.details)) if remark.details else None
        return tag("div", tag("p", remark.text, class_="brief"), details, place, id=own, class_="remark", tabindex="-1")

    def _thing(self, found: Found, is_open: bool) -> Html:
        standing = [self._weighing(one) for one in found.weighings if one.stands]
        rivals = [
            self._weighing(one) for one in found.weighings if not one.stands and (one.has_signs or self._shows_minor)
        ]
        return tag(
            "details",
            tag("summary", tag("bdi", shortened(found.name, MAX_SHOWN_QUOTE)), self._term(found.concept)),
            standing,
            rivals,
            map(self._decision, found.decisions),
            class_="thing",
            open=is_open,
        )

    def _decision(self, decision: Decision) -> Html:
        status = decision.status
        is_a_claim = status in (Status.WON, Status.LOST)
        shown = () if status is Status.UNKNOWN else decision.terms
        brief = tag(
            "span",
            tag("span", _STATUS[status], class_=f"badge {status.value}"),
            tag("code", self._vocabulary.names(shown, 1), class_="term") if shown else None,
            tag("bdi", shortened(decision.value, MAX_SHOWN_QUOTE) if is_a_claim else quoted(decision.value)),
            None if decision.confidence is None else tag("span", f"{decision.confidence:.2f}", class_="number"),
            tag("span", decision.reason, class_="reason") if decision.reason else None,
            class_="brief",
        )
        if decision in self._ids:
            return tag("a", brief, href=f"#{self._ids[decision]}", class_="row")
        own = self._ids[decision] = f"d{len(self._ids)}"
        body: list[Content] = [
            tag("p", "A thing of the class ", self._term(decision.concept)) if decision.concept else None,
            tag("p", "It might have given ", self._vocabulary.names(shown, len(shown))) if len(shown) > 2 else None,
            self._evidence(decision.evidence, status.value, own),
            tag("p", decision.remedy, class_="remedy") if decision.remedy else None,
            tag("div", map(self._decision, decision.parts), class_="parts") if decision.parts else None,
        ]
        is_open = self._is_open or not decision.evidence
        return tag(
            "details", tag("summary", brief), tag("div", body, class_="body"), id=own, class_="row", open=is_open
        )

    def _weighing(self, weighing: Weighing) -> Html:
        brief = tag(
            "span",
            tag(
                "span",
                "class" if weighing.stands else "not this",
                class_="badge cue" if weighing.stands else "badge lost",
            ),
            self._term(weighing.concept),
            tag("span", weighing.summary, class_="summary"),
            tag("bdi", quoted(weighing.records[0].quote), class_="reason")
            if weighing.records and not weighing.stands
            else None,
            class_="brief",
        )
        if weighing in self._ids:
            return tag("a", brief, href=f"#{self._ids[weighing]}", class_="row")
        own = self._ids[weighing] = f"d{len(self._ids)}"
        for record in weighing.records:
            title = f"a record of {self._vocabulary.name(weighing.concept)}: {weighing.summary}"
            kind = "record" if weighing.stands else "no-record"
            self.bars[record.url].append(Mark(record.start or 0, record.end or 0, kind, title, own))
        rows = [self._points(one, own if not weighing.minor else "") for one in weighing.points]
        body = [
            tag("table", tag("tr", tag("th", "Points"), tag("th", "Cue")), rows, class_="points") if rows else None,
            tag("p", weighing.remedy, class_="remedy") if weighing.remedy else None,
            self._evidence(weighing.records, "quoted", own),
        ]
        return tag("details", tag("summary", brief), tag("div", body, class_="body"), id=own, class_="row")

    def _points(self, points: Points, own: str) -> Html:
        number = "untried" if points.points is None else figure(points.points, "+" if points.points else "")
        signs = [tag("span", self._quote(sign, "cue" if own else "quoted", own), " ") for sign in points.signs]
        cue = tag("td", points.cue, " ", signs, tag("span", points.position, class_="place"))
        return tag("tr", tag("td", number, class_="number"), cue, class_=None if points.points else "idle")

    def _evidence(self, evidence: Sequence[Evidence], kind: str, own: str) -> Html | None:
        return (
            tag("ul", (tag("li", self._claim(e, kind, own)) for e in evidence), class_="evidence") if evidence else None
        )

    def _claim(self, evidence: Evidence, kind: str, own: str) -> Iterator[Html]:
        yield self._quote(evidence, "lost" if evidence.weight < 0 else kind, own)
        where = f"{evidence.start}–{evidence.end}" if evidence.start is not None else f"({evidence.origin})"
        rule = f"{evidence.rule}, weight {figure(evidence.weight)}" if evidence.rule else ""
        about = filter(None, (rule, f"{path_of(evidence.url)} {where}", evidence.note))
        yield tag("span", " · ".join(about), class_="place")

    def _quote(self, evidence: Evidence, kind: str, own: str) -> Html:
        words = tag("bdi", quoted(evidence.quote, MAX_SHOWN_QUOTE))
        if (
            evidence.start is None
            or evidence.end is None
            or evidence.start == evidence.end
            or evidence.url not in self._pages
        ):
            return words
        self.marks[evidence.url].append(Mark(evidence.start, evidence.end, kind, target=own))
        href = f"#{anchor(self._pages[evidence.url], evidence.start)}"
        return tag("a", words, href=href, data_end=str(evidence.end), class_="quote")

    def _term(self, iri: str) -> Html:
        return tag("code", self._vocabulary.name(iri), class_="term", title=self._vocabulary.position(iri))
