"""Read the page with which a search form answers. Its links are the anchors of record mining."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from getess.gather.urls import page_key, web_url
from getess.knowledge.grammar import Grammars
from getess.search.query import read_query
from getess.search.words import WORD, page_stems
from getess.structure.document import Document, Line, Link, Zone
from getess.structure.records.regions import Anchor, Record, find_regions

MAX_RESULTS = 200
MAX_SNIPPET = 400
MAX_ANCHORS = 3000
MAX_NOTICE = 200
"""A line that says what was found is no longer."""
MIN_SNIPPET = 25
MAX_LINES_ABOVE = 4
"""Between a list and the line that announces it."""

_ZONES = (Zone.MAIN, Zone.QUOTATION)
_COUNT = re.compile(r"\b[1-9]\d*\b")


@dataclass(frozen=True, slots=True)
class FormResult:
    title: str
    url: str
    snippet: str


@dataclass(frozen=True, slots=True)
class _List:
    records: Sequence[Record]
    results: Sequence[FormResult]
    matching: float
    """The share of them that have a word of the query."""
    is_announced: bool
    """Class names, or a count above it, call it results."""
    weight: float


def read_results(
    document: Document, words: str, grammars: Grammars, *, usual: Document | None = None
) -> tuple[FormResult, ...]:
    """`usual` is another page of the site. A link that stands there in the same way is no result."""
    reader = _Reader(document, words, grammars, usual)
    lists = [found for found in reader.lists() if found.matching or found.is_announced]
    if not lists:
        return ()
    best = max(lists, key=lambda found: found.weight)
    if reader.says_nothing_found(best):
        return ()
    distinct: dict[str, FormResult] = {}
    for result in best.results:
        distinct.setdefault(result.url, result)
    return tuple(distinct.values())[:MAX_RESULTS]


class _Reader:
    def __init__(self, document: Document, words: str, grammars: Grammars, usual: Document | None) -> None:
        self._document, self._words = document, grammars.words
        self._stems = {stem for ways in read_query(words).wanted for stems in ways for stem in stems}
        known = {_placed(usual, link) for link in usual.links} if usual else set()
        links = [
            link for link in document.links if self._may_be_a_result(link) and _placed(document, link) not in known
        ]
        self._links = {link.start: link for link in links[:MAX_ANCHORS]}

    def lists(self) -> Iterator[_List]:
        anchors = [Anchor(link.start, link.end, link.url) for link in self._titles()]
        regions, lone = find_regions(self._document, anchors)
        for records in (*regions, *([self._around(anchor)] for anchor in lone)):
            yield self._list(records)

    def says_nothing_found(self, found: _List) -> bool:
        """What follows such a line are suggestions. One below the list speaks of something else."""
        phrases = re.compile(rf"(?<![\w.,])(?:{'|'.join(map(re.escape, self._words('no_results')))})\b")
        above = self._document.lines[: self._document.line_at(found.records[0].start).index]
        # A filter may say of each section that it has nothing.
        notices = (line.text for line in above if line.zone in (Zone.TITLE, *_ZONES) and not line.linked)
        is_said = any(phrases.search(text.lower().replace("’", "'")) for text in notices if len(text) <= MAX_NOTICE)
        return is_said and not (found.matching > 0.5 and len(found.records) > 1)

    def _may_be_a_result(self, link: Link) -> bool:
        """Not a link to another page of the results, or to another search."""
        text = self._document.text[link.start : link.end]
        if link.frame or not link.url.startswith("http") or self._document.line_at(link.start).zone not in _ZONES:
            return False
        own, other = (page_key(url).partition("?") for url in (self._document.url, link.url))
        is_a_search = own[0] == other[0] and _parameters(own[2]) & _parameters(other[2]) and self._repeats(link.url)
        return any(map(str.isalpha, text)) and text.lower() not in self._words("next_page") and not is_a_search

    def _repeats(self, url: str) -> bool:
        own, other = (set(each.partition("?")[2].split("&")) for each in (self._document.url, url))
        return bool(own & other) or _parameters("&".join(own)) <= _parameters("&".join(other))

    def _titles(self) -> Iterator[Link]:
        """Without the links within a sentence."""
        for link in self._links.values():
            line = self._document.line_at(link.start)
            if line.level or link.start - line.start <= MIN_SNIPPET or 2 * len(link.text) > len(line.text):
                yield link

    def _around(self, anchor: Anchor) -> Record:
        """The only result has no neighbour to show where it ends: it is the smallest block with some more text."""
        line, lines = self._document.line_at(anchor.start), self._document.lines
        for block in self._document.ancestors(line):
            end = lines[block.lines[-1]].end
            if block.tag in ("article", "li"):
                return Record(anchor, lines[block.lines[0]].start, end, end)
            if end - anchor.end >= MIN_SNIPPET:
                later = lines[line.index + 1 : block.lines.stop]
                foreign = (other for other in later if other.is_heading or other.zone not in _ZONES)
                end = max(anchor.end, next((other.start - 1 for other in foreign), end))
                return Record(anchor, line.start, end, end)
        return Record(anchor, line.start, max(line.end, anchor.end), max(line.end, anchor.end))

    def _list(self, records: Sequence[Record]) -> _List:
        results = [self._result(record) for record in records]
        lines = [self._document.line_at(record.anchor.start) for record in records]
        matching = fmean(self._matches(f"{result.title} {result.snippet}") for result in results)
        is_announced = self._is_announced(lines[0], self._document.line_at(records[0].start))
        # Titles differ from each other, stand out, and have text beside them. "Read more" and tags do not.
        variety = len({result.title for result in results}) / len(results)
        stands_out = fmean(bool(line.level) + line.linked / 2 for line in lines)
        described = fmean(len(result.snippet) >= MIN_SNIPPET for result in results)
        in_titles = fmean(self._matches(result.title) for result in results)
        merit = 2 * matching + in_titles + 2 * is_announced + stands_out + described
        return _List(records, results, matching, is_announced, merit * variety * len(results) ** 0.5)

    def _result(self, record: Record) -> FormResult:
        document, link = self._document, self._links[record.anchor.start]
        first, last = (document.line_at(position).index for position in (record.start, record.end - 1))
        lines = document.lines[first : last + 1]
        # A link may be around the whole card, or only say "more" below the title.
        own = [line for line in lines if line.start < link.end and link.start < line.end]
        is_a_title = len(own) == 1 and (own[0].level or own[0] is lines[0])
        heading = None if is_a_title else next((line for line in (*own, *lines) if line.is_heading), None)
        start, end = (heading.start, heading.end) if heading else (link.start, min(link.end, own[0].end))
        rest = [
            document.text[
                max(line.start, end if line.start < end <= line.end else record.start) : min(line.end, record.end)
            ]
            for line in lines
            if line.end > end and not (line.linked and line not in own) and not (heading and own == [line])
        ]
        snippet = " ".join(part for part in rest if not _is_an_address(part)).strip(" -–—:|·")
        if len(snippet) > MAX_SNIPPET:
            snippet = snippet[:MAX_SNIPPET].rpartition(" ")[0] + " …"
        return FormResult(document.text[start:end], _valid(link.url), snippet)

    def _matches(self, text: str) -> bool:
        """Sites also find a word within a longer one."""
        stems = " ".join(page_stems(text, "de") + page_stems(text, "en"))
        return any(stem in stems for stem in self._stems)

    def _is_announced(self, line: Line, first: Line) -> bool:
        named = (block.names for block in self._document.ancestors(line) if block.tag not in ("body", "html", "main"))
        above = self._document.lines[max(1, first.index - MAX_LINES_ABOVE) : first.index]
        counts = (other.text for other in above if len(other.text) <= MAX_NOTICE and _COUNT.search(other.text))
        return any(word in text.lower() for text in (*named, *counts) for word in self._words("result_word"))


def _placed(document: Document, link: Link) -> tuple[str, str, int]:
    return page_key(link.url), link.text, document.blocks[document.line_at(link.start).block].path


def _parameters(query: str) -> set[str]:
    return {pair.partition("=")[0] for pair in query.split("&") if pair}


def _is_an_address(text: str) -> bool:
    return " " not in text.strip() and "/" in text and bool(WORD.search(text))


def _valid(url: str) -> str:
    try:
        return web_url(url)
    except ValueError:
        return url
