"""Times of day."""

from datetime import time

from getess.knowledge.grammar import Found
from getess.language.values.value import Parsed, Scalar, Scope

NOON = 12


def parse_time(found: Found, scope: Scope) -> Parsed | None:
    """With the field `until` for a span. In '6-9pm' the end tells the half of the day for both."""
    try:
        return _time(found, scope) if "hour" in found.fields else None
    except ValueError:  # A user's rule may capture "19:75".
        return None


def _time(found: Found, scope: Scope) -> Parsed | None:
    said = found.fields
    half = said.get("half") or said.get("half_or_word")
    if "half_or_word" in said and (scope.region or "").lower() in scope.grammars.words("half_is_a_word_region"):
        return Parsed(_clock(said["hour"], said["minute"], None)) if "minute" in said else None
    start = _clock(said["hour"], said.get("minute"), half)
    fields: dict[str, Scalar] = {}
    if "until_hour" in said:
        fields["until"] = end = _clock(said["until_hour"], said.get("until_minute"), said.get("until_half"))
        if "half" not in said and "until_half" in said and start.hour < NOON:
            later = start.replace(hour=start.hour + NOON)
            start = later if later <= end or end < start else start
    return Parsed(start, fields)


def _clock(hour: str, minute: str | None, half: str | None) -> time:
    hours = int(hour)
    if half and hours <= NOON:
        hours = hours % NOON + NOON * (half[0] in "pP")
    return time(hours % (2 * NOON), int(minute or 0))
