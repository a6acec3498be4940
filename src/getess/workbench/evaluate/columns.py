"""When two values of a column are the same. A view declares no types, so its values tell the column's kind."""

import json
import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import TypeAlias
from unicodedata import normalize

import phonenumbers

from getess.export.tables import plain
from getess.store.nodes import clean
from getess.store.query import Cell, Scalar
from getess.workbench.evaluate import typed
from getess.workbench.evaluate.typed import Habits, UnclearError

Values: TypeAlias = Mapping[str, str]
"""A cell's values as they were written, by what they are compared as."""

OR = " ~ "
"""Between the spellings of one value that a label accepts."""

_BLANKS = frozenset(("-", "n/a", "#n/a", "#nv", "null"))
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("‘’‚´`", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u202a\u202c\u202d", "")
)
# What our `csv` format puts before a formula or a number, and what people write to the same end.
_GUARD = re.compile(r"""(?:^|(?<=;))'+(?=[ "]*[=+\-@\d])|^="(.*)"$""")
# The digest in the URL of a local page changes when its folder moves.
_LOCAL_MARK = re.compile(r"(?<=^file://)([^/]*)-[0-9a-f]{8}(?=/)")
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d\d")
_MONEY = re.compile(r"(\d+(?:\.\d+)?)(?:-(\d+(?:\.\d+)?))? ([a-z]{3})")
_DIALLED = re.compile(r"[\d ()+/.-]+")


def fold(text: str) -> str:
    folded = " ".join(normalize("NFKC", clean(text).translate(_TYPOGRAPHY)).casefold().split())
    return _LOCAL_MARK.sub(r"\1", _GUARD.sub(r"\1", folded))


def _text(text: str, habits: Habits) -> str:
    if _ROUNDED.fullmatch(text):
        raise UnclearError("was rounded by a spreadsheet. Type it again with an apostrophe in front")
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def _phone(text: str, habits: Habits) -> str:
    return re.sub(r"\(0\)|[^\d+]", "", text) if _DIALLED.fullmatch(text) else _text(text, habits)


def _money(text: str, habits: Habits) -> str:
    if not (match := _MONEY.fullmatch(text) or _MONEY.fullmatch(str(typed.by_grammar("money", text.upper())).lower())):
        with suppress(UnclearError):
            return typed.number(text, habits)
        return text
    return "-".join(typed.plain_number(Decimal(end)) for end in match.groups()[:2] if end) + " " + match[3]


def _without_zeros(key: str) -> Iterable[str]:
    return [key.lstrip("0")] if key.isdigit() else []


def _as_dialled(key: str) -> Iterator[str]:
    yield from (key[1:], "00" + key[1:])
    with suppress(phonenumbers.NumberParseException):
        parsed = phonenumbers.parse(key)
        national = re.sub(r"\D", "", phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.NATIONAL))
        yield from (national, national.lstrip("0"), f"+{parsed.country_code}{national}")


def _in_utc(key: str) -> str:
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(key)).tzinfo:
            return moment.astimezone(UTC).isoformat()
    return key


@dataclass(frozen=True, slots=True)
class _Kind:
    key: Callable[[str, Habits], str]
    shorter: Callable[[str], Iterable[str]] = lambda key: ()
    """Other keys that a label may have for a value: they leave out what goes without saying."""
    neutral: Callable[[str], str] = lambda key: key
    """Equal for keys that say the same in other terms."""


_TEXT, _NUMBER, _FLAG = _Kind(_text, _without_zeros), _Kind(typed.number), _Kind(typed.flag)
_BY_SHAPE = {
    r"\d{4}-\d\d-\d\d": _Kind(typed.day),
    r"\d\d:\d\d(:\d\d)?": _Kind(typed.clock),
    r"\d{4}-\d\d-\d\dt\d\d:\d\d:\d\d(z|[+-]\d\d:\d\d)?": _Kind(
        typed.moment, lambda key: [key[: len("2024-05-31T19:30:00")], _in_utc(key)], _in_utc
    ),
    r"\+\d{5,}": _Kind(_phone, _as_dialled),
    _MONEY.pattern: _Kind(_money, lambda key: [key.partition(" ")[0]]),
}


