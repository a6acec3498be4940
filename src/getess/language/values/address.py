"""Postal addresses: a postal code with its town, and the street that stands next to it, over one line or several."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from getess.frozen import frozen
from getess.knowledge.grammar import Found, Grammars
from getess.knowledge.spelling import plain
from getess.language.values.sieve import Sieve
from getess.language.values.value import Parsed, Scalar, Scope

LINES_BETWEEN = 3
"""A district, a building or a county may stand between street and postal code."""
MAX_BETWEEN_LENGTH = 40
MAX_REACH = 200
NO_STREET_WEIGHT = 0.5
NO_TOWN_WEIGHT = 0.4
NO_CODE_WEIGHT = 0.4
NO_CODE = "?"

_NUMBER = re.compile(r"\d")
_YEAR = re.compile(r"19[5-9]\d|20[0-3]\d")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\W+(?=\d)")
_SEPARATOR = re.compile(r"\s?(?:[,|•·*\n]|\s[-–/]\s)\s*")


@frozen
class _Part:
    start: int
    end: int
    line: int
    found: Found


def find_addresses(sieve: Sieve, scope: Scope) -> Iterator[tuple[int, int, Parsed]]:
    found = list(_with_codes(sieve, scope.grammars))
    covered = bytearray(len(sieve.text) + 1)
    for start, end, _ in found:
        covered[start:end] = b"\1" * (end - start)
    for start, end in sieve.spans_for(grammar := scope.grammars["lone_street"]):
        if 0 in covered[start:end]:
            for street in grammar.find(sieve.text[start:end]):
                if 1 not in covered[start + street.start : start + street.end]:
                    found.append((start + street.start, start + street.end, _lone_street(street, scope.grammars)))
    return iter(sorted(found, key=lambda address: address[0]))


def _with_codes(lines: Sieve, grammars: Grammars) -> Iterator[tuple[int, int, Parsed]]:
    text, used = lines.text, -1
    grammar = grammars["locality"]
    localities = [
        _Part(start + found.start, start + found.end, number, found)
        for number in lines.lines_for(grammar)
        for start, end in [lines.span(number)]
        for found in grammar.find(text[start:end])
    ]
    for locality, following in zip_longest(localities, localities[1:]):
        street = _street_before(locality, text, lines, used, grammars)
        if street is None and (street := _street_after(locality, text, lines, grammars)):
            is_the_next_ones = following and not plain(text[street.end : following.start][:MAX_BETWEEN_LENGTH])
            street = None if is_the_next_ones and following.found.weight >= locality.found.weight else street
        if address := _address(locality, street, text, grammars):
            used = address[1]
            yield address


def same_place(key: str | None, other: str | None) -> bool:
    """For the keys of two addresses. A postal code alone agrees with any street, a street alone with any code."""
    if not key or not other:
        return False
    (code, _, street), (other_code, _, other_street) = key.partition(" "), other.partition(" ")
    if NO_CODE in (code, other_code):
        return street == other_street
    return code == other_code and (street == other_street or not street or not other_street)


def is_a_box(address: Parsed) -> bool:
    return "box" in address.fields and "street" not in address.fields


def has_street(key: str | None) -> bool:
    return " " in (key or "")


def is_complete(key: str | None) -> bool:
    return has_street(key) and not (key or "").startswith(NO_CODE)


def _lone_street(found: Found, grammars: Grammars) -> Parsed:
    fields = {"street": found.text} | {name: found.fields[name] for name in ("city",) if name in found.fields}
    key = f"{NO_CODE} {_street_key(found.text, grammars)}"
    return Parsed(", ".join(fields.values()), fields, found.fields.get("regions"), NO_CODE_WEIGHT, key)


def _parts(grammar: str, text: str, start: int, end: int, line: int, grammars: Grammars) -> list[_Part]:
    return [
        _Part(start + found.start, start + found.end, line, found) for found in grammars[grammar].find(text[start:end])
    ]


def _street_before(locality: _Part, text: str, lines: Sieve, used: int, grammars: Grammars) -> _Part | None:
    """The nearest street. One that only its place marks as a street must touch the postal code."""
    doubtful = box = None
    for number in range(locality.line, max(-1, locality.line - LINES_BETWEEN - 2), -1):
        start, end = (
            max(lines.span(number)[0], used, locality.start - MAX_REACH),
            min(lines.span(number)[1], locality.start),
        )
        if start >= end or (locality.found.weight < 1 and not _NUMBER.search(text, start, end)):
            continue
        if not _is_near(_between(text, end, locality)):
            break
        for street in reversed(_parts("street", text, start, end, number, grammars)):
            if street.found.text.lower() in grammars.words("county"):
                continue
            if not _is_near(between := _between(text, street.end, locality)):
                return doubtful or box
            if "box" in street.found.fields:
                box = box or street
            elif street.found.weight == 1:
                return street
            elif not between or "city" not in locality.found.fields:
                doubtful = doubtful or street
    return doubtful or box


def _between(text: str, start: int, locality: _Part) -> list[str]:
    return [
        part for part in _SEPARATOR.split(text[max(start, locality.start - MAX_REACH) : locality.start]) if plain(part)
    ]


def _is_near(between: list[str]) -> bool:
    return len(between) <= LINES_BETWEEN and all(len(part) <= MAX_BETWEEN_LENGTH for part in between)


def _street_after(locality: _Part, text: str, lines: Sieve, grammars: Grammars) -> _Part | None:
    for number in range(locality.line, min(len(lines), locality.line + 2)):
        start, end = max(lines.span(number)[0], locality.end), min(lines.span(number)[1], locality.end + 100)
        after_a_comma = number == locality.line and text[start : start + 1] == ","
        if after_a_comma and (comma := text.find(",", start + 1, end)) > 0:
            end = comma
        for street in _parts("street", text, start, end, number, grammars) if _NUMBER.search(text, start, end) else ():
            sure = street.found.weight == 1 or (after_a_comma and street.found.text[-1].isdigit())
            if sure and not plain(text[locality.end : street.start]):
                return street
    return None


def _address(locality: _Part, street: _Part | None, text: str, grammars: Grammars) -> tuple[int, int, Parsed] | None:
    written = locality.found.fields
    if street is None and locality.found.weight < 1:
        return None
    if street and street.found.weight < 1 > locality.found.weight and _YEAR.fullmatch(written["postal_code"]):
        return None
    fields: dict[str, Scalar] = {"postal_code": written["postal_code"].upper()}
    start, end = locality.start, locality.end
    if street:
        start, end = min(start, street.start), max(end, street.end)
        box = street.found.fields.get("box")
        fields |= {} if box else {"street": street.found.text.strip()}
        for beside in grammars["post_box"].find(text[max(0, start - MAX_BETWEEN_LENGTH) : end])[-1:]:
            fields["box"] = re.sub(r"\s", "", beside.fields["box"])
    elif "number" in written:  # A village that numbers its houses has no streets.
        fields["street"] = f"{written['city']} {written['number']}"
    if city := written.get("city") or _town_before(locality, street, text, grammars):
        fields["city"] = city
    following = grammars["country"].find(text[end : end + 40])
    if country := written.get("country") or (following[0].fields["value"] if following else None):
        fields["country"] = country
    label = ", ".join(str(fields[name]) for name in ("street", "box", "postal_code", "city") if name in fields)
    key = f"{plain(written['postal_code'])} {_street_key(str(fields.get('street', fields.get('box', ''))), grammars)}"
    weight = (1.0 if "street" in fields else NO_STREET_WEIGHT) * (1.0 if city else NO_TOWN_WEIGHT)
    return start, end, Parsed(label, fields, variant=written.get("regions"), weight=weight, key=key.strip())


def _town_before(locality: _Part, street: _Part | None, text: str, grammars: Grammars) -> str | None:
    """Where the code comes last, the town is the last part before it that is no county or country."""
    start = street.end if street and street.end < locality.start else max(0, locality.start - MAX_BETWEEN_LENGTH)
    larger = grammars.words("county") | grammars.words("country")
    parts = [part.strip(" .") for part in _SEPARATOR.split(text[start : locality.start])][0 if street else 1 :]
    return next((part for part in reversed(parts) if part[:1].isupper() and part.lower() not in larger), None)


def _street_key(street: str, grammars: Grammars) -> str:
    key = "-".join(map(plain, _BETWEEN_NUMBERS.split(street)))
    for spelling, short in grammars.meanings("street_abbreviation").items():
        key = key.replace(spelling, short)
    return key
