"""Normalising the characters of a page."""

import re
import unicodedata

# Controls, soft hyphens, zero-width and direction marks, surrogates, icon-font glyphs and non-characters.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\uf8ff\ufe0e\ufe0f\ufeff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Without the characters that show nothing, and with letters and their accents composed."""
    if text.isprintable() and (text.isascii() or ("\ufe0e" not in text and "\ufe0f" not in text)):
        return unicodedata.normalize("NFC", text)
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())
