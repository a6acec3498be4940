"""Numbers, flags, dates and times as people and spreadsheets write them, each turned into one spelling."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from functools import cache

from getess.knowledge.domains import find_domains
from getess.knowledge.grammar import Grammars
from getess.knowledge.grammar_files import read_grammar_file

TRUE, FALSE = "true", "false"
CENTURY = 2000
MONTHS = 12

FLAGS = dict.fromkeys("true wahr yes ja y j x 1".split(), TRUE) | dict.fromkeys(
    "false falsch no nein n 0".split(), FALSE
)
_UNIT = r"(?:[€$£]|[a-z]{3}|euro)?"
_NUMBER = re.compile(rf"{_UNIT}([+-]?){_UNIT}([\d.,]*\d)(?:[.,]-+)?(e[+-]?\d\d?)?{_UNIT}")
_WITH_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
_SWAPPED = str.maketrans(".,", ",.")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})")
_MONTH_IN_THE_MIDDLE = re.compile(r"(\d\d?)[-. ]+([^\W\d]+)[-. ]+(\d\d|\d{4})")
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d)(?::(\d\d)(?:\.0+)?)?)? ?(?:([ap])\.?m\.?|h|uhr)?")
_DAY_AND_CLOCK = re.compile(r"(.+?)(?:,? |t)(\d\d?:\d\d[\d:.]*(?: ?[ap]m| uhr)?) ?(z|utc|[+-]\d\d:?\d\d)?")


class UnclearError(ValueError):
    """The message goes on from the value: 'is not a date. Write …'."""


@dataclass(frozen=True, slots=True)
class Habits:
    """What the plain cases in a column tell about its doubtful ones."""

    decimal_comma: bool | None = None
    day_first: bool | None = None

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Habits":
        commas, days = set[bool](), set[bool]()
        for text in texts:
            if (number := _match_number(text)) and len(readings := _numbers(number)) == 1:
                commas.update(readings)
            if (day := _YEAR_LAST.match(text)) and day[2] != "." and max(int(day[1]), int(day[3])) > MONTHS:
                days.add(int(day[1]) > MONTHS)
        return cls(*(seen.pop() if len(seen) == 1 else None for seen in (commas, days)))


def plain_number(number: Decimal) -> str:
    return format(number.normalize() + 0, "f")


def number(text: str, habits: Habits) -> str:
    readings = _numbers(match) if (match := _match_number(text)) else {}
    if not readings:
        raise UnclearError("is not a number. Write it like 1234.50")
    if len(set(readings.values())) == 1:
        return next(iter(readings.values()))
    if habits.decimal_comma is None:
        small, large = sorted(readings.values(), key=lambda reading: abs(Decimal(reading)))
        raise UnclearError(f"may be {large} or a fraction. Write {large} or {Decimal(small):.4f}")
    return readings[habits.decimal_comma]


def _match_number(text: str) -> re.Match[str] | None:
    return _NUMBER.fullmatch(re.sub(r"[ ']", "", text))


def _numbers(match: re.Match[str]) -> dict[bool, str]:
    """By whether the comma is the decimal mark."""
    sign, digits, exponent = match.groups("")
    spellings = {False: digits, True: digits.translate(_SWAPPED)}
    return {
        comma: plain_number(Decimal(sign + spelling.replace(",", "") + exponent))
        for comma, spelling in spellings.items()
        if _WITH_POINT.fullmatch(spelling)
    }


def flag(text: str, habits: Habits) -> str:
    if text not in FLAGS:
        raise UnclearError("is not a flag. Write true or false")
    return FLAGS[text]


def day(text: str, habits: Habits) -> str:
    if (both := _DAY_AND_CLOCK.fullmatch(text)) and not both[2].strip("0:. "):
        text = both[1]  # A spreadsheet adds midnight.
    if match := _YEAR_FIRST.fullmatch(text):
        parts = [int(part) for part in match.groups()]
    elif match := _YEAR_LAST.fullmatch(text):
        first, second, year = int(match[1]), int(match[3]), _year(match[4])
        day_first = match[2] == "." or first > MONTHS or first == second or (second <= MONTHS and habits.day_first)
        if day_first is None:
            raise UnclearError(f"may be two days. Write {year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}")
        parts = [year, second, first] if day_first else [year, first, second]
    else:
        if match := _MONTH_IN_THE_MIDDLE.fullmatch(text):
            text = f"{match[1]} {match[2]} {_year(match[3])}"
        # The grammar would make up a missing year.
        found = by_grammar("date", text.title()) if re.match(r"\d*+\D.*\d{4}$", text) else None
        parts = [found.year, found.month, found.day] if isinstance(found, date) else [0, 0, 0]
    with suppress(ValueError):
        return date(*parts).isoformat()
    raise UnclearError("is not a date. Write it like 2024-05-31")


def _year(digits: str) -> int:
    return int(digits) + (CENTURY if len(digits) == 2 else 0)


def clock(text: str, habits: Habits) -> str:
    if match := _CLOCK.fullmatch(text):
        hour, minute, second = (int(part or 0) for part in match.groups()[:3])
        if match[4] and hour <= 12:
            hour = hour % 12 + (12 if match[4] == "p" else 0)
        with suppress(ValueError):
            return time(0 if hour == 24 else hour, minute, second).isoformat()
    raise UnclearError("is not a time of day. Write it like 19:30")


def moment(text: str, habits: Habits) -> str:
    if match := _DAY_AND_CLOCK.fullmatch(text):
        offset = "Z" if match[3] in ("z", "utc") else match[3] or ""
        written = f"{day(match[1], habits)}T{clock(match[2], habits)}{offset}"
        with suppress(ValueError):
            return datetime.fromisoformat(written).isoformat()
    raise UnclearError("is not a date with a time. Write it like 2024-05-31 19:30")


def by_grammar(name: str, text: str) -> object:
    """The one value that a shipped grammar finds in the text, or None."""
    from getess.language.values.scan import find_values  # Few files need it, and a store needs no language at all.
    from getess.language.values.value import Scope

    grammars = _core_grammars()
    values = find_values(grammars[name], text, Scope(grammars, None, today=date.today()))
    return values[0].parsed.value if len(values) == 1 else None


@cache
def _core_grammars() -> Grammars:
    return Grammars((path, read_grammar_file(path)) for path in find_domains()[0].grammars)
