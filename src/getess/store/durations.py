"""Lengths of time as users write them: `30d`, `12h`, `no`, `forever`."""

import re
from datetime import timedelta

from getess.errors import GetessError

FOREVER = timedelta.max
"""Compare it with a difference of two times. Added to a time, it overflows."""

_SECONDS = {"y": 365 * 86400, "w": 7 * 86400, "d": 86400, "h": 3600, "m": 60, "s": 1}
_WORDS = {"forever": FOREVER, "no": timedelta(0), "0": timedelta(0)}
_DURATION = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9})?) ?([ywdhms])")


def parse_duration(text: str) -> timedelta:
    written = text.strip().lower()
    if written in _WORDS:
        return _WORDS[written]
    if not (match := _DURATION.fullmatch(written)):
        raise GetessError(
            f'"{text}" is not a duration. Write a number and s, m (minutes), h, d, w or y, such as 30d or 12h; '
            "or 0, no or forever."
        )
    seconds = float(match[1]) * _SECONDS[match[2]]
    return FOREVER if seconds >= FOREVER.total_seconds() else timedelta(seconds=seconds)


def format_duration(duration: timedelta) -> str:
    """What `parse_duration` reads as this duration."""
    if duration == FOREVER:
        return "forever"
    if not duration:
        return "no"
    for unit in "dhms":
        count, rest = divmod(duration, timedelta(seconds=_SECONDS[unit]))
        if not rest:
            return f"{count}{unit}"
    return f"{duration.total_seconds():f}s"
