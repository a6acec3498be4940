"""Days and times in a question: written ones by the grammars of pages, and those that are relative to today."""

import re
from calendar import FRIDAY, monthrange
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import TypeAlias

from getess.language.values.dates import MONTHS, WEEKDAYS
from getess.language.values.scan import find_values
from getess.language.values.value import Scope, Value
from getess.questions.pieces import Piece
from getess.questions.plan import Bound, Compare, InDays
from getess.questions.shapes import Shape
from getess.questions.words import MAX_PHRASE_WORDS, Role, Token, Wording, glued, lead

WEIGHT = 1.1
YEAR_WEIGHT = 0.85
"""Four digits are rather a postal code or a name, if the store has that."""
MIN_WEEKDAY_LETTERS = 6
"""Their abbreviations are other words too."""
MAX_UNITS = 366
"""In "the next 3 days"."""
REGION = "DE"
"""Decides that in 5/7/2024 the day comes first."""

_DAY, _WEEK = timedelta(1), timedelta(7)
_SHIFTS: dict[Role | None, int] = {Role.THIS: 0, Role.COMING: 0, Role.NEXT: 1, Role.AFTER_NEXT: 2, Role.LAST: -1}
_LENGTHS = {Role.DAY: 1, Role.WEEK: 7, Role.MONTH: 30, Role.YEAR: 365}
_OPERATORS = {Role.BELOW: "<", Role.ABOVE: ">", Role.AT_LEAST: ">=", Role.OF: ">=", Role.TO: "<=", Role.AT_MOST: "<="}
_DAY_AND_MONTH = re.compile(r"\d\d?\.\d\d?")
_YEAR = re.compile(r"(19|20)[0-9][0-9]")
_Span: TypeAlias = tuple[date, date]


@dataclass(frozen=True, slots=True)
class _Days:
    first: int
    end: int
    days: _Span
    weight: float = WEIGHT


