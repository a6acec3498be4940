"""Opening hours, in the syntax of OpenStreetMap."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from getess.knowledge.grammar import Found
from getess.language.values.sieve import Sieve
from getess.language.values.value import Parsed, Scope

WEEK = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
MAX_GAP = 45
"""More text than this between two parts ends the hours."""
ONE_DAY_WEIGHT = 0.6
"""Without a label, the times of a single day are more likely those of an event."""
NOON = "12:00"
LINES_AROUND = 5
MAX_HEADING_GAP = 12
"""More letters than this at the start of a line announce other hours."""


@dataclass
class _Schedule:
    start: int
    end: int
    times: dict[str, list[str]] = field(default_factory=dict)
    days: list[str] = field(default_factory=list)
    days_have_times: bool = False


def find_hours(sieve: Sieve, scope: Scope) -> Iterator[tuple[int, int, Parsed]]:
    grammar, text = scope.grammars["hours_part"], sieve.text
    schedules: list[_Schedule] = []
    last_end = -MAX_GAP - 1
    for line_start, line_end in map(sieve.span, _near_times(sieve, scope)):
        for part in grammar.find(text[line_start:line_end]):
            start, end = line_start + part.start, line_start + part.end
            gap = text[max(last_end, 0) : start] if start - last_end <= MAX_GAP else None
            names_day = "first" in part.fields
            if gap is None or _interrupts(gap, names_day):
                schedules.append(_Schedule(start, end))
            _add(schedules[-1], part, end)
            last_end = end
    for schedule in schedules:
        if value := _osm(schedule.times):
            yield (
                schedule.start,
                schedule.end,
                Parsed(value, key=value, weight=1.0 if len(schedule.times) > 1 else ONE_DAY_WEIGHT),
            )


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


def _add(schedule: _Schedule, part: Found, end: int) -> None:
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
        schedule.end = end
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