class Column:
    def __init__(self, found: Sequence[Cell], labelled: Sequence[Cell], *, is_list: bool) -> None:
        self._is_list = is_list
        values = [value for cell in found for value in _listed(cell)]
        texts = {fold(text) for cell in found for text in self._texts(cell)}
        self._kind = _kind_of(values, texts)
        self._keys = {text: self._own_key(text) for text in texts}
        # Among names, a comma may be part of one.
        spaced = not texts or self._kind is _NUMBER or any(re.search("[ ,;]", text) for text in texts)
        self._separator = re.compile(r"[|\n]" if spaced else r"[|\n;]|,(?!\d+[eE]\+)")
        self._habits = Habits.of(
            fold(text)
            for cell in labelled
            for item in self._items(cell)
            if isinstance(item, str)
            for text in item.split(OR)
        )

    def found(self, cell: Cell) -> Values:
        return _filled({self._keys[fold(text)]: text for text in self._texts(cell)}, self._kind)

    def short_forms(self, keys: Iterable[str]) -> dict[str, str]:
        """For the keys of the values that were found on one site."""
        ordered = sorted(set(keys))
        return {short: key for key in ordered for short in self._kind.shorter(key)} | {key: key for key in ordered}

    def labelled(self, cell: Cell, short_forms: Mapping[str, str], partner: Values | None = None) -> Values:
        """`partner` is the same cell of the found row. Until the rows are paired, all spellings on the site count."""
        values: dict[str, str] = {}
        for item in self._items(cell):
            written = _GUARD.sub(r"\1", " ".join(plain(item).split()))
            try:
                keys = [self._key(spelling) for spelling in self._spellings(item)]
            except UnclearError as error:
                raise UnclearError(f'"{written}" {error}') from None
            keys = [short_forms.get(key) or short_forms.get(self._kind.neutral(key), key) for key in keys]
            values |= dict.fromkeys(_choose(keys, partner, short_forms), written)
        return _filled(values, self._kind)

    def _spellings(self, item: Scalar) -> Sequence[Scalar]:
        return item.split(OR) if isinstance(item, str) and fold(item) not in self._keys else [item]

    def _key(self, item: Scalar) -> str:
        text = fold(plain(item))
        if text in self._keys:
            return self._keys[text]
        # A column without any value may be one of flags.
        if not text or text in _BLANKS or (not self._keys and text.isalpha() and typed.FLAGS.get(text) == typed.FALSE):
            return ""
        return self._kind.key(text, self._habits if isinstance(item, str) else Habits(decimal_comma=False))

    def _own_key(self, text: str) -> str:
        with suppress(UnclearError):
            return self._kind.key(text, Habits(decimal_comma=False))
        return text

    def _texts(self, cell: Cell) -> list[str]:
        """A bar inside a list's value cannot be told from one between two, once the list is in a spreadsheet."""
        texts = [plain(value) for value in _listed(cell)]
        return [part.strip() for text in texts for part in text.split("|")] if self._is_list else texts

    def _items(self, cell: Cell) -> list[Scalar]:
        if not self._is_list:
            return _listed(cell)
        if isinstance(cell, str):
            if (array := _array(cell)) is None:
                return list(self._separator.split(cell))
            cell = array
        return [part for item in _listed(cell) for part in (item.split("|") if isinstance(item, str) else [item])]


def _choose(keys: Sequence[str], partner: Values | None, on_site: Container[str]) -> list[str]:
    """Of a label's spellings, the one that was found. Failing that, an empty one makes the value optional."""
    if partner is None:
        return [key for key in keys if key in on_site] or [keys[0]]
    return [max(keys, key=lambda key: (key in partner, not key))]


def _kind_of(values: Sequence[Scalar], texts: set[str]) -> _Kind:
    if not values:
        return _TEXT
    if all(isinstance(value, bool) for value in values):
        return _FLAG
    if not any(isinstance(value, str | bool) for value in values):
        return _NUMBER
    return next((kind for shape, kind in _BY_SHAPE.items() if all(re.fullmatch(shape, t) for t in texts)), _TEXT)


def _filled(values: dict[str, str], kind: _Kind) -> Values:
    """A flag that is off is no value: most are, and they would drown the few that count."""
    return {key: text for key, text in values.items() if key and not (kind is _FLAG and key == typed.FALSE)}


def _array(text: str) -> list[Scalar] | None:
    """A list as `csv-exact` writes it."""
    with suppress(ValueError, RecursionError):
        content = json.loads(text, parse_float=Decimal) if text.startswith("[") else None
        if isinstance(content, list) and all(isinstance(item, str | int | Decimal) for item in content):
            return content
    return None


def _listed(cell: Cell) -> list[Scalar]:
    return [item for item in (cell if isinstance(cell, list) else [cell]) if item is not None]
