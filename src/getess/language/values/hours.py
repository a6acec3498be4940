"""Opening hours, in the syntax of OpenStreetMap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile

from getess.frozen import frozen
from getess.knowledge.grammar import Found, Grammars
from getess.language.values.sieve import Sieve
from getess.language.values.value import Parsed, Scope
from getess.structure.document import Cell
from getess.structure.tables.sheet import Sheet

WEEK = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
MAX_GAP = 45
"""More text than this between two parts ends the hours."""
ONE_DAY_WEIGHT = 0.6
"""Without a label, the times of a single day are more likely those of an event."""
NOON = "12:00"
LINES_AROUND = 8
MAX_HEADING_GAP = 12
"""More letters than this at the start of a line announce other hours."""
MAX_TABLE_CELLS = 300


@dataclass
class _Schedule:
    times: dict[str, list[str]] = field(default_factory=dict)
    days: list[str] = field(default_factory=list)
    days_have_times: bool = False


@frozen
class _Part:
    line: int
    start: int
    end: int
    found: Found

    @property
    def names_days(self) -> bool:
        return "first" in self.found.fields


def find_hours(sieve: Sieve, scope: Scope) -> Iterator[tuple[int, int, Parsed]]:
    for run in _runs(sieve, scope):
        schedule = _Schedule()
        for part in _unstacked(run):
            _add(schedule, part.found)
        if parsed := _parsed(schedule):
            yield run[0].start, max(part.end for part in run if not part.names_days), parsed


def hours_in_table(sheet: Sheet, grammars: Grammars) -> Iterator[tuple[int, int, Parsed]]:
    """Each cell has the days above it or to its left. Nothing for a table that its text alone tells rightly."""
    if len(sheet.cells) > MAX_TABLE_CELLS:
        return
    parts = {cell: grammars["hours_part"].find(sheet.text(cell, 2 * MAX_GAP)) for cell in sheet.cells if cell.lines}
    days = {cell for cell, found in parts.items() if found and all("first" in part.fields for part in found)}
    rows = _without_notes(sheet, parts, days)
    parts = {cell: parts[cell] for row in rows for cell in row}
    mixed = any("first" in part.fields for cell, found in parts.items() if cell not in days for part in found)
    if mixed or any(sheet.length(cell) > 2 * MAX_GAP for cell in parts):
        return
    joined = _join_times(sheet, rows, parts, days, grammars)
    headed = _cells_by_day(rows, parts, days)
    in_order = [cell for day, cells in headed.items() for cell in (day, *cells)]
    if not joined and all(headed.values()) and in_order == [cell for cell in parts if parts[cell]]:
        return
    schedule = _Schedule()
    for day, cells in headed.items():
        times = _first_of_overlapping([part for cell in cells for part in parts[cell]])
        for part in (*parts[day], *times) if times else ():
            _add(schedule, part)
    if parsed := _parsed(schedule):
        spans = [sheet.span(joined.get(cell, cell)) for cell in in_order]
        yield min(spans)[0], max(spans)[1], parsed


def _without_notes(sheet: Sheet, parts: dict[Cell, Sequence[Found]], days: set[Cell]) -> list[list[Cell]]:
    """A row with one text is a title above the hours, and below them a note that ends them."""
    rows: list[list[Cell]] = []
    for row in sheet.text_rows.values():
        letters = sum(map(str.isalpha, sheet.text(row[0], 2 * MAX_GAP)))
        other_letters = letters - sum(sum(map(str.isalpha, part.text)) for part in parts[row[0]])
        if len(row) > 1 or (other_letters <= MAX_HEADING_GAP and (parts[row[0]] or row[0].columns == 1)):
            rows.append(row)
        elif any(cell in days for above in rows for cell in above):
            break
    return rows


def _join_times(
    sheet: Sheet, rows: list[list[Cell]], parts: dict[Cell, Sequence[Found]], days: set[Cell], grammars: Grammars
) -> dict[Cell, Cell]:
    """Columns 'from' and 'until': the first cell gets the span. Gives the second for each first."""
    joined: dict[Cell, Cell] = {}
    for row in rows:
        loose = [cell for cell in row if not parts[cell] and grammars["lone_time"].find(sheet.text(cell))]
        for opens, closes in zip(loose[::2], loose[1::2], strict=False) if days.intersection(row) else ():
            parts[opens] = grammars["hours_part"].find(f"{sheet.text(opens)} - {sheet.text(closes)}")
            joined[opens] = closes
    return joined


def _cells_by_day(
    rows: list[list[Cell]], parts: dict[Cell, Sequence[Found]], days: set[Cell]
) -> dict[Cell, list[Cell]]:
    """A row of several days and no times is a header."""
    headed: dict[Cell, list[Cell]] = {}
    above: list[Cell] = []
    for row in rows:
        named, timed = [cell for cell in row if cell in days], [c for c in row if parts[c] and c not in days]
        if len(named) > 1 and not timed:
            above = named
        for day in named:
            headed.setdefault(day, [])
        for cell in timed:
            left = [day for day in named if day.column < cell.column][-1:]
            over = [d for d in above if d.column < cell.column + cell.columns and cell.column < d.column + d.columns]
            for day in left or over or list(headed)[-1:] * (not above):
                headed[day].append(cell)
    return headed


def _first_of_overlapping(parts: list[Found]) -> list[Found]:
    """Further columns with times of the same day are those of another season or service."""
    kept: list[Found] = []
    for part in parts:
        spans = [_span(other) for other in kept if "closed" not in other.fields]
        if "closed" in part.fields or not any(_overlap(_span(part), span) for span in spans):
            kept.append(part)
    return kept


def _parsed(schedule: _Schedule) -> Parsed | None:
    value = _osm(schedule.times)
    return Parsed(value, key=value, weight=1.0 if len(schedule.times) > 1 else ONE_DAY_WEIGHT) if value else None


def _runs(sieve: Sieve, scope: Scope) -> list[list[_Part]]:
    """Days and times that follow one another closely."""
    runs: list[list[_Part]] = []
    for line in _near_times(sieve, scope):
        start, end = sieve.span(line)
        for found in scope.grammars["hours_part"].find(sieve.text[start:end]):
            part = _Part(line, start + found.start, start + found.end, found)
            last = runs[-1][-1].end if runs else -MAX_GAP - 1
            if part.start - last > MAX_GAP or _interrupts(sieve.text[last : part.start], part.names_days):
                runs.append([])
            runs[-1].append(part)
    return runs


def _unstacked(run: list[_Part]) -> list[_Part]:
    """Lines of days, and then as many lines of times or a multiple, are columns: each day has its own."""
    lines = [list(parts) for _, parts in groupby(run, key=lambda part: part.line)]
    days = list(takewhile(lambda parts: all(part.names_days for part in parts), lines))
    times = list(takewhile(lambda parts: not any(part.names_days for part in parts), lines[len(days) :]))
    if len(days) < 2 or not times or len(times) % len(days):
        return run
    paired = [part for index, parts in enumerate(times) for part in (*days[index % len(days)], *parts)]
    return paired + [part for parts in lines[len(days) + len(times) :] for part in parts]


def _near_times(sieve: Sieve, scope: Scope) -> list[int]:
    """The lines with a span of time, and the short ones around them, which may name the days."""
    grammar, found = scope.grammars["time_span"], set()
    for line in sieve.lines_for(grammar):
        if grammar.find(sieve.text[slice(*sieve.span(line))]):
            around = range(max(0, line - LINES_AROUND), min(len(sieve), line + LINES_AROUND + 1))
            found |= {line, *(other for other in around if len(range(*sieve.span(other))) <= 2 * MAX_GAP)}
    return sorted(found)


def _interrupts(gap: str, before_a_day: bool) -> bool:
    """Words at the end of a line are a remark; in front of the next part, they announce other hours."""
    remark, *others = gap.split("\n")
    if before_a_day and others and others[-1].rstrip().endswith(":"):
        return True
    if not others:
        return not before_a_day and sum(map(str.isalpha, remark)) > MAX_HEADING_GAP * 2
    return any(sum(map(str.isalpha, line)) > MAX_HEADING_GAP for line in others)


def _add(schedule: _Schedule, part: Found) -> None:
    if "first" in part.fields:
        first, last = WEEK.index(part.fields["first"]), WEEK.index(part.fields.get("last", part.fields["first"]))
        days = [WEEK[(first + step) % 7] for step in range((last - first) % 7 + 1)]
        schedule.days = days if schedule.days_have_times else schedule.days + days
        schedule.days_have_times = False
        return
    span = None if "closed" in part.fields else _span(part)
    for day in schedule.days:
        if span:  # Times that overlap earlier ones are an exception to them.
            schedule.times[day] = [*(other for other in schedule.times.get(day, ()) if not _overlap(span, other)), span]
        elif half := part.fields.get("half"):
            schedule.times[day] = [one for one in schedule.times.get(day, ()) if (one < NOON) != (half == "morning")]
        elif not schedule.days_have_times:
            schedule.times[day] = []
    schedule.days_have_times = True


def _span(part: Found) -> str:
    """In '2-6pm' the half of the day holds for both times."""
    hours = []
    for name in ("opens", "closes"):
        hour, half = int(part.fields[f"{name}_hour"]), part.fields.get(f"{name}_half", "").lower()[:1]
        hours.append(hour % 12 + 12 * (half == "p") if half and hour <= 12 else hour)
    opens, closes = hours
    if "opens_half" not in part.fields and "closes_half" in part.fields and opens + 12 < closes:
        opens += 12
    minutes = [part.fields.get(f"{name}_minute", "00") for name in ("opens", "closes")]
    return f"{opens:02}:{minutes[0]}-{24 if (closes, minutes[1]) == (0, '00') else closes:02}:{minutes[1]}"


def _overlap(span: str, other: str) -> bool:
    (opens, closes), (other_opens, other_closes) = span.split("-"), other.split("-")
    return opens == other_opens or (opens < other_closes and other_opens < closes)


def _osm(times: dict[str, list[str]]) -> str:
    rules = []
    for spans, group in groupby(WEEK, key=lambda day: ",".join(sorted(times.get(day, ())))):
        first, *others = group
        if spans:
            rules.append(f"{first}{'-' + others[-1] if others else ''} {spans}")
    return "; ".join(rules)
