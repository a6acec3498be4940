"""Dates as pages write them: maybe without year or month, over several lines, in ranges and in lists."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta

from getess.frozen import frozen
from getess.knowledge.grammar import Found, Grammars
from getess.language.values.sieve import Sieve
from getess.language.values.value import Scope

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
LOOK_AROUND = 28
MAX_JOINT_LENGTH = 24
MAX_LISTED = 40
"""So many days are joined to one date at most."""
MONTHS = 12
LAST_SHORT_YEAR = 69
"""'70' is 1970, and '69' is 2069."""

_ENDS_IN_A_DAY = re.compile(r"[^\W\d]\.? ?\d\d?[a-z]{0,2}$")


@frozen
class WrittenDate:
    start: int
    end: int
    day: int
    month: int | None = None
    year: int | None = None
    weekday: int | None = None
    """0 is Monday."""
    until: WrittenDate | None = None
    from_heading: bool = False
    """Only its day stands here."""

    def in_year(self, year: int) -> date | None:
        try:
            return date(year, self.month or 0, self.day)
        except ValueError:
            return None


@frozen
class DatePhrase:
    """One date, one range, or a list of them."""

    start: int
    end: int
    dates: tuple[WrittenDate, ...]


def find_date_phrases(sieve: Sieve, scope: Scope) -> list[DatePhrase]:
    """Those that name a month."""
    text, grammars = sieve.text, scope.grammars
    stacked = [(f.start - 1, f.end - 1, f) for f in grammars["stacked_date"].find(f"\n{text}\n") if "\n" in f.text]
    found = [(start, end, f) for start, end, f in stacked if _begins_its_line(start, text, grammars)]
    starts, ends = [start for start, _, _ in found], [end for _, end, _ in found]
    for first, last in sieve.spans_for(grammar := grammars["written_date"]):
        for match in grammar.find(text[first:last]):
            index = bisect_right(starts, first + match.end - 1)
            if not index or ends[index - 1] <= first + match.start:
                found.append((first + match.start, first + match.end, match))
    found.sort(key=lambda entry: entry[0])
    month_first = _writes_month_first([match for _, _, match in found], scope)
    # Where sure dates without a year begin lines, so may doubtful ones.
    in_a_list = any(
        m.weight >= 1 and m.text[-2:-1].isdigit() and m.text[-1] == "." and text[at - 1] == "\n" for at, _, m in found
    )
    dates: list[WrittenDate] = []
    for start, end, match in found:
        floor = dates[-1].end if dates else 0
        written = _with_weekday(_written(start, end, match, month_first=month_first), floor, text, grammars)
        is_listed = in_a_list and "." in match.text and text[start - 1] == "\n"
        if match.weight >= 1 or is_listed or _is_vouched_for(written, text, grammars):
            dates.append(written)
    return list(_phrases(dates, text, grammars))


def find_lone_days(text: str, grammars: Grammars) -> list[DatePhrase]:
    """Numbers that may be days of a month named further up."""
    days = [_written(f.start - 1, f.end - 1, f) for f in grammars["lone_day"].find(f"\n{text}")]
    return [DatePhrase(day.start, day.end, (day,)) for day in days]


def find_named_days(text: str, today: date, grammars: Grammars) -> Iterator[DatePhrase]:
    """'Heute' and 'tomorrow' at the start of a line."""
    for found in grammars["named_day"].find(f"\n{text}"):
        day, start, end = today + timedelta(int(found.fields["offset"])), found.start - 1, found.end - 1
        yield DatePhrase(start, end, (WrittenDate(start, end, day.day, day.month, day.year),))


def full_year(written: str) -> int:
    year = int(written)
    return year if len(written) > 2 else year + (2000 if year <= LAST_SHORT_YEAR else 1900)


def _begins_its_line(start: int, text: str, grammars: Grammars) -> bool:
    before = text[text.rfind("\n", 0, start) + 1 : start]
    return not before or bool(grammars["weekday_before"].find(before))


def _writes_month_first(matches: Sequence[Found], scope: Scope) -> bool:
    """A number above 12 anywhere on the page tells the order; else the country does."""
    pairs = [(int(m.fields["either"]), int(m.fields["other"])) for m in matches if "either" in m.fields]
    lead = sum((other > MONTHS) - (either > MONTHS) for either, other in pairs)
    return lead > 0 if lead else (scope.region or "").lower() in scope.grammars.words("month_first_region")


def _written(start: int, end: int, match: Found, *, month_first: bool = False) -> WrittenDate:
    fields = match.fields
    day, month = fields.get("day", ""), fields.get("month")
    if "either" in fields:
        day, month = (fields["other"], fields["either"]) if month_first else (fields["either"], fields["other"])
    year = full_year(fields["year"]) if "year" in fields else None
    return WrittenDate(start, end, int(day), int(month) if month else None, year, _weekday(match))


def _weekday(match: Found) -> int | None:
    return WEEKDAYS.index(match.fields["weekday"]) if "weekday" in match.fields else None


def _with_weekday(written: WrittenDate, floor: int, text: str, grammars: Grammars) -> WrittenDate:
    if written.weekday is not None:
        return written
    first = max(floor, written.start - LOOK_AROUND)
    for before in grammars["weekday_before"].find(text[first : written.start]):
        start = first + before.start
        # From an earlier line it is taken only where it fills that line.
        if "\n" not in before.text or text[start - 1 : start] in ("\n", ""):
            return replace(written, start=start, weekday=_weekday(before))
    for after in grammars["weekday_after"].find(text[written.end : written.end + LOOK_AROUND]):
        return replace(written, end=written.end + after.end, weekday=_weekday(after))
    return written


def _is_vouched_for(written: WrittenDate, text: str, grammars: Grammars) -> bool:
    """'3.7.' and '7/3' are many things. A weekday, a time, a second date or a line of their own makes them dates."""
    if (written.month or 0) > MONTHS:
        return False
    after = text[written.end : written.end + LOOK_AROUND]
    alone = text[written.start - 1 : written.start] in ("\n", "") and after[:1] in ("\n", "")
    return written.weekday is not None or alone or bool(grammars["date_goes_on"].find(after))


def _phrases(dates: Sequence[WrittenDate], text: str, grammars: Grammars) -> Iterator[DatePhrase]:
    chain: list[tuple[WrittenDate, bool]] = []  # Each with whether it ends a range.
    for index, written in enumerate(dates):
        ceiling = dates[index + 1].start if index + 1 < len(dates) else len(text)
        own = _days_before(written, chain[-1][0].end if chain else 0, text, grammars)
        between = text[chain[-1][0].end : own[0][0].start] if chain else ""
        joints = grammars["between_dates"].find(between) if 0 < len(between) <= MAX_JOINT_LENGTH else []
        # A dash that begins a line is a bullet.
        if joints and (between.count("\n") != 1 or between.endswith("\n")):
            own[0] = (own[0][0], "range" in joints[0].fields)
        elif chain:
            yield _phrase(chain)
            chain = []
        chain += own
        if _ENDS_IN_A_DAY.search(text, written.start, written.end):
            chain += _days_after(written, ceiling, text, grammars)
    if chain:
        yield _phrase(chain)


def _days_before(written: WrittenDate, floor: int, text: str, grammars: Grammars) -> list[tuple[WrittenDate, bool]]:
    """'10. + 11.05.' and '4 - 7 May'. Ends with the date itself."""
    chain = [(written, False)]
    while len(chain) < MAX_LISTED:
        following = chain[0][0]
        first = max(floor, following.start - LOOK_AROUND)
        found = grammars["day_before"].find(text[first : following.start])
        if not found or int(found[0].fields["day"]) >= following.day:
            break
        begins_line = text[first + found[0].start - 1] == "\n"
        if "\n" in found[0].text and not ("range" in found[0].fields and begins_line):
            break
        next_day = int(found[0].fields["day"]) + 1 == following.day and found[0].text.rstrip().endswith("/")
        is_range = "range" in found[0].fields or (
            next_day and len(chain) == 1 and text[first + found[0].start - 1] != "/"
        )
        day = _written(first + found[0].start, following.start, found[0])
        chain[:1] = [(replace(day, month=written.month), False), (following, is_range)]
    return chain


def _days_after(written: WrittenDate, ceiling: int, text: str, grammars: Grammars) -> list[tuple[WrittenDate, bool]]:
    """'May 4 - 7' and 'May 10 & 11, 2025'."""
    chain, last = list[tuple[WrittenDate, bool]](), written
    while last.year is None and len(chain) < MAX_LISTED:
        found = grammars["day_after"].find(text[last.end : min(ceiling, last.end + LOOK_AROUND)])
        if not found or "\n" in found[0].text or int(found[0].fields["day"]) <= last.day:
            break
        last = replace(_written(last.end, last.end + found[0].end, found[0]), month=written.month)
        chain.append((last, "range" in found[0].fields))
    return chain


def _phrase(chain: Sequence[tuple[WrittenDate, bool]]) -> DatePhrase:
    """A year that is written once, at the end, holds for the dates before it."""
    dates: list[WrittenDate] = []
    later: WrittenDate | None = None
    in_range = False
    for written, ends_range in reversed(chain):
        if later and later.year and not written.year:
            written = replace(written, year=later.year - ((written.month or 0) > (later.month or 0)))
        dates.append(replace(written, until=dates.pop()) if in_range else written)
        later, in_range = written, ends_range
    return DatePhrase(chain[0][0].start, chain[-1][0].end, tuple(reversed(dates)))
