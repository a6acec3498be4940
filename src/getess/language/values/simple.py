"""Text, flags, numbers, money and e-mail addresses."""

import re
from decimal import Decimal

from getess.knowledge.grammar import Found, Grammars
from getess.language.values.value import Parsed, Scalar, Scope

MAX_DIGITS = 100

_CENTS = re.compile(r"[.,](\d{1,2})$")


def parse_text(found: Found, scope: Scope) -> Parsed:
    """The match or its field `value`; or the rule's `format`, with fields in braces."""
    text = found.fields.get("value", found.text)
    if template := found.fields.get("format"):
        text = re.sub(r"\{(\w+)\}", lambda name: found.fields.get(name[1], ""), template)
    return Parsed(" ".join(text.split()), found.fields)


def parse_code(found: Found, scope: Scope) -> Parsed:
    """An identifier, whose field `number` may be spaced at will."""
    fields = {**found.fields, "number": re.sub(r"[\s.]", "", found.fields.get("number", found.text))}
    fields.setdefault("format", "{number}")
    parsed = parse_text(Found(found.start, found.end, found.text, found.rule, found.weight, fields), scope)
    return Parsed(parsed.value, parsed.fields, key=fields["number"])


def parse_flag(found: Found, scope: Scope) -> Parsed:
    return Parsed("negated" not in found.fields)


def parse_integer(found: Found, scope: Scope) -> Parsed | None:
    digits = re.sub(r"\D", "", found.fields.get("number", found.text))
    if not digits or len(digits) > MAX_DIGITS:
        return None
    number = -int(digits) if "minus" in found.fields else int(digits)
    return Parsed(number, {"number": number})


def parse_decimal(found: Found, scope: Scope) -> Parsed | None:
    """The grammar tells the `whole` part from the `fraction`, since the marks between them differ by country."""
    whole, fraction = (re.sub(r"[^0-9]", "", found.fields.get(name, "")) for name in ("whole", "fraction"))
    if not whole:
        return None
    number = Decimal(f"{'-' * ('minus' in found.fields)}{whole}.{fraction.rstrip('0')}")
    return Parsed(number, {"number": number}, key=str(number))


def parse_money(found: Found, scope: Scope) -> Parsed | None:
    """One `amount`, a range from `low` to `high`, or only a `low`. A `second` amount counts if it is the higher one.

    An amount of nothing needs the field `free`. One without a sign is in the currency of the site's country.
    """
    sign = found.fields.get("currency") or local_currency(scope.region, scope.grammars)
    fields: dict[str, Scalar] = {"currency": currency_code(sign, scope.region, scope.grammars)}
    if sign and not fields["currency"]:
        return None
    amounts = {name: _amount(found.fields[name]) for name in ("amount", "low", "high") if name in found.fields}
    if (power := found.fields.get("scale", "")).isdecimal() and len(power) <= 2:
        amounts = {name: Decimal(int(amount.scaleb(int(power)))) for name, amount in amounts.items()}
    if "amount" in amounts and (second := _amount(found.fields.get("second", ""))) > amounts["amount"]:
        amounts = {"low": amounts["amount"], "high": second}
    if "low" in amounts and "high" in amounts and amounts["low"] >= amounts["high"]:
        amounts = {"amount": amounts["high"]}
    if not any(amounts.values()):
        return Parsed("0", {"amount": Decimal(0)}, key="0") if "free" in found.fields else None
    before = scope.before.lower().split()[-2:]
    if "amount" in amounts and scope.grammars.words("starting_at") & {"".join(before[-1:]), " ".join(before)}:
        amounts = {"low": amounts["amount"]}
    written = f"{'-'.join(map(str, amounts.values()))} {fields['currency']}"
    return Parsed(written, fields | amounts, key=written)


def currency_code(sign: str, region: str | None, grammars: Grammars) -> str:
    """Empty for a sign that means money only in other countries."""
    meanings = grammars.meanings("region_currency")
    if code := meanings.get(f"{sign}-{region}") or meanings.get(sign):
        return code
    return "" if sign in grammars.words("regional_sign") else sign


def local_currency(region: str | None, grammars: Grammars) -> str:
    return grammars.meanings("local_currency").get(region or "", "")


def _amount(text: str) -> Decimal:
    """Two digits or one after the last mark are cents; three are thousands, in either country's notation."""
    cents = _CENTS.search(text)
    whole = re.sub(r"\D", "", text[: cents.start()] if cents else text) or "0"
    return Decimal(f"{whole}.{cents[1].ljust(2, '0')}" if cents and int(cents[1]) else whole)


def parse_email(found: Found, scope: Scope) -> Parsed | None:
    if "user" not in found.fields or "host" not in found.fields:
        return None
    dots = scope.grammars["written_dot"]
    parts = []
    for part in (found.fields["user"], found.fields["host"]):
        for dot in reversed(dots.find(part)):
            part = f"{part[: dot.start]}.{part[dot.end :]}"
        parts.append(re.sub(r"\s", "", part).lower())
    return Parsed("@".join(parts), {"host": parts[1]}, key="@".join(parts))
