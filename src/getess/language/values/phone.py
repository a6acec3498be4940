"""Telephone numbers, in E.164."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import phonenumbers
from phonenumbers import PhoneNumber, PhoneNumberFormat, PhoneNumberType

from getess.knowledge.grammar import Found
from getess.knowledge.spelling import plain_words
from getess.language.values.value import Parsed, Scope

UNASSIGNED_WEIGHT = 0.6
"""For a number of a possible length in a range that is not known to be in use."""

PLACE_NAME_LANGUAGE = "de"
"""Where the library has no name of a place in it, it gives the English one."""
MIN_TOWN_LETTERS = 4

_DIGITS = re.compile(r"\d+")
_NO_DIGIT, _EXIT_CODE = re.compile(r"[^\d+]"), re.compile(r"^\+?00")
_TRUNK_ZERO = re.compile(r"\(\s*0\s*\)")


def parse_phone(found: Found, scope: Scope) -> Parsed | None:
    if "prefix" in found.fields:
        return _meaning(found.fields["prefix"] + found.fields.get("national", found.text), None)
    return _meaning(_complete(found, scope) if "ending" in found.fields else found.text, scope.region)


@lru_cache(maxsize=1024)
def _meaning(written: str, region: str | None) -> Parsed | None:
    """A site repeats its numbers on every page."""
    number = _parse(written, region)
    if number is None or not phonenumbers.is_possible_number(number):
        return None
    kind = phonenumbers.number_type(number)
    return Parsed(
        value=phonenumbers.format_number(number, PhoneNumberFormat.E164),
        variant="mobile" if _is_in_a_mobile_range(number, kind) else "fixed",
        weight=UNASSIGNED_WEIGHT if kind == PhoneNumberType.UNKNOWN else 1.0,
    )


def _is_in_a_mobile_range(number: PhoneNumber, own_kind: int) -> bool:
    """Also where it is a digit or two short of what the range has today."""
    longer = (PhoneNumber(number.country_code, (number.national_number or 0) * factor) for factor in (10, 100))
    kinds = chain([own_kind], map(phonenumbers.number_type, longer))
    return next((kind for kind in kinds if kind != PhoneNumberType.UNKNOWN), None) == PhoneNumberType.MOBILE


def _parse(written: str, region: str | None) -> PhoneNumber | None:
    is_international = written.removeprefix("(").startswith(("+", "00"))
    digits = _NO_DIGIT.sub("", _TRUNK_ZERO.sub("", written) if is_international else written)
    try:
        return phonenumbers.parse(_EXIT_CODE.sub("+", digits), region)
    except phonenumbers.NumberParseException:
        return None


def _complete(found: Found, scope: Scope) -> str:
    """An extension, or a number without its area code, takes the rest from the number before it."""
    grammar = scope.grammars[found.rule.partition(".")[0]]
    whole = [match.text for match in grammar.find(scope.before) if "ending" not in match.fields]
    number = _parse(whole[-1], scope.region) if whole else None
    if number is None:
        return ""
    ending = "".join(_DIGITS.findall(found.fields["ending"]))
    national = phonenumbers.national_significant_number(number)
    if "extension" in found.fields:
        old = re.search(r"[-–]\s*(\d{1,5})$", whole[-1])
        appended = not old and found.fields["extension"][0].isalpha()  # A number that shows no extension has none.
        kept = national if appended else national[: -len(old[1] if old else ending)]
    else:
        kept = national[: phonenumbers.length_of_national_destination_code(number)]
    return f"+{number.country_code}{kept}{ending}"


@lru_cache(maxsize=256)
def region_of(written: str) -> str | None:
    number = _parse(written, None)
    return phonenumbers.region_code_for_number(number) if number else None


def zones_of(e164: str) -> tuple[str, ...]:
    """The time zones of a number's area code."""
    from phonenumbers import timezone  # Large, and most sites never need it.

    return tuple(timezone.time_zones_for_number(phonenumbers.parse(e164))) if area_code(e164) else ()


def is_region(code: str) -> bool:
    return code in phonenumbers.SUPPORTED_REGIONS


@lru_cache(maxsize=256)
def area_code(e164: str) -> str | None:
    """With the country's code; None for a number that belongs to no place."""
    number = phonenumbers.parse(e164)
    length = phonenumbers.length_of_geographical_area_code(number)
    return f"+{number.country_code} {phonenumbers.national_significant_number(number)[:length]}" if length else None


def is_dialled_in(e164: str, town: str) -> bool:
    return bool(
        {word for word in plain_words(_place(e164)) if len(word) >= MIN_TOWN_LETTERS}.intersection(plain_words(town))
    )


def without_district(town: str, numbers: Sequence[str]) -> str:
    """'Kiel' for 'Kiel-Wik' where a number's area code is that of Kiel. 'Baden-Baden' has a code of its own."""
    first, hyphen, _ = town.partition("-")
    return first if hyphen and first in map(_place, numbers) else town


@lru_cache(maxsize=256)
def _place(e164: str) -> str:
    from phonenumbers import geocoder  # Large, and most sites never need it.

    return geocoder.description_for_number(phonenumbers.parse(e164), PLACE_NAME_LANGUAGE)
