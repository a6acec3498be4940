"""When a page last changed."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from getess.gather.page import Page

_FIRST_YEAR = 1990
"""An earlier date is a clock that was never set."""
_JUST_NOW = timedelta(seconds=5)
"""A server that builds its pages for each request gives the time of the request."""


def modified_at(page: Page, declared: str) -> datetime | None:
    """What the page declares counts for more than the header, which each deployment renews."""
    for text, margin in ((declared, timedelta()), (page.last_modified, _JUST_NOW)):
        if text and (time := _time(text.strip())) and time.year >= _FIRST_YEAR and time <= page.fetched_at - margin:
            return time
    return None


def _time(text: str) -> datetime | None:
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            time = parse(text)
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return None
