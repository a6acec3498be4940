"""An address that an export gives field by field, as the lines of a letter."""

import re
from collections.abc import Mapping

_PARTS = re.compile(
    r"(?P<street>street(?:address|name)?|stra(?:ss|ß)e)|(?P<number>(?:house|street)(?:number|no)|hausn(?:umme)?r)"
    r"|(?P<code>post(?:al)?code|zip(?:code)?|plz|postleitzahl)|(?P<town>city|town|(?:address)?locality|ort|stadt)"
)


def address_in(fields: Mapping[int, tuple[str, str]]) -> tuple[list[str], set[int]]:
    """Of names and texts by their place: the lines, and the places that went into them. A town alone stays a field."""
    places: dict[str | None, int] = {}
    for place, (name, _) in fields.items():
        if part := _PARTS.fullmatch(re.sub(r"[\W_]", "", name.lower())):
            places.setdefault(part.lastgroup, place)
    if len(places) < 2:
        return [], set()
    street, number, code, town = (fields[places[part]][1] if part in places else "" for part in _PARTS.groupindex)
    lines = f"{street} {number}".strip(), f"{code} {town}".strip()
    return [line for line in lines if line], set(places.values())
