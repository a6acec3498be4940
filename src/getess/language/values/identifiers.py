"""Numbers with a checksum."""

import re

from stdnum import iban
from stdnum import vatin as vat

from getess.knowledge.grammar import Found
from getess.language.values.value import Parsed, Scope

FAILED_CHECK_WEIGHT = 0.7


def parse_vat_id(found: Found, scope: Scope) -> Parsed | None:
    """A number that fails its checksum is kept, with the field `valid` false: the page does say it."""
    if "number" not in found.fields:
        return None
    country = found.fields.get("country") or scope.region or ""
    number = re.sub(r"[\W_]", "", country + found.fields["number"]).upper()
    valid = bool(vat.is_valid(f"{number}MWST" if number.startswith("CHE") else number))
    return Parsed(number, {"valid": valid}, weight=1.0 if valid else FAILED_CHECK_WEIGHT)


def parse_iban(found: Found, scope: Scope) -> Parsed | None:
    groups = found.text.upper().split()
    for count in range(len(groups), max(0, len(groups) - 3), -1):  # A word or number that follows looks like a group.
        if iban.is_valid(number := "".join(groups[:count]), check_country=False):
            return Parsed(number)
    return None
