"""Limit the rows of a view to some days."""

from dataclasses import dataclass
from datetime import UTC, date, datetime

from getess.errors import GetessError
from getess.store.durations import parse_duration
from getess.store.errors import QueryError
from getess.store.query import Cell, Table

FIRST_DAY_COLUMN = "date"
LAST_DAY_COLUMN = "end_date"
CHANGE_COLUMN = "changed_at"


@dataclass(frozen=True, slots=True)
class Period:
    """Both ends belong to it."""

    first: date
    last: date
    since: datetime | None = None
    """For what has a time of change."""

    def select(self, table: Table) -> Table:
        """The rows that have at least one day in the period."""
        if self.since:
            table = _changed_since(self.since, table)
            if (self.first, self.last) == (date.min, date.max):
                return table
        if FIRST_DAY_COLUMN not in table.columns:
            raise QueryError(f'It has no column "{FIRST_DAY_COLUMN}", so it cannot be limited to some days.')
        return Table(table.columns, tuple(filter(self._overlaps, table.rows)))

    def _overlaps(self, row: dict[str, Cell]) -> bool:
        first = _day(row, FIRST_DAY_COLUMN)
        if first is None:
            return False
        last = max(first, _day(row, LAST_DAY_COLUMN) or first)
        return first <= self.last and last >= self.first


def make_period(first: date | str | None, last: date | str | None, since: date | str | None = None) -> Period | None:
    """None where neither end is given. Raises GetessError for one that cannot be used."""
    if first is None and last is None and since is None:
        return None
    days = date.min if first is None else _limit(first), date.max if last is None else _limit(last)
    period = Period(*days, None if since is None else _moment(since))
    if period.last < period.first:
        raise GetessError(f"The period ends on {period.last}, before it begins on {period.first}.")
    return period


def _moment(value: date | str) -> datetime:
    """Without a zone, a time is that of this machine."""
    try:
        if isinstance(value, str) and not value[:4].isdigit():
            return datetime.now(UTC) - parse_duration(value)
        return datetime.fromisoformat(str(value)).astimezone(UTC)
    except (ValueError, OverflowError, GetessError):
        raise GetessError(f'"{value}" is no time. Write it like 2024-05-31, 2024-05-31T18:00+02:00 or 7d.') from None


def _changed_since(since: datetime, table: Table) -> Table:
    if CHANGE_COLUMN not in table.columns:
        raise QueryError(f'It has no column "{CHANGE_COLUMN}", so --since means nothing for it.')
    rows = (
        row
        for row in table.rows
        if row[CHANGE_COLUMN] and _moment(str(row[CHANGE_COLUMN])) >= since.replace(microsecond=0)
    )
    return Table(table.columns, tuple(rows))


def _limit(value: date | str) -> date:
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    try:
        return date.fromisoformat(value)
    except ValueError:
        raise GetessError(f'"{value}" is not a date. Write it like 2024-05-31.') from None


def _day(row: dict[str, Cell], column: str) -> date | None:
    """The day as it is written, whatever time or zone follows it."""
    cell = row.get(column)
    if cell is None:
        return None
    try:
        return date.fromisoformat(str(cell)[: len("2024-05-31")])
    except ValueError:
        raise QueryError(f'Its column "{column}" holds "{cell}", which is not a date like 2024-05-31.') from None
