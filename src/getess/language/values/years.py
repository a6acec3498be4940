"""The years of a list of dates that leave them out: from the day of fetching, weekdays, headings and the order."""

from calendar import isleap
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import pairwise
from math import inf

from getess.frozen import frozen
from getess.language.values.dates import MONTHS, DatePhrase, WrittenDate, find_date_phrases
from getess.language.values.sieve import Sieve
from getess.language.values.value import Parsed, Scalar, Scope

YEARS_BACK, YEARS_AHEAD = 2, 2
MONTH = 30.4
# What speaks against a year. Distances cost so much a month.
WRONG_WEEKDAY = 3.0
OTHER_THAN_STATED, AFTER_THE_STATED = 4.0, 1.0
STARTS_LATER, STARTED_BEFORE, ENDED_BEFORE = 0.14, 0.02, 0.4
"""A list that ended up to three months ago is more likely over than next year's."""
MAX_FOR_BEING_OVER = 3.3
"""Two printed weekdays outweigh any age of a list. One alone may be a slip."""
NO_LEAP_YEAR = 0.3
"""Less than a step back: one impossible date does not reorder a list."""
LEAP_DAY = (2, 29)
STEP, STEP_BACK, SKIPPED_YEAR, BARE_SKIP = 0.05, 0.4, 2.0, 3.5
MAX_SHARE_OF_STEPS_BACK = 0.15
"""With more, a list is not in order, and a step back is no sign of a new year."""

NO_SUCH_DAY = "no such day in the calendar"


@frozen
class Dated:
    day: date | None
    """None for a date that does not exist."""
    until: date | None
    reason: str | None
    """Why the year is what it is, where the page leaves it out; or why there is no day."""
    certain: bool = True
    """The year is written, or agrees with a heading or the weekday."""
    lost_end: str | None = None
    """Why a range has no end."""


def resolve_years(dates: Sequence[WrittenDate], stated: Sequence[int | None], today: date) -> list[Dated]:
    """`stated` has, for each date, the year of a heading above it. Takes the cheapest path through all choices."""
    if all(written.year for written in dates):
        return [
            _dated(one, one.in_year(one.year or 0), year, len(dates)) for one, year in zip(dates, stated, strict=True)
        ]
    after = AFTER_THE_STATED if len(set(filter(None, stated))) < 2 else OTHER_THAN_STATED
    choices = [_choices(written, year, today, after) for written, year in zip(dates, stated, strict=True)]
    possible = [index for index, costs in enumerate(choices) if costs]
    steps = [_step(dates[a], dates[b]) for a, b in pairwise(possible)]
    if steps.count(-1) > max(steps.count(1), 1):
        possible.reverse()
    ordered = min(steps.count(-1), steps.count(1)) <= max(1, MAX_SHARE_OF_STEPS_BACK * len(steps))

    def step(a: int, b: int) -> Callable[[date, date], float]:
        if stated[a] and stated[b] and stated[a] != stated[b]:  # From one year's heading to another's.
            return lambda before, after: 0.0
        is_bare = not dates[a].year and not dates[b].year and dates[b].weekday is None
        return partial(_step_cost, ordered=ordered, is_bare=is_bare)

    path = _cheapest([choices[index] for index in possible], [step(a, b) for a, b in pairwise(possible)], today)
    chosen = dict(zip(possible, path, strict=True))
    return [_dated(written, chosen.get(index), stated[index], len(dates)) for index, written in enumerate(dates)]


def find_dates(sieve: Sieve, scope: Scope) -> Iterator[tuple[int, int, Parsed]]:
    """The kind of value `date`, with the field `until` for a range."""
    for phrase in find_date_phrases(sieve, scope):
        for written, dated in zip(phrase.dates, _by_itself(phrase, scope), strict=False):
            if dated.day:
                fields: dict[str, Scalar] = {"until": dated.until} if dated.until else {}
                yield written.start, (written.until or written).end, Parsed(dated.day, fields)


def _by_itself(phrase: DatePhrase, scope: Scope) -> list[Dated]:
    if scope.today is None and not all(written.year for written in phrase.dates):
        return []
    return resolve_years(phrase.dates, [None] * len(phrase.dates), scope.today or date.min)


