"""Folding text so that spellings of one word compare equal."""

import re
import unicodedata
from functools import lru_cache
from itertools import filterfalse

_SAME_LENGTH = dict.fromkeys("-‐‑–", " ") | dict.fromkeys("’´`", "'") | {"İ": "i"}
_SPELLED_OUT = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"}
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")
_WORD = re.compile(r"[^\W_]+")
_ONLY_WORDS = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256))


def searchable(text: str) -> str:
    """Lower case, hyphens as spaces; every character keeps its position."""
    return (text.replace("-", " ").replace("`", "'") if text.isascii() else _replaced(text, _SAME_LENGTH)).lower()


def spell_out_umlauts(text: str) -> str:
    return text if text.isascii() else _replaced(text, _SPELLED_OUT)


def _replaced(text: str, table: dict[str, str]) -> str:
    """Many times faster than `str.translate` on text that is not ASCII."""
    for old, new in table.items():
        text = text.replace(old, new)
    return text


def plain_words(text: str) -> list[str]:
    """The words without case, accents or punctuation: 'Café Müller' gives 'cafe' and 'mueller'."""
    lower = text.lower()
    if lower.isascii() or (lower := spell_out_umlauts(lower)).isascii():
        return lower.encode().translate(_ONLY_WORDS).decode().split()
    return _WORD.findall(_NOT_ASCII.sub(_without_accents, unicodedata.normalize("NFKD", lower)))


def _without_accents(run: re.Match[str]) -> str:
    return "".join(filterfalse(unicodedata.combining, run[0]))


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    return "".join(plain_words(text))
