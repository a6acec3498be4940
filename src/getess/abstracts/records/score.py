"""Whether a data region lists things of a class: its cues, each by the share of the records that show it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from getess.abstracts import trace
from getess.abstracts.records.anchors import Spot
from getess.abstracts.records.rows import Content
from getess.abstracts.records.scene import Scene
from getess.abstracts.trace import Outcome, Tally
from getess.knowledge.ontology import Cue, Measure, Use
from getess.language.mentions import find_mentions
from getess.language.values.dates import WrittenDate
from getess.structure.document import Line, Zone

MAX_STEP_WORDS = 2
"""A longer step of a path is a page's title, not the name of a part of the site."""
MAX_HEADING_WORDS = 7
SHORTEST_MONTH = 28
FULL_SHARE = 0.4
"""So many of a list's dates still to come are as good as all."""


class Scores:
    def __init__(self, scene: Scene) -> None:
        reading, kind = scene.reading, scene.kind
        self._reading, self._kind, self._spots, self._cues = reading, kind, scene.spots, kind.concept.cues
        self._deciding = {iri for cue in self._cues for iri in cue.under} | kind.concept.conditions.excluded_by
        self._today = reading.document.fetched_at.date()
        self._folders: dict[str, frozenset[str]] = {}

    def contexts_at(self, position: int, within: Callable[[int], bool] = lambda _: False) -> frozenset[str]:
        """Those of the nearest heading that opens any, else of the page, else of the folders in its path.

        A heading `within` a record is its title, and opens none.
        """
        line = self._reading.document.line_at(position)
        for heading in self._reading.document.headings(line):
            if (found := self.opened_by(heading)) and not within(heading.start):
                return found
        if line.zone is Zone.FOOTER:
            return frozenset()
        return self._of_the_page

    def before_reading(self, spots: Sequence[Spot], contexts: frozenset[str], *, is_main: bool = False) -> float:
        """What the place and the anchors alone give."""
        if contexts & self._kind.concept.conditions.excluded_by:
            return float("-inf")
        return self._kind.concept.bias + sum(points for _, points in self._by_place(spots, contexts, is_main=is_main))

    def of_contents(self, contents: Sequence[Content]) -> float:
        return sum(points for _, points in self._by_contents(contents))

    @cached_property
    def most_from_reading(self) -> float:
        return sum(cue.weight for cue in self._cues if cue.weight > 0 and not (cue.measure or cue.under))

    def of_links(self, contents: Sequence[Content], contexts: frozenset[str]) -> float:
        """A record with nothing but a date and a link into '/blog/' counts as if it stood in the blog."""
        return sum(cue.weight for cue in self._against_links(contents, contexts)) / len(contents)

    def tallies(
        self, spots: Sequence[Spot], contexts: frozenset[str], read: Sequence[Content] = (), *, is_main: bool = False
    ) -> list[Tally]:
        """The score cue by cue, for the trace. Unless the records were `read`, the cues on their contents are open."""
        points: dict[Cue, float | None] = {cue: 0 if cue.measure or cue.under else None for cue in self._cues}
        given = [*self._by_place(spots, contexts, is_main=is_main), *(self._by_contents(read) if read else ())]
        for cue, share in (*given, *((cue, cue.weight / len(read)) for cue in self._against_links(read, contexts))):
            points[cue] = (points[cue] or 0) + share
        return [Tally(cue, total) for cue, total in points.items()]

    def note(
        self, outcome: Outcome, records: Sequence[trace.Stretch], tallies: list[Tally], contexts: frozenset[str]
    ) -> None:
        concept, url = self._kind.concept, self._reading.document.url
        outcome = Outcome.EXCLUDED if contexts & concept.conditions.excluded_by else outcome
        total = concept.bias + sum(tally.points or 0 for tally in tallies)
        spans = tuple((record.start, record.end) for record in records)
        trace.note(trace.Scored(concept.iri, outcome, total, tuple(tallies), None, url, spans, contexts))

    def _by_place(
        self, spots: Sequence[Spot], contexts: frozenset[str], *, is_main: bool
    ) -> Iterator[tuple[Cue, float]]:
        measures = self._measures(spots) | {Measure.RECORDS: 1, Measure.OWN_PAGE: is_main}
        for cue in self._cues:
            if (cue.measure or cue.under) and cue.at_least <= len(spots) <= cue.at_most:
                yield cue, cue.weight * (bool(cue.under & contexts) or measures.get(cue.measure, 0))

    def _by_contents(self, contents: Sequence[Content]) -> Iterator[tuple[Cue, float]]:
        for cue in self._cues:
            if not (cue.measure or cue.under):
                yield cue, cue.weight * _share(contents, self._test(cue))

    def _against_links(self, contents: Sequence[Content], contexts: frozenset[str]) -> list[Cue]:
        links = [content.link.url for content in contents if content.link and not content.statements]
        targets = [found for found in map(self._of_the_folders, links) if not found & self._kind.concept.listed_under]
        against = [cue for cue in self._cues if cue.weight < 0 and not cue.under & contexts]
        return [cue for found in targets for cue in against if cue.under & found]

    def opened_by(self, heading: Line) -> frozenset[str]:
        short = heading.text.count(" ") < MAX_HEADING_WORDS
        return (
            frozenset(m.term for m in self._reading.analysis.mentions(Use.HEADING, heading) if short) & self._deciding
        )

    @cached_property
    def _of_the_page(self) -> frozenset[str]:
        reading = self._reading
        first = next((line for line in reading.document.lines if line.level == 1), None)
        title = frozenset(m.term for m in reading.analysis.mentions(Use.HEADING, reading.document.lines[0]))
        titles = (title & self._kind.concept.listed_under, self.opened_by(first) if first else frozenset[str]())
        return (
            reading.page_contexts & self._deciding
            or self._of_the_folders(reading.document.url)
            or next(filter(None, titles), frozenset())
        )

    def _of_the_folders(self, url: str) -> frozenset[str]:
        steps = [re.sub(r"[\W_\d]+", " ", step) for step in unquote(urlsplit(url).path).split("/")[:-1]]
        text = "\n".join(step for step in steps if len(step.split()) <= MAX_STEP_WORDS)
        if text not in self._folders:
            found = find_mentions(text, None, self._kind.knowledge)
            self._folders[text] = frozenset(m.term for m in found if m.use is Use.HEADING) & self._deciding
        return self._folders[text]

    def _measures(self, spots: Sequence[Spot]) -> dict[Measure | None, float]:
        dates = [spot.dates[0] for spot in spots if spot.dates]
        resolved = zip(spots, self._spots.resolve(spots), strict=True)
        last = [(spot.dates[-1], dated[-1]) for spot, dated in resolved if dated]
        days = [day for written, dated in last if dated.certain and (day := dated.until or dated.day or _near(written))]
        # Today's date alone is that of an article, or of the page.
        is_ahead = max(days, default=self._today) > self._today
        steps = [a > b for a, b in pairwise(days) if a != b]
        return {
            Measure.UPCOMING: is_ahead * min(1, sum(day >= self._today for day in days) / len(spots) / FULL_SHARE),
            Measure.YEARLESS: sum(not written.year for written in dates) / len(spots),
            Measure.WEEKDAYS: sum(written.weekday is not None for written in dates) / len(spots),
            Measure.NEWEST_FIRST: sum(steps) / len(steps) if steps and not is_ahead else 0,
        }

    def _test(self, cue: Cue) -> Callable[[Content], bool]:
        if self._kind.link and cue.fact == self._kind.link.iri:
            return lambda content: content.link is not None
        if cue.fact:
            return lambda c: (
                any(s.prop.iri == cue.fact for s in c.statements)
                or any(f.role and f.role.iri == cue.fact for f in c.fields)
            )
        if cue.grammars:
            grammars = [self._kind.knowledge.grammars[name] for name in cue.grammars]
            return lambda content: any(grammar.find(text) for text in self._prominent(content) for grammar in grammars)
        return lambda content: cue.id in content.terms

    def _prominent(self, content: Content) -> list[str]:
        """Its title, and what follows its anchor."""
        anchor, text = content.spot and content.spot.anchor, self._reading.document.text
        reach = 0 if self._kind.is_titled else len(" um 12:34")
        after = [text[anchor.start : anchor.end + reach]] if anchor else []
        return [*after, *([str(content.title.value)] if content.title else [])]


def _near(impossible: WrittenDate) -> date | None:
    """A day that does not exist still lies ahead or behind."""
    return replace(impossible, day=min(impossible.day, SHORTEST_MONTH)).in_year(impossible.year or 0)


def _share(contents: Sequence[Content], test: Callable[[Content], bool]) -> float:
    return sum(map(test, contents)) / len(contents)
