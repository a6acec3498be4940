"""Normalising the characters of a page."""

import re
import unicodedata
from itertools import filterfalse

# Controls, soft hyphens, zero-width and direction marks, surrogates, icon-font glyphs and non-characters.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\uf8ff\ufe0e\ufe0f\ufeff\ufffe\uffff]"
)
_SIGNS = re.compile(r"([^\0-\xff\w]{30})([^\0-\xff\w]+)")
_LONG_TEXT = 1000


def visible(text: str) -> str:
    """Without the characters that show nothing, and with letters and their accents composed."""
    if not text.isprintable() or "\ufe0e" in text or "\ufe0f" in text:
        text = _UNSEEN.sub("", text)
    return unicodedata.normalize("NFC", _SIGNS.sub(_without_a_pile, text) if len(text) > _LONG_TEXT else text)


def _without_a_pile(signs: re.Match[str]) -> str:
    """Putting the accents of one letter in order takes quadratic time. No language has more than a few."""
    return signs[1] + "".join(filterfalse(unicodedata.combining, signs[2]))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())
