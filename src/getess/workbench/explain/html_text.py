"""A page's text with its marks. Marks overlap freely, so the text is cut wherever one begins or ends."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from getess.abstracts.reading import Reading
from getess.structure.document import Line, Zone
from getess.workbench.explain.model import Sighting
from getess.workbench.explain.tags import Html, tag

_BY_RANK = ("won", "lost", "passed", "unknown", "cue", "asked")
"""Where several lead away from the same words, the link is that of the first."""
_QUIET = frozenset(("unit", "quoted"))


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    kind: str
    """A CSS class."""
    title: str = ""
    target: str = ""
    """The id of what it leads to."""


_ByLine = dict[int, list[Mark]]


def anchor(page: int, position: int) -> str:
    """The id of the words that begin there. Each mark makes one."""
    return f"p{page}-{position}"


def marked_text(reading: Reading, sightings: Sequence[Sighting], marks: Iterable[Mark], bars: Sequence[Mark]) -> Html:
    """`bars` stand in the margin, beside whole lines."""
    document = reading.document
    units = [Mark(unit.sentences[0].start, unit.sentences[-1].end, "unit") for unit in reading.units]
    in_records = _by_line(bars, reading)
    seen = [
        Mark(one.start, one.end, one.kind, one.meaning)
        for one in sightings
        if not one.only_in_records or document.line_at(one.start).index in in_records
    ]
    cards = [
        Mark(document.lines[card.start].start, document.lines[card.last].end, "card", "a card of contact data")
        for card in reading.cards
    ]
    inline, beside = _by_line((*marks, *seen, *units), reading), _by_line((*bars, *cards), reading)
    rows = groupby(
        (line for line in document.lines if line.text),
        key=lambda line: None if line.zone is Zone.NAVIGATION and not beside[line.index] else line.index,
    )
    shown = (_row(list(lines), reading, inline, beside) for _, lines in rows)
    return tag("div", shown, class_="lines", lang=reading.analysis.language)


def _by_line(marks: Iterable[Mark], reading: Reading) -> _ByLine:
    found, line_at = defaultdict(list), reading.document.line_at
    for mark in dict.fromkeys(marks):
        for index in range(line_at(mark.start).index, line_at(max(mark.start, mark.end - 1)).index + 1):
            found[index].append(mark)
    return found


def _row(lines: Sequence[Line], reading: Reading, marks: _ByLine, bars: _ByLine) -> Html:
    """One line; or all of a menu, which would push the page's own text out of sight."""
    line = lines[0]
    looks = ["line", f"in-{line.zone.value}", "heading" * bool(line.level and len(lines) == 1), "opens" * line.opens]
    looks += ["repeated"] * (line.index in reading.repeated)
    previous = reading.document.lines[max(0, line.index - 1)]
    is_new = line.zone is not previous.zone or line.index == 0
    note = line.zone.value if is_new and line.zone is not Zone.MAIN else ""
    margin = (_bar(bar, line) for bar in {bar.kind: bar for bar in bars[line.index]}.values())
    return tag(
        "div",
        tag("span", margin, class_="margin", data_offset=str(line.start)),
        tag(
            "span",
            ((" | " * (one is not line), _segments(one, reading, marks[one.index])) for one in lines),
            class_="words",
        ),
        class_=" ".join(filter(None, looks)),
        data_note=note,
        title="Part of the site's template, which is read on another page" if "repeated" in looks else None,
    )


def _bar(bar: Mark, line: Line) -> Html:
    is_first = bar.start >= line.start
    looks = f"bar {bar.kind}" + " first" * is_first
    if not bar.target:
        return tag("span", class_=looks, title=bar.title)
    return tag("a", class_=looks, title=bar.title, href=f"#{bar.target}", tabindex=None if is_first else "-1")


def _segments(line: Line, reading: Reading, marks: list[Mark]) -> Iterator[str]:
    beginning: dict[int, list[Mark]] = defaultdict(list)
    for mark in marks:
        beginning[max(mark.start, line.start)].append(mark)
    cuts = sorted({line.start, line.end, *beginning, *(min(mark.end, line.end) for mark in marks)})
    active: list[Mark] = []
    for start, end in pairwise(cuts):
        active = [mark for mark in (*active, *beginning[start]) if mark.end > start]
        text = reading.document.text[start:end]
        yield _segment(text, start, end, active, reading.number) if active else text


def _segment(text: str, start: int, end: int, marks: Sequence[Mark], page: int) -> Html:
    looks = [mark.kind for mark in marks]
    looks += ["unit-start" for mark in marks if mark.kind == "unit" and mark.start == start]
    looks += ["unit-end" for mark in marks if mark.kind == "unit" and mark.end == end]
    links = sorted((mark for mark in marks if mark.kind in _BY_RANK), key=lambda mark: _BY_RANK.index(mark.kind))
    begins = any(mark.start == start and mark.kind not in _QUIET for mark in marks)
    return tag(
        "a" if links else "span",
        text,
        id=anchor(page, start),
        class_=" ".join(dict.fromkeys(looks)),
        href=f"#{links[0].target}" if links else None,
        title="\n".join(dict.fromkeys(mark.title for mark in marks if mark.title)),
        data_about=" ".join(dict.fromkeys(mark.target for mark in links)),
        tabindex="0" if begins else "-1" if links else None,
    )