class Calendar:
    def __init__(self, text: str, tokens: Sequence[Token], wording: Wording, today: date) -> None:
        self._text, self._tokens, self._wording, self._today = text, tokens, wording, today
        self._scope = Scope(wording.grammars, REGION, today=today)
        found = [*self._written(), *(one for index in range(len(tokens)) for one in self._relative(index))]
        self._days = [*found, *self._ranges(found)]

    def pieces(self, shape: Shape) -> Iterator[Piece]:
        for found in self._days if shape.day else ():
            hours = self._hours(found.end - 1, shape)
            yield Piece(
                found.first, found.end, InDays(*found.days), found.weight, also=hours, is_sure=found.weight == WEIGHT
            )
            (role, start), (first, last) = lead(self._tokens, found.first), found.days
            sides = {"<": (None, first - _DAY), "<=": (None, last), ">": (last + _DAY, None), ">=": (first, None)}
            if role and role in _OPERATORS and role is not Role.OF:
                yield Piece(start, found.end, InDays(*sides[_OPERATORS[role]]), found.weight)
        if shape.clock:
            yield from self._clocks(shape)

    def _hours(self, index: int, shape: Shape) -> Compare | None:
        """A part of the day does not rule out what has no time."""
        if not shape.clock or not (hours := self._wording.table("question_hours").get(self._tokens[index].key)):
            return None
        first, end = map(int, hours.split("-"))
        bounds: tuple[Bound, ...] = ((">=", time(first)), ("<=", time(end - 1, 59)))
        return Compare((shape.clock,), bounds, or_unknown=True)

    def _clocks(self, shape: Shape) -> Iterator[Piece]:
        assert shape.clock
        for index in range(len(self._tokens)):
            if hours := self._hours(index, shape):
                yield Piece(index, index + 1, hours, 1)
        for value in (value for value in self._values("time", self._text) if value.weight >= 1):
            (first, end), clock, until = self._between(value), value.parsed.value, value.parsed.fields.get("until")
            assert isinstance(clock, time)
            role, start = lead(self._tokens, first)
            if isinstance(until, time):
                bounds: tuple[Bound, ...] = ((">=", clock), ("<=", until if until > clock else time(23, 59)))
            else:
                bounds = ((_OPERATORS.get(role or Role.EXACTLY, "="), clock),)
            yield Piece(start if role in _OPERATORS else first, end, Compare((shape.clock,), bounds), WEIGHT)

    def _values(self, grammar: str, text: str) -> list[Value]:
        return find_values(self._wording.grammars[grammar], text, self._scope)

    def _between(self, value: Value) -> tuple[int, int]:
        inside = [n for n, token in enumerate(self._tokens) if token.start < value.end and token.end > value.start]
        while len(inside) > 1 and self._tokens[inside[-1]].role:  # The 'und' of '5. und 7. Juli'.
            inside.pop()
        return inside[0], inside[-1] + 1

    def _written(self) -> Iterator[_Days]:
        found = [(self._between(value), value) for value in self._values("date", self._text)]
        months = {meaning: word for word, meaning in self._wording.grammars.meanings("month_name").items()}
        # Pages need more around these before they count as dates.
        for index, token in enumerate(self._tokens):
            is_dotted = self._text[token.end : token.end + 1] == "." or lead(self._tokens, index)[0] is Role.IN
            if _DAY_AND_MONTH.fullmatch(token.text) and is_dotted:
                found += (((index, index + 1), value) for value in self._values("date", f"{token.text}."))
            elif index and (month := self._wording.table("month_name").get(token.key)):
                written = f"{self._tokens[index - 1].text}. {months[month]}"
                found += (((index - 1, index + 1), value) for value in self._values("date", written))
        for (first, end), value in found:
            day, until = value.parsed.value, value.parsed.fields.get("until", value.parsed.value)
            if isinstance(day, date) and isinstance(until, date):
                yield _Days(first, end, (day, until))
                yield from self._until_a_day(first, end, day)

    def _until_a_day(self, first: int, end: int, day: date) -> Iterator[_Days]:
        """'July 6 to 7', whatever follows."""
        roles, last = [token.role for token in self._tokens[end : end + 1]], glued(self._tokens[end + 1 : end + 2])
        if roles == [Role.TO] and last.isdecimal() and day.day < int(last) <= monthrange(day.year, day.month)[1]:
            yield _Days(first, end + 2, (day, day.replace(day=int(last))))

    def _relative(self, index: int) -> Iterator[_Days]:
        tokens, today, token, table = self._tokens, self._today, self._tokens[index], self._wording.table
        for end in range(index + 1, min(index + MAX_PHRASE_WORDS, len(tokens)) + 1):
            key = glued(tokens[index:end]) if token.key and tokens[end - 1].key else ""
            if offset := table("question_day").get(key):
                yield _Days(index, end, (today + timedelta(int(offset)),) * 2)
            elif holiday := table("question_holiday").get(key):
                day, _, last = holiday.partition("/")
                for stated in {None, self._year(end)}:
                    years = [stated] if stated else [today.year, today.year + 1]
                    spans = [
                        (date.fromisoformat(f"{n}-{day}"), date.fromisoformat(f"{n}-{last or day}")) for n in years
                    ]
                    yield _Days(index, end + bool(stated), next((one for one in spans if one[1] >= today), spans[0]))
        before, year = tokens[index - 1].role if index else None, self._year(index + 1)
        shift = _SHIFTS.get(before)
        # Unlike a coming Friday, a coming week is never the present one.
        shift = 1 if before is Role.COMING and token.role in _LENGTHS else shift
        if days := self._named(token, shift):
            yield _Days(index - (shift is not None), index + 1, days)
        elif shift == 0 and table("question_hours").get(token.key):
            yield _Days(index - 1, index + 1, (today, today))
        elif stated := self._year(index):
            yield _Days(index, index + 1, _months(stated, 1, MONTHS), YEAR_WEIGHT)
        if year and (months := self._months_of(token)):
            yield _Days(index, index + 2, _months(year, *months))
        if token.role and token.role in _LENGTHS and index:
            yield from self._counted(index, _LENGTHS[token.role])

    def _year(self, index: int) -> int | None:
        text = self._tokens[index].text if index < len(self._tokens) else ""
        return int(text) if _YEAR.fullmatch(text) else None

    def _months_of(self, token: Token) -> tuple[int, int] | None:
        """The first and the last of a season, or one month twice. A winter ends in month 14."""
        table = self._wording.table
        if not (named := table("question_season").get(token.key) or table("month_name").get(token.key)):
            return None
        first, last = int(named.partition("-")[0]), int(named.rpartition("-")[2])
        return first, last + MONTHS * (last < first)

    def _counted(self, index: int, length: int) -> Iterator[_Days]:
        """'in den nächsten 3 Tagen', 'in two weeks', 'the next days'."""
        before, today = self._tokens[index - 1], self._today
        number = self._wording.table("question_number").get(before.key, before.text)
        if length == 1 and before.role in (Role.NEXT, Role.COMING):
            yield _Days(index - 1, index + 1, (today, today + _WEEK))
        elif number.isdecimal() and int(number) <= MAX_UNITS and index > 1:
            role, days = self._tokens[index - 2].role, timedelta(int(number) * length)
            if role in (Role.NEXT, Role.COMING, Role.LAST):
                yield _Days(index - 2, index + 1, (today - days, today) if role is Role.LAST else (today, today + days))
            elif role is Role.IN:
                yield _Days(index - 1, index + 1, _around(today + days, self._tokens[index].role))

    def _named(self, token: Token, shift: int | None) -> _Span | None:
        """`shift` is 0 after 'this', 1 after 'next' and -1 after 'last'."""
        today, table = self._today, self._wording.table
        if token.role is Role.WEEKEND:
            # Before Friday, the next weekend is this one.
            weeks = (shift or 0) - (shift is not None and shift > 0 and today.weekday() < FRIDAY)
            monday, sunday = _around(today + weeks * _WEEK, Role.WEEK)
            return max(monday + FRIDAY * _DAY, date.min if weeks else today), sunday
        if token.role in (Role.WEEK, Role.MONTH, Role.YEAR) and shift is not None:
            month = today.month + shift * (MONTHS if token.role is Role.YEAR else 1)
            day = today + shift * _WEEK if token.role is Role.WEEK else _months(today.year, month, month)[0]
            return _around(day, token.role)
        if (weekday := table("weekday").get(token.key)) and len(token.key) >= MIN_WEEKDAY_LETTERS:
            ahead = (WEEKDAYS.index(weekday) - today.weekday()) % len(WEEKDAYS)
            weeks = (shift or 0) - (shift is not None and shift > 0 and ahead > 0)
            return (today + ahead * _DAY + weeks * _WEEK,) * 2
        if months := self._months_of(token):
            spans = [_months(year, *months) for year in range(today.year - 2, today.year + 2)]
            if shift == -1:
                return max(span for span in spans if span[1] < today)
            return min(span for span in spans if (span[0] > today if shift else span[1] >= today))
        return None

    def _ranges(self, found: Sequence[_Days]) -> Iterator[_Days]:
        """'von Freitag bis Sonntag', 'between July 5 and July 7'."""
        for second in found:
            role, joint = lead(self._tokens, second.first)
            for first in found:
                opener, start = lead(self._tokens, first.first)
                is_dashed = first.end == second.first and re.search(
                    "[-–]", self._text[self._tokens[first.end - 1].end : self._tokens[second.first].start]
                )
                is_joined = first.end == joint and (role is Role.TO or (role, opener) == (Role.AND, Role.BETWEEN))
                if is_dashed or is_joined:
                    day, last = first.days[0], second.days[1]
                    if last < day:  # Each was taken for the nearest one by itself.
                        last = last + _WEEK if day - last < _WEEK else last + timedelta(_LENGTHS[Role.YEAR])
                    opens = opener in (Role.OF, Role.BETWEEN, Role.AT_LEAST)
                    yield _Days(start if opens else first.first, second.end, (day, last))


def _months(year: int, first: int, last: int) -> _Span:
    """The months may run on into other years."""
    (first_year, first), (last_year, last) = (divmod(year * MONTHS + month - 1, MONTHS) for month in (first, last))
    return date(first_year, first + 1, 1), date(last_year, last + 1, monthrange(last_year, last + 1)[1])


def _around(day: date, unit: Role | None) -> _Span:
    """The week, month or year that a day lies in."""
    if unit is Role.WEEK:
        monday = day - day.weekday() * _DAY
        return monday, monday + _WEEK - _DAY
    if unit is Role.DAY:
        return day, day
    return _months(day.year, day.month, day.month) if unit is Role.MONTH else _months(day.year, 1, MONTHS)