def _choices(written: WrittenDate, stated: int | None, today: date, after: float) -> dict[date, float]:
    """`after` is the cost of the year after the stated one: a season runs on into it, one of several does not."""
    if written.year:
        return {day: 0.0} if (day := written.in_year(written.year)) else {}
    years = {*range(today.year - YEARS_BACK, today.year + YEARS_AHEAD + 1), *((stated, stated + 1) if stated else ())}
    costs = {}
    for year in sorted(years):
        # A leap day falls in the year of its neighbours, even if that has none.
        is_missing = (written.month, written.day) == LEAP_DAY and not isleap(year)
        if not (day := date(year, 3, 1) if is_missing else written.in_year(year)):
            continue
        heading = 0.0 if stated in (None, day.year) else after if day.year - 1 == stated else OTHER_THAN_STATED
        costs[day] = (
            heading + WRONG_WEEKDAY * (written.weekday not in (None, day.weekday())) + NO_LEAP_YEAR * is_missing
        )
    return costs


def _step(first: WrittenDate, second: WrittenDate) -> int:
    years = (first.year, second.year) if first.year and second.year else (0, 0)
    a, b = (years[0], first.month or 0, first.day), (years[1], second.month or 0, second.day)
    return (a < b) - (a > b)


def _step_cost(before: date, after: date, *, ordered: bool, is_bare: bool) -> float:
    """A step is bare if nothing written speaks for a year between its two dates."""
    months = (after - before).days / MONTH
    skipped = BARE_SKIP * (months >= MONTHS - 1) if is_bare else SKIPPED_YEAR * (months >= MONTHS)
    return STEP * abs(months) + STEP_BACK * (ordered and months < 0) + skipped


def _cheapest(
    choices: Sequence[dict[date, float]], steps: Sequence[Callable[[date, date], float]], today: date
) -> list[date]:
    if not choices:
        return []

    def ahead(day: date) -> float:
        return (day - today).days / MONTH

    costs = {day: own + max(STARTS_LATER * ahead(day), -STARTED_BEFORE * ahead(day)) for day, own in choices[0].items()}
    trail: list[dict[date, date]] = []
    for options, step in zip(choices[1:], steps, strict=True):
        rivals = sorted([(cost, before) for before, cost in costs.items()])
        best = {day: _best_way(rivals, day, step) for day in options}
        trail.append({day: before for day, (_, before) in best.items()})
        costs = {day: cost + options[day] for day, (cost, _) in best.items()}
    over = {day: min(max(0, -ENDED_BEFORE * ahead(day)), MAX_FOR_BEING_OVER) for day in costs}
    path = [min(costs, key=lambda day: (costs[day] + over[day], day))]
    for came_from in reversed(trail):
        path.append(came_from[path[-1]])
    return path[::-1]


def _best_way(
    rivals: Sequence[tuple[float, date]], day: date, step: Callable[[date, date], float]
) -> tuple[float, date]:
    """The rivals come cheapest first, and no step costs less than nothing."""
    best = inf, day
    for cost, before in rivals:
        if cost > best[0]:
            break
        if (way := (cost + step(before, day), before)) < best:
            best = way
    return best


def _dated(written: WrittenDate, day: date | None, stated: int | None, count: int) -> Dated:
    if day is None:
        return Dated(None, None, NO_SUCH_DAY)
    if day.day != written.day:
        return Dated(None, None, f"{NO_SUCH_DAY} of {day.year}")
    until = lost_end = None
    if last := written.until:
        wraps = (last.month or 0, last.day) < (day.month, day.day)
        until = last.in_year(last.year or day.year + wraps)
        lost_end = NO_SUCH_DAY if until is None else "the end lies before the start" if until < day else None
    if written.year and not written.from_heading:
        return Dated(day, until if until and until > day else None, None, True, lost_end)
    signs = {
        "a heading": stated == day.year,
        "the weekday": written.weekday == day.weekday(),
        "the order of the list": count > 1,
        "the day of fetching": stated != day.year,
    }
    certain = bool(written.year) or signs["a heading"] or signs["the weekday"]
    reasons = [] if written.year else [f"year inferred from {', '.join(sign for sign in signs if signs[sign])}"]
    reasons += ["month taken from a heading"] * written.from_heading
    return Dated(day, until if until and until > day else None, "; ".join(reasons) or None, certain, lost_end)
