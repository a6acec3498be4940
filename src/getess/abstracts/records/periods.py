"""The month and the year that headings give to the dates below them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from getess.abstracts.reading import Reading
from getess.frozen import frozen
from getess.language.values.dates import MONTHS, DatePhrase, WrittenDate, find_lone_days, full_year
from getess.structure.document import Line, Zone

MAX_PERIOD_LENGTH = 45
MAX_LINES_BETWEEN_DAYS = 60
MIN_DROP = 15
"""A day so much lower than the one before it is in the next month."""
WEEK = 7
MIN_NUMBERED_DAYS = 3

_start = attrgetter("line.start")


@frozen
class Period:
    line: Line
    month: int | None
    year: int | None


class Periods:
    def __init__(self, reading: Reading, phrases: Sequence[DatePhrase]) -> None:
        self._reading, self._document = reading, reading.document
        self._grammars = reading.analysis.knowledge.grammars
        line_at = self._document.line_at
        self._dated = {i for p in phrases for i in range(line_at(p.start).index, line_at(p.end - 1).index + 1)}
        self._periods: dict[int, Period | None] = {}

    def of(self, line: Line) -> Period | None:
        if line.index not in self._periods:
            may_be = line.index not in self._dated and (
                line.level or not line.index or len(line.text) <= MAX_PERIOD_LENGTH
            )
            found = self._grammars["period"].find(line.text) if may_be else []
            fields = found[0].fields if len(found) == 1 else {}
            month, year = fields.get("month"), fields.get("year")
            self._periods[line.index] = (
                Period(line, int(month) if month else None, full_year(year) if year else None) if fields else None
            )
        return self._periods[line.index]

    def year_above(self, written: WrittenDate, first: int) -> int | None:
        """That of the month's heading or of a year on a line of its own; else of a heading over the list at `first`."""
        index = bisect_left(self._plain, written.start, key=_start)
        nearest = self._plain[index - 1] if index else None
        if nearest and nearest.year and nearest.month in (None, written.month):
            return nearest.year
        above = (*self._document.headings(self._document.line_at(first)), self._document.lines[0])
        return next((p.year for line in above if (p := self.of(line)) and p.year and not p.month), None)

    def lone_days(self) -> Iterator[DatePhrase]:
        """Those under a month, which they get. A calendar begins and ends with days of the months beside it."""
        days = [
            self._in_one_cell(day) for day in find_lone_days(self._document.text, self._grammars) if self._is_free(day)
        ]
        weak = [
            day
            for day in days
            if self._document.text[day.end - 1 : day.end + 1] == ". " and day.dates[0].weekday is None
        ]
        if len(weak) < len(days) / 2 or len(weak) < MIN_NUMBERED_DAYS:  # '3. Sinfoniekonzert'
            days = sorted(set(days) - set(weak), key=lambda day: day.start)
        months = [period for period in self._plain if period.month] if len(days) > 1 else []
        for index, group in groupby(days if months else (), key=lambda day: bisect_left(months, day.start, key=_start)):
            if index:
                yield from self._in_month(list(group), _current(months, index))

    def _in_one_cell(self, day: DatePhrase) -> DatePhrase:
        """The last weekday of a calendar's header is not that of its first day."""
        first, last = self._document.line_at(day.start), self._document.line_at(day.end - 1)
        if first.cell is last.cell or (first.cell and last.cell and first.cell.row == last.cell.row):
            return day
        own = last if last.text[0].isdigit() else first
        return DatePhrase(own.start, own.end, (WrittenDate(own.start, own.end, day.dates[0].day),))

    def _is_free(self, day: DatePhrase) -> bool:
        line = self._document.line_at(day.start)
        return line.index not in self._dated and line.zone is not Zone.FOOTER

    def _in_month(self, days: list[DatePhrase], period: Period) -> Iterator[DatePhrase]:
        numbers = [phrase.dates[0].day for phrase in days]
        drops = [i for i in range(1, len(days)) if numbers[i] <= numbers[i - 1] - MIN_DROP]
        shift = (
            -1
            if drops and drops[0] < WEEK and numbers[: drops[0] + 1] == [*range(numbers[0], numbers[0] + drops[0]), 1]
            else 0
        )
        last = period.line.index
        for index, phrase in enumerate(days):
            line = self._document.line_at(phrase.start)
            if line.index - last > MAX_LINES_BETWEEN_DAYS:
                return
            last, shift = line.index, shift + (index in drops)
            years, month = divmod((period.month or 1) - 1 + shift, MONTHS)
            written = replace(phrase.dates[0], month=month + 1, year=period.year and period.year + years)
            yield replace(phrase, dates=(replace(written, from_heading=True),))

    @cached_property
    def _plain(self) -> list[Period]:
        """The lines that are a month or a year and hardly more."""
        lines = (line for line in self._document.lines[1:] if len(line.text) <= MAX_PERIOD_LENGTH)
        found = filter(None, map(self.of, lines))
        return [period for period in found if period.month or len(period.line.text.strip(" :-–")) == len("2026")]


def _current(months: Sequence[Period], index: int) -> Period:
    """Of a row of months to choose from, the one that is no link is shown."""
    row = [months[index - 1]]
    while index > len(row) and months[index - 1 - len(row)].line.index == row[-1].line.index - 1:
        row.append(months[index - 1 - len(row)])
    return next((period for period in row if not period.line.linked), row[0])
